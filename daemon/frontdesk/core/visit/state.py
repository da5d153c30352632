"""The state of a visit, and the turns that move it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, time
from enum import StrEnum
from math import inf
from typing import Literal

from frontdesk.core.bookings import Book, Booking, Call, Move, Slot, Write
from frontdesk.core.context import Asking, Option
from frontdesk.core.meaning import Act, Meaning, Task
from frontdesk.core.phrases import Line
from frontdesk.core.visit.ledger import Ledger


def just(act: Act) -> Meaning:
    return Meaning(frozenset({act}))


class Phase(StrEnum):
    IDLE = "IDLE"
    COLLECTING = "COLLECTING"
    CONFIRM = "CONFIRM"
    DONE = "DONE"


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
    meaning: Meaning
    source: Speech | Touch
    text: str = ""

    @property
    def by(self) -> str:
        return "touch" if isinstance(self.source, Touch) else "voice"


@dataclass(frozen=True)
class Heard:
    """These lines have been played to their end."""

    lines: tuple[Line, ...]
    at: float


@dataclass(frozen=True)
class Question:
    asking: Asking
    line: Line | None = None
    options: tuple[Option, ...] = ()
    refused: Option | None = None  # what the options are offered in place of
    on_yes: Meaning | None = None  # what a plain yes or no means here
    on_no: Meaning | None = None
    after_yes: Meaning | None = None  # a request to take up once that of `on_yes` is done
    offer: str | None = None  # the version of the offer that it asks consent to
    put_at: float = inf  # from when the visitor could hear it being asked
    behind: Asking | None = None  # the question that it interrupts, whose answer may still come
    passing: bool = False  # an interjection: whatever the answer, the desk goes back to the task


@dataclass(frozen=True)
class Offer:
    version: str
    task: Task
    write: Write
    name: str  # as it is read back
    values: tuple[Line, ...]
    unheard: tuple[Line, ...]
    heard_at: float | None = None  # when the last of the values finished playing

    @property
    def slot(self) -> Slot:
        return self.write.slot if isinstance(self.write, Book | Move) else self.write.booking.slot


@dataclass(frozen=True)
class Writing:
    offer: Offer
    then: Turn | None = None  # what the visitor said with the yes, or since: it is answered after the result


@dataclass(frozen=True)
class Done:
    """The last task is over."""

    written: Offer | None = None


class Staff(StrEnum):
    CALLED = "called"
    COMING = "coming"
    ABSENT = "absent"  # nobody answered, so the desk is taking a message
    NOTIFIED = "notified"  # the call stays open for them, and the desk has done what it can


@dataclass(frozen=True)
class Help:
    call: Call
    since: float
    reached: bool  # what the visitor was last told: that the call has gone out, or that it cannot
    staff: Staff = Staff.CALLED
    message: tuple[str, ...] | None = None  # in the parts in which it was said; empty if they declined
    orphaned: bool = False  # it has the name or number of somebody who may have gone


@dataclass(frozen=True)
class Guess:
    """A name and a code that opened nothing."""

    code: str
    names: tuple[str, ...] = ()  # that it has been tried with, the latest last
    bookings: frozenset[int] = frozenset()  # that it has been counted against


@dataclass(frozen=True)
class Job:
    """The task, and how the visitor wants it gone about. A new task replaces it whole."""

    task: Task | None = None
    for_other: bool = False  # the patient is not the speaker
    picking: Literal["first", "last"] | None = None  # of the slots that suit, where that is left to the desk
    choosy: bool = False  # the visitor wants to choose the practitioner
    readings: tuple[date, ...] = ()  # of a day that could be either
    doubted_name: str | None = None  # it is being asked for again, and a spelling or a surname may mend it
    searches: int = 0  # for the booking, under one name after another
    failed: Guess | None = None


@dataclass(frozen=True)
class PutAway:
    """The visit as it was when its visitor fell silent."""

    visit: "Visit"
    names: tuple[str, ...]  # any of which gets it back
    turn: Turn | None = None  # said since, and waiting for one of them


@dataclass
class Visit:
    """Each step works on its own copy, and every field's value is immutable."""

    language: str
    id: str | None = None  # None while nobody is at the desk
    serial: int = 0  # numbers visits and offers; it outlives the visit
    wary_until: float = 0  # until then, speech that means nothing to the desk starts no visit
    engaged: bool = False  # something was understood, so it is not just talk in the lobby
    turns: int = 0
    misses: int = 0  # turns in a row that got nowhere
    active_at: float = 0  # the wait for the nudge counts from here, which a plea for time puts ahead
    quiet_since: float = 0  # which it does not
    nudged: bool = False
    unattended: bool = False  # it has been quiet for long enough that somebody else may be there
    put_away: PutAway | None = None
    barred: bool = False  # staff had paused the desk when it began, so it can only call them
    parted: bool = False  # the visitor has said goodbye, and only their code is still shown

    ledger: Ledger = field(default_factory=Ledger)
    job: Job = Job()
    queue: tuple[Meaning, ...] = ()  # requests that wait for this task to be done
    opened: Booking | None = None  # made in this visit, or opened with its code
    wrong_codes: int = 0
    topic: Act | None = None  # of the question just answered, which "and on Saturday?" asks again

    question: Question | None = None
    offer: Offer | None = None
    writing: Writing | None = None
    done: Done | None = None
    untold: Line | None = None  # a write's result, until it has been heard
    made: tuple[Booking, ...] = ()
    help: Help | None = None

    said: tuple[Line, ...] = ()
    uses: Mapping[str, int] = field(default_factory=dict)  # of each line, so that its wording changes
    pace: float = 1
    volume: float = 1
    entry: str = ""  # on the keypad
    page: int = 0  # of the days or times on the touch panel

    @property
    def phase(self) -> Phase:
        if self.id is None:
            return Phase.IDLE
        if self.offer or self.writing:
            return Phase.CONFIRM
        return Phase.DONE if self.done else Phase.COLLECTING

    @property
    def task(self) -> Task | None:
        return self.job.task

    @property
    def task_put_away(self) -> Task | None:
        return self.put_away.visit.task if self.put_away else None

    @property
    def slot_in_mind(self) -> tuple[date | None, time | None]:
        """The day and time under discussion: the offer's, those asked for, or else those of a booking being moved."""
        if self.offer:
            return self.offer.slot.start.date(), self.offer.slot.start.time()
        days, times = self.ledger.days, self.ledger.times
        old = self.opened.slot.start if self.opened and self.task is Task.MOVE else None
        return (
            days.exact if days else old.date() if old else None,
            times.exact if times else old.time() if old else None,
        )

    @property
    def asking(self) -> Asking | None:
        return self.question.asking if self.question else None

    @property
    def code_shown(self) -> Booking | None:
        """The latest booking that was made or moved here, until the visitor turns to something else."""
        written = self.done.written if self.done else None
        if written and self.opened:
            return self.opened
        return self.made[-1] if self.made and self.done and (not written or isinstance(written.write, Book)) else None

    @property
    def calling_staff(self) -> bool:
        return self.help is not None and self.help.staff is not Staff.COMING
