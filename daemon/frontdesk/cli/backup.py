"""`frontdesk bookings backup` and `restore`."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from frontdesk.cli.opening import IfMissing, explaining_faults, opened_for_staff
from frontdesk.cli.options import Config, Json, StateDir
from frontdesk.errors import InputError

if TYPE_CHECKING:
    from frontdesk.settings.diary import DiarySettings

app = typer.Typer()

File = Annotated[Path, typer.Argument()]


@app.command()
def backup(
    file: File,
    missing_ok: Annotated[
        bool,
        typer.Option("--missing-ok", envvar="FRONTDESK_MISSING_OK", help="With no diary, save nothing and succeed."),
    ] = False,
    config: Config = None,
    state_dir: StateDir = None,
    as_json: Json = False,
) -> None:
    """Save the whole diary to a new file. The kiosks may go on working."""
    from frontdesk.diary.backup import back_up
    from frontdesk.diary.database import NoDiaryError
    from frontdesk.diary.diary import open_database
    from frontdesk.settings.file import state_path

    try:
        database = open_database(_diary_settings(config), state_path(state_dir), create=False)
    except NoDiaryError as error:
        if not missing_ok:
            raise
        print(json.dumps({"bookings": None}) if as_json else f"{error} Nothing was saved.")
        return
    with closing(database), explaining_faults(), naming(file):
        count = back_up(database, file)
    print(json.dumps({"bookings": count}) if as_json else f"Saved to {file}. Bookings: {count}.")


@app.command()
def restore(file: File, config: Config = None, state_dir: StateDir = None, as_json: Json = False) -> None:
    """Fill an empty diary from a backup."""
    from frontdesk.diary.backup import read_backup, restore

    with (
        naming(file),
        closing(read_backup(file)) as saved,  # first, so that a wrong file leaves no new diary behind
        opened_for_staff(config, state_dir, if_missing=IfMissing.CREATE) as diary,
    ):
        count = restore(diary, saved)
    print(json.dumps({"bookings": count}) if as_json else f"Restored from {file}. Bookings: {count}.")


def _diary_settings(config: Path | None) -> "DiarySettings":
    """A desk runs on when its file is spoilt, so the mistake may go unnoticed for weeks. Backups must go on too."""
    from frontdesk.settings.file import diary_despite_mistakes, load_settings

    try:
        return load_settings(config).diary
    except InputError as error:
        if not (settings := diary_despite_mistakes(config)):
            raise
        print(error, "The backup goes ahead all the same.", sep="\n", file=sys.stderr)
        return settings


@contextmanager
def naming(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{file} cannot be used: {error.strerror}.") from None
