"""The window's process: waits for X, then shows its parent's views until either of them goes."""

import os
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import Empty, SimpleQueue

from Xlib.display import Display
from Xlib.error import ConnectionClosedError, DisplayError

from frontdesk_display.messages import PULSE, Pulse
from frontdesk_display.view import View


def main(pipe: Connection) -> None:
    size, fullscreen = pipe.recv()
    views: SimpleQueue[View] = SimpleQueue()
    threading.Thread(target=_receive, args=(pipe, views), daemon=True).start()
    x = _await_x(pipe)
    # OpenCV is loaded only once there is a screen, which keeps waiting for one cheap.
    from frontdesk_display.screen import Screen

    Screen(x, size, fullscreen, pipe.send).run(views)


def _receive(pipe: Connection, views: SimpleQueue[View]) -> None:
    with suppress(EOFError, OSError):
        while True:
            view = pipe.recv()
            with suppress(Empty):
                views.get_nowait()  # only the latest matters
            views.put(view)
    os._exit(0)  # the parent is gone, and the main thread may be stuck in X


def _await_x(pipe: Connection) -> Display:
    while True:
        try:
            return Display()
        except (DisplayError, ConnectionClosedError, OSError):
            pipe.send(Pulse(f"there is no screen: X cannot be reached at {os.environ['DISPLAY']}"))
            time.sleep(PULSE)


if __name__ == "__main__":
    parent = Connection(int(sys.argv[1]))
    try:
        main(parent)
    except (ConnectionClosedError, ConnectionError):
        sys.exit(1)  # X or the parent went first
    except Exception as error:
        parent.send(Pulse(f"the window failed: {error}"))
        raise
