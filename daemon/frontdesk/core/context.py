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


class Task(StrEnum):
    """`visit/tasks` says what each is. Their values name their examples, patterns and lines in every language."""

    BOOK = auto()
    MOVE = auto()
    CANCEL = auto()
    CHECK_IN = auto()
    LOOK_UP = auto()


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
    task: Task | None = None  # under way
    tasks: tuple[Task, ...] = ()  # those that the desk has asked the visitor to choose between

    @property
    def is_fresh(self) -> bool:
        """Nothing is being arranged, so the sentence is a request rather than an answer."""
        arranging = self.task or self.day or self.time or self.among
        return bool(self.tasks) or (self.asking is Asking.OPEN and not arranging)
