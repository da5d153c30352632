"""What is read from a calendar."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from frontdesk.core.practice import Practice

MOST_EVENTS = 100_000
TOO_MANY = f"it has more than {MOST_EVENTS:,} events"
OWN = "X-FRONTDESK"  # the property in which an export gives its fields apart, encoded as in a URL


@dataclass(frozen=True, slots=True)
class Event:
    """One that stands alone, or one occurrence of a series."""

    line: int
    reference: str  # the same after it has been moved
    series: str | None  # shared by all that its UID stands for, where the file gives all of that
    goes_on: bool  # it repeats beyond the last day that was asked for
    start: datetime
    end: datetime
    all_day: bool
    cancelled: bool
    free: bool  # shown as free time
    title: str
    description: str
    labels: str  # its place and categories, and the calendar's name
    own: dict[str, str]

    @property
    def free_day(self) -> bool:
        """Calendar programs show an all-day event as free unless told otherwise, so it may well be leave."""
        whole_days = self.start.time() == self.end.time() == time.min and self.start < self.end
        return self.free and (self.all_day or whole_days)


def is_calendar(text: str) -> bool:
    return "BEGIN:VCALENDAR" in (line.strip() for line in text[:2000].upper().splitlines())


def repeats_until(practice: Practice, today: date) -> date:
    """Past the horizon, even of a calendar that was last read a week ago."""
    return today + timedelta(days=max(practice.horizon_days, 365) + 14)
