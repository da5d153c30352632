"""The monitor, as the daemon sees it. The window is in a process of its own, because a dying X takes that along."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection

from frontdesk_display.layout import Size
from frontdesk_display.messages import Pulse, Shown, Tap
from frontdesk_display.view import View

STUCK_AFTER = 15.0  # seconds without a message; loading OpenCV on a busy box takes several
FIRST_RETRY, SLOWEST_RETRY = 0.25, 30.0
_QT = {"QT_QPA_PLATFORM": "xcb", "QT_LOGGING_RULES": "default.warning=false"}


class Window:
    def __init__(self, size: Size, fullscreen: bool, on_tap: Callable[[str, float], None]) -> None:
        """`on_tap` gets a button's id and the seconds for which it had been shown, on a thread of the window's."""
        self.size = size
        self._fullscreen = fullscreen
        self._on_tap = on_tap
        self._fault: str | None = "the window is not open yet"
        self._figures = {"drawn": 0, "draw_ms": 0, "restarts": 0}
        self._view = View(())
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._retry = FIRST_RETRY
        self._keeper = threading.Thread(target=self._keep_open, name="window", daemon=True)

    @property
    def fault(self) -> str | None:
        return self._fault

    @property
    def figures(self) -> Mapping[str, object]:
        return {"width": self.size[0], "height": self.size[1], **self._figures}

    def start(self) -> None:
        if os.environ.get("DISPLAY"):
            self._keeper.start()
        else:
            self._fault = "there is no screen: DISPLAY is not set"

    def show(self, view: View) -> None:
        with self._changed:
            self._view = view
            self._changed.notify()

    def close(self) -> None:
        self._closed.set()
        if self._keeper.is_alive():
            self._keeper.join()

    def _keep_open(self) -> None:
        while not self._closed.is_set():
            try:
                self._run_process()
            except (EOFError, ConnectionError):
                self._fault = self._fault or "the window was lost: X ended, or the window was closed"
            except OSError as error:
                self._fault = f"the window failed: {error}"
            if not self._closed.wait(self._retry):
                self._retry = min(2 * self._retry, SLOWEST_RETRY)
                self._figures["restarts"] += 1

    def _run_process(self) -> None:
        ours, theirs = Pipe()
        command = [sys.executable, "-P", "-m", "frontdesk_display.child", str(theirs.fileno())]
        with ours:
            with theirs:
                ours.send((self.size, self._fullscreen))
                # Its own session keeps a terminal's Ctrl-C for the parent to handle.
                process = subprocess.Popen(
                    command,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    pass_fds=[theirs.fileno()],
                    env=os.environ | _QT,
                    start_new_session=True,
                )
            ended = threading.Event()
            sender = threading.Thread(target=self._send_views, args=(ours, ended), name="window views", daemon=True)
            sender.start()
            try:
                self._listen(ours)
            finally:
                process.kill()
                process.wait()
                with self._changed:
                    ended.set()
                    self._changed.notify()
                sender.join()

    def _send_views(self, pipe: Connection, ended: threading.Event) -> None:
        sent = None
        with suppress(OSError):  # the listener reports the process's end
            while not ended.is_set():
                with self._changed:
                    if self._view == sent and not ended.is_set():
                        self._changed.wait()
                        continue
                    sent = self._view
                pipe.send(sent)

    def _listen(self, pipe: Connection) -> None:
        silent, step = 0.0, 0.25
        while not self._closed.is_set():
            if pipe.poll(step):
                silent = 0.0
                self._take(pipe.recv())
            elif (silent := silent + step) > STUCK_AFTER:
                raise TimeoutError("it does not respond")

    def _take(self, message: Tap | Shown | Pulse) -> None:
        match message:
            case Tap(button, stood):
                self._on_tap(button, stood)
            case Shown(size, seconds):
                self.size = size
                self._figures.update(drawn=self._figures["drawn"] + 1, draw_ms=round(seconds * 1000))
            case Pulse(fault):
                self._fault = fault
                if fault is None:
                    self._retry = FIRST_RETRY
