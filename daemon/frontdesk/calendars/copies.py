"""Tells which outside events are copies of the diary's own bookings."""

import re
from collections.abc import Sequence

from sqlalchemy import select

from frontdesk.core.bookings import Status
from frontdesk.core.names import plain, same_person
from frontdesk.diary.reader import Reader, seconds
from frontdesk.diary.records import Outside
from frontdesk.diary.tables import bookings, outside
from frontdesk.ics.events import Event

_TAG = re.compile(r"\bFD-?(\d{1,9})\b", re.IGNORECASE)
LOOK_BACK = 31 * 86_400  # seconds; staff may put off a copy whose booking has gone by
MOST_WORDS = 40  # of a title


def as_outside(diary: Reader, practitioner: str, events: Sequence[Event]) -> dict[str, Outside]:
    """By reference. A copy stays one when either is moved, for as long as it names the patient."""
    columns = (bookings.c[name] for name in ("id", "reference", "name", "start_at", "practitioner", "status"))
    rows = diary.rows(select(*columns).where(bookings.c.start_at > seconds(diary.now()) - LOOK_BACK))
    by_number, by_reference = {row.id: row for row in rows}, {row.reference: row for row in rows}
    by_start = {
        row.start_at: row for row in rows if row.practitioner == practitioner and row.status != Status.CANCELLED
    }
    linked = {row.reference: row.copy_of for row in diary.rows(select(outside).filter_by(practitioner=practitioner))}

    def copy_of(event: Event) -> int | None:
        for number in map(int, _TAG.findall(f"{event.title} {event.description}")):
            if number in by_number:
                return number
        candidates = (
            by_start.get(seconds(event.start)),
            by_number.get(linked.get(event.reference)),
            by_reference.get(event.reference),
        )
        return next((row.id for row in candidates if row and _names(event.title, row.name)), None)

    return {
        event.reference: Outside(
            practitioner, event.start, event.end, None if event.free else copy_of(event), event.free
        )
        for event in events
    }


def _names(title: str, name: str) -> bool:
    """Staff may mend a spelling that the desk took by ear. A surname alone may be a relative's."""
    words, wanted = plain(title).split()[:MOST_WORDS], plain(name).split()
    runs = [words[first : first + len(wanted)] for first in range(len(words))]
    return wanted in runs or any(same_person(" ".join(run), name) for run in runs)
