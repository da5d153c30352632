"""Importing a later version of a file, into a diary that has changed meanwhile."""

from contextlib import closing

import pytest
from sqlalchemy import select, update

from frontdesk.core.bookings import Arrive, Cancel, Move
from frontdesk.core.names import plain
from frontdesk.diary import open_diary, tables
from frontdesk.diary.forget import forget, traces
from frontdesk.references import reference
from frontdesk.transfer.exporting import as_csv, rows_from
from frontdesk.transfer.importing import read_import
from frontdesk.transfer.options import EVER, Options
from tests.rig.diary import NOW, at, book, settings, slot
from tests.rig.ics import all_day, calendar, event

HEADER = "Date,Time,Minutes,Name,Phone,Notes,Status\n"
IDA = "2026-03-09,10:00,30,Ida Novak,0161 496 0001,shy,\n"
TOM = "2026-03-10,10:00,30,Tom Shah,,,\n"
BEA = "2026-03-24,10:00,30,Bea Ruiz,,,\n"
LIST = HEADER + IDA + TOM + BEA
LONGER = LIST.replace(",30,", ",50,")


class Desk:
    def __init__(self, diary, folder):
        self.diary, self._folder, self._files = diary, folder, 0

    def bring(self, content, name=None, **options):
        """Under a new name each time. Gives the warnings."""
        self._files += 1
        (file := self._folder / (name or f"file {self._files}")).write_text(content)
        options = Options(service="check-up", practitioner=None if "VEVENT" in content else "Dr Amin", **options)
        return "\n".join(each.message for each in read_import(file, self.diary, options).write(self.diary)[1])

    def move(self, number, day, clock):
        self.diary.commit(f"move {number} {day}", Move(self.diary.booking(number), slot(day, clock)), {})

    def cancel(self, number):
        self.diary.commit(f"cancel {number}", Cancel(self.diary.booking(number)), {})

    def unblock(self, number):
        with self.diary.transaction(by="staff") as transaction:
            transaction.remove_block(self.diary.block(number))

    def as_in_format_0001(self):
        """Leaves of the imports so far only what that format kept."""
        with self.diary.transaction() as transaction:
            for row in transaction.rows(select(tables.bookings)):
                digest = reference(f"{row.start_at} {row.end_at} {row.status == 'cancelled'} {plain(row.name)}")
                booking = update(tables.bookings).filter_by(id=row.id)
                transaction.connection.execute(booking.values(imported_as=digest, last_import=None))
            unknown = dict.fromkeys(("reference", "series", "source"))
            transaction.connection.execute(update(tables.imported_blocks).values(unknown))

    @property
    def live(self):
        bookings = (booking for booking in self.diary.bookings() if booking.status != "cancelled")
        return [f"{b.id} {b.name[:3]} {b.slot.start:%d %H:%M}-{b.end:%H:%M}" for b in bookings]

    @property
    def blocked(self):
        return [block.start.day for block in self.diary.blocks(NOW, at(31, "00:00"))]


@pytest.fixture
def desk(tmp_path):
    with closing(open_diary(settings(), tmp_path, lambda: NOW)) as diary:
        yield Desk(diary, tmp_path)


@pytest.fixture(params=["today's format", "format 0001"])
def start(desk, request):
    """Makes the first import."""

    def start(content):
        desk.bring(content)
        if request.param == "format 0001":
            desk.as_in_format_0001()

    return start


def visit(uid, when, *more, name="Ida Novak"):
    return event(uid, when, None, f"{name} with Dr Amin", *more)


def leave(day, *more, title="Dr Amin away"):
    return calendar(all_day("leave", day, title, *more))


def test_the_desks_changes_stand_when_the_file_changes_something_else(desk, start):
    start(LIST)
    desk.cancel(1)
    desk.move(2, 12, "14:00")
    for _ in range(2):
        assert desk.bring(LONGER).count("keeps its time or status") == 2
        assert desk.live == ["2 Tom 12 14:00-14:50", "3 Bea 24 10:00-10:50"]


def test_an_arrival_stands_and_is_no_cause_for_a_warning(desk, start):
    today = HEADER + IDA.replace("03-09", "03-05")
    start(today)
    desk.diary.commit("arrive", Arrive(desk.diary.booking(1)), {})
    assert (desk.bring(today.replace(",30,", ",50,")), desk.diary.booking(1).status) == ("", "arrived")


def test_where_both_have_changed_the_diary_stands_and_it_is_pointed_out(desk, start):
    start(calendar(visit("a", "09T1000"), visit("b", "10T1000"), visit("c", "13T1000")))
    desk.cancel(1)
    desk.move(2, 12, "14:00")
    desk.move(3, 12, "15:00")
    later = calendar(visit("a", "09T1100"), visit("b", "10T1000", "STATUS:CANCELLED"), visit("c", "13T1100"))
    assert desk.bring(later).count("it conflicts with booking") == 3
    assert desk.live == ["2 Ida 12 14:00-14:30", "3 Ida 12 15:00-15:30"]


