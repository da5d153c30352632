"""Errors that are the user's to mend."""


class InputError(Exception):
    """Bad settings, arguments or files. The command prints the message, with no traceback."""
