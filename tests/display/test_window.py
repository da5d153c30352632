"""The real window, under a real X server."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from Xlib.display import Display
from Xlib.protocol.event import ClientMessage

from frontdesk_display import window as window_module
from frontdesk_display.monitor import draw_monitor
from frontdesk_display.window import Window
from tests.display.views import VIEWS
from tests.rig.process import eventually, running
from tests.rig.xvfb import window_process, xvfb

SIZE = (1024, 768)


@pytest.fixture
def x(monkeypatch):
    with xvfb(SIZE) as server:
        monkeypatch.setenv("DISPLAY", server.env["DISPLAY"])
        yield server


@contextmanager
def opened(size=(640, 480), fullscreen=True):
    taps = []
    with closing(Window(size, fullscreen, lambda *tap: taps.append(tap))) as window:
        window.show(VIEWS["idle"])
        window.start()
        yield window, taps


def await_picture(x, view, size=SIZE):
    """Waits for exactly the view's pixels, and gives the middle of each button."""
    picture = draw_monitor(view, size)
    eventually(lambda: np.array_equal(x.screenshot()[: size[1], : size[0]], picture.pixels), "the picture")
    return {button.id: box.centred(0, 0)[:2] for button, box in picture.buttons}


def has_ended(pid):
    try:
        return "zombie" in Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return True


def test_full_screen_shows_the_latest_view_and_takes_clicks(x):
    began = time.monotonic()
    with opened() as (window, taps):
        await_picture(x, VIEWS["idle"])
        eventually(lambda: window.size == SIZE and window.fault is None, "good health")
        for count in range(500):
            window.show(replace(VIEWS["time"], caption=str(count)))
        window.show(VIEWS["code"])
        where = await_picture(x, VIEWS["code"])
        time.sleep(0.3)
        x.click(5, 5)
        x.xdotool("mousemove", *where["5"], "click", 3, "click", "--repeat", 3, "--delay", 1, 4)  # menu, wheel
        x.xdotool("mousemove", *where["1"], "click", "--repeat", 3, "--delay", 20, 1)
        x.click(*where["Finished"])
        x.click(*where["Italiano"])
        eventually(lambda: len(taps) >= 5, "the taps")
        assert [button for button, _ in taps] == ["1", "1", "1", "Finished", "Italiano"]
        stood = dict(taps)
        assert 0 <= stood["1"] <= stood["Finished"] < stood["Italiano"] < time.monotonic() - began
        await_picture(x, VIEWS["code"])
        child = window_process(os.getpid())
    assert has_ended(child)


def test_full_screen_is_whole_though_qt_hears_of_no_resize(x, monkeypatch, tmp_path):
    # Simulates the missed event, by never sending it.
    (tmp_path / "sitecustomize.py").write_text(
        "from Xlib.xobject.drawable import Window\nWindow.configure = lambda *_, **__: None\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with opened((1280, 900)):
        await_picture(x, VIEWS["idle"])


def test_it_follows_a_resize(x):
    with opened((800, 480), fullscreen=False) as (window, taps):
        await_picture(x, VIEWS["idle"], (800, 480))
        x.xdotool("search", "--name", "^frontdesk$", "windowsize", 500, 760)
        where = await_picture(x, VIEWS["idle"], (500, 760))
        eventually(lambda: window.size == (500, 760), "the new size")
        x.click(*where["Italiano"])
        assert eventually(lambda: taps, "a tap")[0][0] == "Italiano"


def test_it_comes_back_with_x_and_shows_the_latest_view(x):
    with opened() as (window, taps):
        eventually(lambda: window.fault is None, "good health")
        x.process.terminate()
        x.process.wait()
        eventually(lambda: "X cannot be reached" in (window.fault or ""), "the fault")
        assert "cv2" not in Path(f"/proc/{window_process(os.getpid())}/maps").read_text()
        window.show(VIEWS["confirm"])
        with xvfb((800, 480), x.env["DISPLAY"]) as again:
            where = await_picture(again, VIEWS["confirm"], (800, 480))
            eventually(lambda: window.fault is None, "good health")
            again.click(*where["yes"])
            assert eventually(lambda: taps, "a tap")[0][0] == "yes"


def test_a_monitor_that_goes_is_a_fault_until_it_is_back(x):
    with opened() as (window, _), closing(Display(x.env["DISPLAY"])) as display:
        eventually(lambda: window.fault is None, "good health")
        resources = display.screen().root.xrandr_get_screen_resources()
        crtc, stamp = resources.crtcs[0], resources.config_timestamp
        was = display.xrandr_get_crtc_info(crtc, stamp)
        display.xrandr_set_crtc_config(crtc, stamp, 0, 0, 0, was.rotation, [])
        eventually(lambda: window.fault == "no monitor is connected", "the fault")
        display.xrandr_set_crtc_config(crtc, stamp, 0, 0, was.mode, was.rotation, was.outputs)
        eventually(lambda: window.fault is None, "good health")


def test_a_stuck_window_is_replaced(x, monkeypatch):
    with opened() as (window, _):
        eventually(lambda: window.fault is None, "good health")
        stuck = window_process(os.getpid())
        with monkeypatch.context() as patch:
            patch.setattr(window_module, "STUCK_AFTER", 0.1)
            os.kill(stuck, signal.SIGSTOP)
            eventually(lambda: "does not respond" in (window.fault or ""), "the fault")
        window.show(VIEWS["help"])
        await_picture(x, VIEWS["help"])
        assert has_ended(stuck)


def test_a_window_that_never_paints_is_replaced(x, monkeypatch, tmp_path):
    # Simulates Qt's rare blind start, in the first process only.
    (tmp_path / "sitecustomize.py").write_text(
        "import cv2, os\nos.remove(__file__)\n"
        "cv2.imshow = lambda name, pixels, show=cv2.imshow: show(name, pixels * 0)\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with opened() as (window, _):
        eventually(lambda: window.fault is None, "good health")
        await_picture(x, VIEWS["idle"])
        assert window.figures["restarts"] >= 1


def test_a_closed_window_is_reopened(x):
    with opened() as (window, _), closing(Display(x.env["DISPLAY"])) as display:
        eventually(lambda: window.fault is None, "good health")
        closed = window_process(os.getpid())
        (top,) = [top for top in display.screen().root.query_tree().children if top.get_attributes().map_state]
        request = (32, [display.get_atom("WM_DELETE_WINDOW"), 0, 0, 0, 0])
        top.send_event(ClientMessage(window=top, client_type=display.get_atom("WM_PROTOCOLS"), data=request))
        display.sync()
        eventually(lambda: has_ended(closed), "the window's end")
        await_picture(x, VIEWS["idle"])


def test_the_parent_needs_no_opencv_and_takes_the_window_with_it(x):
    program = """
import sys, time
from frontdesk_display.window import Window
window = Window((640, 480), False, print)
window.start()
while window.fault:
    time.sleep(0.02)
print("cv2" in sys.modules, flush=True)
time.sleep(60)
"""
    with running(sys.executable, "-c", program, stdout=subprocess.PIPE, text=True) as parent:
        assert parent.stdout.readline() == "False\n"
        child = window_process(parent.pid)
        parent.kill()
        eventually(lambda: has_ended(child), "the window's end")


def test_no_display_is_a_fault_and_nothing_more(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with opened() as (window, _):
        window.show(VIEWS["help"])
        assert "DISPLAY is not set" in window.fault
        assert window.size == (640, 480)
