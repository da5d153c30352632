"""`frontdesk bookings`: the diary from the command line."""

import json
import os
from typing import TYPE_CHECKING, Annotated
from uuid import uuid4

import typer

from frontdesk.cli import backup, transfer
from frontdesk.cli.opening import IfMissing, opened_for_staff
from frontdesk.cli.options import Config, Json, Now, StateDir

if TYPE_CHECKING:
    from collections.abc import Callable

    from frontdesk.core.bookings import Booking
    from frontdesk.diary import Diary
    from frontdesk.diary.transaction import Transaction

app = typer.Typer(name="bookings", help="Read and change the diary.", no_args_is_help=True)
app.add_typer(transfer.app)
app.add_typer(backup.app)

Number = Annotated[int, typer.Argument(metavar="BOOKING", help="The booking's number, as `list` shows it.")]
Start = Annotated[str, typer.Option(metavar="TIME", help="Such as 2027-01-12T10:00.")]
With = Annotated[str | None, typer.Option("--practitioner", metavar="NAME")]


@app.command()
def add(
    start: Start,
    name: Annotated[str, typer.Option(help="The patient's full name.")],
    service: Annotated[str, typer.Option()],
    practitioner: With = None,
    phone: str | None = None,
    note: Annotated[list[str] | None, typer.Option(help="For staff; may be repeated.")] = None,
    config: Config = None,
    state_dir: StateDir = None,
    now: Now = None,
    as_json: Json = False,
) -> None:
    """Make a booking, and print it with its code."""
    from frontdesk.diary import staff

    with opened_for_staff(config, state_dir, now, IfMissing.CREATE) as diary:
        booking = _write(diary, lambda t: staff.book(t, start, name, service, practitioner, phone, note or ()))
    _print(booking, as_json, with_code=True)


@app.command()
def move(
    number: Number,
    start: Start,
    practitioner: With = None,
    config: Config = None,
    state_dir: StateDir = None,
    now: Now = None,
    as_json: Json = False,
) -> None:
    """Move a booking. It keeps its code, and its practitioner unless another is named."""
    from frontdesk.diary import staff

    with opened_for_staff(config, state_dir, now) as diary:
        _print(_write(diary, lambda t: staff.move(t, staff.live(t, number), start, practitioner)), as_json)


@app.command()
def cancel(
    number: Number, config: Config = None, state_dir: StateDir = None, now: Now = None, as_json: Json = False
) -> None:
    """Cancel a booking."""
    from frontdesk.diary import staff

    with opened_for_staff(config, state_dir, now) as diary:
        _print(_write(diary, lambda t: staff.cancel(t, staff.live(t, number))), as_json)


@app.command()
def reassign(
    old: Annotated[str, typer.Argument(help="The practitioner's name in the diary.")],
    new: Annotated[str, typer.Argument(help="One of the settings' practitioners.")],
    drop_blocks: Annotated[bool, typer.Option("--drop-blocks", help="Remove blocked time, not hand it on.")] = False,
    config: Config = None,
    state_dir: StateDir = None,
    now: Now = None,
    as_json: Json = False,
) -> None:
    """Hand all of a practitioner's coming bookings and blocked time to another name."""
    from frontdesk.diary.listing import line
    from frontdesk.diary.reassign import reassign

    with (
        opened_for_staff(config, state_dir, now) as diary,
        diary.database.unhurried(),
        diary.transaction(by="command line") as transaction,
    ):
        bookings, blocks = reassign(transaction, old, new, drop_blocks)
        unsuited = _unsuited(transaction, new)
    if as_json:
        print(json.dumps({"bookings": bookings, "blocks": blocks, "unsuited": [booking.id for booking in unsuited]}))
        return
    print(f"Handed over: bookings {bookings}, blocks {blocks}.")
    if unsuited:
        print(f"Move these, since {new} does not work then, or lacks the service:", *map(line, unsuited), sep="\n")


@app.command()
def unfollow(practitioner: str, config: Config = None, state_dir: StateDir = None, as_json: Json = False) -> None:
    """Drop the events of a calendar that the settings have ceased to name, so that visitors can book without it."""
    from frontdesk.diary import following, staff

    with opened_for_staff(config, state_dir) as diary, diary.transaction(by="command line") as transaction:
        name = staff.practitioner_named(diary.practice, practitioner)
        following.unfollow(transaction, name)
    print(json.dumps({"practitioner": name}) if as_json else f"The diary follows no calendar for {name}.")


@app.command("list")
def list_all(config: Config = None, state_dir: StateDir = None, now: Now = None, as_json: Json = False) -> None:
    """Print every booking, earliest first."""
    from frontdesk.diary.listing import line
    from frontdesk.diary.records import staff_booking
    from frontdesk.settings.file import state_path

    # A folder that is there, but holds no diary yet, is that of a desk which has never started.
    if_missing = IfMissing.SHOW_EMPTY if os.access(state_path(state_dir), os.X_OK) else IfMissing.REFUSE
    with opened_for_staff(config, state_dir, now, if_missing) as diary:
        bookings = diary.bookings()
    if as_json:
        print(json.dumps([staff_booking(booking) for booking in bookings]))
    else:
        print("\n".join(map(line, bookings)) or "The diary is empty.")


@app.command()
def day(
    date: Annotated[str, typer.Argument(help="A date, `today` or `tomorrow`.")] = "today",
    config: Config = None,
    state_dir: StateDir = None,
    now: Now = None,
    as_json: Json = False,
) -> None:
    """Print one day, by practitioner."""
    from frontdesk.diary.listing import day_sheet
    from frontdesk.diary.records import sheet_json
    from frontdesk.diary.staff import read_day

    with opened_for_staff(config, state_dir, now) as diary:
        wanted = read_day(date, diary.now().date())
        sheet = diary.sheet(wanted, wanted)
    print(json.dumps(sheet_json(sheet)) if as_json else day_sheet(diary.practice, wanted, sheet))


def _unsuited(transaction: "Transaction", practitioner: str) -> "list[Booking]":
    """Their coming bookings that their hours, leave or services rule out."""
    from frontdesk.core.availability import Availability
    from frontdesk.diary.staff import END_OF_TIME, practitioner_named

    practice, now = transaction.practice, transaction.now()
    name = practitioner_named(practice, practitioner)
    availability = Availability(practice, transaction, now, by_staff=True)
    services = {service.name: service for service in practice.services}
    return [
        booking
        for booking in transaction.starting(now, END_OF_TIME)
        if booking.slot.practitioner == name
        and (service := services.get(booking.slot.service))
        and not availability.within_hours(service, booking.slot.start, name)
    ]


def _write(diary: "Diary", change: "Callable[[Transaction], Booking]") -> "Booking":
    from frontdesk.diary.staff import find

    return find(diary, diary.once(uuid4().hex, lambda t: change(t).id, {"by": "command line"}) or 0)


def _print(booking: "Booking", as_json: bool, with_code: bool = False) -> None:
    from frontdesk.diary.listing import line
    from frontdesk.diary.records import staff_booking

    if as_json:
        print(json.dumps(staff_booking(booking, with_code)))
    else:
        print(line(booking) + f"\nCode: {booking.code}" * with_code)
