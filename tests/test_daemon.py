"""The real daemon, with real PipeWire, Whisper, Piper, Xvfb and mosquitto."""

import signal
import socket
import sqlite3
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest

from frontdesk_display.monitor import draw_monitor
from tests.rig import visitor
from tests.rig.daemon import live_desk
from tests.rig.lobby import open_lobby
from tests.rig.process import eventually


@pytest.fixture(scope="module")
def systemd(tmp_path_factory):
    with closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)) as listener:
        listener.bind(str(tmp_path_factory.mktemp("n") / "notify"))
        listener.settimeout(30)
        yield listener


def test_a_visitor_books_by_voice(tmp_path):
    with live_desk(tmp_path) as desk:
        idle = eventually(lambda: (shot := desk.screen.screenshot()).any() and [shot], "a picture")[0]
        for _ in visitor.book(desk):
            assert bool(desk.command("bookings", "list")) == (desk.state["state"] == "DONE")
        [booking] = desk.command("bookings", "list")
        assert (booking["service"], f"{datetime.fromisoformat(booking['start']):%a %H:%M}") == ("check-up", "Wed 15:00")
        [event] = eventually(lambda: desk.published("event"), "the event")
        assert event["type"] == "booked"
        assert not np.array_equal(desk.screen.screenshot(), idle)
        assert "libtorch" not in Path(f"/proc/{desk.process.pid}/maps").read_text()
    public = b"".join(message.payload for message in desk.messages).decode() + desk.log.read_text()
    assert booking["name"].split()[-1] not in public
    with closing(sqlite3.connect(tmp_path / "diary/diary.sqlite")) as diary:
        [(code,)] = diary.execute("select code from bookings")
    assert f'"{code}"' not in public


def test_a_visitor_books_by_clicks_alone(tmp_path):
    """A rehearsal of the same taps tells where each button will be."""
    with live_desk(tmp_path) as desk, open_lobby(now=datetime.now().astimezone()) as twin:
        twin.wait(200)
        eventually(lambda: desk.screen.screenshot().any(), "a picture")

        def click(label):
            picture = draw_monitor(twin.view, (1280, 720))
            box = next(box for button, box in picture.buttons if button.label == label)
            x, y = box.centred(0, 0)[:2]
            around = np.s_[y - 15 : y + 15, x - 30 : x + 30]
            eventually(lambda: np.array_equal(desk.screen.screenshot()[around], picture.pixels[around]), label)
            time.sleep(0.6 if label.startswith("Yes") else 0)
            desk.screen.click(x, y)
            twin.tap(label)

        for label in ("Book an appointment", "Cleaning"):
            click(label)
        click(twin.view.buttons[3].label)
        for label in ("9:30 am", *"BO", "Space", *"LI", "OK", "Yes, book it"):
            click(label)
        [booking] = eventually(lambda: desk.command("bookings", "list"), "the booking")
        assert (booking["name"], booking["start"][:16]) == (
            "Bo Li",
            f"{twin.visit.outcome.made[0].slot.start:%Y-%m-%dT%H:%M}",
        )


def test_systemd_hears_that_it_is_ready_alive_and_stopping_with_no_monitor(tmp_path, systemd):
    with live_desk(tmp_path, monitor=False, env={"NOTIFY_SOCKET": systemd.getsockname()}) as desk:
        assert systemd.recv(4096) == b"READY=1"
        status = systemd.recv(4096).decode()
        assert status.startswith("WATCHDOG=1\nSTATUS=")
        assert "monitor: there is no screen" in status
        desk.process.send_signal(signal.SIGTERM)
        while systemd.recv(4096) != b"STOPPING=1":
            pass
        assert desk.process.wait(30) == 0