def test_a_length_that_does_not_fit_where_the_desk_has_put_it_is_a_conflict(desk):
    desk.bring(LIST)
    desk.move(2, 24, "09:30")
    assert "conflicts with booking 2, which keeps the diary's length" in desk.bring(LONGER)
    assert desk.live == ["1 Ida 09 10:00-10:50", "2 Tom 24 09:30-10:00", "3 Bea 24 10:00-10:50"]


def test_a_file_that_has_caught_up_can_change_it_again_but_an_old_copy_cannot(desk):
    desk.bring(calendar(visit("a", "09T1000")))
    desk.move(1, 12, "14:00")
    for when in ("12T1400", "09T1000"):
        desk.bring(calendar(visit("a", when)))
        assert desk.live == ["1 Ida 12 14:00-14:30"]
    for when in ("12T1400", "13T0900"):
        desk.bring(calendar(visit("a", when)))
    assert desk.live == ["1 Ida 13 09:00-09:30"]


def test_importing_an_export_does_not_make_the_desks_changes_the_files(desk):
    desk.bring(LIST)
    desk.cancel(1)
    book(desk.diary, 12, "09:00")
    desk.bring(b"".join(as_csv(desk.diary, rows_from(desk.diary, EVER))).decode())
    assert "not in this file" not in desk.bring(LONGER)
    assert desk.diary.booking(1).status == "cancelled"


def test_a_desk_booking_that_staff_copied_into_the_file_is_not_put_back_once_moved(desk):
    book(desk.diary, 9, "10:00", "Ida Novak", phone="0161 496 0009")
    assert "keeps the diary's phone" in desk.bring(HEADER + IDA)
    desk.move(1, 12, "14:00")
    desk.bring(HEADER + IDA)
    booking = desk.diary.booking(1)
    assert (desk.live, booking.phone, booking.notes) == (["1 Ida 12 14:00-14:30"], "0161 496 0009", ("shy",))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("0001", "0002", ("0161 496 0002", ("shy",))),
        ("shy", "no latex", ("0161 496 0001", ("no latex",))),
        ("shy", "", ("0161 496 0001", ())),
    ],
)
def test_a_phone_or_note_alone_is_taken_over(desk, start, old, new, expected):
    start(LIST)
    desk.move(1, 12, "14:00")
    desk.bring(LIST.replace(old, new))
    booking = desk.diary.booking(1)
    assert (booking.slot.start.day, (booking.phone, booking.notes)) == (12, expected)


@pytest.mark.parametrize(
    "content",
    ["Date,Time,Name\n2026-03-09,10:00,Ida Novak", calendar(visit("a", "09T1000"))],
    ids=["fewer columns", "another kind of file"],
)
def test_what_a_file_does_not_say_is_not_erased(desk, start, content):
    start(HEADER + IDA.replace(",30,", ",50,"))
    before = desk.diary.bookings()
    desk.bring(content)
    assert desk.diary.bookings() == before


def test_a_note_that_was_erased_leaves_no_copy_and_does_not_come_back(desk):
    content = LIST.replace("shy", "sister of Una Quill")
    desk.bring(content)
    forget(desk.diary, "Una Quill", traces(desk.diary, "Una Quill"))
    desk.bring(content.replace(",30,", ",50,"))
    assert "quill" not in repr(desk.diary.rows(select(tables.bookings))).lower()


def test_a_moved_row_moves_its_booking_and_its_old_time_can_be_booked_again(desk, start):
    start(LIST)
    moved = LIST.replace("03-09,10:00", "03-27,11:00")
    assert desk.bring(moved) == ""
    assert desk.live == ["2 Tom 10 10:00-10:30", "3 Bea 24 10:00-10:30", "1 Ida 27 11:00-11:30"]
    desk.bring(moved + IDA)
    assert (desk.live[0], len(desk.live)) == ("4 Ida 09 10:00-10:30", 4)
    assert len({row.reference for row in desk.diary.rows(select(tables.bookings))}) == 4


def test_a_lone_row_may_move_within_its_day(desk, start):
    start(HEADER + IDA)
    desk.bring(HEADER + IDA.replace("10:00", "10:15"))
    assert desk.live == ["1 Ida 09 10:15-10:45"]


def test_another_list_adds_to_a_patients_bookings_and_points_that_out(desk, start):
    start(LIST)
    warnings = desk.bring(HEADER + IDA.replace("03-09", "03-27"))
    assert (len(desk.live), "same patient's booking 1" in warnings, "not in this" in warnings) == (4, True, False)


def test_an_entry_that_has_gone_stays_and_is_pointed_out_until_it_is_cancelled(desk, start):
    start(LIST)
    assert desk.bring(HEADER + IDA + TOM).startswith("booking 3 (Tue 2026-03-24 10:00 with Dr Amin) is not in this")
    assert len(desk.live) == 3
    desk.cancel(3)
    assert desk.bring(HEADER + IDA + TOM) == ""


