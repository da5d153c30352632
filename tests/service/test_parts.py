"""The service's small parts, on their own."""

import logging
import socket
import subprocess
import sys
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from frontdesk.core.bookings import DiaryUnavailableError, Notices
from frontdesk.core.desk import Desk
from frontdesk.core.visit.state import Visit
from frontdesk.errors import InputError
from frontdesk.service import host, manager, reading
from frontdesk.service.listener import Listener
from frontdesk.service.status import Status
from frontdesk.service.validation import require_models
from tests.rig.daemon import FRONTDESK
from tests.rig.diary import settings
from tests.rig.process import eventually


def test_a_diary_that_hangs_is_waited_for_once(monkeypatch):
    awake = threading.Event()
    diary = SimpleNamespace(fault=None, notices=lambda: awake.wait() and Notices(paused=True))
    with closing(reading.PromptDiary(diary)) as view:
        try:
            for patience in (0.05, None):  # a second wait would never end
                monkeypatch.setattr(reading, "PATIENCE", patience)
                with pytest.raises(DiaryUnavailableError, match="does not answer"):
                    view.notices()
        finally:
            awake.set()
        eventually(lambda: view.fault is None, "the diary's return")
        assert view.notices().paused


@pytest.mark.parametrize(("seconds", "fault"), [(5, ""), (7200, "forward by 2:00:00"), (-86_400, "back by 1 day")])
def test_a_jump_of_the_clock_is_a_fault_for_a_while(monkeypatch, seconds, fault):
    times = SimpleNamespace(wall=datetime(2027, 1, 1, tzinfo=UTC), monotonic=0)
    monkeypatch.setattr(host, "time", SimpleNamespace(monotonic=lambda: times.monotonic))
    clock = host.Clock(lambda: times.wall)
    times.wall += timedelta(seconds=seconds)
    assert clock.read() == times.wall
    assert fault in clock.fault if fault else clock.fault is None
    times.wall, times.monotonic = times.wall + timedelta(seconds=61), 61
    clock.read()
    assert clock.fault is None


def test_a_recogniser_that_keeps_failing_is_lost_and_one_that_recovers_is_not(monkeypatch):
    def fail(*_):
        raise RuntimeError("CUDA failed")

    monkeypatch.setattr("frontdesk.service.listener.LOST_AFTER", 0)
    recogniser = SimpleNamespace(transcribe=fail)
    listener = Listener(recogniser, None, None)
    assert listener.transcribe(None, None, ()).text == ""
    assert (listener.fault, listener.is_lost) == ("the recogniser failed: CUDA failed", True)
    recogniser.transcribe = lambda *_: None
    listener.transcribe(None, None, ())
    assert (listener.fault, listener.is_lost) == (None, False)


def test_a_fault_and_its_end_are_logged_with_fields(caplog):
    part, desk = SimpleNamespace(fault="two\nlines"), Desk(Visit("en"))
    status = Status({"speaker": part}, None)
    with caplog.at_level(logging.INFO, "frontdesk"):
        status.check_parts(desk)
        part.fault = None
        status.check_parts(desk)
    assert [(record.EVENT, record.PART, record.message) for record in caplog.records] == [
        ("fault", "speaker", "speaker: two lines"),
        ("recovery", "speaker", "speaker: working again"),
    ]


def test_the_journal_gets_the_fields_and_nothing_that_an_exception_says():
    script = """
import logging, os, sys
from systemd import journal
from frontdesk.service import manager
os.environ["JOURNAL_STREAM"] = "{0.st_dev}:{0.st_ino}".format(os.fstat(2))
manager.log_to_journal_or_terminal()
journal.sendv = print
logging.getLogger("frontdesk").error("Failed", exc_info=ValueError(sys.argv[1]), extra={"PART": "diary"})
"""
    sent = subprocess.check_output([sys.executable, "-c", script, "Keane"], text=True)
    assert all(field in sent for field in ("MESSAGE=Failed: ValueError", "PART=diary", "SYSLOG_IDENTIFIER=frontdesk"))
    assert "Keane" not in sent


def test_every_missing_model_is_named():
    wanting = settings(recogniser={"second_model": "a/b"}, voice={"piper": {"en": "c.onnx"}})
    with pytest.raises(InputError, match=r"a/b, \S*/c\.onnx"):
        require_models(wanting)


def test_wrong_settings_end_it_with_the_status_that_systemd_does_not_restart(tmp_path):
    (tmp_path / "desk.yaml").write_text("practice: {}")
    command = [FRONTDESK, "run", "--config", tmp_path / "desk.yaml", "--state-dir", tmp_path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2
    assert "practice.name: is missing" in result.stderr


def test_no_status_keeps_the_sign_of_life_from_systemd(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOTIFY_SOCKET", "/proc/self/cwd/notify")  # a socket's path must be short
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        manager.status("settings:\n\0\udcff" + "🦷" * 5000, alive=True)
        message = systemd.recv(100_000)
    assert message.decode().startswith("WATCHDOG=1\nSTATUS=settings: 🦷")
    assert len(message) < 4096
