"""Asks before a command does what cannot be undone."""

import select
import sys
from collections.abc import Callable

import typer

from frontdesk.errors import InputError


def confirm(question: str, show: Callable[[], None]) -> None:
    """A person at a terminal is shown what is at stake, and asked. A script is not, but an answer piped in counts."""
    if sys.stdin and sys.stdin.isatty():
        show()
        typer.confirm(question, abort=True, err=True)
    elif (answer := _piped_line()) and answer.strip().lower() not in (b"y", b"yes"):
        raise InputError("Nothing was changed, since the standard input did not say yes. In a script, pass --yes.")


def _piped_line() -> bytes:
    """It does not wait, since a script may have inherited a pipe that nobody will write to."""
    try:
        return sys.stdin.buffer.readline(100) if select.select([sys.stdin], [], [], 0)[0] else b""
    except (OSError, TypeError):  # the input is closed
        return b""
