"""What the diary makes of followed calendars, on both databases."""

from contextlib import closing
from datetime import time, timedelta

import pytest
from sqlalchemy import select

from frontdesk.calendars.copies import as_outside
from frontdesk.core.availability import Availability
from frontdesk.core.bookings import Book, Booking, Cancel, Move, Refusal, StaleCalendarError
from frontdesk.core.wishes import ANY_DAY, ANY_TIME
from frontdesk.diary import following, open_diary, tables
from frontdesk.diary.backup import back_up, read_backup, restore
from frontdesk.diary.comparison import comparison
from frontdesk.diary.forget import forget, traces
from frontdesk.diary.records import public_booking
from frontdesk.ics.reading import read_events
from tests.rig.diary import NOW, ZONE, at, book, first_free, settings, slot
from tests.rig.ics import calendar, event

FRESH = timedelta(minutes=15)


def read(diary, *events, when=NOW):
    found, _ = read_events(calendar(*events).encode(), ZONE, NOW.date(), at(31, "00:00").date())
    with diary.transaction() as transaction:
        following.keep(transaction, "Dr Amin", as_outside(diary, "Dr Amin", found), when, when + FRESH)


def listed(diary):
    found = comparison(diary, public_booking)
    pairs = {name: [pair["booking"]["id"] for pair in found[name]] for name in ("clashes", "outdated")}
    return {name: ids for name, ids in (pairs | {"uncopied": [b["id"] for b in found["uncopied"]]}).items() if ids}


def busy(diary):
    return sorted(f"{period.start:%d %H:%M}" for period in diary.busy(NOW, at(31, "00:00")))


def test_events_take_up_time_and_follow_their_moves_and_removals(diary):
    read(diary, event("a", "06T1000", "06T1030"), event("b", "06T1100", "06T1130"))
    assert diary.commit("over it", Book(slot(6, "10:15"), "Ann Lee"), {}) == Refusal.TAKEN
    for _ in range(2):
        read(diary, event("a", "09T1400", "09T1430"))
    assert busy(diary) == ["09 14:00"]
    assert [e["type"] for e in diary.events(0)] == ["calendar", "calendar"]


def test_an_older_reading_does_not_replace_a_newer(diary):
    read(diary, event("a", "06T1000", "06T1030"))
    read(diary, when=NOW - timedelta(minutes=1))
    assert busy(diary) == ["06 10:00"]


def test_a_kiosk_that_follows_nothing_offers_nothing_of_a_stale_calendar(diary, reopen):
    read(diary)
    assert first_free(reopen(NOW + FRESH - timedelta(seconds=1))).practitioner == "Dr Amin"
    other = reopen(NOW + FRESH, "upstairs")
    visitor = Availability(other.practice, other, other.now())
    assert first_free(other) == slot(11, "09:00", practitioner="Dr Berg")
    assert visitor.check("check-up", at(11, "09:00").date(), time(9)).practitioner == "Dr Berg"
    friday = at(6, "00:00").date()
    for question in (
        lambda: visitor.check("check-up", friday, time(9)),
        lambda: visitor.day_refusal("check-up", friday),
        lambda: next(visitor.free("cleaning", ANY_DAY, ANY_TIME)),
    ):
        with pytest.raises(StaleCalendarError):
            question()
    assert other.commit("visitor", Book(slot(6, "09:00"), "Ann Lee"), {}) == Refusal.AWAY
    assert isinstance(book(other, 6, "09:00"), Booking)  # staff can look for themselves

    with other.transaction() as transaction:
        following.unfollow(transaction, "Dr Amin")
    assert first_free(other).practitioner == "Dr Amin"


def test_a_booking_is_uncopied_then_copied_then_moved_then_cancelled(diary):
    read(diary)
    booking = book(diary, 6, "10:00", "Zoey Myer")
    assert listed(diary) == {"uncopied": [1]}
    copy = event("a", "06T1000", "06T1030", "Exam: MEYER, Zoë")
    read(diary, copy)
    assert (listed(diary), diary.sheet(booking.end.date(), booking.end.date()).outside) == ({}, [])

    moved = diary.commit("move", Move(booking, slot(6, "10:15")), {})
    read(diary, copy)
    assert listed(diary) == {"outdated": [1]}
    read(diary, copy.replace("T1000", "T1015"))
    assert listed(diary) == {}
    diary.commit("cancel", Cancel(moved), {})
    assert (listed(diary), busy(diary)) == ({"outdated": [1]}, ["06 10:15"])


@pytest.mark.parametrize(
    ("start", "title", "expected"),
    [
        ("06T1000", "Tom Meyer", {"clashes": [1], "uncopied": [1]}),
        ("06T1015", "Zoë Meyer", {"clashes": [1], "uncopied": [1]}),
        ("06T1030", "Tom Hale", {"uncopied": [1]}),
        ("06T1000", "ZM fd1", {}),
    ],
)
def test_only_a_copy_is_no_clash(diary, start, title, expected):
    book(diary, 6, "10:00")
    read(diary, event("a", "06T1000", "06T1030", "Zoë Meyer"))
    read(diary, event("b", start, "06T1045", title))
    assert listed(diary) == expected


def test_no_title_is_kept_so_a_forgotten_person_stays_forgotten(diary):
    book(diary, 6, "10:00", "Zoë Quillfeather")
    copy = event("quillfeather@example.org", "06T1000", "06T1030", "Zoë Quillfeather")
    read(diary, copy)
    forget(diary, "Zoë Quillfeather", traces(diary, "Zoë Quillfeather"))
    assert diary.outside(NOW, at(7, "00:00"))[0].copy_of is None
    read(diary, copy)
    assert "quillfeather" not in repr([diary.rows(select(t)) for t in tables.metadata.tables.values()]).lower()
    assert busy(diary) == ["06 10:00"]


def test_a_backup_keeps_the_calendars(diary, tmp_path_factory):
    book(diary, 6, "10:00")
    read(diary, event("a", "06T1015", "06T1045"))
    folder = tmp_path_factory.mktemp("elsewhere")
    back_up(diary.database, folder / "backup")
    with closing(open_diary(settings(), folder, lambda: NOW)) as copy:
        restore(copy, read_backup(folder / "backup"))
        assert comparison(copy, public_booking) == comparison(diary, public_booking)
        assert listed(copy) == {"clashes": [1], "uncopied": [1]}
