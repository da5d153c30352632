"""`frontdesk forget`: erase a person."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from frontdesk.cli.opening import opened_for_staff
from frontdesk.cli.options import Config, Json, StateDir
from frontdesk.errors import InputError

if TYPE_CHECKING:
    from frontdesk.diary import Diary
    from frontdesk.diary.forget import Traces

app = typer.Typer()


@app.command()
def forget(
    name: Annotated[str, typer.Argument(help="The full name, as the diary spells it.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first, as it does at a terminal.")] = False,
    config: Config = None,
    state_dir: StateDir = None,
    as_json: Json = False,
) -> None:
    """Erase a person's bookings, calls, events and audit records for good."""
    from frontdesk.diary import forget as erasing
    from frontdesk.diary.staff import clean_name

    name = clean_name(name)
    with opened_for_staff(config, state_dir) as diary:
        waiting = _kiosks_that_hold(name, state_dir)  # first, since a desk may hand them over during the search
        found = erasing.traces(diary, name)
        if (found.bookings or found.calls or found.notes or found.blocks) and sys.stdin.isatty() and not yes:
            _show(diary, found)
            typer.confirm("Erase these for good?", abort=True, err=True)
        erasing.forget(diary, name, found)
    if waiting:
        raise InputError(
            f"Erased from the diary, but the desk {', '.join(waiting)} holds more that the diary has yet to take. "
            "Start that desk, and run this again."
        )
    if as_json:
        print(json.dumps(asdict(found)))
        return
    print(f"Erased: {_counts(found)}.")
    if found.similar:
        print(f"Left alone, though they sound alike: {'; '.join(found.similar)}.")


def _kiosks_that_hold(name: str, folder: Path | None) -> list[str]:
    from frontdesk.diary.forget import is_a_trace
    from frontdesk.service.backlog import Backlog
    from frontdesk.settings.file import state_path

    backlogs = Backlog.of_every_kiosk(state_path(folder))
    return [kiosk for kiosk, records in backlogs.items() if any(is_a_trace(record, name) for record in records)]


def _show(diary: "Diary", found: "Traces") -> None:
    from frontdesk.diary.listing import line
    from frontdesk.diary.staff import find

    listed = [line(find(diary, number)) for number in found.bookings]
    print(*listed, f"In all: {_counts(found)}.", sep="\n", file=sys.stderr)


def _counts(found: "Traces") -> str:
    notes = len(found.notes) + len(found.blocks)
    return f"bookings {len(found.bookings)}, calls for staff {len(found.calls)}, mentions in notes {notes}"
