"""Everything that the monitor shows at one moment. All words come in ready to show, in the visitor's language."""

from dataclasses import dataclass
from typing import Literal

Activity = Literal["idle", "listening", "hearing", "thinking", "speaking", "deaf"]
Mood = Literal["idle", "collecting", "confirm", "done", "help"]
Style = Literal["hero", "primary", "plain", "quiet", "danger"]


@dataclass(frozen=True)
class Button:
    id: str
    label: str
    style: Style = "plain"


@dataclass(frozen=True)
class Row:
    """One of the details so far."""

    label: str
    value: str | None  # None: still to come
    asked: bool = False


@dataclass(frozen=True)
class Keypad:
    entry: str
    rows: tuple[tuple[Button, ...], ...]


@dataclass(frozen=True)
class View:
    lines: tuple[str, ...]  # the operator frame; the model sees nothing else of this view
    mood: Mood = "idle"
    title: str = ""
    clock: str = ""
    activity: Activity = "idle"
    activity_label: str = ""
    caption: str = ""  # the visitor's words
    spoken: str = ""  # the desk's words, where they are not the frame's
    details: tuple[Row, ...] = ()
    code: Row | None = None
    qr: Row | None = None  # its label, and the text to encode
    buttons: tuple[Button, ...] = ()  # answers to the open question, up to 12
    keypad: Keypad | None = None
    tools: tuple[Button, ...] = ()  # always at hand, up to 6: a person, more time, finished, language
    notice: str = ""  # a fault, a countdown or a delay
