import gc
import json
import re
import subprocess
from contextlib import closing
from itertools import accumulate

import psutil
import pytest
from jinja2 import StrictUndefined, Template

from frontdesk.core.bookings import Arrive, Call, Reason
from frontdesk.diary import following, open_diary
from frontdesk.diary.records import Outside
from frontdesk.mqtt import Broker, retained
from frontdesk.mqtt.link import Link, Message
from frontdesk.settings.mqtt import MqttSettings
from tests.rig.diary import NOW, at, book, settings
from tests.rig.mosquitto import Dashboard, mosquitto, password
from tests.rig.process import eventually, free_port


def test_a_late_wall_display_sees_the_truth_and_no_personal_details(connect, diary, server, staff):
    booking = book(diary, 5, "10:30", phone="07700900123", notes=("nervous",))
    diary.commit("arrive", Arrive(booking), {})
    broker = connect()
    broker.publish_state({"ready": True, "state": "IDLE", "asking": None})
    broker.publish_health({"ok": True})
    staff.latest("health")
    with Dashboard(server, "display", websockets=True) as display:
        assert [(b["initials"], b["status"]) for b in display.latest("agenda")] == [("Z.M.", "arrived")]
        assert display.latest("summary")["waiting"] == display.latest("agenda")
        assert display.latest("state")["ready"]
        assert display.latest("practice")["practitioners"][1]["hours"]["wed"] == [["09:00", "12:00"]]
        assert display.latest("availability") == "online"
        display.send("cancel", {"id": 1, "booking": booking.id})
        display.client.publish("frontdesk/lobby/state", '"forged"', 1).wait_for_publish(30)
        assert staff.ask("list")["result"]["bookings"][0]["status"] == "arrived"
        diary.call_staff(Call("call", Reason.PAIN, "Zoë Meyer", "book", "my tooth", "07700900123"))
        assert display.latest("help", bool)[0]["reason"] == "pain"
        broker.close()
        display.latest("availability", lambda word: word == "offline")
    heard = b" ".join(message.payload for message, _ in display.messages).decode()
    assert not re.search(rf'Meyer|07700900123|nervous|tooth|forged|"{booking.code}"', heard)


def test_staff_see_a_clash_by_name_and_a_display_by_initials(connect, diary, staff):
    book(diary, 6, "10:00")
    connect()
    assert staff.latest("calendars").keys() >= {"calendars", "clashes", "uncopied", "outdated"}
    assert not any(staff.latest("calendars").values())
    with diary.transaction() as transaction:
        events = {"reference": Outside("Dr Amin", at(6, "10:15"), at(6, "10:45"), None)}
        following.keep(transaction, "Dr Amin", events, NOW, at(5, "10:15"))
    seen = staff.latest("calendars", lambda topic: topic["clashes"])
    times = {"read_at": "2026-03-05T10:00:00+00:00", "stale_at": "2026-03-05T10:15:00+00:00"}
    assert seen["calendars"] == [{"practitioner": "Dr Amin", **times, "stale": False, "fault": None}]
    assert "Meyer" not in json.dumps(seen)
    [clash] = staff.ask("calendars")["result"]["clashes"]
    assert (clash["booking"]["name"], clash["event"]["start"]) == ("Zoë Meyer", "2026-03-06T10:15+00:00")
    assert staff.ask("list", **{"from": "tomorrow"})["result"]["outside"] == [clash["event"]]


def test_events_arrive_in_order_whoever_wrote_them_and_whatever_was_down(connect, diary, server, staff, tmp_path):
    book(diary, 6, "09:00")
    broker = connect()
    staff.latest("agenda", bool)
    server.stop()
    eventually(lambda: broker.fault, "the fault")
    with closing(open_diary(settings(kiosk={"id": "upstairs"}), tmp_path, lambda: NOW)) as upstairs:
        book(upstairs, 6, "10:00")
    broker.publish_state({"state": "DONE"})
    server.start()
    staff.latest("state")
    assert broker.fault is None
    broker.close()
    staff.latest("availability", lambda word: word == "offline")
    book(diary, 6, "11:00")
    connect()
    staff.latest("agenda", lambda agenda: len(agenda) == 3)
    events = {event["id"]: event["kiosk"] for event in staff.heard("event")}
    assert list(events.items()) == [(1, "lobby"), (2, "upstairs"), (3, "lobby")]
    eventually(lambda: diary.published() == 3, "the diary to note what was published")


def test_an_event_that_the_acl_refuses_is_kept_and_reported(connect, diary, tmp_path):
    book(diary, 6, "09:00")
    (tmp_path / "password").write_text(password("display"))
    broker = connect(username="display")
    eventually(lambda: "lobby/event" in (broker.fault or ""), "the refusal")
    assert diary.published() == 0


def test_a_wrong_password_is_named_and_a_new_credential_is_picked_up(connect, tmp_path, monkeypatch):
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path))
    (tmp_path / "mqtt-password").write_text("wrong")
    broker = connect(password_file=None)
    eventually(lambda: "Not authorized" in broker.fault, "the refusal")
    (tmp_path / "mqtt-password").write_text(password("lobby"))
    eventually(lambda: broker.fault is None, "the connection")


