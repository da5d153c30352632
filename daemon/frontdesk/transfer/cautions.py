"""What an import leaves for staff to look at."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from frontdesk.core.availability import Availability
from frontdesk.core.bookings import Slot, Status
from frontdesk.diary import staff
from frontdesk.diary.reader import Reader, seconds
from frontdesk.diary.records import Block
from frontdesk.files import Remark
from frontdesk.transfer.blocking import Blocking
from frontdesk.transfer.entries import WHOLE_FILE
from frontdesk.transfer.matching import Held, treatment_of
from frontdesk.transfer.meaning import Absence, Wanted
from frontdesk.transfer.merging import Merged

MOST_NAMED = 50
_CALLED = {"standing": "time or status"}


def of_merge(wanted: Wanted, number: int, merged: Merged) -> Iterator[Remark]:
    if merged.conflicts:
        what = f"it conflicts with booking {number}, which keeps the diary's {_listed(merged.conflicts)}"
        yield Remark(wanted.line, f"{what}: change the booking if the file is right")
    if merged.kept:
        what = f"the diary has it otherwise, as booking {number}, and keeps its {_listed(merged.kept)}"
        yield Remark(wanted.line, what)


def of_hours(diary: Reader, placed: Iterable[Wanted]) -> Iterator[Remark]:
    availability = Availability(diary.practice, diary, diary.now(), by_staff=True)
    for wanted in placed:
        slot, service = wanted.slot, diary.practice.service(wanted.slot.service)
        if service and not availability.within_hours(service, slot.start, slot.practitioner):
            message = f"by the settings, there is no {slot.service} on {staff.when(slot)}; it is imported all the same"
            yield Remark(wanted.line, message)


def of_blocked(diary: Reader, placed: Iterable[Wanted], staying: Iterable[Any], blocking: Blocking) -> Iterator[Remark]:
    """Entries that come to lie in blocked time, and bookings that come to lie under a new block."""
    standing = [block for block in diary.blocks(diary.now(), staff.END_OF_TIME) if block not in blocking.removed]
    blocks: list[Block | Absence] = [*standing, *blocking.added]
    for wanted in placed:
        who, start, end = wanted.slot.practitioner, wanted.slot.start, wanted.end
        if any(b.practitioner == who and b.start < end and start < b.end for b in blocks):
            yield Remark(wanted.line, f"{who} is blocked then; it is imported all the same")
    now = seconds(diary.now())
    coming = [row for row in staying if row.end_at > now and row.status != Status.CANCELLED]
    for absence in blocking.added:
        begins, ends = seconds(absence.start), seconds(absence.end)
        for row in coming:
            if row.practitioner == absence.practitioner and row.start_at < ends and begins < row.end_at:
                yield Remark(
                    absence.line, f"it blocks the time of {_booking(diary, row)}, which stays: move or cancel it"
                )


def of_possible_moves(diary: Reader, new: Iterable[Wanted], missing: Iterable[Held]) -> Iterator[Remark]:
    by_treatment = defaultdict(list)
    for held in missing:
        by_treatment[held.treatment].append(held.row)
    for wanted in new:
        for row in by_treatment.get(treatment_of(wanted), [])[:1]:
            off = row.status == Status.CANCELLED
            advice = "is cancelled: cancel this too if it is the same" if off else "stays: cancel that if it was moved"
            yield Remark(wanted.line, f"it is a new booking, and the same patient's {_booking(diary, row)} {advice}")


def of_missing(diary: Reader, bookings: Sequence[Held], blocks: Sequence[Block]) -> Iterator[Remark]:
    rows = [held.row for held in bookings if held.row.status != Status.CANCELLED]
    for row in islice(rows, MOST_NAMED):
        yield Remark(WHOLE_FILE, f"{_booking(diary, row)} is not in this file, and stays: cancel it if it is off")
    for block in islice(blocks, MOST_NAMED):
        what = f"block {block.id} (from {block.start:%a %Y-%m-%d} for {block.practitioner})"
        yield Remark(WHOLE_FILE, f"{what} is not in this file, and stays: unblock it if it is off or was moved")
    if more := len(rows[MOST_NAMED:]) + len(blocks[MOST_NAMED:]):
        yield Remark(WHOLE_FILE, f"there are {more:,} more bookings or blocks that are not in this file, and stay")


def _booking(diary: Reader, row: Any) -> str:
    return f"booking {row.id} ({staff.when(Slot(diary.local(row.start_at), row.service, row.practitioner))})"


def _listed(fields: list[str]) -> str:
    return " and ".join(_CALLED.get(field, field) for field in fields)
