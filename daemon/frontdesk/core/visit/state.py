"""The state of a visit. Each field names the one module that may assign it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, time
from enum import StrEnum

from frontdesk.core.bookings import Book, Booking, Call
from frontdesk.core.commands import Topic
from frontdesk.core.context import Asking, Task
from frontdesk.core.phrases import Line
from frontdesk.core.visit.frames import Doing, Interjecting, Offer, Open, PutAway, Question, Stack, Writing
from frontdesk.core.visit.ledger import Ledger


class Phase(StrEnum):
    """How the visit looks from outside."""

    IDLE = "IDLE"
    COLLECTING = "COLLECTING"
    CONFIRM = "CONFIRM"
    DONE = "DONE"


@dataclass(frozen=True)
class Presence:
    id: str | None = None  # None while nobody is at the desk
    wary_until: float = 0  # until then, speech that means nothing to the desk starts no visit
    engaged: bool = False  # something was understood, so it is not just talk in the lobby
    turns: int = 0
    misses: int = 0  # turns in a row that got nowhere
    active_at: float = 0  # the wait for the nudge counts from here, which a plea for time puts ahead
    quiet_since: float = 0  # which it does not
    nudged: bool = False
    unattended: bool = False  # it has been quiet for long enough that somebody else may be there
    desk_paused: bool = False  # by staff, when the visit began, so it can only call them
    parted: bool = False  # the visitor has said goodbye, and only their code is still shown


@dataclass(frozen=True)
class Access:
    opened: Booking | None = None  # made in this visit, or opened with its code
    wrong_codes: int = 0


@dataclass(frozen=True)
class Outcome:
    over: bool = False  # the last task is, and no other has begun
    written: Offer | None = None  # by that task
    untold: Line | None = None  # its result, until that has been heard
    made: tuple[Booking, ...] = ()  # in this visit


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


@dataclass
class Visit:
    """Each step works on its own copy, and every field's value is immutable."""

    language: str  # manner.py
    pace: float = 1  # manner.py
    volume: float = 1  # manner.py
    presence: Presence = Presence()  # presence.py
    frames: Stack = field(default_factory=lambda: Stack([Open()]))  # step.py
    ledger: Ledger = field(default_factory=Ledger)  # step.py
    said: tuple[Line, ...] = ()  # step.py
    uses: Mapping[str, int] = field(default_factory=dict)  # step.py. Of each line, so that its wording changes.
    serial: int = 0  # step.py. It numbers visits and offers, and outlives the visit.
    access: Access = Access()  # identity.py
    outcome: Outcome = Outcome()  # outcomes.py
    help: Help | None = None  # staff.py
    topic: Topic | None = None  # asides.py. Of the question just answered, which "and on Saturday?" asks again.

    @property
    def id(self) -> str | None:
        return self.presence.id

    @property
    def phase(self) -> Phase:
        if self.id is None:
            return Phase.IDLE
        if self.offer or self.writing:
            return Phase.CONFIRM
        return Phase.DONE if self.outcome.over else Phase.COLLECTING

    @property
    def question(self) -> Question | None:
        return self.frames[-1].question

    @property
    def asking(self) -> Asking | None:
        return self.question.asking if self.question else None

    @property
    def awaited(self) -> Question | None:
        """The question that the next words may answer: the open one, or else the one that it interrupts."""
        return self.frames.closing(Interjecting)[-1].question or self.question

    @property
    def doing(self) -> Doing | None:
        return self.frames.find(Doing)

    @property
    def task(self) -> Task | None:
        return doing.task if (doing := self.doing) else None

    @property
    def offer(self) -> Offer | None:
        return doing.offer if (doing := self.doing) else None

    @property
    def writing(self) -> Writing | None:
        return self.frames.find(Writing)

    @property
    def put_away(self) -> PutAway | None:
        return self.frames.find(PutAway)

    @property
    def task_put_away(self) -> Task | None:
        return put_away.visit.task if (put_away := self.put_away) else None

    @property
    def opened(self) -> Booking | None:
        return self.access.opened

    @property
    def slot_in_mind(self) -> tuple[date | None, time | None]:
        """The day and time under discussion: the offer's, those asked for, or else those of the task's booking."""
        if offer := self.offer:
            return offer.slot.start.date(), offer.slot.start.time()
        days, times = self.ledger.days, self.ledger.times
        old = self.opened.slot.start if self.opened and self.task else None
        return (
            days.exact if days else old.date() if old else None,
            times.exact if times else old.time() if old else None,
        )

    @property
    def code_shown(self) -> Booking | None:
        """The latest booking that was made or moved here, until the visitor turns to something else."""
        written, made = self.outcome.written, self.outcome.made
        if written and self.opened:
            return self.opened
        return made[-1] if made and self.outcome.over and (not written or isinstance(written.write, Book)) else None

    @property
    def calling_staff(self) -> bool:
        return self.help is not None and self.help.staff is not Staff.COMING
