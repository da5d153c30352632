"""What the edges tell the core. Times are seconds on the monotonic clock, at the microphone or the speaker."""

from dataclasses import dataclass

from frontdesk.core.bookings import Booking, Refusal
from frontdesk.core.commands import Commands
from frontdesk.core.gist import Gist


@dataclass(frozen=True)
class VoiceStarted:
    """Something that may be the visitor's speech began."""

    at: float


@dataclass(frozen=True)
class VoiceStopped:
    """It ended, or paused. Sent as soon as that is seen: how long to wait for more is the floor's business."""

    at: float


@dataclass(frozen=True)
class Captured:
    """The microphone has delivered sound up to here, and any voice in it has been reported."""

    until: float


@dataclass(frozen=True)
class Span:
    start: float
    end: float


@dataclass(frozen=True)
class Transcript:
    text: str  # empty for noise and for the recogniser's phantoms
    language: str | None = None  # where the recogniser had a choice
    sure: bool = True  # false when a second look did not bear out a yes
    gist: Gist | None = None  # the classifier's, which is worked out off the loop


@dataclass(frozen=True)
class Transcribed:
    span: Span
    transcript: Transcript


@dataclass(frozen=True)
class Proposed:
    """What the LLM makes of a sentence. Empty when it failed, or ran out of time."""

    span: Span
    said: Commands


@dataclass(frozen=True)
class Played:
    """The speaker has sounded this many of a reply's phrases to their end."""

    reply: int
    phrases: int
    at: float


@dataclass(frozen=True)
class Worded:
    """A voice that chooses its own words has said these so far."""

    reply: int
    text: str


@dataclass(frozen=True)
class WantsFloor:
    """The talking model would like to speak, unprompted."""


@dataclass(frozen=True)
class Tapped:
    button: str
    stood: float  # seconds for which that button had been on the monitor


@dataclass(frozen=True)
class Settled:
    """The end of a commit: the booking as written, why it was refused, or None when the diary failed."""

    key: str
    outcome: Booking | Refusal | None


@dataclass(frozen=True)
class Tick:
    """Time has passed."""


Event = (
    VoiceStarted
    | VoiceStopped
    | Captured
    | Transcribed
    | Proposed
    | Played
    | Worded
    | WantsFloor
    | Tapped
    | Settled
    | Tick
)
