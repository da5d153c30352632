"""The table of commands."""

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
    "audit",
    "forget",
    "staff",
    "models",
    "doctor",
    "init",
    "devices",
)


def main() -> None:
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
        sys.exit(2)
