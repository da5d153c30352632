"""The MQTT page, against a real mosquitto with the shipped ACL, and a real diary."""

import json
import re
import subprocess
from contextlib import closing
from datetime import timedelta

import pytest

from frontdesk.core.bookings import Call, Reason
from frontdesk.core.desk import Desk
from frontdesk.core.visit.state import Visit
from frontdesk.diary import following, open_diary
from frontdesk.diary.records import Outside
from frontdesk.mqtt import Broker
from frontdesk.mqtt.operations import OPERATIONS
from frontdesk.service.status import Status
from tests.docs.pages import pages, quoted
from tests.docs.practice import NOW, PRACTICE, fill
from tests.docs.shell import examples, expanded
from tests.rig.diary import settings
from tests.rig.mosquitto import Dashboard, mosquitto, password
from tests.rig.process import eventually

PAGE = pages()["mqtt"]
REQUESTS = {quoted(row[0])[0]: row for row in PAGE.rows("Operation")}


class Day:
    """A day on which all that the page describes comes about."""

    def __init__(self, server, diary, broker, staff, home):
        status, desk = Status({"diary": diary}, broker), Desk(Visit("en"))
        status.report(desk)
        status.check_parts(desk)
        staff.latest("availability")
        self.responses = {}
        # Booking 7 has to arrive before the other examples move and cancel it.
        for operation in sorted(REQUESTS, key=lambda name: name not in ("arrive", "new_code")):
            if operation == "cancel":
                self._run_the_shell_example(server, staff)
            else:
                self.responses[operation] = staff.ask(operation, **json.loads(quoted(REQUESTS[operation][1])[0]))
            if operation == "arrive":
                staff.latest("summary", lambda summary: summary["waiting"])
        staff.ask("book", **json.loads(quoted(REQUESTS["book"][1])[0]))  # refused, the second time
        eventually(lambda: len(staff.heard("event")) == len(diary.events(0)), "every event")
        messages = [message for message, _ in staff.messages + home.messages]
        self.topics = {message.topic for message in messages}
        self.payloads = [json.loads(each.payload) for each in messages if not each.topic.endswith("/availability")]

    def _run_the_shell_example(self, server, staff):
        [(_, text)] = examples("mosquitto_pub")
        words = expanded(text, PASSWORD=password("staff"))
        subprocess.run(["mosquitto_pub", "-h", "127.0.0.1", "-p", str(server.port), *words], check=True)
        self.responses["cancel"] = staff.latest("response/cancel")


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    folder = tmp_path_factory.mktemp("day")
    (folder / "password").write_text(password("lobby"))
    with mosquitto(folder, secured=True) as server:
        mqtt = {"url": server.url, "username": "lobby", "password_file": folder / "password"}
        chosen = settings(PRACTICE, mqtt=mqtt | {"staff_operations": True, "home_assistant": True})
        with (
            closing(open_diary(chosen, folder, lambda: NOW)) as diary,
            closing(Broker(chosen, diary)) as broker,
            Dashboard(server, "staff") as staff,
            Dashboard(server, "homeassistant") as home,
        ):
            fill(diary)
            diary.call_staff(Call("3f9c-1", Reason.PAIN))
            with diary.transaction() as transaction:
                transaction.add_block("Dr Berg", NOW, NOW + timedelta(hours=1), None)
                first = diary.booking(1)
                astray = Outside("Dr Amin", first.slot.start, first.end, copy_of=2)
                midnight = NOW.replace(day=20, hour=0)
                held = Outside("Dr Amin", midnight, midnight + timedelta(days=1), None, shown_free=True)
                following.keep(transaction, "Dr Amin", {"event": astray, "day": held}, NOW, NOW + timedelta(minutes=15))
            broker.start()
            return Day(server, diary, broker, staff, home)


def written(text):
    """The JSON values in it. A word in capitals stands for any object."""
    text = re.sub(r"(?<=[\[ ])[A-Z]{4,}(?=[\]},])", "{}", text)
    while text := text.lstrip():
        value, end = json.JSONDecoder().raw_decode(text)
        yield value
        text = text[end:]


def within(value):
    yield value
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from within(part)


def bears_out(real, shown):
    """Whether it has the keys that are shown, with values of the same kinds."""
    if isinstance(shown, dict):
        return isinstance(real, dict) and all(key in real and bears_out(real[key], shown[key]) for key in shown)
    if isinstance(shown, list):
        return isinstance(real, list) and all(any(bears_out(item, each) for item in real) for each in shown)
    return None in (real, shown) or type(real) is type(shown)


def test_every_operation_has_an_example_that_gives_the_result_shown(day):
    assert REQUESTS.keys() == OPERATIONS.keys()
    for operation, (*_, result) in REQUESTS.items():
        response = day.responses[operation]
        assert response["ok"], (operation, response)
        if result.startswith("`{"):
            assert response["result"].keys() == next(written(quoted(result)[0])).keys(), operation


def test_every_payload_shown_is_like_a_real_one(day):
    shown = [value for block in PAGE.blocks("json", "") for value in written(block)]
    real = list(within(day.payloads))
    assert len(shown) > 10
    assert [value for value in shown if not any(bears_out(each, value) for each in real)] == []


def test_every_event_has_the_fields_shown(day):
    fields = {kind: row[1] for row in PAGE.rows("`type`") for kind in quoted(row[0])}
    for event in [payload for payload in day.payloads if "type" in payload]:
        [shown] = written(f"{{{quoted(fields[event['type']])[0]}}}")
        assert (event.keys() - {"id", "type", "at", "kiosk"}, bears_out(event, shown)) == (shown.keys(), True), event


def test_the_topics_are_those_listed(day):
    listed = {f"frontdesk/lobby/{quoted(row[0])[0]}" for row in PAGE.rows("Topic")}
    assert {topic for topic in day.topics if topic.count("/") == 2} == listed | {"frontdesk/lobby/event"}
    assert {span for span in PAGE.spans if re.fullmatch(r"homeassistant/[\w/]+/config", span)} <= day.topics


def test_every_reason_for_a_call_is_listed():
    assert set(Reason) <= set(PAGE.spans)
