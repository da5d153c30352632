"""What is under way, as a stack. The top frame owns the open question, and when it ends the one below goes on."""

from dataclasses import dataclass, field, replace
from math import inf
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar

from frontdesk.core.bookings import Book, Move, Slot, Write
from frontdesk.core.commands import Commands
from frontdesk.core.context import Asking, Option, Task
from frontdesk.core.phrases import Line
from frontdesk.core.visit.turns import Turn

if TYPE_CHECKING:
    from frontdesk.core.visit.state import Visit


@dataclass(frozen=True)
class Question:
    asking: Asking
    line: Line | None = None
    options: tuple[Option, ...] = ()
    refused: Option | None = None  # what the options are offered in place of
    tasks: tuple[Task, ...] = ()  # to choose between
    on_yes: Commands | None = None  # what a plain yes or no means here
    on_no: Commands | None = None
    after_yes: Commands | None = None  # a request to take up once that of `on_yes` is done
    offer: str | None = None  # the version of the offer that it asks consent to
    put_at: float = inf  # from when the visitor could hear it being asked
    mends: Asking | None = None  # an earlier question, whose answer may yet be put right
    passing: bool = False  # it needs no answer: whatever comes, the desk goes on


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
class Guess:
    """A name and a code that opened nothing."""

    code: str
    names: tuple[str, ...] = ()  # that it has been tried with, the latest last
    bookings: frozenset[int] = frozenset()  # that it has been counted against


@dataclass(frozen=True)
class Frame:
    LEVEL: ClassVar[int]  # it lies above those of a lower level, and takes the place of one of its own
    question: Question | None = field(default=None, kw_only=True)


class Open(Frame):
    """Always at the bottom: "How can I help?"."""

    LEVEL = 0


@dataclass(frozen=True)
class Queued(Frame):
    """Requests that wait for the task above them."""

    LEVEL = 1
    requests: tuple[Commands, ...] = ()


@dataclass(frozen=True)
class Doing(Frame):
    LEVEL = 2
    task: Task
    picking: Literal["first", "last"] | None = None  # of the slots that suit, where that is left to the desk
    choosy: bool = False  # the visitor wants to choose the practitioner
    offer: Offer | None = None


@dataclass(frozen=True)
class PutAway(Frame):
    """The visit as it was when its visitor fell silent, until somebody gives one of its names."""

    LEVEL = 2
    visit: "Visit"
    names: tuple[str, ...]
    turn: Turn | None = None  # said since, and waiting for the name


@dataclass(frozen=True)
class Identifying(Frame):
    """Finding out who the patient is, and which booking is theirs."""

    LEVEL = 3
    searches: int = 0  # under one name after another
    failed: Guess | None = None


@dataclass(frozen=True)
class Writing(Frame):
    """An offer is on its way to the diary."""

    LEVEL = 3
    offer: Offer
    then: Turn | None = None  # what the visitor said with the yes, or since: it is answered after the result


class Clarifying(Frame):
    """Asking what the last words meant."""

    LEVEL = 4


class Calling(Frame):
    """Asking for what a call for staff needs: a name, a message, a number."""

    LEVEL = 4


class Interjecting(Frame):
    """A pause, or a word in passing. The question below it may still be answered."""

    LEVEL = 5


class Triaging(Frame):
    """Asking whether it is an emergency."""

    LEVEL = 5


Kind = TypeVar("Kind", bound=Frame)


class Stack(tuple[Frame, ...]):
    def find(self, kind: type[Kind]) -> Kind | None:
        return next((frame for frame in self if isinstance(frame, kind)), None)

    def opening(self, frame: Frame) -> "Stack":
        others = (other for other in self if other.LEVEL != frame.LEVEL)
        return Stack(sorted([*others, frame], key=lambda each: each.LEVEL))

    def closing(self, *kinds: type[Frame]) -> "Stack":
        return Stack(frame for frame in self if not isinstance(frame, kinds))

    def amending(self, kind: type[Frame], **changes: Any) -> "Stack":
        return Stack(replace(frame, **changes) if isinstance(frame, kind) else frame for frame in self)

    def asking(self, question: Question, by: type[Frame]) -> "Stack":
        """Whatever lay above that frame is over. So is any other question, unless this one only interrupts it."""
        below = Stack(frame for frame in self if frame.LEVEL < by.LEVEL)
        below = below if by.LEVEL == Interjecting.LEVEL else below.amending(Frame, question=None)
        return Stack([*below, replace(self.find(by) or by(), question=question)])
