import pytest

from frontdesk.errors import InputError
from tests.rig.ics import CUSTOM_ZONE, all_day, calendar, event

TITLE = "Zoë Meyer cleaning"


def starts(lines):
    return [line[5:16] + " cancelled" * line.endswith("cancelled") for line in lines]


@pytest.mark.parametrize(
    ("start", "frame"),
    [
        (":20260414T090000Z", ()),
        (":20260414T100000", ()),
        (":20260414T110000", ["X-WR-TIMEZONE:Europe/Rome"]),
        (";TZID=W. Europe Standard Time:20260414T110000", ()),
        (";TZID=/mozilla.org/20050126_1/America/New_York:20260414T050000", ()),
        (';TZID="Customized Time Zone":20260414T120000', [CUSTOM_ZONE]),
    ],
)
@pytest.mark.parametrize("rule", [(), ["RRULE:FREQ=DAILY;COUNT=1"]])
@pytest.mark.filterwarnings("ignore:Timezone")
def test_times_come_to_the_practices_zone(booked, start, frame, rule):
    content = calendar(*frame, event("a", None, None, TITLE, f"DTSTART{start}", *rule))
    assert booked(content) == ["2026-04-14 10:00-10:45 Zoë Meyer, cleaning, Dr Amin, booked"]


def test_a_series_keeps_its_hour_and_its_exceptions(booked):
    zone = ";TZID=Europe/London:"
    content = calendar(
        event("a", "13T1400", "13T1445", TITLE, f"RECURRENCE-ID{zone}20260313T100000"),
        event(
            "a", "06T1000", "06T1045", TITLE, "RRULE:FREQ=WEEKLY;UNTIL=20260404T000000Z", f"EXDATE{zone}20260320T100000"
        ),
        event("a", None, None, TITLE, f"RECURRENCE-ID{zone}20260327T100000", "STATUS:CANCELLED"),
    )
    assert starts(booked(content)) == ["03-06 10:00", "03-13 14:00", "03-27 10:00 cancelled", "04-03 10:00"]


def test_events_that_share_a_uid_are_all_kept_unless_one_is_a_later_version(booked):
    first, second = (event("a", start, None, TITLE) for start in ("06T1000", "09T1000"))
    assert starts(booked(calendar(first, second, first))) == ["03-06 10:00", "03-09 10:00"]
    assert starts(booked(calendar(first, event("a", "09T1000", None, TITLE, "SEQUENCE:1")))) == ["03-09 10:00"]


@pytest.mark.parametrize("book_free_days", [False, True])
def test_whole_days_are_blocked_even_if_shown_as_free_unless_staff_say_otherwise(preview, book_free_days):
    content = calendar(
        all_day("a", 10, "Dr Berg on a course", "DTEND;VALUE=DATE:20260312"),
        all_day("b", 20, "Clinic cancelled"),
        all_day("c", 23, "Dr Amin away", "TRANSP:TRANSPARENT"),
    )
    plan, warnings = preview(content, book_free_days=book_free_days)
    days = [(absence.practitioner, absence.start.day, absence.end.day) for absence in plan.absences]
    free = [] if book_free_days else [("Dr Amin", 23, 24)]
    assert (days, plan.changes) == ([("Dr Berg", 10, 12), ("Dr Amin", 20, 21), ("Dr Berg", 20, 21), *free], [])
    assert "shown as free" in warnings[-1].message


@pytest.mark.parametrize(
    "title",
    [
        "CANCELLED - Ida Novak",
        "Canceled: Ida Novak",
        "cancelled Ida Novak",
        "[Cancelled] Ida Novak",
        "**CANCELLED** Ida Novak",
        "Ida Novak (cancelled)",
        "Ida Novak cancelled",
        "Cleaning: Ida Novak CANCELLED",
        "Annullato: Ida Novak",
        "Ida Novak - disdetto",
    ],
)
def test_a_title_may_cancel_its_event(booked, title):
    assert booked(calendar(event("a", "06T1000", None, title)), service="cleaning") == [
        "2026-03-06 10:00-10:45 Ida Novak, cleaning, Dr Amin, cancelled"
    ]


@pytest.mark.parametrize("title", ["Ida Novak (cancelled last time)", "Ida Novak - cancelled?", "Ida Cancellato"])
def test_a_title_that_only_speaks_of_cancelling_stands_with_a_warning(preview, title):
    plan, [warning] = preview(calendar(event("a", "06T1000", None, title)), service="cleaning")
    assert (plan.changes[0].wanted.status, "speaks of cancelling" in warning.message) == ("booked", True)


@pytest.mark.parametrize(("end", "warned"), [("", True), (";COUNT=9", True), (";COUNT=3", False)])
def test_a_series_that_outlasts_the_import_is_pointed_out(preview, end, warned):
    _, warnings = preview(calendar(all_day("a", 11, "Dr Berg away", f"RRULE:FREQ=MONTHLY;INTERVAL=3{end}")))
    assert ["imported up to 2027-03-19" in warning.message for warning in warnings] == [True] * warned


@pytest.mark.parametrize(
    ("title", "name", "phone", "notes"),
    [
        ("Check-up for Zoë Meyer with Dr. Berg", "Zoë Meyer", None, ()),
        ("[DR BERG] exam: new - Per Olsen (07700 900123)", "Per Olsen", "07700 900123", ("new",)),
        ("Berg\\, Anne-Marie / checkup / Dr Berg", "Berg, Anne-Marie", None, ()),
    ],
)
def test_a_title_is_taken_apart(preview, title, name, phone, notes):
    wanted = preview(calendar(event("a", "11T1000", None, title)))[0].changes[0].wanted
    found = wanted.name, wanted.phone, wanted.notes, wanted.slot.service, wanted.slot.practitioner
    assert found == (name, phone, notes, "check-up", "Dr Berg")


def test_an_alarm_lends_the_event_nothing(preview):
    alarm = "BEGIN:VALARM", "DURATION:PT5M", "DESCRIPTION:Reminder", "END:VALARM", "DESCRIPTION:nervous"
    wanted = preview(calendar(event("a", "06T1000", None, TITLE, *alarm)))[0].changes[0].wanted
    assert (f"{wanted.end:%H:%M}", wanted.notes) == ("10:45", ("nervous",))


def test_a_line_may_be_folded_inside_a_letter(booked):
    content = calendar(event("a", "06T1000", None, TITLE)).encode().replace(b"\xc3", b"\xc3\r\n ")
    assert "Zoë Meyer" in booked(content)[0]


def test_every_mistake_is_reported_with_its_line(booked):
    content = calendar(
        event("a", "06T1000", "06T0900", TITLE),
        event("b", "09T1000", "09T1100", TITLE).replace("Europe/London", "Middle Earth"),
        event("c", "10T1000", "10T1100", "Zoë Meyer"),
    )
    with pytest.raises(InputError, match=r"(?s)line 3: .*ends before.*line 9: .*Middle Earth.*line 15: .*--service"):
        booked(content)


def test_an_event_of_a_day_or_more_is_blocked_for_exactly_its_time(preview):
    plan, [warning] = preview(calendar(event("a", "28T1500", None, "Dr Berg at a congress", "DURATION:PT26H")))
    assert [f"{absence.start:%d %H:%M} to {absence.end:%d %H:%M}" for absence in plan.absences] == [
        "28 15:00 to 29 18:00"
    ]
    assert "too long for an appointment" in warning.message
