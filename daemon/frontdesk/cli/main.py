"""The table of commands."""

import atexit
import gc
import sys
from importlib import import_module

import typer

from frontdesk.errors import InputError

COMMANDS = (
    "run",
    "chat",
    "understand",
    "judge",
    "bookings",
    "calls",
    "audit",
    "forget",
    "staff",
    "models",
    "doctor",
    "init",
    "devices",
)


def main() -> None:
    # Left alone, the garbage collector spends a quarter of a command on the libraries, as they load and at the end.
    atexit.register(gc.freeze)
    if sys.argv[1:2] != ["run"]:  # the desk needs its collections short
        gc.set_threshold(200_000)
    app = typer.Typer(
        help="A voice receptionist in a box.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(lambda: None)  # keeps a lone command a subcommand
    # Only the command that was asked for is imported, so that it starts quickly.
    for name in [name for name in COMMANDS if name in sys.argv[1:2]] or COMMANDS:
        app.add_typer(import_module(f"frontdesk.cli.{name}").app)
    try:
        app()
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(error.status)
