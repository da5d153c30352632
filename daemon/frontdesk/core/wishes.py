"""The days and times that would suit a visitor: one exactly, or a range."""

from dataclasses import dataclass
from datetime import date, time


@dataclass(frozen=True)
class Days:
    """From `first` to `last` inclusive, on the given weekdays (Monday is 0)."""

    first: date = date.min
    last: date = date.max
    weekdays: frozenset[int] = frozenset(range(7))

    @property
    def exact(self) -> date | None:
        return self.first if self.first == self.last else None

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last and day.weekday() in self.weekdays


@dataclass(frozen=True)
class Times:
    """Starts from `earliest` to `latest` inclusive, on the practice's clock."""

    earliest: time = time.min
    latest: time = time.max

    @property
    def exact(self) -> time | None:
        return self.earliest if self.earliest == self.latest else None

    def __contains__(self, start: time) -> bool:
        return self.earliest <= start <= self.latest


ANY_DAY = Days()
ANY_TIME = Times()
