"""The OpenCV window, with the few things that it cannot do asked of X directly."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue

import cv2
from Xlib import X
from Xlib.display import Display
from Xlib.error import BadMatch, BadWindow
from Xlib.xobject.drawable import Window

from frontdesk_display.layout import Size
from frontdesk_display.messages import PULSE, Pulse, Shown, Tap
from frontdesk_display.monitor import draw_monitor
from frontdesk_display.touch import Touch
from frontdesk_display.view import View

_NAME = "frontdesk"
_TICK = 0.04  # seconds between looks at the pointer; OpenCV's own wait would spin
_SMALLEST = 320  # pixels; a window smaller than this shows a shrunken picture
_PATIENCE = 2  # pulses for which a new window may be black
_WHEEL = (4, 5, 6, 7)


def _is_open() -> bool:
    try:
        return cv2.getWindowProperty(_NAME, cv2.WND_PROP_VISIBLE) > 0
    except cv2.error:  # OpenCV shuts Qt down with its last window
        return False


class Screen:
    def __init__(self, x: Display, size: Size, fullscreen: bool, tell: Callable[[Tap | Shown | Pulse], None]) -> None:
        self._x, self._root = x, x.screen().root
        self._fullscreen, self._tell = fullscreen, tell
        self._touch = Touch()
        self._painted, self._black_pulses = False, count()
        self._polled = time.monotonic()
        cv2.namedWindow(_NAME, cv2.WINDOW_NORMAL | cv2.WINDOW_FREERATIO | cv2.WINDOW_GUI_NORMAL)
        cv2.setMouseCallback(_NAME, self._on_pointer)
        cv2.moveWindow(_NAME, 0, 0)
        # Qt can miss a resize while it starts, and would then go on drawing for the wrong size.
        cv2.resizeWindow(_NAME, *(self._screen_size() if fullscreen else size))
        self._poll()
        self._window = self._own_window()
        for button in _WHEEL:  # OpenCV would zoom the picture
            self._window.grab_button(button, X.AnyModifier, False, 0, X.GrabModeAsync, X.GrabModeAsync, 0, 0)
        if fullscreen:
            cv2.setWindowProperty(_NAME, cv2.WND_PROP_FULLSCREEN, cv2.WINDOW_FULLSCREEN)
        self._fill_screen()

    def run(self, views: SimpleQueue[View]) -> None:
        view, shown, pulsed = views.get(), None, 0.0
        while _is_open():
            width, height = cv2.getWindowImageRect(_NAME)[2:]
            size = max(width, _SMALLEST), max(height, _SMALLEST)
            if (view, size) != shown:
                self._show(view, size)
                shown = view, size
            if time.monotonic() - pulsed > PULSE:
                self._pulse()
                pulsed = time.monotonic()
            with suppress(Empty):
                view = views.get(timeout=_TICK)
            self._poll()

    def _show(self, view: View, size: Size) -> None:
        began = time.monotonic()
        picture = draw_monitor(view, size)
        seconds = time.monotonic() - began
        cv2.imshow(_NAME, cv2.cvtColor(picture.pixels, cv2.COLOR_RGB2BGR))
        # This paints, and hands over the presses made meanwhile, which were meant for the picture before.
        self._poll()
        self._touch.shown(picture, time.monotonic())
        self._tell(Shown(size, seconds))

    def _poll(self) -> None:
        """OpenCV's events carry no time. Dating them at the poll before never overstates how long a button stood."""
        began = time.monotonic()
        cv2.pollKey()
        self._polled = began

    def _on_pointer(self, event: int, x: int, y: int, _flags: int, _data: object) -> None:
        # The second of two quick presses comes as a double click.
        if event in (cv2.EVENT_LBUTTONDOWN, cv2.EVENT_LBUTTONDBLCLK):
            self._touch.press(x, y, self._polled)
        elif event == cv2.EVENT_LBUTTONUP and (tap := self._touch.release(x, y)):
            self._tell(tap)

    def _pulse(self) -> None:
        """Now and then Qt starts up blind to its own window and never paints it. Only a new process is a sure cure."""
        self._fill_screen()
        self._painted = self._painted or not self._is_black()
        if self._painted:
            self._tell(Pulse(None if self._has_monitor() else "no monitor is connected"))
        elif next(self._black_pulses) >= _PATIENCE:
            self._tell(Pulse("the window stayed black"))
            sys.exit(1)

    def _is_black(self) -> bool:
        try:
            corner = self._window.get_image(0, 0, 1, 1, X.ZPixmap, 0xFFFFFF)
        except BadMatch:  # out of sight, as on another desktop
            return False
        return not any(corner.data[:3])

    def _fill_screen(self) -> None:
        """Full screen is a request to the window manager, so without one the window has to size itself."""
        if self._fullscreen and not self._root.get_attributes().all_event_masks & X.SubstructureRedirectMask:
            width, height = self._screen_size()
            self._window.configure(x=0, y=0, width=width, height=height)
        self._x.sync()
        self._poll()

    def _screen_size(self) -> Size:
        screen = self._root.get_geometry()
        return screen.width, screen.height

    def _has_monitor(self) -> bool:
        return not self._x.has_extension("RANDR") or bool(self._root.xrandr_get_monitors().monitors)

    def _own_window(self) -> Window:
        owner = self._x.get_atom("_NET_WM_PID")
        windows: list[Window] = [self._root]
        for window in windows:  # a window manager may have put it at any depth
            with suppress(BadWindow):
                pid = window.get_full_property(owner, X.AnyPropertyType)
                if pid and pid.value[0] == os.getpid() and window.get_wm_name() == _NAME:
                    return window
                windows += window.query_tree().children
        raise LookupError("X does not list the window")
