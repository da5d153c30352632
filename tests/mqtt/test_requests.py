import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from frontdesk.core.bookings import Call, Notices, Reason, Refusal
from frontdesk.mqtt.link import Message
from frontdesk.mqtt.operations import OPERATIONS
from frontdesk.mqtt.requests import respond
from tests.rig.diary import book

BOOKING = {"start": "2026-03-06T10:00", "name": "Zoë Meyer", "service": "check-up"}


@pytest.fixture
def ask(diary):
    """Gives the result, or the error's code."""

    def ask(operation, **fields):
        response = respond(diary, operation, Message("", json.dumps({"id": "id", **fields})), enabled=True)
        return response["result"] if response["ok"] else response["error"]["code"]

    return ask


def test_staff_run_a_booking_from_start_to_end(ask, diary):
    assert [s["start"] for s in ask("free", service="exam", limit=1)["slots"]] == ["2026-03-05T10:00+00:00"]
    booked = ask("book", **BOOKING, notes=["nervous"])["booking"]
    assert ask("book", **BOOKING, notes=["nervous"])["booking"] == booked
    assert ask("book", **BOOKING) == "taken"
    assert ask("arrive", booking=1) == "too_soon"
    assert ask("move", booking=1, revision=1, start="2026-03-05T11:05")["booking"]["revision"] == 2
    assert ask("cancel", booking=1, revision=1) == "changed"
    assert ask("arrive", booking=1)["booking"]["status"] == "arrived"
    assert [b["name"] for b in ask("list")["bookings"]] == ["Zoë Meyer"]
    assert [len(ask("search", name=name)["bookings"]) for name in ("meyer", "Zoey Myer", "Ann")] == [1, 1, 0]
    diary.count_wrong_code("Zoey Myer")
    assert ask("new_code", booking=1)["booking"]["code"] == diary.booking(1).code != booked["code"]
    assert diary.wrong_codes("Zoey Myer") == 0
    assert "code" not in ask("cancel", booking=1)["booking"]
    assert [event["type"] for event in diary.events(0)] == ["booked", "moved", "arrived", "new_code", "cancelled"]


def test_blocked_time_cannot_be_booked(ask, diary):
    book(diary, 6, "10:00")
    morning = {"practitioner": "dr amin", "start": "2026-03-06T09:00", "end": "2026-03-06T13:00", "note": "course"}
    assert ask("block", **morning) == "taken"
    block = ask("block", **morning, despite_bookings=True)["block"]
    assert ask("list", **{"from": "2026-03-02", "to": "2026-03-08"})["blocks"] == [block]
    assert book(diary, 6, "12:00") == Refusal.TAKEN
    ask("unblock", block=block["id"])
    assert book(diary, 6, "12:00").id


def test_the_kiosk_learns_of_answers_delays_and_pauses(ask, diary):
    diary.call_staff(Call("call", Reason.NO_CODE, "Zoë Meyer", "move", "ring me", "0123"))
    diary.count_wrong_code("Zoë Meyer")
    assert [ask("acknowledge", call="call"), ask("unlock", name="Zoë Meyer")] == [{}, {}]
    assert [(call["phone"], call["acknowledged"]) for call in ask("calls")["calls"]] == [("0123", True)]
    for number, paused in ((1, True), (2, False), (1, True)):  # the last is a late repeat
        ask("pause", id=number, paused=paused)
    ask("delay", minutes=15)
    assert (diary.acknowledged("call"), diary.wrong_codes("Zoë Meyer")) == (True, 0)
    assert diary.notices() == Notices(False, 15)


def test_bad_requests_get_an_error_and_change_nothing(ask, diary):
    for change, code in (
        ({"id": None}, "invalid"),
        ({"name": "\x1b[2Jhello"}, "invalid"),
        ({"name": "1234"}, "invalid"),
        ({"name": "x" * 9000}, "too_large"),
        ({"phone": "=cmd()"}, "invalid"),
        ({"service": "massage"}, "invalid"),
        ({"colour": "red"}, "invalid"),
        ({"start": "2026-03-06"}, "invalid"),
        ({"start": "9999-12-31T23:59-12:00"}, "invalid"),
        ({"start": "2026-03-04T10:00"}, "past"),
        ({"start": "2026-03-07T10:00"}, "closed_day"),
        ({"practitioner": "Dr Berg"}, "away"),
    ):
        assert ask("book", **BOOKING | change) == code, change
    assert [ask("cancel", booking=n) for n in (1, True, 10**30)] == ["invalid"] * 3
    assert [ask("drop"), ask("acknowledge", call="none"), ask("list", to="2027-01-01")] == [
        "unknown",
        "invalid",
        "invalid",
    ]
    for payload in (b"", b"\xff", b"[]", b"[" * 5000, b'{"id": "\\ud800"}'):
        assert not respond(diary, "book", Message("", payload), enabled=True)["ok"]
    assert diary.trail_end() == 0


VALUES = st.one_of(
    st.sampled_from([*BOOKING.values(), "Dr Amin", "today", "2199-12-31", "1970-01-01T00:00", "2199-12-31T23:59", 1]),
    st.text(max_size=12),
    st.integers(),
    st.booleans(),
)


@settings(suppress_health_check=list(HealthCheck), max_examples=150)
@given(operation=st.sampled_from(list(OPERATIONS)), data=st.data())
def test_any_request_is_answered_and_a_refused_one_writes_nothing(ask, diary, operation, data):
    fields = {field.alias or name: VALUES for name, field in OPERATIONS[operation].model_fields.items()}
    required = {name: VALUES for name, field in OPERATIONS[operation].model_fields.items() if field.is_required()}
    optional = {name: VALUES for name in fields if name not in required}
    before = diary.trail_end()
    outcome = ask(operation, **data.draw(st.fixed_dictionaries(required, optional=optional)))
    assert isinstance(outcome, dict) or diary.trail_end() == before


def test_retained_and_huge_requests_are_never_carried_out(connect, diary, staff):
    staff.send("book", {"id": "stored", **BOOKING}, retain=True)
    connect()
    staff.latest("availability")
    assert staff.ask("book", retain=True, **BOOKING)["error"]["code"] == "retained"
    for number in range(25):
        staff.send("book", json.dumps({"id": number, **BOOKING}) + " " * 100_000)
    assert staff.ask("list", to="2026-03-31")["result"]["bookings"] == []
    assert staff.ask("book", **BOOKING)["result"]["booking"]["code"] == diary.booking(1).code
    assert staff.ask("book", **BOOKING)["error"]["nearest"][0]["start"] == "2026-03-06T09:30+00:00"


def test_operations_are_off_until_enabled(connect, staff):
    connect(staff_operations=None)
    staff.latest("availability")
    assert [staff.ask(operation)["error"]["code"] for operation in ("list", "calls")] == ["disabled"] * 2