def test_a_file_of_the_same_name_that_has_lost_everything_is_pointed_out(desk):
    desk.bring(calendar(visit("a", "09T1000"), all_day("b", 12, "Dr Amin away")), "amin.ics")
    assert desk.bring(calendar(), "amin.ics").count("is not in this file") == 2


def test_one_that_is_left_out_of_a_series_is_cancelled(desk):
    weekly = "RRULE:FREQ=WEEKLY;COUNT=3"
    desk.bring(calendar(visit("a", "09T1000", weekly.replace("WEEKLY", "DAILY")), all_day("b", 6, "Dr Amin", weekly)))
    skipping = visit("a", "09T1000", "RRULE:FREQ=DAILY;COUNT=3", "EXDATE;TZID=Europe/London:20260310T100000")
    desk.bring(calendar(skipping, all_day("b", 6, "Dr Amin", weekly, "EXDATE;VALUE=DATE:20260313")))
    assert (desk.live, desk.blocked) == (["1 Ida 09 10:00-10:30", "3 Ida 11 10:00-10:30"], [6, 20])


def test_neither_an_update_to_one_of_a_series_nor_a_later_start_cancels_the_rest(desk):
    series = calendar(visit("a", "09T1000", "RRULE:FREQ=DAILY;COUNT=3"))
    desk.bring(series)
    desk.bring(series, since=at(11, "00:00").date())
    desk.bring(calendar(visit("a", "10T1100", "RECURRENCE-ID;TZID=Europe/London:20260310T100000")))
    assert desk.live == ["1 Ida 09 10:00-10:30", "2 Ida 10 11:00-11:30", "3 Ida 11 10:00-10:30"]


def test_an_event_may_be_cancelled_by_its_id_alone(desk, start):
    start(calendar(visit("a", "09T1000")))
    desk.bring(calendar(event("a", "09T1000", None, "Cancelled")))
    assert desk.live == []


def test_an_id_that_is_used_again_for_somebody_else_replaces_nobody(desk):
    desk.bring(calendar(visit("1", "09T1000")))
    desk.bring(calendar(visit("1", "10T1000", name="Tom Shah")))
    assert desk.live == ["1 Ida 09 10:00-10:30", "2 Tom 10 10:00-10:30"]


@pytest.mark.parametrize(
    "later", [leave(12, "STATUS:CANCELLED"), leave(12, title="Canceled: Dr Amin away")], ids=[1, 2]
)
def test_a_block_goes_when_its_event_is_cancelled(desk, start, later):
    start(leave(12))
    desk.bring(later)
    assert desk.blocked == []


def test_a_block_follows_its_event(desk, start):
    start(leave(12))
    for day in (12, 13, 12):
        assert (desk.bring(leave(day)), desk.blocked) == ("", [day])
    desk.bring(leave(2))
    assert desk.blocked == []


def test_a_block_of_format_0001_that_may_have_moved_is_pointed_out(desk):
    desk.bring(leave(12))
    desk.as_in_format_0001()
    assert desk.bring(leave(13)).startswith("block 1 (from Thu 2026-03-12 for Dr Amin) is not in this file")
    assert desk.blocked == [12, 13]


def test_a_list_of_bookings_says_nothing_of_another_files_blocks(desk):
    desk.bring(LIST)
    desk.bring(leave(12))
    desk.as_in_format_0001()
    assert desk.bring(LONGER) == ""


def test_a_cancelled_event_leaves_the_block_that_staff_made(desk):
    with desk.diary.transaction(by="staff") as transaction:
        transaction.add_block("Dr Amin", at(12, "00:00"), at(13, "00:00"), "Dentist")
    desk.bring(leave(12))
    assert desk.blocked == [12, 12]
    desk.bring(leave(12, "STATUS:CANCELLED"))
    assert desk.diary.blocks(NOW, at(31, "00:00")) == [desk.diary.block(1)]


def test_what_staff_have_unblocked_stays_open_until_the_event_has_other_days(desk):
    desk.bring(leave(12, "DTEND;VALUE=DATE:20260314"))
    desk.unblock(1)
    for content in (leave(12, "DTEND;VALUE=DATE:20260314"), leave(12)):
        assert (desk.bring(content), desk.blocked) == ("left out, as staff have unblocked it", [])
    assert ("blocked again" in desk.bring(leave(20)), desk.blocked) == (True, [20])


def test_a_booking_in_blocked_time_is_pointed_out_whichever_came_first(desk):
    book(desk.diary, 12, "09:00")
    assert "it blocks the time of booking 1 (Thu 2026-03-12 09:00 with Dr Amin)" in desk.bring(leave(12))
    assert "Dr Amin is blocked then" in desk.bring(calendar(visit("a", "12T1100")))


def test_the_blocks_of_birthdays_go_when_staff_say_so(desk):
    birthday = leave(12, "TRANSP:TRANSPARENT")
    desk.bring(birthday)
    assert desk.blocked == [12]
    desk.bring(birthday, book_free_days=True)
    assert desk.blocked == []
