"""The diary knows a practitioner by name, so what they hold must follow when the settings rename or drop them."""

import shlex
from contextlib import suppress

from sqlalchemy import select

from frontdesk.core.bookings import DiaryUnavailableError, Refusal
from frontdesk.core.names import plain
from frontdesk.diary import following, staff
from frontdesk.diary.reader import Reader, ending_after, seconds
from frontdesk.diary.tables import blocks, bookings
from frontdesk.diary.transaction import RefusedError, Transaction
from frontdesk.errors import InputError


def refuse_strays(diary: Reader) -> None:
    """A desk starts even if its diary is out of reach. Stray bookings then make everybody busy."""
    with suppress(DiaryUnavailableError):
        if strays := sorted(_holding_time(diary) - {person.name for person in diary.practice.practitioners}):
            commands = "".join(f"\n  frontdesk bookings reassign {shlex.quote(name)} NEW_NAME" for name in strays)
            raise InputError(
                f"The diary has bookings or blocked time to come for {', '.join(strays)}, whom the settings do not "
                f"name. Put the name back, or hand them to another:{commands}"
            )


def reassign(transaction: Transaction, old: str, new: str, drop_blocks: bool) -> tuple[int, int]:
    """Gives the numbers of bookings and of blocks that were handed over."""
    new, now = staff.practitioner_named(transaction.practice, new), transaction.now()
    names = [name for name in _holding_time(transaction) if plain(name) == plain(old) and name != new]
    if not names:
        raise InputError(f"There is nothing to come under {old} that {new} could take.")
    theirs = transaction.where(*ending_after(now), bookings.c.practitioner.in_(names))
    _refuse_overlaps(transaction, names, new)
    for booking in theirs:
        transaction.reassign(booking, new)
    blocked = [block for block in transaction.blocks(now, staff.END_OF_TIME) if block.practitioner in names]
    for block in blocked:
        transaction.remove_block(block)
        if not drop_blocks:
            transaction.add_block(new, block.start, block.end, block.note)
    for name in set(names) - {person.name for person in transaction.practice.practitioners}:
        following.drop(transaction, name)
    return len(theirs), 0 if drop_blocks else len(blocked)


def _holding_time(diary: Reader) -> set[str]:
    booked = select(bookings.c.practitioner).where(*ending_after(diary.now()))
    blocked = select(blocks.c.practitioner).where(blocks.c.end_at > seconds(diary.now()))
    return {name for (name,) in diary.rows(booked.union(blocked))}


def _refuse_overlaps(diary: Reader, names: list[str], new: str) -> None:
    query = select(bookings).where(*ending_after(diary.now()), bookings.c.practitioner.in_([*names, new]))
    pairs, last = [], None
    for row in diary.rows(query.order_by(bookings.c.start_at)):
        if last and row.start_at < last.free_at:
            pairs.append(f"{last.id} and {row.id}")
        last = row if not last or row.free_at > last.free_at else last
    if pairs:
        message = f"These bookings would overlap for {new}; move or cancel one of each: {'; '.join(pairs)}."
        raise RefusedError(Refusal.TAKEN, message)
