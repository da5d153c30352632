"""What the diary holds, the writes that change it, and the view through which the core reads it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import Protocol

WRONG_CODES_LAPSE = timedelta(days=7)


@dataclass(frozen=True)
class Slot:
    start: datetime  # in the practice's time zone
    service: str
    practitioner: str


class Status(StrEnum):
    BOOKED = auto()
    ARRIVED = auto()
    CANCELLED = auto()


@dataclass(frozen=True)
class Booking:
    id: int
    revision: int
    slot: Slot
    end: datetime
    name: str
    code: str
    status: Status
    phone: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def minutes(self) -> int:
        return int(self.end.timestamp() - self.slot.start.timestamp()) // 60


@dataclass(frozen=True)
class Book:
    slot: Slot
    name: str
    phone: str | None = None
    notes: tuple[str, ...] = ()  # reminders, for staff


@dataclass(frozen=True)
class Move:
    booking: Booking  # as it was read: the write is refused if its revision has changed since
    slot: Slot


@dataclass(frozen=True)
class Cancel:
    booking: Booking


@dataclass(frozen=True)
class Arrive:
    booking: Booking


Write = Book | Move | Cancel | Arrive


class Refusal(StrEnum):
    """Why a slot cannot be had, or a write was not made."""

    PAST = auto()
    TOO_SOON = auto()
    TOO_FAR = auto()
    CLOSED_DAY = auto()
    CLOSED_TIME = auto()  # outside the hours, running into a break, or skipped by a clock change
    AWAY = auto()  # the practice is open, but nobody who could take it works then
    OFF_GRID = auto()
    STAFF_ONLY = auto()
    TAKEN = auto()
    CHANGED = auto()  # the booking is not as it was read


class Reason(StrEnum):
    """Why staff are called."""

    PERSON = auto()
    MISUNDERSTOOD = auto()
    DELIVERY = auto()
    PAYMENT = auto()
    PAIN = auto()
    EMERGENCY = auto()
    QUESTION = auto()
    LATE = auto()
    NOT_FOUND = auto()
    NO_CODE = auto()
    LOCKED = auto()
    STAFF_ONLY = auto()
    LIMIT = auto()
    FAULT = auto()
    LANGUAGE = auto()  # they speak one that the practice lacks


URGENT = (Reason.PAIN, Reason.EMERGENCY)  # the most urgent last


@dataclass(frozen=True)
class Call:
    """A call for staff. Recording it again under the same key updates it, as when the visitor leaves a message."""

    key: str
    reason: Reason
    name: str | None = None
    wish: str | None = None  # the task that they came for
    message: str | None = None
    phone: str | None = None


@dataclass(frozen=True)
class Busy:
    """Time that a practitioner does not have, buffers included."""

    practitioner: str
    start: datetime
    end: datetime
    booking: int | None = None


@dataclass(frozen=True)
class Notices:
    """What staff have told this kiosk."""

    paused: bool = False
    delay_minutes: int = 0


class DiaryUnavailableError(Exception):
    """The diary cannot be read or written just now."""


class StaleCalendarError(DiaryUnavailableError):
    """The answer rests on a practitioner's own calendar, which may have changed since it was read."""


class DiaryView(Protocol):
    """Each method may raise DiaryUnavailableError."""

    def busy(self, start: datetime, end: datetime) -> Sequence[Busy]:
        """Everything that overlaps the period."""

    def stale(self) -> Collection[str]:
        """The practitioners who may be busier than the diary knows."""

    def starting(self, start: datetime, end: datetime) -> Sequence[Booking]:
        """The bookings that start in the period and are not cancelled, earliest first."""

    def with_code(self, code: str, after: datetime) -> Sequence[Booking]:
        """The bookings with this code that end after the given time and are not cancelled."""

    def named(self, wanted: Callable[[str], bool], after: datetime, limit: int) -> Sequence[Booking]:
        """The first bookings, under the names that are wanted, that end after the given time and are not cancelled."""

    def wrong_codes(self, name: str, now: datetime) -> int:
        """How many were given under this name, however it was spelt, and have not lapsed or been cleared."""

    def wrong_codes_against(self, booking: int, now: datetime) -> int:
        """Likewise, of those that might have opened this booking."""

    def acknowledged(self, call: str) -> bool:
        """Whether staff have answered the call with this key."""

    def notices(self) -> Notices: ...
