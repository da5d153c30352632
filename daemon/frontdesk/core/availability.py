"""Which slots can be had, and why the others cannot.

Instants are compared as timestamps: two datetimes in one zone compare by the wall clock, even as it changes.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import groupby, islice

from frontdesk.core.bookings import Booking, Busy, DiaryView, Refusal, Slot, StaleCalendarError
from frontdesk.core.notation import Period, closing
from frontdesk.core.practice import Practice, Practitioner, Service
from frontdesk.core.wishes import ANY_TIME, Days, Times

DAY = timedelta(days=1)
LAST_DAY = date(9000, 1, 1)  # short of where date arithmetic overflows
STAFF_SEARCH = timedelta(days=366)  # staff have no horizon, but a search must end
LONGEST_READ = timedelta(days=32)

# From the plainest obstacle to the slightest. Of several slots, the one that came nearest gives the reason.
_NEARNESS = (Refusal.CLOSED_TIME, Refusal.PAST, Refusal.TOO_SOON, Refusal.OFF_GRID, Refusal.AWAY, Refusal.TAKEN)


class _Taken:
    """Each practitioner's busy time, merged into edges: an instant after an odd number of them is busy."""

    def __init__(self, busy: Iterable[Busy]) -> None:
        self._edges: dict[str, list[float]] = defaultdict(list)
        for start, end, who in sorted((b.start.timestamp(), b.end.timestamp(), b.practitioner) for b in busy):
            edges = self._edges[who]
            if edges and start <= edges[-1]:
                edges[-1] = max(edges[-1], end)
            else:
                edges += start, end

    def overlaps(self, who: str, start: float, end: float) -> bool:
        edges = self._edges[who]
        passed = bisect_right(edges, start)
        return passed % 2 == 1 or (passed < len(edges) and edges[passed] < end)

    def has_room(self, who: str, start: float, end: float, length: float) -> bool:
        """Whether the period holds a gap of this length."""
        edges = self._edges[who]
        gaps = (start, *edges[bisect_right(edges, start) : bisect_right(edges, end)])
        return any(not self.overlaps(who, opens, opens + length) for opens in gaps if opens + length <= end)


