"""The practice, as its settings describe it."""

from datetime import date, time
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict

Hours = dict[int, tuple[tuple[time, time], ...]]  # weekday (Monday is 0) -> periods from opening to closing


class Section(BaseModel):
    """A part of the settings. A key that it does not know is a mistake."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Service(Section):
    name: str
    minutes: int
    buffer_minutes: int = 0  # kept free afterwards
    also: tuple[str, ...] = ()  # other words that visitors use for it
    staff_only: bool = False


class Practitioner(Section):
    name: str
    services: tuple[str, ...]
    hours: Hours | None = None  # absent: the practice's
    leave: tuple[date, ...] = ()


class Answer(Section):
    about: tuple[str, ...]
    say: dict[str, str]  # by language; a plain string in the settings is in the practice's first language


class Practice(Section):
    name: str
    timezone: ZoneInfo
    languages: tuple[str, ...] = ("en",)  # `language` in the settings: one, or a list whose first is the default
    slot_minutes: int = 15
    hours: Hours
    closed: tuple[date, ...] = ()
    services: tuple[Service, ...]
    practitioners: tuple[Practitioner, ...]
    answers: tuple[Answer, ...] = ()
    ask_practitioner: bool = False
    ask_phone: bool = False
    notice_minutes: int = 15
    horizon_days: int = 365
    bookings_per_visit: int = 4
    check_in_early_minutes: int = 90
    check_in_late_minutes: int = 10
    waiting_text: dict[str, str] = {}  # where to wait; by language, like an answer
    emergency_text: dict[str, str] = {}  # likewise


class Patience(Section):
    """How long the desk waits, in seconds."""

    nudge_seconds: float = 30  # of silence, before it asks whether the visitor is still there
    end_seconds: float = 90  # of silence, before the visit ends
    staff_seconds: float = 60  # for staff to answer a call, before it takes a message
