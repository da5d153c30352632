"""What is read from a calendar."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from frontdesk.core.practice import Practice

MOST_EVENTS = 100_000
OWN = "X-FRONTDESK"  # the property in which an export gives its fields apart, encoded as in a URL


@dataclass(frozen=True, slots=True)
class Event:
    """One that stands alone, or one occurrence of a series."""

    line: int
    reference: str  # the same after it has been moved
    start: datetime
    end: datetime
    all_day: bool
    cancelled: bool
    free: bool  # shown as free time
    title: str
    description: str
    labels: str  # its place and categories, and the calendar's name
    own: dict[str, str]


def is_calendar(text: str) -> bool:
    return "BEGIN:VCALENDAR" in (line.strip() for line in text[:2000].upper().splitlines())


def repeats_until(practice: Practice, today: date) -> date:
    """Past the horizon, even of a calendar that was last read a week ago."""
    return today + timedelta(days=max(practice.horizon_days, 365) + 14)
