"""The real daemon in a box whose every part can be taken away, watched as systemd, staff and a visitor would."""

import os
import pickle
import signal
import socket
import sqlite3
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import numpy as np
import yaml

from frontdesk import languages
from frontdesk.screen import FAULT_NOTICES
from frontdesk_display.monitor import draw_monitor
from tests.rig.daemon import FRONTDESK, SETTINGS
from tests.rig.mosquitto import Dashboard, mosquitto
from tests.rig.pipewire import private_pipewire
from tests.rig.process import eventually, running
from tests.rig.xvfb import xvfb

SIZE = (1280, 720)
PATIENCE = 120  # seconds


class Box:
    def __init__(self, folder, stack, hurried):
        self.folder, self.state, self._stack = folder, folder / "state-folder", stack
        self.notifications, self.told_at = [], []
        self.state.mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", "size=32m", "none", self.state]
        self.has_own_disk = not subprocess.run(mount, capture_output=True).returncode
        if self.has_own_disk:
            stack.callback(subprocess.run, ["umount", "--lazy", self.state], check=True)
        self.pipewire = stack.enter_context(private_pipewire(folder))
        self.screen = stack.enter_context(xvfb(SIZE))
        self.broker = stack.enter_context(mosquitto(folder))
        self.staff = stack.enter_context(Dashboard(self.broker, kiosk="porch"))
        self._env = {
            **self.pipewire.env,
            **self.screen.env,
            "NOTIFY_SOCKET": self._play_systemd(),
            "WATCHDOG_USEC": "30000000",
            "PYTHONPATH": str(Path(__file__).with_name("accidents")),
            "ACCIDENTS": str(folder),
            **({"HURRIED": "1"} if hurried else {}),
        }
        self.configure()

    def configure(self, **sections):
        own = {
            "audio": {"microphone": "mic", "speaker": "speaker"},
            "mqtt": {"url": self.broker.url},
            "display": {"fullscreen": True},
        }
        (self.folder / "desk.yaml").write_text(yaml.safe_dump(yaml.safe_load(SETTINGS.read_text()) | own | sections))

    def start(self):
        options = ["--config", self.folder / "desk.yaml", "--state-dir", self.state]
        log = self._stack.enter_context((self.folder / "daemon.log").open("a"))
        self.notifications, self.told_at = [], []
        self.process = self._stack.enter_context(running(FRONTDESK, "run", *options, env=self._env, stderr=log))
        self.told("WATCHDOG=1")

    def start_x(self):
        self.screen = self._stack.enter_context(xvfb(SIZE, self.screen.env["DISPLAY"]))

    def reload(self):
        self.process.send_signal(signal.SIGHUP)

    @contextmanager
    def restarting(self):
        """Waits, at its end, for the daemon to have started anew. Gives what systemd was told meanwhile."""
        since, told = len(self.notifications), []
        yield told
        self.told("WATCHDOG=1", self.told("READY=1", since))
        told += self.notifications[since:]

    def told(self, words, since=0):
        """Waits for a notification with these words, and gives the place after it."""
        return self.until(
            lambda: next((i + 1 for i, text in enumerate(self.notifications[:]) if i >= since and words in text), None),
            f"systemd to be told {words}",
        )

    def until(self, condition, what):
        try:
            return eventually(condition, what, PATIENCE)
        except TimeoutError as error:
            raise TimeoutError(f"{error}\n{self.status}\n{self.log}") from None

    @property
    def log(self):
        return (self.folder / "daemon.log").read_text()

    @property
    def status(self):
        return next((text.partition("STATUS=")[2] for text in reversed(self.notifications) if "STATUS=" in text), "")

    @property
    def health(self):
        return (self.staff.heard("health") or [{"parts": {}}])[-1]["parts"]

    @property
    def view(self):
        return pickle.loads((self.folder / "view").read_bytes())

    def on_screen(self, wanted, what):
        """Waits until X has the very pixels of a view that is wanted."""

        def look():
            if wanted(view := self.view):
                picture = draw_monitor(view, SIZE)
                return np.array_equal(self.screen.screenshot(), picture.pixels) and picture
            return None

        return self.until(look, f"the screen to show {what}")

    def tap(self, *buttons):
        """By the start of their ids."""
        for wanted in buttons:

            def has_it(view, wanted=wanted):
                keys = [key for row in view.keypad.rows for key in row] if view.keypad else []
                return any(button.id.startswith(wanted) for button in (*view.buttons, *keys, *view.tools))

            picture = self.on_screen(has_it, wanted)
            place = [box for button, box in picture.buttons if button.id.startswith(wanted)][-1]
            time.sleep(0.7 if wanted == "yes:" else 0)  # a yes counts once it has stood for a moment
            self.screen.click(*place.centred(0, 0)[:2])

    def has_fault(self, part):
        self.until(lambda: f"; {part}: " in self.status, f"a fault of the {part} in STATUS=")

    def shows_fault(self, part):
        """Everywhere that is still there to show it."""
        self.has_fault(part)
        if part != "broker":
            self.until(lambda: self.health.get(part, {}).get("fault"), f"a fault of the {part} in health")
        if part in FAULT_NOTICES:
            notice = languages.load("en")["phrases"]["lines"][FAULT_NOTICES[part]]
            self.on_screen(lambda view: view.notice == notice, notice)

    def has_no_fault(self):
        self.until(lambda: "all parts are working" in self.status, "all parts to work")

    def shows_no_fault(self):
        self.has_no_fault()
        self.until(lambda: self.health and all(part["ok"] for part in self.health.values()), "good health")
        self.on_screen(lambda view: not view.notice or view.mood == "help", "no notice")

    def rows(self, query):
        with closing(sqlite3.connect(self.state / "diary.sqlite")) as diary:
            return diary.execute(query).fetchall()

    def _play_systemd(self):
        name = os.fspath(Path(self._stack.enter_context(TemporaryDirectory()), "notify"))  # a short path
        listener = self._stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        listener.bind(name)

        def listen():
            while message := listener.recv(65536):
                self.told_at.append(time.monotonic())
                self.notifications.append(message.decode())

        thread = Thread(target=listen, daemon=True)
        thread.start()
        self._stack.callback(thread.join)
        self._stack.callback(listener.shutdown, socket.SHUT_RD)
        return name


@contextmanager
def open_box(folder, hurried=True):
    with ExitStack() as stack:
        yield Box(folder, stack, hurried)
