"""What the core asks of the edges."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from frontdesk.core.bookings import Call, Write
from frontdesk.core.context import Context
from frontdesk.core.events import Span


@dataclass(frozen=True)
class Reply:
    id: int  # rises with each reply
    phrases: tuple[str, ...]  # sentences as the screen shows them
    language: str
    exact: bool = False  # a read-back or a result: no voice may reword it
    values: tuple[str, ...] = ()  # what a read-back's sound must hold, each as it stands in the phrases
    pace: float = 1.0
    volume: float = 1.0


@dataclass(frozen=True)
class Speak:
    reply: Reply


@dataclass(frozen=True)
class Prepare:
    """This is likely to be said next, so a voice may render it now."""

    reply: Reply


@dataclass(frozen=True)
class Pause:
    pass


@dataclass(frozen=True)
class Resume:
    """From the start of the phrase that was paused."""


@dataclass(frozen=True)
class Silence:
    """Stop this reply, and drop whatever is queued or still to come for it."""

    reply: int


@dataclass(frozen=True)
class Transcribe:
    span: Span
    context: Context
    languages: tuple[str, ...]  # those that the visitor may be speaking, the likeliest first
    final: bool = True  # false for a caption of speech that is still going on
    cut_in: bool = False  # it began over a reply
    earlier: tuple[Span, ...] = ()  # parts of the same sentence, which the desk answered too soon

    @property
    def spans(self) -> tuple[Span, ...]:
        return *self.earlier, self.span


@dataclass(frozen=True)
class Consult:
    """Ask the LLM about a sentence that the other readers could not place."""

    span: Span
    text: str  # as it was heard: it must be masked before it goes to a model
    context: Context
    language: str
    known: Mapping[str, object]  # the task and the ledger's facts, less those about a person


@dataclass(frozen=True)
class Commit:
    key: str  # a repeat of the same key writes once
    write: Write
    evidence: Mapping[str, object]  # for the audit trail, with no personal details


@dataclass(frozen=True)
class CallStaff:
    call: Call


@dataclass(frozen=True)
class CountWrongCode:
    name: str | None  # as it was given; None if this guess has been counted under it already
    against: tuple[int, ...]  # the bookings that it might have opened
    at: datetime


@dataclass(frozen=True)
class ClearWrongCodes:
    """The right code was given under this name."""

    name: str
    booking: int


@dataclass(frozen=True)
class Audit:
    visit: str
    kind: str
    fields: Mapping[str, object]  # with no personal details


@dataclass(frozen=True)
class Forget:
    """The visit is over: models drop their context."""


Record = CallStaff | CountWrongCode | ClearWrongCodes | Audit  # for the diary, with nobody waiting on it
Effect = Speak | Prepare | Pause | Resume | Silence | Transcribe | Consult | Commit | Record | Forget
