import os
import threading
import time
from contextlib import ExitStack, closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from frontdesk.calendars import Follower, follower
from frontdesk.diary import open_diary
from frontdesk.diary.comparison import comparison
from frontdesk.diary.following import open_day
from frontdesk.diary.records import public_booking
from frontdesk.ics import fetch
from tests.rig.diary import NOW, at, book, settings
from tests.rig.ics import CUSTOM_ZONE, all_day, calendar, event
from tests.rig.process import eventually

WEEK = calendar(
    event("a", "06T1000", "06T1030", "Tom Hale", "RRULE:FREQ=WEEKLY;COUNT=2"),
    event("b", "09T1000", "09T1030", "Ann Lee", "STATUS:CANCELLED"),
    event("c", "09T1100", "09T1130", "Reminder", "TRANSP:TRANSPARENT"),
    event("d", "10T1100"),
)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.set()
        status, body = (302, "") if self.path == "/moved" else self.server.answer
        self.send_response(status)
        self.send_header("Location", "/secret.ics")
        self.end_headers()
        if body is None:
            self.rfile.read()  # until the reader gives up
        else:
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def web(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answer, server.asked, server.url = (
            (200, WEEK),
            threading.Event(),
            f"http://127.0.0.1:{server.server_port}",
        )
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def follow(tmp_path):
    with ExitStack() as stack:

        def follow(**source):
            chosen = settings(calendars=[{"practitioner": "Dr Amin", **source}])
            diary = stack.enter_context(closing(open_diary(chosen, tmp_path, lambda: NOW)))
            return stack.enter_context(closing(Follower(chosen, diary))), diary, chosen.calendars[0]

        yield follow


def fetched(**source):
    chosen = settings(calendars=[{"practitioner": "Dr Amin", **source}])
    return fetch.fetch(fetch.Order.of(chosen.calendars[0], chosen.practice, NOW.date()))


def busy(diary):
    return sorted(f"{period.start:%d %H:%M}-{period.end:%H:%M}" for period in diary.busy(NOW, at(31, "00:00")))


def test_a_url_is_followed_and_its_events_outlast_a_failure(web, follow):
    following, diary, _ = follow(url=f"{web.url}/moved", every_seconds=1)
    assert (diary.stale(), following.fault) == ({"Dr Amin"}, "Dr Amin's calendar: not read yet")
    following.start()
    eventually(lambda: following.fault is None, "the first reading")
    web.answer = 503, ""
    eventually(lambda: following.fault, "the failure")
    assert busy(diary) == ["06 10:00-10:30", "10 11:00-11:15", "13 10:00-10:30"]
    assert (diary.stale(), diary.calendars()[0].fault) == (set(), "the server answers with status 503")


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("<html>Sign in</html>", "it is not an ICS calendar"),
        ("", "it is not an ICS calendar"),
        (WEEK.removesuffix("END:VCALENDAR\r\n"), "it is cut short: END:VCALENDAR is missing"),
        (WEEK[:120], "line 3: this event is cut short"),
        (WEEK.replace("20260309T1000", "Ann Lee"), "line 10: the DTSTART of this event cannot be read"),
        (WEEK.replace("WEEKLY;COUNT=2", "SECONDLY"), "line 3: this event repeats more often than daily"),
        (
            calendar("BEGIN:VFREEBUSY", "END:VFREEBUSY"),
            "it lists free and busy times, not events: publish the calendar itself",
        ),
        (WEEK * 10, "it is larger than 50 MB"),
    ],
    ids=range(8),
)
def test_what_is_not_a_whole_calendar_is_a_fault_that_quotes_nothing(web, monkeypatch, body, fault):
    monkeypatch.setattr(fetch, "LARGEST_FILE", 2 * len(WEEK))
    web.answer = 200, body
    assert fetched(url=f"{web.url}/secret.ics") == fetch.Reading(fault=fault)


