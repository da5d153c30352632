"""What the window's process tells its parent. The other way go views."""

from dataclasses import dataclass

from frontdesk_display.layout import Size

PULSE = 0.5  # seconds


@dataclass(frozen=True)
class Tap:
    button: str
    stood: float


@dataclass(frozen=True)
class Shown:
    size: Size
    seconds: float  # spent drawing


@dataclass(frozen=True)
class Pulse:
    """Sent every `PULSE`, so silence means that the process is stuck."""

    fault: str | None
