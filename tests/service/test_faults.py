"""One daemon meets every fault in turn. What happens inside it is set off through accidents/sitecustomize.py."""

import json
import re
import signal

import pytest

from tests.rig.postgres import postgres
from tests.service.box import open_box
from tests.service.faults import FAULTS, accident, between, full_disk, say_yes, unplugged

ONE_NAME = ("key:B", "key:O", "enter")  # the desk asks once for more
TO_THE_READ_BACK = ("task:book", "service:check", "slot:", "time:", *ONE_NAME, *ONE_NAME)


@pytest.fixture(scope="module")
def booted(tmp_path_factory):
    with open_box(tmp_path_factory.mktemp("box")) as box:
        with unplugged(box, "mic"), unplugged(box, "speaker"):
            box.start()
            box.shows_fault("microphone")
            box.at_boot = box.status, box.health, box.staff.latest("state")
        yield box


@pytest.fixture(scope="module")
def server():
    with postgres() as server:
        yield server


@pytest.fixture
def box(booted):
    if booted.process.poll() is not None:
        booted.configure()
        booted.start()
    booted.until(lambda: re.match(r"[^;]*; (all parts are working|settings: )", booted.status), "the parts to work")
    return booted


def said(box):
    return " ".join(
        json.loads(fields)["lines"] for (fields,) in box.rows("select fields from audit where kind='reply'")
    )


def leave(box):
    box.tap("goodbye")
    box.staff.latest("state", lambda state: state["state"] == "IDLE")


def test_devices_that_are_missing_at_boot_are_taken_when_they_come(box):
    status, health, state = box.at_boot
    assert "microphone: the microphone 'mic' is not plugged in; speaker: the speaker 'speaker' is not" in status
    assert (health["microphone"]["ok"], health["speaker"]["ok"], state["ready"]) == (False, False, False)
    box.shows_no_fault()
    box.staff.latest("state", lambda state: state["ready"])


@pytest.mark.parametrize("name", [name for name in FAULTS if "unplugged" not in name])  # those two follow
def test_a_fault_shows_and_clears_by_itself(box, name):
    part, fault = FAULTS[name]
    since = len(box.notifications)
    with fault(box):
        box.shows_fault(part)
        box.told("WATCHDOG=1", len(box.notifications))
    box.shows_no_fault()
    assert "READY=1" not in box.notifications[since:]
    assert f"{part}: working again" in box.log


def test_a_visit_through_a_lost_microphone_a_lost_speaker_and_a_full_disk(box):
    with unplugged(box, "mic"):
        box.shows_fault("microphone")
        box.tap(*TO_THE_READ_BACK)
    box.staff.latest("state", lambda state: state["asking"] == "confirm" and state["ready"] and not state["speaking"])

    with unplugged(box, "speaker"):
        box.shows_fault("speaker")
        assert box.health["microphone"]["seconds_of_zeros"]  # it is virtual, so that is no fault
        assert box.health["microphone"]["ok"]
        weighed = "select fields from audit where kind='consent'"
        [(consent,), *_] = box.until(lambda: box.rows(weighed) or say_yes(box), "the yes to be weighed")
        assert json.loads(consent)["broken"] == "own"  # though the read-back was heard
        assert box.rows("select * from bookings") == []

    with full_disk(box):
        if box.has_own_disk:
            box.has_fault("disk")
        box.tap("yes:")
        box.shows_fault("diary")
        box.on_screen(lambda view: "can't confirm anything" in " ".join(view.lines) and not view.code, "the failure")
    box.shows_no_fault()
    box.until(lambda: "staff_fault" in said(box), "the records that waited")
    assert "done_book" not in said(box)
    assert box.rows("select * from bookings") == []
    assert [event["type"] for event in box.until(lambda: box.staff.heard("event"), "the call")] == ["help"]
    leave(box)


def test_a_stuck_recogniser_is_shed_after_the_visit_though_the_file_has_a_mistake(box):
    box.configure(display={"fulscreen": True})
    box.reload()
    box.shows_fault("settings")
    assert "display.fulscreen: is not a setting" in box.status
    assert "display.fulscreen: is not a setting" in box.log

    box.tap("task:book")
    box.staff.latest("state", lambda state: state["task"] == "book" and not state["speaking"])
    with accident(box, "stuck recogniser"), box.restarting():
        say_yes(box)
        box.shows_fault("recogniser")
        box.until(lambda: "restarts after this visit to clear the recogniser" in box.status, "the decision")
        box.tap("goodbye")
    assert "recogniser" not in box.status
    assert "the old ones stay in use" in box.status


def test_settings_that_the_desk_cannot_start_on_give_way_to_the_old(box, tmp_path):
    for name in ("model.bin", "tokenizer.json"):
        (tmp_path / name).write_text("damaged")
    box.configure(recogniser={"model": str(tmp_path)})
    with box.restarting():
        box.reload()
    assert "the old ones stay in use: Could not run" in box.status


def test_a_hung_ear_starves_the_watchdog(box):
    with accident(box, "hung ear"):
        place = box.told("Stalled: listening", len(box.notifications))
        assert "WATCHDOG=1" not in box.notifications[place - 1]
    box.told("WATCHDOG=1", place)


def test_new_settings_wait_for_the_visit_and_a_dead_database_stalls_nothing(box, server):
    box.configure(diary={"url": f"postgresql://nobody@127.0.0.1:{server.port}/none"})
    box.reload()
    box.until(lambda: "The diary cannot be reached with these settings" in box.status, "the refusal")

    box.tap("task:book")
    box.staff.latest("state", lambda state: state["task"] == "book")
    box.configure(diary={"url": server.new_database()})
    with box.restarting() as told:
        box.reload()
        box.until(lambda: "restarts after this visit to apply new settings" in box.status, "the decision")
        box.tap("service:check", "goodbye")
    assert re.search(
        r"RELOADING=1\nMONOTONIC_USEC=\d+\n.*\|WATCHDOG_USEC=600000000\|READY=1\|WATCHDOG_USEC=30000000\|",
        "|".join(told),
    )
    box.until(lambda: box.health["diary"]["database"] == "postgresql", "the new diary")

    with server.hung():
        box.shows_fault("diary")
        box.tap("person")
        box.staff.latest("state", lambda state: state["help"])
        assert box.staff.latest("help", bool)[0]["reason"] == "person"
        box.told("WATCHDOG=1", len(box.notifications))
    box.shows_no_fault()
    with between(server.stop, server.start):
        box.shows_fault("diary")
    box.shows_no_fault()


def test_an_internal_error_restarts_the_desk_once_and_quotes_nobody(box):
    with accident(box, "failing worker"), box.restarting():
        box.told("STATUS=Restarting after an internal error")
    with accident(box, "failing core"):
        assert box.process.wait(60) == 1
    assert "Internal error in diary: ValueError" in box.log
    assert "Internal error in MainThread: ValueError" in box.log
    assert "Keane" not in box.log


def test_a_stop_lets_a_commit_finish(box):
    box.tap(*TO_THE_READ_BACK)
    with accident(box, "slow commit"):
        box.tap("yes:")
        box.told("Stalled: writing", len(box.notifications))
        box.process.send_signal(signal.SIGTERM)
        box.told("STOPPING=1")
    assert box.process.wait(60) == 0
    assert box.rows("select name from bookings") == [("Bo",)]
    box.until(lambda: box.staff.heard("event")[-1]["type"] == "booked", "the event")