@dataclass(frozen=True)
class Availability:
    """Where only a practitioner with a stale calendar might be free, it raises rather than say yes or no."""

    practice: Practice
    diary: DiaryView
    now: datetime
    by_staff: bool = False  # not held to notice, horizon, grid or staff-only, and able to look at a stale calendar
    moving: Booking | None = None  # its own time counts as free, and it keeps its length

    def check(self, service: str, day: date, time: time, practitioner: str | None = None) -> Slot | Refusal:
        found = self._service(service)
        if isinstance(found, Refusal):
            return found
        team = self._team(found, day, practitioner)
        verdict = self._shut(day) or self._slot(found, day, time, team, self._taken(day))
        if isinstance(verdict, Slot) and verdict.practitioner in self._stale:
            raise StaleCalendarError
        return verdict

    def within_hours(self, service: Service, start: datetime, practitioner: str) -> bool:
        """Whether it could be had in an empty diary."""
        day = start.date()
        team = self._team(service, day, practitioner)
        return isinstance(self._shut(day) or self._slot(service, day, start.time(), team, _Taken(())), Slot)

    def free(self, service: str, days: Days, times: Times, practitioner: str | None = None) -> Iterator[Slot]:
        """Earliest first, one for each start."""
        found = self._service(service)
        if isinstance(found, Refusal):
            return
        able = self._able(found, practitioner)
        if able and all(person.name in self._stale for person in able):
            raise StaleCalendarError
        read_until, stretch = date.min, DAY
        for day in self._days(days):
            team = [person for person in self._team(found, day, practitioner) if person.name not in self._stale]
            if self._shut(day) or not team:
                continue
            if day >= read_until:  # most searches end on their first day, and long ones still take few reads
                taken, read_until, stretch = self._taken(day, stretch), day + stretch, min(2 * stretch, LONGEST_READ)
            if self._has_room(found, day, team, taken):
                slots = (self._slot(found, day, at, team, taken) for at in self._grid[day.weekday()] if at in times)
                yield from (slot for slot in slots if isinstance(slot, Slot))

    def day_refusal(self, service: str | None, day: date, practitioner: str | None = None) -> Refusal | None:
        """Why nothing at all can be had that day. No service means any."""
        services = [
            self._service(name) for name in ([service] if service else (s.name for s in self.practice.services))
        ]
        if not (allowed := [found for found in services if isinstance(found, Service)]):
            return next(found for found in services if isinstance(found, Refusal))
        if shut := self._shut(day):
            return shut
        taken, refusals, unsure = self._taken(day), [Refusal.CLOSED_TIME], False
        for found in allowed:
            team = self._team(found, day, practitioner)
            for start in self._grid[day.weekday()]:
                if isinstance(slot := self._slot(found, day, start, team, taken), Refusal):
                    refusals.append(slot)
                elif slot.practitioner in self._stale:
                    unsure = True
                else:
                    return None
        if unsure:
            raise StaleCalendarError
        return max(refusals, key=_NEARNESS.index)

    def nearest(
        self, service: str, day: date, time: time, practitioner: str | None = None, count: int = 2
    ) -> list[Slot]:
        """Either side of that time on that day if it has room, else about that time on the next days that do."""
        if not self.by_staff:
            day = min(day, self._horizon)
        nearest: list[Slot] = []
        for found, slots in groupby(self.free(service, Days(day), ANY_TIME, practitioner), lambda s: s.start.date()):
            ranked = sorted(slots, key=lambda slot: abs(_minutes(slot.start.time()) - _minutes(time)))
            if found == day:
                other_side = (s for s in ranked if (s.start.time() < time) != (ranked[0].start.time() < time))
                nearest = list(dict.fromkeys([ranked[0], *islice(other_side, 1), *ranked]))
                break
            nearest.append(ranked[0])
            if len(nearest) >= count:
                break
        return sorted(nearest[:count], key=lambda slot: slot.start)

    def _service(self, name: str) -> Service | Refusal:
        service = self.practice.service(name)
        if service is None:
            return Refusal.AWAY
        if service.staff_only and not self.by_staff:
            return Refusal.STAFF_ONLY
        return service.model_copy(update={"minutes": self.moving.minutes}) if self.moving else service

    def _shut(self, day: date) -> Refusal | None:
        if day < self._today:
            return Refusal.PAST
        if day > self._horizon:
            return Refusal.TOO_FAR
        if day in self.practice.closed or not self.practice.hours.get(day.weekday()):
            return Refusal.CLOSED_DAY
        return None

    def _able(self, service: Service, wanted: str | None) -> list[Practitioner]:
        """In the order in which they get bookings."""
        able = [p for p in self.practice.practitioners if wanted in (None, p.name) and service.name in p.services]
        return sorted(able, key=lambda person: person.name in self._stale)

    def _team(self, service: Service, day: date, wanted: str | None) -> list[Practitioner]:
        return [person for person in self._able(service, wanted) if day not in person.leave]

    def _slot(
        self, service: Service, day: date, at: time, team: Sequence[Practitioner], taken: _Taken
    ) -> Slot | Refusal:
        zone, weekday = self.practice.timezone, day.weekday()
        start = datetime.combine(day, at, zone)
        begins = start.timestamp()
        ends = begins + 60 * service.minutes

        def within(periods: Iterable[Period]) -> bool:
            return any(opens <= at and ends <= closing(day, shuts, zone).timestamp() for opens, shuts in periods)

        skipped_by_the_clocks = datetime.fromtimestamp(begins, zone).time() != at
        if skipped_by_the_clocks or not within(self.practice.hours[weekday]):
            return Refusal.CLOSED_TIME
        if begins < self._this_minute:
            return Refusal.PAST
        if not self.by_staff and begins < self._this_minute + 60 * self.practice.notice_minutes:
            return Refusal.TOO_SOON
        if not self.by_staff and at not in self._grid[weekday]:
            return Refusal.OFF_GRID
        refusal = Refusal.AWAY
        for person in team:
            if person.hours is None or within(person.hours.get(weekday, ())):
                if not taken.overlaps(person.name, begins, ends + 60 * service.buffer_minutes):
                    return Slot(start, service.name, person.name)
                refusal = Refusal.TAKEN
        return refusal

    def _has_room(self, service: Service, day: date, team: Sequence[Practitioner], taken: _Taken) -> bool:
        """A quick way past a full day."""
        zone = self.practice.timezone
        for first, last in self.practice.hours[day.weekday()]:
            opens, shuts = datetime.combine(day, first, zone).timestamp(), closing(day, last, zone).timestamp()
            if any(taken.has_room(person.name, opens, shuts, 60 * service.minutes) for person in team):
                return True
        return False

    def _taken(self, first: date, stretch: timedelta = DAY) -> _Taken:
        start = datetime.combine(first, time.min, self.practice.timezone)
        overrun = timedelta(minutes=max(service.buffer_minutes for service in self.practice.services))
        busy = self.diary.busy(start, start + stretch + overrun)
        return _Taken(b for b in busy if not self.moving or b.booking != self.moving.id)

    def _days(self, days: Days) -> Iterator[date]:
        first = min(max(days.first, self._today), LAST_DAY)
        last = min(days.last, first + STAFF_SEARCH if self.by_staff else self._horizon)
        return (day for step in range((last - first).days + 1) if (day := first + step * DAY) in days)

    @cached_property
    def _stale(self) -> Collection[str]:
        return () if self.by_staff else self.diary.stale()

    @cached_property
    def _grid(self) -> dict[int, list[time]]:
        """The starts of each weekday, counted from each opening."""
        return {
            weekday: [
                time(*divmod(minute, 60))
                for opens, shuts in periods
                for minute in range(_minutes(opens), _minutes(shuts), self.practice.slot_minutes)
            ]
            for weekday, periods in self.practice.hours.items()
        }

    @cached_property
    def _this_minute(self) -> float:
        return self.now.timestamp() // 60 * 60

    @cached_property
    def _today(self) -> date:
        return self.now.astimezone(self.practice.timezone).date()

    @cached_property
    def _horizon(self) -> date:
        return LAST_DAY if self.by_staff else self._today + self.practice.horizon_days * DAY


def _minutes(at: time) -> int:
    return 60 * at.hour + at.minute
