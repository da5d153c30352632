from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from frontdesk.core.availability import Availability
from frontdesk.core.bookings import Booking, Busy, Refusal, Slot, Status
from frontdesk.core.notation import read_period
from frontdesk.core.wishes import ANY_DAY, ANY_TIME, Days, Times
from tests.rig.diary import NOW, at, settings, slot

MOVING = Booking(7, 1, slot(6, "10:00"), at(6, "10:30"), "Zoë Meyer", "4821", Status.BOOKED)
PRACTICE = settings().practice


@dataclass
class Diary:
    periods: tuple
    reads: int = 0

    def stale(self):
        return ()

    def busy(self, start, end):
        self.reads += 1
        return [busy for busy in self.periods if busy.start < end and start < busy.end]


def availability(*busy, **options):
    return Availability(PRACTICE, Diary(busy), NOW, **options)


def taken(day, start, end, booking=None):
    return Busy("Dr Amin", at(day, start), at(day, end), booking)


def wish(day, clock):
    return at(day, clock).date(), at(day, clock).time()


@pytest.mark.parametrize(
    ("service", "day", "clock", "for_visitor", "for_staff"),
    [
        ("check-up", 4, "10:00", Refusal.PAST, Refusal.PAST),
        ("check-up", 5, "09:45", Refusal.PAST, Refusal.PAST),
        ("check-up", 5, "10:00", Refusal.TOO_SOON, "Dr Amin"),
        ("check-up", 5, "10:15", "Dr Amin", "Dr Amin"),
        ("check-up", 7, "10:00", Refusal.CLOSED_DAY, Refusal.CLOSED_DAY),
        ("check-up", 16, "10:00", Refusal.CLOSED_DAY, Refusal.CLOSED_DAY),
        ("check-up", 6, "12:45", Refusal.CLOSED_TIME, Refusal.CLOSED_TIME),
        ("cleaning", 6, "12:15", "Dr Amin", "Dr Amin"),  # its buffer may run into the break
        ("check-up", 6, "09:05", Refusal.OFF_GRID, "Dr Amin"),
        ("surgery", 6, "09:00", Refusal.STAFF_ONLY, "Dr Amin"),
        ("check-up", 18, "11:30", "Dr Berg", "Dr Berg"),
        ("check-up", 18, "11:45", Refusal.AWAY, Refusal.AWAY),
        ("check-up", 6, "10:30", "Dr Amin", "Dr Amin"),
        ("cleaning", 6, "10:15", Refusal.TAKEN, Refusal.TAKEN),  # by its buffer alone
        ("check-up", 6, "11:30", "Dr Amin", "Dr Amin"),
    ],
)
def test_who_takes_a_slot_or_why_nobody_does(service, day, clock, for_visitor, for_staff):
    for by_staff, expected in ((False, for_visitor), (True, for_staff)):
        found = availability(taken(6, "11:00", "11:30"), by_staff=by_staff).check(service, *wish(day, clock))
        assert getattr(found, "practitioner", found) == expected


def test_the_horizon_ends_a_search_after_few_reads():
    full = availability(Busy("Dr Amin", NOW, NOW + timedelta(days=900)))
    assert list(full.free("cleaning", ANY_DAY, ANY_TIME)) == []
    assert full.diary.reads < 20
    for day in (date(2027, 3, 8), date.max):
        assert full.check("check-up", day, time(9)) == full.day_refusal(None, day) == Refusal.TOO_FAR
        assert list(full.free("check-up", Days(day), ANY_TIME)) == []
    assert isinstance(replace(full, by_staff=True).check("check-up", date(2027, 3, 10), time(9)), Slot)


def test_a_booking_does_not_stand_in_its_own_way():
    assert availability(taken(6, "10:00", "10:30", 7), moving=MOVING).check("check-up", *wish(6, "10:15")) == slot(
        6, "10:15"
    )
    assert (
        availability(taken(6, "10:00", "10:30", 8), moving=MOVING).check("check-up", *wish(6, "10:15")) == Refusal.TAKEN
    )


