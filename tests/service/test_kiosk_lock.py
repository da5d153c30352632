import signal
import subprocess
import sys

from frontdesk.service.kiosk_lock import KioskLock
from tests.rig.daemon import FRONTDESK, live_desk
from tests.rig.process import eventually

TAKE = """
import pathlib, sys
from frontdesk.service.kiosk_lock import KioskLock
KioskLock().take(pathlib.Path(sys.argv[1]), sys.argv[2])
"""


def is_free(folder, kiosk):
    return not subprocess.run([sys.executable, "-c", TAKE, folder, kiosk], capture_output=True).returncode


def test_a_second_desk_is_refused_through_a_reload_until_the_first_is_killed(tmp_path):
    with live_desk(tmp_path, monitor=False) as desk:

        def availability():
            return [message.payload for message in desk.messages if message.topic.endswith("/availability")]

        def assert_refused():
            command = [FRONTDESK, "run", *desk.options]
            second = subprocess.run(command, env=desk.pipewire.env, capture_output=True, text=True, timeout=60)
            assert (second.returncode, f"(process {desk.process.pid})" in second.stderr) == (1, True), second.stderr

        assert_refused()
        assert availability() == [b"online"]
        subprocess.run([FRONTDESK, "chat", *desk.options], input=b"", check=True)

        desk.process.send_signal(signal.SIGHUP)
        eventually(lambda: b"offline" in availability(), "the desk to close")
        assert_refused()  # while it loads
        eventually(lambda: desk.log.read_text().count("is ready") == 2, "the reload", 120)

        desk.process.kill()
        desk.process.wait()
        assert is_free(tmp_path / "diary", "porch")


def test_kiosks_share_a_folder_and_a_renamed_one_frees_its_id(tmp_path):
    lock = KioskLock()
    lock.take(tmp_path, "lobby")
    assert (is_free(tmp_path, "lobby"), is_free(tmp_path, "upstairs")) == (False, True)
    lock.take(tmp_path, "upstairs")
    assert (is_free(tmp_path, "lobby"), is_free(tmp_path, "upstairs")) == (True, False)
