"""Turns presses and releases into taps on the buttons that were on the monitor."""

from frontdesk_display.messages import Tap
from frontdesk_display.monitor import Picture


class Touch:
    """A tap counts on release, so that sliding off a button takes it back (WCAG 2.5.2)."""

    def __init__(self) -> None:
        self._picture: Picture | None = None
        self._since: dict[str, float] = {}
        self._pressed: Tap | None = None

    def shown(self, picture: Picture, now: float) -> None:
        self._picture = picture
        self._since = {button.id: self._since.get(button.id, now) for button, _ in picture.buttons}
        if self._pressed and self._pressed.button not in self._since:
            self._pressed = None

    def press(self, x: int, y: int, now: float) -> None:
        button = self._button_at(x, y)
        self._pressed = None if button is None else Tap(button, max(0.0, now - self._since[button]))

    def release(self, x: int, y: int) -> Tap | None:
        tap, self._pressed = self._pressed, None
        return tap if tap and tap.button == self._button_at(x, y) else None

    def _button_at(self, x: int, y: int) -> str | None:
        return self._picture.button_at(x, y) if self._picture else None
