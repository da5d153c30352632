"""Changes to what the diary knows of the followed calendars."""

from collections.abc import Mapping
from datetime import date, datetime, time

from sqlalchemy import bindparam, delete, insert, select, update

from frontdesk.diary.reader import seconds
from frontdesk.diary.records import Outside
from frontdesk.diary.tables import calendars, outside
from frontdesk.diary.transaction import Transaction
from frontdesk.errors import InputError

_FROM_CALENDAR = [column for column in outside.c if column is not outside.c.opened]


def note_fault(transaction: Transaction, practitioner: str, fault: str | None) -> None:
    """The events stay, and so does the time at which they go stale."""
    transaction.upsert(calendars, practitioner, fault=fault)


def keep(
    transaction: Transaction, practitioner: str, events: Mapping[str, Outside], read_at: datetime, stale_at: datetime
) -> None:
    """Makes these, by their references, the practitioner's outside events. Days that staff have opened stay open."""
    for row in transaction.rows(select(calendars).filter_by(practitioner=practitioner)):
        if seconds(read_at) < (row.read_at or 0) <= seconds(transaction.now()):
            return  # another kiosk has read it since
    transaction.upsert(calendars, practitioner, read_at=seconds(read_at), stale_at=seconds(stale_at))
    known = {tuple(row) for row in transaction.rows(select(*_FROM_CALENDAR).filter_by(practitioner=practitioner))}
    wanted = {
        (practitioner, key, seconds(event.start), seconds(event.end), event.copy_of, event.shown_free)
        for key, event in events.items()
    }
    run = transaction.connection.execute
    if gone := [{"key": key} for _, key, *_ in known - wanted]:
        run(delete(outside).filter_by(practitioner=practitioner, reference=bindparam("key")), gone)
    if new := [
        {column.name: value for column, value in zip(_FROM_CALENDAR, row, strict=True)} for row in wanted - known
    ]:
        run(insert(outside), new)
    if gone or new:
        _announce(transaction, practitioner)


def open_day(transaction: Transaction, practitioner: str, day: date, opened: bool) -> None:
    """Only of the events that are on it now, so that leave which is added to a birthday holds the day again."""
    start = seconds(datetime.combine(day, time.min, transaction.practice.timezone))
    events = update(outside).filter_by(practitioner=practitioner, start_at=start, shown_free=True)
    if not transaction.connection.execute(events.values(opened=opened)).rowcount:
        raise InputError(f"{practitioner}'s calendar has no all-day event that is shown as free on {day}.")
    transaction.record("day_opened" if opened else "day_held", {"practitioner": practitioner, "day": day})
    _announce(transaction, practitioner)


def unfollow(transaction: Transaction, practitioner: str) -> None:
    if any(source.practitioner == practitioner for source in transaction.settings.calendars):
        raise InputError(f"The settings still name a calendar for {practitioner}: remove it there first.")
    drop(transaction, practitioner)


def drop(transaction: Transaction, practitioner: str) -> None:
    transaction.connection.execute(delete(outside).filter_by(practitioner=practitioner))
    if transaction.connection.execute(delete(calendars).filter_by(practitioner=practitioner)).rowcount:
        _announce(transaction, practitioner)


def _announce(transaction: Transaction, practitioner: str) -> None:
    transaction.announce("calendar", "", {"calendar": {"practitioner": practitioner}})
