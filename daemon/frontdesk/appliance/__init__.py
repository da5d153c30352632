"""Setting a box up: the installer, and the questions of `frontdesk init`.

The installer (`__main__`, `steps` and `places`) runs before anything is installed, on the standard library alone.
"""
