"""Times that the library would misread, since calendar programs mix dates, local times and UTC in one event."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from icalendar import vDuration

_EDGES_OF_DAY = time(0, 0), time(23, 59)


def day_meant(value: date, zones: Sequence[tzinfo]) -> date:
    """Exchange writes a day as its midnight in UTC, so it is read in the first zone where it opens or closes a day."""
    if not isinstance(value, datetime):
        return value
    if value.tzinfo is None:
        return value.date()
    clocks = [value.astimezone(zone) for zone in (*zones, value.tzinfo)]
    return next((clock for clock in clocks if time(clock.hour, clock.minute) in _EDGES_OF_DAY), clocks[0]).date()


def last_moment(until: date, zone: tzinfo) -> datetime:
    """A bare date includes that day, and a bare time is on the series' own clock."""
    moment = until if isinstance(until, datetime) else datetime.combine(until, time(23, 59, 59))
    return moment.replace(tzinfo=moment.tzinfo or zone)


def after(start: datetime, duration: str) -> datetime:
    """When the clocks change, P1D ends at the same time of day, but PT24H after 24 hours."""
    days = duration.partition("T")[0]
    by_the_clock = _length(days) if any(map(str.isdigit, days)) else timedelta()
    return (start + by_the_clock).astimezone(UTC) + (_length(duration) - by_the_clock)


def _length(duration: str) -> timedelta:
    length: timedelta = vDuration.from_ical(duration)  # type: ignore[no-untyped-call]
    return length