def test_why_a_day_has_nothing():
    desk = availability(taken(6, "09:00", "17:00"))
    days = [desk.day_refusal(None, at(day, "00:00").date()) for day in (4, 5, 6, 7, 18, 19)]
    assert days == [Refusal.PAST, None, Refusal.TAKEN, Refusal.CLOSED_DAY, None, Refusal.AWAY]
    assert desk.day_refusal("surgery", date(2026, 3, 9)) == Refusal.STAFF_ONLY
    assert desk.day_refusal("check-up", date(2026, 3, 9), "Dr Berg") == Refusal.AWAY
    assert replace(desk, now=at(5, "18:00")).day_refusal(None, date(2026, 3, 5)) == Refusal.PAST


def test_the_nearest_slots():
    desk = availability(taken(6, "09:30", "10:30"), taken(9, "09:00", "17:00"), taken(11, "09:00", "10:00"))
    assert desk.nearest("check-up", *wish(6, "10:15")) == [slot(6, "09:00"), slot(6, "10:30")]
    assert desk.nearest("check-up", *wish(6, "19:00")) == [slot(6, "16:15"), slot(6, "16:30")]
    assert desk.nearest("check-up", *wish(7, "09:00"), "Dr Amin") == [slot(10, "09:00"), slot(11, "10:00")]


def test_clock_changes():
    night = settings({"hours": {"sun": "00:00-03:00"}, "slot_minutes": 30}).practice
    spring, autumn = date(2026, 3, 29), date(2026, 10, 25)
    first_one_o_clock = Busy("Dr Amin", datetime(2026, 10, 25, 0, tzinfo=UTC), datetime(2026, 10, 25, 1, tzinfo=UTC))
    desk = Availability(night, Diary([first_one_o_clock]), NOW)

    def starts(service, day):
        return [f"{found.start:%H:%M%z}" for found in desk.free(service, Days(day, day), ANY_TIME)]

    assert starts("check-up", spring) == ["00:00+0000", "00:30+0000", "02:00+0100", "02:30+0100"]
    assert desk.check("check-up", spring, time(1, 30)) == Refusal.CLOSED_TIME
    assert starts("check-up", autumn) == ["00:00+0100", "00:30+0100", "02:00+0000", "02:30+0000"]


@given(st.lists(st.tuples(st.integers(0, 8 * 96), st.integers(1, 40)), max_size=25), st.times())
def test_free_slots_are_exactly_those_that_clash_with_nothing(periods, earliest):
    quarter, days = timedelta(minutes=15), Days(last=date(2026, 3, 12))
    busy = [Busy("Dr Amin", NOW + start * quarter, NOW + (start + length) * quarter) for start, length in periods]
    expected = [
        found
        for found in availability().free("cleaning", days, ANY_TIME)
        if found.start.time() >= earliest and not Diary(busy).busy(found.start, found.start + 4 * quarter)
    ]
    assert list(availability(*busy).free("cleaning", days, Times(earliest))) == expected


@pytest.mark.parametrize(("hours", "open_late"), [("18:00-24:00", True), ("6pm-12am", True), ("18:00-23:59", False)])
def test_a_day_that_ends_at_midnight_keeps_its_last_slot(hours, open_late):
    practice = PRACTICE.model_copy(update={"hours": dict.fromkeys(range(7), (read_period(hours),))})
    day, start = wish(6, "23:30")
    evening = Availability(practice, Diary((taken(6, "18:00", "23:30"),)), NOW)
    assert isinstance(evening.check("check-up", day, start, "Dr Amin"), Slot) == open_late
    free = evening.free("check-up", Days(day, day), ANY_TIME, "Dr Amin")
    assert [slot.start.time() for slot in free] == [start] * open_late