def test_the_url_may_be_in_a_file_and_is_not_in_a_fault(web, tmp_path):
    (tmp_path / "url").write_text(f"{web.url}/secret.ics\r\n")
    assert len(fetched(url_file=tmp_path / "url").events) == 3
    web.answer = 302, ""
    assert fetched(url_file=tmp_path / "url").fault == "it cannot be fetched (TooManyRedirects)"


def test_a_server_that_hangs_is_given_up_and_other_processes_know(web, follow, monkeypatch, tmp_path):
    web.answer = 200, None
    monkeypatch.setattr(follower, "PATIENCE", 0.5)
    following, _, source = follow(url=web.url)
    following.refresh(source)
    assert "took more than" in following.fault
    with closing(open_diary(settings(), tmp_path, lambda: NOW)) as other:
        assert other.stale() == {"Dr Amin"}


def test_closing_ends_a_fetch_and_records_no_failure(web, follow):
    web.answer = 200, None
    following, diary, _ = follow(url=web.url)
    following.start()
    eventually(web.asked.is_set, "the request")
    following.close()
    assert diary.calendars()[0].fault == "not read yet"


@pytest.mark.parametrize(("saved_on_change", "stale"), [(False, {"Dr Amin"}), (True, set())])
def test_a_file_that_nothing_rewrites_goes_stale(follow, tmp_path, saved_on_change, stale):
    (file := tmp_path / "amin.ics").write_text(WEEK)
    os.utime(file, (time.time() - 3600,) * 2)
    following, diary, source = follow(file=file, saved_on_change=saved_on_change)
    following.refresh(source)
    assert (diary.stale(), bool(following.fault), len(busy(diary))) == (stale, bool(stale), 3)


def read(tmp_path, *parts):
    (tmp_path / "amin.ics").write_text(calendar(*parts))
    return fetched(file=tmp_path / "amin.ics")


@pytest.mark.parametrize("start", [";TZID=Europe/London:20260306T100000", ":20260306T100000", ":20260306T100000Z"])
@pytest.mark.parametrize("frame", [(), ["X-WR-TIMEZONE:Europe/Rome"], ["X-WR-TIMEZONE:Europe"]])
def test_a_series_that_ends_on_a_date_takes_up_that_day_too(tmp_path, start, frame):
    series = event("a", None, None, "Tom Hale", f"DTSTART{start}", "RRULE:FREQ=DAILY;UNTIL=20260308")
    assert [occurrence.start.day for occurrence in read(tmp_path, *frame, series).events] == [6, 7, 8]


@pytest.mark.parametrize("line", ['DTEND;TZID="Europe/London:20260306T150000', "RRULE;=x:FREQ=WEEKLY"])
def test_a_broken_line_of_times_is_a_fault_and_frees_no_time(tmp_path, line):
    assert read(tmp_path, event("a", "06T1000", None, "Tom Hale", line)).fault.startswith(f"line 3: the {line[:5]} ")


def days(tmp_path, *parts):
    return [f"{occurrence.start:%m-%d}" for occurrence in read(tmp_path, *parts).events]


NEW_YORK = "X-WR-TIMEZONE:America/New_York"


@pytest.mark.parametrize(
    ("until", "frame"),
    [
        ("20260609T230000Z", ()),  # the last day's first moment, here
        ("20260610T225959Z", ()),  # and its last
        ("20260610T235959Z", ()),
        ("20260610T000000Z", [NEW_YORK]),
        ("20260611T035959Z", [NEW_YORK]),
        ("20260609T210000Z", [CUSTOM_ZONE]),
        ("20260610T120000", ()),
    ],
)
def test_a_series_of_days_that_ends_at_an_instant_ends_on_the_day_meant(tmp_path, until, frame):
    series = event("a", None, None, "Course", "DTSTART;VALUE=DATE:20260608", f"RRULE:FREQ=DAILY;UNTIL={until}")
    assert days(tmp_path, *frame, series) == ["06-08", "06-09", "06-10"]


