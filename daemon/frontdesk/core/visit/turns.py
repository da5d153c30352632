"""What reaches the visit from the floor and the panel."""

from dataclasses import dataclass

from frontdesk.core.commands import Commands
from frontdesk.core.phrases import Line


@dataclass(frozen=True)
class Speech:
    """How a spoken turn reached the desk."""

    began: float
    quiet_after: float  # seconds of captured audio without speech that followed it
    sure: bool  # a second look bore the recogniser out
    over_desk: bool  # the desk was sounding all through it, so it may be an echo


@dataclass(frozen=True)
class Touch:
    stood: float  # seconds for which the button had been shown


@dataclass(frozen=True)
class Turn:
    said: Commands
    source: Speech | Touch
    text: str = ""  # in case it is a message for staff
    has_other_words: bool = False  # beyond those that its commands stand for
    language: str | None = None  # None: the visit's

    @property
    def by(self) -> str:
        return "touch" if isinstance(self.source, Touch) else "voice"


@dataclass(frozen=True)
class Heard:
    """These lines have been played to their end."""

    lines: tuple[Line, ...]
    at: float


@dataclass(frozen=True)
class Busy:
    """The visitor is working the panel, and has not answered yet."""

    wants_time: bool = False
