"""The floor machine: the sole owner of who is speaking.

Voice is only a signal. The desk pauses on the first sign of it, and the words then decide whether the reply goes on.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from math import inf

from frontdesk.core.commands import Commands, Understood
from frontdesk.core.effects import Pause, Resume
from frontdesk.core.events import Captured, Span, Tick, Transcript, VoiceStarted, VoiceStopped
from frontdesk.core.visit.consent import QUIET_SECONDS

LONGEST_TURN = 20.0  # seconds, like all that follow
CAPTION_EVERY = 2.0  # most answers are shorter, and so never find the recogniser busy
UNCLEAR_FOR = 3.0  # after a yes, with no quiet to settle it
LOST_SOUND = 0.25  # a longer gap between captured frames may have hidden a word
DEAF_AFTER = 1.5
STUCK_AFTER = 8.0  # with no transcript
STALLED_AFTER = 20.0  # with no phrase of a reply played
MOST_PAUSES = 2  # in one sentence; after that the desk finishes it


class Sort(Enum):
    """What the words so far amount to."""

    NOISE = auto()  # also an echo, or "mm-hm" over a reply
    ANSWER = auto()
    OPENING = auto()  # whole, but likely to lead on to more
    UNFINISHED = auto()
    CONSENT = auto()


# The silence after which a turn is over.
PATIENCE = {Sort.NOISE: 0.2, Sort.ANSWER: 0.15, Sort.OPENING: 0.6, Sort.UNFINISHED: 1.3, Sort.CONSENT: QUIET_SECONDS}


@dataclass(frozen=True)
class Words:
    span: Span
    transcript: Transcript
    understood: Understood
    language: str | None  # None: the visit's
    sort: Sort

    @property
    def said(self) -> Commands:
        return self.understood.commands


@dataclass(frozen=True)
class Listening:
    """A turn that is still open."""

    began: float
    ended: float | None = None  # None while the voice goes on
    asked: float = 0  # how far a transcript has been asked for
    words: Words | None = None
    yes_ended: float = inf
    whole: bool = True  # neither cut at the limit nor missing any sound


@dataclass(frozen=True)
class Speaking:
    """A reply that is being prepared, played or held."""

    reply: int
    moved_at: float
    paused: bool = False
    pauses: int = 0


@dataclass(frozen=True)
class Floor:
    listening: Listening | None = None
    speaking: Speaking | None = None
    captured: float = 0
    sounded_until: float = -inf  # inf while the desk is sounding


@dataclass(frozen=True)
class Listen:
    """Get the words in this span."""

    span: Span
    final: bool


@dataclass(frozen=True)
class TurnOver:
    words: Words
    quiet_after: float


@dataclass(frozen=True)
class Stalled:
    reply: int


FloorEvent = VoiceStarted | VoiceStopped | Captured | Words | Tick
FloorEffect = Pause | Resume | Listen | TurnOver | Stalled
Result = tuple[Floor, list[FloorEffect]]


def advance(floor: Floor, event: FloorEvent, seconds: float) -> Result:
    turn = floor.listening
    match event:
        case VoiceStarted(at):
            return _pause(replace(floor, listening=replace(turn, ended=None) if turn else Listening(at, asked=at)), at)
        case VoiceStopped(at) if turn and turn.ended is None:
            return _listen(floor, replace(turn, ended=at), at)
        case Words() if turn and event.span.start == turn.began:
            if not event.transcript.text and turn.words and turn.words.sort in (Sort.ANSWER, Sort.OPENING):
                event = replace(turn.words, span=event.span)  # a clatter does not unsay them, though it spoils a yes
            yes_ended = min(turn.yes_ended, event.span.end) if event.sort is Sort.CONSENT else inf
            return _weigh(replace(floor, listening=replace(turn, words=event, yes_ended=yes_ended)))
        case Captured(until):
            if turn and until - max(floor.captured, turn.began) > LOST_SOUND and floor.captured > turn.began:
                turn = replace(turn, whole=False)
            return _weigh(replace(floor, listening=turn, captured=until))
        case Tick():
            return _watch(floor, seconds)
    return floor, []


def speak(floor: Floor, reply: int, seconds: float) -> Result:
    """A reply begins. If a turn is open just then, it waits for that turn's words."""
    floor = replace(floor, speaking=Speaking(reply, seconds), sounded_until=inf)
    return _pause(floor, seconds) if floor.listening else (floor, [])


def played(floor: Floor, at: float, finished: bool) -> Floor:
    if finished or floor.speaking is None:
        return hush(floor, at)
    return replace(floor, speaking=replace(floor.speaking, moved_at=at, pauses=0))


def hush(floor: Floor, at: float) -> Floor:
    return replace(floor, speaking=None, sounded_until=min(floor.sounded_until, at))


def resume(floor: Floor) -> Result:
    speaking = floor.speaking
    if speaking is None or not speaking.paused:
        return floor, []
    resumed = replace(speaking, paused=False, moved_at=floor.captured)
    return replace(floor, speaking=resumed, sounded_until=inf), [Resume()]


def _pause(floor: Floor, at: float) -> Result:
    speaking = floor.speaking
    if speaking is None or speaking.paused or speaking.pauses >= MOST_PAUSES:
        return floor, []
    paused = replace(speaking, paused=True, pauses=speaking.pauses + 1)
    return replace(floor, speaking=paused, sounded_until=max(at, floor.captured)), [Pause()]


def _listen(floor: Floor, turn: Listening, until: float) -> Result:
    wanted = Listen(Span(turn.began, until), final=turn.ended is not None)
    return replace(floor, listening=replace(turn, asked=until)), [wanted]


def _weigh(floor: Floor) -> Result:
    """Whether the open turn is over."""
    turn, now = floor.listening, floor.captured
    if turn is None:
        return floor, []
    words = turn.words
    if words and words.span.end == turn.ended:
        if now - turn.ended >= PATIENCE[words.sort] or now - turn.began >= LONGEST_TURN:
            return _close(floor, words, now - turn.ended if turn.whole else 0)
    elif words and (turn.ended or now) - turn.yes_ended >= UNCLEAR_FOR:
        return _close(floor, words, 0)
    elif turn.ended is None:
        if now - turn.began >= LONGEST_TURN:
            return _listen(floor, replace(turn, ended=now, whole=False), now)
        if now - turn.asked >= CAPTION_EVERY:
            return _listen(floor, turn, now)
        if words and words.sort is Sort.NOISE:  # a ringtone must not keep the desk waiting
            return resume(floor)
    return floor, []


def _close(floor: Floor, words: Words, quiet_after: float) -> Result:
    return replace(floor, listening=None), [TurnOver(words, quiet_after)]


def _watch(floor: Floor, seconds: float) -> Result:
    """A dead microphone, recogniser or speaker must not hold the floor for ever."""
    turn, speaking = floor.listening, floor.speaking
    if turn and (seconds - max(floor.captured, turn.began) > DEAF_AFTER or seconds - turn.asked > STUCK_AFTER):
        # Whatever was said is lost, and might have been a correction: the visit must hear that it was not understood.
        span = Span(turn.began, turn.asked)
        return _close(floor, Words(span, Transcript(""), Understood(), None, Sort.UNFINISHED), 0)
    if speaking and not turn and seconds - speaking.moved_at > STALLED_AFTER:
        return floor, [Stalled(speaking.reply)]
    return floor, []