def test_the_exceptions_of_a_series_of_days_may_be_instants_too(tmp_path):
    rule = "RRULE:FREQ=DAILY;UNTIL=20260610T230000Z", "EXDATE:20260608T230000Z"
    series = event("a", None, None, "Course", "DTSTART;VALUE=DATE:20260608", *rule)
    moved = event("a", None, None, "Course", "DTSTART;VALUE=DATE:20260615", "RECURRENCE-ID:20260609T230000Z")
    assert sorted(days(tmp_path, series, moved)) == ["06-08", "06-11", "06-15"]


@pytest.mark.parametrize(
    ("start", "until"),
    [
        (":20260608T100000", "20260610T090000Z"),
        (";TZID=America/New_York:20260608T100000", "20260610T100000"),
        (";TZID=America/Los_Angeles:20260607T180000", "20260609"),
    ],
)
def test_a_series_of_times_keeps_its_last_whichever_clock_its_end_is_on(tmp_path, start, until):
    series = event("a", None, None, "Tom Hale", f"DTSTART{start}", f"RRULE:FREQ=DAILY;UNTIL={until}")
    assert days(tmp_path, series) == ["06-08", "06-09", "06-10"]


@pytest.mark.parametrize(
    ("start", "duration", "end"),
    [
        (";TZID=Europe/London:20260328T090000", "PT30H", "03-29 16:00"),
        (";TZID=Europe/London:20261024T090000", "PT1440M", "10-25 08:00"),
        (";TZID=Europe/London:20260328T090000", "P1DT2H", "03-29 11:00"),
        (";TZID=America/New_York:20260307T090000", "P2D", "03-09 13:00"),
        (";VALUE=DATE:20260329", "PT24H", "03-30 00:00"),
    ],
)
@pytest.mark.parametrize("rule", [(), ["RRULE:FREQ=WEEKLY;COUNT=1"]])
def test_when_the_clocks_change_hours_are_exact_and_days_follow_the_clock(tmp_path, start, duration, end, rule):
    [found] = read(tmp_path, event("a", None, None, "Away", f"DTSTART{start}", f"DURATION:{duration}", *rule)).events
    assert f"{found.end:%m-%d %H:%M}" == end


FREE = "TRANSP:TRANSPARENT"


def test_an_all_day_event_shown_as_free_holds_its_days_until_staff_open_them(follow, tmp_path):
    following, diary, source = follow(file=tmp_path / "amin.ics")

    def after_reading(*events):
        source.file.write_text(calendar(*events))
        following.refresh(source)
        found = comparison(diary, public_booking)
        held, opened = ([int(each["day"][-2:]) for each in found[name]] for name in ("held_days", "opened_days"))
        assert sorted({period.start.day for period in diary.busy(NOW, at(31, "00:00")) if not period.booking}) == held
        return held, opened, len(found["clashes"])

    def set_open(opened):
        with diary.transaction() as transaction:
            open_day(transaction, "Dr Amin", at(10, "00:00").date(), opened)

    book(diary, 10, "09:00")
    away = all_day("a", 9, "Away", "DTEND;VALUE=DATE:20260311", FREE)
    assert after_reading(away, event("b", "12T0000", "13T0000", "Away", FREE)) == ([9, 10, 12], [], 1)
    set_open(True)
    assert after_reading(away) == ([9], [10], 0)
    assert after_reading(away, all_day("c", 10, "Leave", FREE)) == ([9, 10], [], 1)
    set_open(True)
    set_open(False)
    assert after_reading(away) == ([9, 10], [], 1)


def test_a_calendar_full_of_birthdays_can_say_so(tmp_path):
    (file := tmp_path / "amin.ics").write_text(calendar(all_day("a", 9, "Birthday", FREE), all_day("b", 10, "Leave")))
    assert [event.start.day for event in fetched(file=file, book_free_days=True).events] == [10]
