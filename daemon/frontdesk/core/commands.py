"""All that a visitor can ask of the desk. A sentence or a tap becomes some of these; the visit sees nothing else."""

from dataclasses import dataclass
from datetime import date, time
from enum import StrEnum, auto
from typing import TypeVar

from frontdesk.core.bookings import Reason
from frontdesk.core.context import Task
from frontdesk.core.wishes import Days, Times


class Detail(StrEnum):
    """The kinds of fact that a visitor gives."""

    SERVICE = auto()  # as the settings name it
    PRACTITIONER = auto()  # likewise
    DATE = auto()
    TIME = auto()
    NAME = auto()  # the patient's
    PHONE = auto()
    CODE = auto()
    PREFERENCE = auto()  # a standing one: "I prefer mornings"
    REMINDER = auto()  # "bring my insurance card"


SLOT_DETAILS = (Detail.SERVICE, Detail.PRACTITIONER, Detail.DATE, Detail.TIME)


class Topic(StrEnum):
    """What a question on the side is about."""

    HOURS = auto()
    SERVICES = auto()
    LENGTH = auto()  # of an appointment
    TEAM = auto()
    WAITING = auto()  # where, or for how long
    CLOCK = auto()  # today's date, or the time
    DESK = auto()  # what it is, or can do
    ADVICE = auto()  # medical
    UNKNOWN = auto()


# A day, a time or a service in a question about one of these is what it asks about, and no wish.
TOPICS_WITH_VALUES = (Topic.HOURS, Topic.LENGTH, Topic.CLOCK)

Value = str | Days | Times


@dataclass(frozen=True)
class Command:
    pass


class Wish(Command):
    """It bears on the task, or on one of its details."""


@dataclass(frozen=True)
class Start(Wish):
    task: Task


@dataclass(frozen=True)
class WhichTask(Wish):
    """The readers cannot tell which of these is wanted, the likeliest first. With none, they have no idea."""

    tasks: tuple[Task, ...] = ()


class HasOne(Wish):
    """It is about an appointment that exists already."""


@dataclass(frozen=True)
class Party(Wish):
    """Whom the appointments are for, and how many there are to be."""

    for_other: bool = False  # the patient is not the speaker
    another: bool = False  # "and one for my son too"
    in_a_row: bool = False
    count: int | None = None
    further: tuple[str, ...] = ()  # services: "and a cleaning"

    @property
    def is_another_visit(self) -> bool:
        return self.for_other or self.another or self.in_a_row


@dataclass(frozen=True)
class Set(Wish):
    detail: Detail
    value: Value  # empty for one that is optional, and declined


@dataclass(frozen=True)
class Reject(Wish):
    """With no new value: "the name is wrong", "another day"."""

    detail: Detail


@dataclass(frozen=True)
class Unclear(Wish):
    """A day or a time that cannot be taken whole."""

    detail: Detail
    readings: tuple[date, ...] = ()  # where the weekday and the date disagree
    impossible: bool = False  # "the thirtieth of February"


@dataclass(frozen=True)
class PartOfPhone(Wish):
    digits: str  # empty where they cannot begin a number


@dataclass(frozen=True)
class MayMean(Wish):
    """A service that the words are like in meaning. It is not taken until the visitor agrees."""

    service: str


@dataclass(frozen=True)
class Choose(Wish):
    index: int  # among the things that the desk has just named


class Pick(Wish):
    """The choice of slot is left to the desk."""


@dataclass(frozen=True)
class Shift(Wish):
    later: bool  # or else earlier


class Enquiry(Command):
    """A question on the side. The task stays where it is."""


@dataclass(frozen=True)
class Ask(Enquiry):
    topic: Topic
    day: date | None = None
    service: str | None = None


@dataclass(frozen=True)
class AskPractice(Enquiry):
    answer: int  # its place among the practice's `answers`


@dataclass(frozen=True)
class Recall(Enquiry):
    detail: Detail


class Alert(Command):
    """It calls for a person, or may."""


@dataclass(frozen=True)
class GetStaff(Alert):
    reason: Reason


class LeaveMessage(Alert):
    pass


class MayBeEmergency(Alert):
    pass


class MayBeUnwell(Command):
    """It is about somebody's health, sounds mild, and asks for nothing."""


class Yes(Command):
    """Only an unqualified one. The grammar and the buttons give it; no model can."""


class Objection(Command):
    pass


class No(Objection):
    pass


