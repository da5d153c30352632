"""`frontdesk audit`: why a booking exists, and what the desk is doing."""

import json
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from frontdesk.cli.opening import opened_for_staff
from frontdesk.cli.options import Config, Json, StateDir
from frontdesk.errors import InputError

if TYPE_CHECKING:
    from frontdesk.diary import Diary

BACKLOG = 20  # records shown before the live ones

app = typer.Typer()


@app.command()
def audit(
    booking: Annotated[int | None, typer.Argument(help="A booking's number, as `bookings list` shows it.")] = None,
    follow: Annotated[bool, typer.Option("--follow", help="Show states, turns and verdicts as they happen.")] = False,
    config: Config = None,
    state_dir: StateDir = None,
    as_json: Json = False,
) -> None:
    """Show why a booking exists: the read-back, how much of it was heard, and the yes."""
    if follow == (booking is not None):
        raise InputError("Give either a booking's number or --follow.")
    with opened_for_staff(config, state_dir) as diary:
        diary.expire()
        if booking is None:
            with suppress(KeyboardInterrupt):
                _follow(diary, as_json)
        else:
            _explain(diary, booking, as_json)


def _explain(diary: "Diary", number: int, as_json: bool) -> None:
    from frontdesk.diary.listing import account, record_line
    from frontdesk.diary.records import public_booking, record_json
    from frontdesk.diary.staff import find, when

    booking = find(diary, number)
    records = diary.trail(number)
    if as_json:
        print(json.dumps({"booking": public_booking(booking), "records": [*map(record_json, records)]}))
        return
    print(f"Booking {number}: {booking.slot.service} on {when(booking.slot)}, {booking.status}\n")
    print("\n".join(account(record) for record in records if record.booking == number) or "Its records have expired.")
    if any(record.booking != number for record in records):
        print("\nAll that happened in those visits:", *map(record_line, records), sep="\n")


def _follow(diary: "Diary", as_json: bool) -> None:
    from frontdesk.core.bookings import DiaryUnavailableError
    from frontdesk.diary.listing import record_line
    from frontdesk.diary.records import record_json

    last = diary.trail_end() - BACKLOG
    while True:
        with suppress(DiaryUnavailableError):
            for record in diary.trail_after(last):
                print(json.dumps(record_json(record)) if as_json else record_line(record), flush=True)
                last = record.id
        time.sleep(0.1)
