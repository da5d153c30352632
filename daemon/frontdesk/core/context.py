"""What must be known of the conversation to tell what a sentence means."""

import datetime as dt
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum, auto

from frontdesk.core.wishes import Days

CODE_DIGITS = 4


class Asking(StrEnum):
    """The desk's open question."""

    OPEN = auto()
    SERVICE = auto()
    PRACTITIONER = auto()
    DATE = auto()
    TIME = auto()
    NAME = auto()
    PHONE = auto()
    CODE = auto()
    CHOICE = auto()
    CONFIRM = auto()
    MESSAGE = auto()


@dataclass(frozen=True)
class Option:
    """One of the things that the desk has offered to choose from."""

    day: date
    time: dt.time | None = None


@dataclass(frozen=True)
class Context:
    now: datetime  # in the practice's time zone
    asking: Asking = Asking.OPEN
    day: date | None = None  # the day, time and name under discussion or just read back
    time: dt.time | None = None
    name: str | None = None
    options: tuple[Option, ...] = ()
    among: Days | None = None  # the range of days under discussion: "next week", "in April"
    phone_start: str = ""  # of a number that was too short