def test_tls_trusts_only_the_given_authority(stack, diary, tmp_path):
    key, certificate, port = tmp_path / "key", tmp_path / "certificate", free_port()
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=broker -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    stack.enter_context(mosquitto(tmp_path, more=f"listener {port} 127.0.0.1\ncertfile {certificate}\nkeyfile {key}"))
    wary, trusting = (
        stack.enter_context(closing(Broker(settings(mqtt={"url": f"mqtts://127.0.0.1:{port}", "ca_file": ca}), diary)))
        for ca in (None, certificate)
    )
    wary.start()
    trusting.start()
    eventually(lambda: trusting.fault is None and "certificate verify failed" in wary.fault, "both outcomes")


def test_the_state_goes_out_while_the_diary_is_broken(stack, tmp_path):
    (tmp_path / "diary.sqlite").write_text("not a diary" * 100)
    server = stack.enter_context(mosquitto(tmp_path))
    open_to_all = settings(mqtt={"url": server.url, "staff_operations": True})
    broker = stack.enter_context(closing(Broker(open_to_all, open_diary(open_to_all, tmp_path))))
    broker.start()
    broker.publish_state({"ready": False})
    with Dashboard(server) as dashboard:
        assert dashboard.latest("state") == {"ready": False}
        assert dashboard.ask("pause", paused=True)["error"]["code"] == "unavailable"


def test_what_is_too_large_for_the_broker_is_reported_and_the_rest_goes_on(stack, diary, tmp_path):
    for day in range(9, 14):
        for hour in (10, 11, 12):
            book(diary, day, f"{hour}:00")
    server = stack.enter_context(mosquitto(tmp_path, more="max_packet_size 2000"))
    broker = stack.enter_context(closing(Broker(settings(mqtt={"url": server.url, "staff_operations": True}), diary)))
    broker.start()
    with Dashboard(server) as dashboard:
        dashboard.latest("summary")
        assert dashboard.ask("list", to="2026-03-31")["error"]["code"] == "too_large"
        assert len(dashboard.ask("list", to="2026-03-09")["result"]["bookings"]) == 3
    assert (broker.fault, broker.figures["connections"]) == ("the broker refuses frontdesk/lobby/agenda", 1)


def test_no_more_messages_are_in_flight_than_the_broker_allows(tmp_path):
    told = []
    with mosquitto(tmp_path, more="max_inflight_messages 2") as server, closing(link_to(server)) as link:
        link._client.on_log = lambda *words: told.append(words[-1])
        link.open()
        assert link.send([Message("topic", "{}")] * 31) == [True] * 31
    assert max(accumulate(("Sending PUBLISH" in line) - ("Received PUBACK" in line) for line in told)) in (1, 2)


def test_a_refused_connection_leaves_no_sockets_for_the_garbage_collector(server, stack):
    gc.disable()
    stack.callback(gc.enable)
    before = psutil.Process().num_fds()
    for _ in range(3):
        with pytest.raises(ConnectionError), closing(link_to(server)) as link:
            link.open()
    eventually(lambda: psutil.Process().num_fds() <= before, "the sockets to close", 5)


def link_to(server):
    return Link(MqttSettings(url=server.url), "test", Message("will", ""), print)


def test_the_agenda_is_bounded(diary, monkeypatch):
    monkeypatch.setattr(retained, "LONGEST_AGENDA", 2)
    ids = [book(diary, day, "10:00").id for day in (11, 10, 9)]
    assert [booking["id"] for booking in retained.from_diary(diary)["agenda"]] == [ids[2], ids[1]]


def test_home_assistant_can_read_each_entity(connect, diary, server):
    def entities():
        latest = {message.topic: message.payload for message, _ in home.messages}
        configs = [json.loads(payload) for topic, payload in latest.items() if topic.endswith("/config")]
        return {
            config["name"]: Template(config["value_template"], undefined=StrictUndefined).render(
                value_json=json.loads(latest[config["state_topic"]])
            )
            for config in configs
            if config["state_topic"] in latest
        }

    broker = connect(home_assistant=True)
    broker.publish_state({"state": "IDLE"})
    broker.publish_health({"ok": True})
    with Dashboard(server, "homeassistant") as home:
        quiet = {
            "State": "IDLE",
            "Next appointment": "None",
            "People waiting": "0",
            "Help wanted": "OFF",
            "Health": "OFF",
        }
        eventually(lambda: entities() == quiet, "a quiet desk")
        diary.commit("arrive", Arrive(book(diary, 5, "10:30")), {})
        diary.call_staff(Call("call", Reason.PERSON))
        broker.publish_health({"ok": False})
        busy = {
            "Next appointment": "2026-03-05T10:30+00:00",
            "People waiting": "1",
            "Help wanted": "ON",
            "Health": "ON",
        }
        eventually(lambda: entities() == quiet | busy, "a busy desk")