class Doubt(Objection):
    """A hedged yes, or "I'm not sure"."""


class Drop(Objection):
    """What is under way: "never mind"."""


class Wait(Objection):
    pass


class Courtesy(Command):
    pass


class Greet(Courtesy):
    pass


class Thank(Courtesy):
    pass


class CarryOn(Courtesy):
    pass


class Leave(Command):
    pass


class Nod(Command):
    """Nothing but "mm-hm" or "um", which is never a yes."""


class Manner(Command):
    """How the last thing is to be said again."""


class Repeat(Manner):
    pass


class Slower(Manner):
    pass


class Louder(Manner):
    pass


@dataclass(frozen=True)
class SwitchLanguage(Manner):
    code: str


class Hint(Command):
    """It asks for nothing, but tells how to take the rest."""


class Instead(Hint):
    """The values are meant as a change: "make it", "actually"."""


class Likewise(Hint):
    """The values go with the last question: "and on Saturday?"."""


class NoEmergency(Hint):
    """The visitor says in so many words that it is none."""


class Chatter(Hint):
    """The words are not meant for the desk, so a day or a time among them is no request."""


Kind = TypeVar("Kind", bound=Command)


class Commands(frozenset[Command]):
    """Those of one turn. They have no order: the visit's transitions say which comes first."""

    def has(self, *kinds: type[Command]) -> bool:
        return any(isinstance(command, kinds) for command in self)

    def only(self, *kinds: type[Command]) -> bool:
        """True of no commands at all."""
        return not self.without(*kinds)

    def are(self, *exactly: Command) -> bool:
        return self == Commands(exactly)

    def of(self, *kinds: type[Command]) -> "Commands":
        return Commands(command for command in self if isinstance(command, kinds))

    def every(self, kind: type[Kind]) -> list[Kind]:
        return sorted((command for command in self if isinstance(command, kind)), key=repr)

    def find(self, kind: type[Kind]) -> Kind | None:
        return next(iter(self.every(kind)), None)

    def plus(self, *more: Command | None) -> "Commands":
        return commands(*self, *more)

    def without(self, *unwanted: type[Command] | Command | Detail) -> "Commands":
        """Less those of these kinds, these very ones, and the values of these details."""
        kinds = tuple(kind for kind in unwanted if isinstance(kind, type))
        return Commands(
            command
            for command in self
            if not (isinstance(command, kinds) or command in unwanted or _sets(command) in unwanted)
        )

    def value(self, detail: Detail) -> Value | None:
        return next((command.value for command in self if isinstance(command, Set) and command.detail is detail), None)

    @property
    def task(self) -> Task | None:
        return start.task if (start := self.find(Start)) else None

    @property
    def days(self) -> Days | None:
        return value if isinstance(value := self.value(Detail.DATE), Days) else None

    @property
    def times(self) -> Times | None:
        return value if isinstance(value := self.value(Detail.TIME), Times) else None

    @property
    def service(self) -> str | None:
        return self._text(Detail.SERVICE)

    @property
    def name(self) -> str | None:
        return self._text(Detail.NAME)

    @property
    def phone(self) -> str | None:
        return self._text(Detail.PHONE)

    @property
    def party(self) -> Party:
        return self.find(Party) or Party()

    @property
    def asks_about_values(self) -> bool:
        return any(ask.topic in TOPICS_WITH_VALUES for ask in self.every(Ask))

    def _text(self, detail: Detail) -> str | None:
        return value if isinstance(value := self.value(detail), str) else None


def commands(*given: Command | None) -> Commands:
    return Commands(filter(None, given))


def setting(detail: Detail, value: Value | None) -> Set | None:
    return None if value is None else Set(detail, value)


def setting_slot(day: date, start: time | None = None) -> Commands:
    return commands(Set(Detail.DATE, Days(day, day)), None if start is None else Set(Detail.TIME, Times(start, start)))


def _sets(command: Command) -> Detail | None:
    return command.detail if isinstance(command, Set) else None


NOTHING = commands()
UNANSWERABLE = Ask(Topic.UNKNOWN)


@dataclass(frozen=True)
class Understood:
    """One sentence, as the readers leave it."""

    commands: Commands = NOTHING
    unfinished: bool = False  # it ends on "um", "on the" or half a code, so more is likely to come
    has_other_words: bool = False  # which the grammar cannot account for
    asks: bool = False  # it has a question in it
    denies: bool = False  # it turns something down
