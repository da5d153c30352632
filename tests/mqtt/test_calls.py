"""A call for staff needs the broker alone."""

import json
from contextlib import closing, contextmanager

import pytest

from frontdesk.core.bookings import Call, Reason
from frontdesk.core.effects import Audit, CallStaff, CountWrongCode
from frontdesk.diary import open_diary
from frontdesk.mqtt import Broker, inbox
from frontdesk.service.backlog import Backlog
from frontdesk.service.writer import Writer
from tests.rig.diary import NOW, at, settings
from tests.rig.mosquitto import Dashboard, mosquitto
from tests.rig.postgres import postgres
from tests.rig.process import eventually

EMERGENCY = Call("call", Reason.EMERGENCY, "Zoë Meyer", message="She has fainted", phone="07700900456")


@pytest.fixture(scope="module")
def database():
    with postgres() as server:
        yield server


@contextmanager
def stopped(server):
    server.stop()
    try:
        yield
    finally:
        server.start()


def writer(diary, folder, written=lambda: None):
    return closing(Writer(diary, Backlog(folder, diary.kiosk), print, written))


@pytest.mark.parametrize("outage", [stopped, lambda server: server.hung()], ids=["stopped", "hung"])
def test_a_call_is_shown_and_answered_without_the_diary_and_stored_later(stack, database, tmp_path, outage):
    server = stack.enter_context(mosquitto(tmp_path))
    chosen = settings(mqtt={"url": server.url, "staff_operations": True}, diary={"url": database.new_database()})
    diary = stack.enter_context(closing(open_diary(chosen, tmp_path, lambda: NOW)))
    broker, staff = stack.enter_context(closing(Broker(chosen, diary))), stack.enter_context(Dashboard(server))
    desk = stack.enter_context(writer(diary, tmp_path, broker.flush))
    broker.start()
    staff.latest("summary")
    with outage(database):
        desk.submit(CallStaff(EMERGENCY))
        assert [(call["reason"], call["initials"]) for call in staff.latest("help", bool)] == [("emergency", "Z.M.")]
        staff.latest("summary", lambda summary: summary["calls"] == 1)
        assert staff.ask("calls")["result"]["calls"][0]["message"] == "She has fainted"
        assert staff.ask("acknowledge", call="call")["ok"]
        staff.latest("help", lambda calls: not calls)
        assert diary.switchboard.find("call").acknowledged
    eventually(lambda: {event["type"] for event in staff.heard("event")} == {"help", "acknowledged"}, "the events")
    assert [logged.call for logged in diary.calls(True, 10)] == [EMERGENCY]


def test_what_waits_for_the_diary_outlasts_the_desk(database, tmp_path):
    chosen, file = settings(diary={"url": database.new_database()}), tmp_path / "waiting-lobby.json"
    with (
        closing(open_diary(chosen, tmp_path, lambda: NOW)) as diary,
        stopped(database),
        writer(diary, tmp_path) as desk,
    ):
        for effect in (CallStaff(EMERGENCY), CountWrongCode("Ann Other", (), NOW), Audit("visit", "turn", {"turn": 1})):
            desk.submit(effect)
        eventually(lambda: file.exists() and len(json.loads(file.read_text())) == 3, "the file, before any stop")
    assert file.stat().st_mode & 0o777 == 0o600
    with closing(open_diary(chosen, tmp_path, lambda: at(5, "11:00"))) as diary, writer(diary, tmp_path):
        eventually(lambda: not file.exists(), "the diary to take it all")
        assert [(logged.call, logged.at) for logged in diary.calls(False, 10)] == [(EMERGENCY, NOW)]
        assert diary.wrong_codes("Ann Other") == 1
        assert [record.kind for record in diary.trail_after(0)] == ["help", "turn"]


def test_staff_are_within_reach_only_while_somebody_is_subscribed(connect, server):
    broker = connect()
    eventually(lambda: broker.fault is None and broker.figures["connections"], "the connection")
    assert not broker.reaches_staff
    with Dashboard(server, "staff"):
        eventually(lambda: broker.reaches_staff, "the page to be noticed")
        server.stop()
        eventually(lambda: not broker.reaches_staff, "the loss to be noticed")


def test_every_request_of_a_flood_is_answered_if_only_with_busy(connect, staff, diary, monkeypatch):
    monkeypatch.setattr(inbox, "MOST_WAITING", 50)
    connect()
    staff.latest("availability")
    for number in range(1000):
        staff.client.publish("frontdesk/lobby/request/delay", json.dumps({"id": number, "minutes": 5}))
    eventually(lambda: len(staff.messages) > 1000 and len(staff.heard("response/delay")) >= 1000, "the answers")
    responses = staff.heard("response/delay")
    assert sorted(response["id"] for response in responses) == [*range(1000)]
    assert {response["error"]["code"] for response in responses if not response["ok"]} == {"busy"}
    done = [record for record in diary.trail_after(0) if record.kind == "notices"]
    assert len(done) == sum(response["ok"] for response in responses)
