"""`frontdesk bookings backup` and `restore`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from frontdesk.cli.opening import opened_for_staff
from frontdesk.cli.options import Config, Json, StateDir
from frontdesk.errors import InputError

app = typer.Typer()

File = Annotated[Path, typer.Argument()]


@app.command()
def backup(file: File, config: Config = None, state_dir: StateDir = None, as_json: Json = False) -> None:
    """Save the whole diary to a new file. The kiosks may go on working."""
    from frontdesk.diary import backup

    with opened_for_staff(config, state_dir) as diary, naming(file):
        count = backup.back_up(diary, file)
    print(json.dumps({"bookings": count}) if as_json else f"Saved to {file}. Bookings: {count}.")


@app.command()
def restore(file: File, config: Config = None, state_dir: StateDir = None, as_json: Json = False) -> None:
    """Fill an empty diary from a backup."""
    from frontdesk.diary import backup

    with opened_for_staff(config, state_dir) as diary, naming(file):
        count = backup.restore(diary, file)
    print(json.dumps({"bookings": count}) if as_json else f"Restored from {file}. Bookings: {count}.")


@contextmanager
def naming(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{file} cannot be used: {error.strerror}.") from None
