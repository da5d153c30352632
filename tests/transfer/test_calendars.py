import pytest

from frontdesk.errors import InputError
from tests.rig.ics import CUSTOM_ZONE, calendar, event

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


def test_whole_days_are_blocked_unless_shown_as_free(preview):
    plan, warnings = preview(
        calendar(
            event("a", None, None, "Dr Berg on a course", "DTSTART;VALUE=DATE:20260310", "DTEND;VALUE=DATE:20260312"),
            event("b", None, None, "Closed", "DTSTART;VALUE=DATE:20260320"),
            event("c", None, None, "A birthday", "DTSTART;VALUE=DATE:20260323", "TRANSP:TRANSPARENT"),
        )
    )
    days = [(absence.practitioner, absence.start.day, absence.end.day) for absence in plan.absences]
    assert (days, plan.changes, len(warnings)) == (
        [("Dr Berg", 10, 12), ("Dr Amin", 20, 21), ("Dr Berg", 20, 21)],
        [],
        1,
    )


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
