"""Erases a person from the diary. That cannot be undone, so only case, accents and punctuation may differ."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, delete, select, update

from frontdesk.core.bookings import Call, DiaryUnavailableError
from frontdesk.core.effects import ClearWrongCodes, CountWrongCode
from frontdesk.core.names import plain
from frontdesk.diary.diary import Diary
from frontdesk.diary.reader import Reader
from frontdesk.diary.staff import sounding_like
from frontdesk.diary.switchboard import Rung
from frontdesk.diary.tables import audit, blocks, bookings, calls, outbox, outside
from frontdesk.diary.transaction import Transaction
from frontdesk.errors import InputError


@dataclass(frozen=True)
class Traces:
    bookings: list[int]
    calls: list[str]  # theirs, and those whose message names them
    notes: list[int]  # other people's bookings with a note that names them
    blocks: list[int]  # likewise
    similar: list[str]  # spellings that may be other people's, and so are left alone


def traces(diary: Reader, name: str) -> Traces:
    people = diary.rows(select(bookings.c.id, bookings.c.name, bookings.c.notes))
    callers = diary.rows(select(calls))
    names = {row.name for row in (*people, *callers) if row.name}
    wanted = plain(name)
    theirs = {known for known in names if plain(known) == wanted}
    return Traces(
        bookings=[row.id for row in people if row.name in theirs],
        calls=[row.key for row in callers if _is_about(row, wanted)],
        notes=[row.id for row in people if row.name not in theirs and any(_mentions(n, wanted) for n in row.notes)],
        blocks=[row.id for row in diary.rows(select(blocks)) if row.note and _mentions(row.note, wanted)],
        similar=sorted(filter(sounding_like(name), names - theirs)),
    )


def is_a_trace(record: object, name: str) -> bool:
    """Of one that has yet to reach the diary."""
    if isinstance(record, CountWrongCode | ClearWrongCodes):
        return plain(record.name or "") == plain(name)
    return isinstance(record, Rung) and _is_about(record.call, plain(name))


def forget(diary: Diary, name: str, found: Traces) -> None:
    """The search is made beforehand, since in a large diary it would keep the kiosks from writing."""
    with diary.database.unhurried(), diary.transaction(by="command line") as transaction:
        _erase(transaction, name, found)
    try:
        diary.database.scrub()  # even if nothing was found, since that is how an interrupted run is finished
    except DiaryUnavailableError as error:
        raise InputError(f"Erased from the diary, but not yet from its files: {error}. Run this again.") from None


def _erase(transaction: Transaction, name: str, found: Traces) -> None:
    run = transaction.connection.execute
    # A visit may have booked for somebody else too, and that write is still to be accounted for.
    visits = select(audit.c.visit).where(audit.c.booking.in_(found.bookings))
    run(delete(audit).where(audit.c.booking.is_(None), audit.c.visit.in_(visits)))
    run(delete(audit).where(audit.c.booking.in_(found.bookings)))
    subjects = [*(f"booking:{number}" for number in found.bookings), *(f"call:{key}" for key in found.calls)]
    run(delete(outbox).where(outbox.c.subject.in_(subjects)))
    run(delete(bookings).where(bookings.c.id.in_(found.bookings)))
    run(update(outside).where(outside.c.copy_of.in_(found.bookings)).values(copy_of=None))
    run(delete(calls).where(calls.c.key.in_(found.calls)))
    run(update(blocks).where(blocks.c.id.in_(found.blocks)).values(note=None))
    for row in transaction.rows(select(bookings).where(bookings.c.id.in_(found.notes))):
        kept = [note for note in row.notes if not _mentions(note, plain(name))]
        run(update(bookings).filter_by(id=row.id).values(notes=kept))
    transaction.clear_lock(name)
    if subjects:
        transaction.announce("forgotten", "", {"erased": {"bookings": found.bookings, "calls": found.calls}})


def _is_about(call: Call | Row[*tuple[Any, ...]], plain_name: str) -> bool:
    is_theirs = call.name is not None and plain(call.name) == plain_name
    return is_theirs or _mentions(f"{call.wish} {call.message}", plain_name)


def _mentions(text: str, plain_name: str) -> bool:
    """A lone word, such as Mark or May, is too likely to mean something else."""
    words = f" {plain(text)} "
    return " " in plain_name and any(f" {plain_name}{ending} " in words for ending in ("", "s"))
