"""Where the diary and the followed calendars disagree."""

from collections.abc import Callable

from sqlalchemy import ColumnElement, and_, exists, func, or_, select

from frontdesk.core.bookings import Booking, Status
from frontdesk.diary.reader import Reader, ending_after, seconds
from frontdesk.diary.records import Json, public_calendar, public_outside
from frontdesk.diary.tables import bookings, outside

MOST_LISTED = 100

_COPY = outside.c.copy_of == bookings.c.id
_AGREE = and_(
    outside.c.practitioner == bookings.c.practitioner,
    outside.c.start_at == bookings.c.start_at,
    bookings.c.status != Status.CANCELLED.value,
)
_CLASH = and_(
    bookings.c.start_at < outside.c.end_at,
    bookings.c.end_at > outside.c.start_at,
    bookings.c.practitioner == outside.c.practitioner,
    bookings.c.status != Status.CANCELLED.value,
    outside.c.copy_of.is_distinct_from(bookings.c.id),
    ~outside.c.opened,
)


def comparison(diary: Reader, shown: Callable[[Booking], Json]) -> Json:
    now, followed = diary.now(), diary.calendars()
    read = [calendar.practitioner for calendar in followed if calendar.read_at]
    event_ahead, booking_ahead = outside.c.end_at > seconds(now), bookings.c.end_at > seconds(now)

    def pairs(*conditions: ColumnElement[bool]) -> list[Json]:
        query = select(outside, bookings.c.id).where(outside.c.practitioner.in_(read), *conditions)
        rows = diary.rows(query.order_by(outside.c.start_at, bookings.c.id).limit(MOST_LISTED))
        found = {booking.id: booking for booking in diary.where(bookings.c.id.in_([row.id for row in rows]))}
        return [
            {"booking": shown(found[row.id]), "event": public_outside(diary.as_outside(row))}
            for row in rows
            if row.id in found
        ]

    def clashes() -> list[Json]:
        """The longest booking bounds how far before each event the search looks."""
        [(longest,)] = diary.rows(select(func.max(bookings.c.end_at - bookings.c.start_at)).where(*ending_after(now)))
        clash = booking_ahead, _CLASH, bookings.c.start_at > outside.c.start_at - (longest or 0)
        # Asked of each event, since for a join PostgreSQL compares all of a practitioner's with all of their bookings.
        count = select(func.count()).select_from(bookings).where(*clash).correlate(outside).scalar_subquery()
        clashing = select(outside.c.reference).where(outside.c.practitioner.in_(read), event_ahead, count > 0)
        found = diary.rows(clashing.order_by(outside.c.end_at).limit(MOST_LISTED))
        return pairs(outside.c.reference.in_([key for (key,) in found]), *clash)

    def uncopied() -> list[Json]:
        conditions = *ending_after(now), bookings.c.practitioner.in_(read), ~exists().where(_COPY)
        return [*map(shown, diary.where(*conditions, limit=MOST_LISTED))]

    def free_days(opened: bool) -> list[Json]:
        """A day is open only if none of its events holds it."""
        day = outside.c.start_at, outside.c.practitioner
        holding = func.count().filter(~outside.c.opened)
        query = select(*day).where(outside.c.practitioner.in_(read), outside.c.shown_free, event_ahead).group_by(*day)
        rows = diary.rows(query.having(holding == 0 if opened else holding > 0).order_by(*day).limit(MOST_LISTED))
        return [{"practitioner": who, "day": diary.local(start).date().isoformat()} for start, who in rows]

    still_matters = or_(event_ahead, and_(*ending_after(now)))
    return {
        "calendars": [public_calendar(calendar, now) for calendar in followed],
        "clashes": clashes() if read else [],
        "uncopied": uncopied() if read else [],
        "outdated": pairs(_COPY, ~_AGREE, still_matters) if read else [],
        "held_days": free_days(opened=False) if read else [],
        "opened_days": free_days(opened=True) if read else [],
    }
