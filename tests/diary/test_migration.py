"""Diaries in each released format open whole."""

import time
from datetime import timedelta
from hashlib import sha256

import pytest
from sqlalchemy import MetaData, insert, select

from frontdesk.diary import database, tables
from frontdesk.diary.diary import real_time
from frontdesk.transfer.importing import read_import
from frontdesk.transfer.options import Options

SOON = int(time.time()) + 86_400
DAY = {"start": "2036-06-02T00:00+01:00", "end": "2036-06-03T00:00+01:00"}
FORMAT_0001 = {
    "bookings": [
        {"id": number, "revision": 2, "start_at": start, "end_at": start + 1800, "free_at": start + 1800}
        | {"service": "check-up", "practitioner": "Dr Amin", "name": name, "code": "4821", "status": "booked"}
        | {"phone": "0123", "notes": ["nervous"], "reference": f"booking {number}", "imported_as": None}
        for number, name, start in ((1, "Nora Keane", SOON), (2, "Omar Haddad", SOON + 3600))
    ],
    "blocks": [{"id": 1, "practitioner": "Dr Berg", "start_at": SOON, "end_at": SOON + 60, "note": "Course"}],
    "calendars": [{"practitioner": "Dr Amin", "read_at": SOON, "stale_at": SOON + 900, "fault": None}],
    "outside": [{"practitioner": "Dr Amin", "reference": "event", "start_at": SOON, "end_at": SOON + 60, "copy_of": 1}],
    "calls": [
        {"key": "call", "kiosk": "lobby", "at": SOON, "reason": "pain", "name": "Nora Keane", "wish": "move"}
        | {"message": "Ring me", "phone": "0123", "acknowledged": False}
    ],
    "kiosks": [{"id": "lobby", "paused": True, "delay_minutes": 5, "delay_until": SOON, "published": 1}],
    "done": [{"key": "digest", "at": SOON, "subject": 1}],
    "outbox": [{"id": 1, "at": SOON, "kiosk": "lobby", "type": "booked", "subject": "booking:1", "payload": {"a": 1}}],
    "audit": [
        {"id": 1, "at": SOON, "ages_from": SOON, "kiosk": "lobby", "visit": "v", "booking": 1}
        | {"kind": "booked", "fields": {"by": "voice"}},
        *(
            {"id": number, "at": SOON, "ages_from": SOON, "kiosk": "lobby", "visit": None, "booking": None}
            | {"kind": "blocked", "fields": {"id": number, "practitioner": "Dr Berg", **DAY, "by": by}}
            for number, by in ((2, "import"), (3, "staff"))
        ),
    ],
    "wrong_codes": [{"sound": sha256(b"knnr").hexdigest(), "tries": 3}],  # Nora Keane's consonants
}


@pytest.fixture
def upgraded(reopen):
    with pytest.MonkeyPatch.context() as released:
        released.setattr(database, "REVISION", "0001")
        old = reopen()
    with old.database.writing() as connection:
        (schema := MetaData()).reflect(connection)
        for table, rows in FORMAT_0001.items():
            connection.execute(insert(schema.tables[table]), rows)
    return reopen(real_time())


def test_every_record_of_format_0001_is_kept(upgraded):
    for name in FORMAT_0001.keys() - {"wrong_codes"}:
        kept = upgraded.rows(select(tables.metadata.tables[name]))
        columns = FORMAT_0001[name][0]
        assert [{column: getattr(row, column) for column in columns} for row in kept] == FORMAT_0001[name]


def test_a_lock_of_format_0001_stands_until_it_lapses(upgraded):
    assert [upgraded.wrong_codes_against(booking) for booking in (1, 2)] == [3, 0]
    assert upgraded.wrong_codes_against(1, real_time().replace(year=2100, day=1)) == 0


def test_an_outside_event_of_format_0001_still_takes_up_time(upgraded):
    assert [event.shown_free for event in upgraded.outside(real_time(), real_time() + timedelta(days=2))] == [False]


def test_a_day_that_was_imported_and_then_unblocked_in_format_0001_stays_open(upgraded, tmp_path):
    (file := tmp_path / "leave.csv").write_text("Date,All day,Subject\n2036-06-02,yes,Dr Berg away\n")
    plan, [warning] = read_import(file, upgraded, Options()).write(upgraded)
    assert (plan.absences, warning.message) == ([], "left out, as staff have unblocked it")
    assert [row.block for row in upgraded.rows(select(tables.imported_blocks))] == [2]
