"""The whole core: `(desk, event) -> (desk, effects)`. It joins the floor to the visit, and puts lines into words."""

from copy import copy
from dataclasses import dataclass, field, replace

from frontdesk.core import floor as floors
from frontdesk.core import joining, sorting
from frontdesk.core.bookings import DiaryUnavailableError, Reason
from frontdesk.core.commands import Alert, GetStaff, commands
from frontdesk.core.echoes import DeskVoice
from frontdesk.core.effects import Audit, Effect, Forget, Prepare, Reply, Silence, Speak, Transcribe
from frontdesk.core.events import (
    Event,
    Played,
    Proposed,
    Settled,
    Span,
    Tapped,
    Tick,
    Transcribed,
    WantsFloor,
    Worded,
)
from frontdesk.core.floor import Floor, Listen, Sort, Stalled, TurnOver, Words
from frontdesk.core.joining import EarlyAnswer
from frontdesk.core.panel import Panel, press
from frontdesk.core.phrases import Line
from frontdesk.core.visit import machine
from frontdesk.core.visit.state import Visit
from frontdesk.core.visit.step import Step
from frontdesk.core.visit.turns import Heard, Speech, Touch, Turn
from frontdesk.core.world import World

CLEAR_OF_DESK = 0.1  # seconds after the desk's last sound
ONLY_PAUSING = 1.2  # a voice that comes back this soon is finishing its sentence, and cannot be answering the reply
READ_BACK_VALUES = ("service", "day", "time", "name", "phone")


@dataclass(frozen=True)
class Tally:
    """How often a voice paused a reply, and how often it then turned out to be nothing."""

    pauses: int = 0
    false: int = 0

    def figures(self) -> dict[str, object]:
        return {"interruptions": self.pauses, "false_interruption_share": round(self.false / max(1, self.pauses), 3)}


@dataclass
class Desk:
    """Each step works on its own copy, and every field's value is immutable."""

    visit: Visit
    floor: Floor = field(default_factory=Floor)
    panel: Panel = field(default_factory=Panel)
    reply: Reply = field(default_factory=lambda: Reply(0, (), ""))  # the latest
    lines: tuple[Line, ...] = ()  # of that reply
    phrases_heard: int = 0
    worded: str = ""  # that reply in the voice's own words
    caption: str = ""
    early: EarlyAnswer | None = None
    overruled: Span | None = None  # speech that a tap cut off, until its words come
    consulting: TurnOver | None = None
    tally: Tally = Tally()


def advance(desk: Desk, event: Event, world: World) -> tuple[Desk, list[Effect]]:
    move = _Move(copy(desk), world)
    move.handle(event)
    return move.desk, move.effects


def greet(desk: Desk, world: World) -> tuple[Desk, list[Effect]]:
    move = _Move(copy(desk), world)
    move.apply(machine.greet(desk.visit, world), "next visitor")
    return move.desk, move.effects


def _shown(visit: Visit) -> object:
    """What the panel's pages and keypad depend on."""
    return visit.awaited and visit.awaited.asking, visit.ledger


class _Move:
    def __init__(self, desk: Desk, world: World) -> None:
        self.desk, self.world = desk, world
        self.effects: list[Effect] = []

    def handle(self, event: Event) -> None:
        desk = self.desk
        match event:
            case Transcribed(span) if span == desk.overruled:
                self._overruled(event)
            case Transcribed():
                self._transcribed(event)
            case Proposed():
                self._proposed(event)
            case Played():
                self._played(event)
            case Worded(reply, text) if reply == desk.reply.id:
                desk.worded = text
            case WantsFloor() if self._free() and desk.visit.id and not (desk.visit.offer or desk.visit.writing):
                self._speak(Reply(desk.reply.id + 1, (), desk.visit.language), ())
            case Tapped():
                self._tapped(event)
            case Settled():
                self.apply(machine.advance(desk.visit, event, self.world), "result")
            case Tick():
                self._floor(floors.advance(desk.floor, event, self.world.seconds))
                if self._free():
                    self.apply(machine.advance(desk.visit, event, self.world), "timer")
            case Worded() | WantsFloor():
                pass
            case _:
                self._floor(floors.advance(desk.floor, event, self.world.seconds))

    def apply(self, step: Step, cause: str) -> None:
        """Take the visit's step. Whatever it has to say or write takes the place of the reply under way."""
        desk = self.desk
        if step.lines or (step.visit.writing and not desk.visit.writing):
            self._silence(cause)
            desk.early = desk.consulting = None
        if step.visit.id != desk.visit.id or Forget() in step.effects:
            desk.caption, desk.worded, desk.early = "", "", None
            desk.reply, desk.lines = replace(desk.reply, phrases=(), values=()), ()
        if Forget() in step.effects or _shown(step.visit) != _shown(desk.visit):
            desk.panel = Panel()
        desk.visit = step.visit
        self.effects += step.effects
        if step.lines:
            self._speak(self._reply(step), tuple(step.lines))

    def _free(self) -> bool:
        return not (self.desk.floor.listening or self.desk.floor.speaking or self.desk.consulting)

    def _floor(self, result: floors.Result) -> None:
        self.desk.floor, effects = result
        for effect in effects:
            match effect:
                case Listen(span, final):
                    self._listen(span, final)
                case TurnOver():
                    self._turn_over(effect)
                case Stalled():
                    self._silence("stalled")
                case _:
                    self.effects.append(effect)

    def _listen(self, span: Span, final: bool) -> None:
        early = self._continued(span)
        visit, earlier = (early.before, early.spans) if early else (self.desk.visit, ())
        asked, languages = sorting.context(visit, self.world.now), sorting.languages(visit, self.world)
        cut_in = bool(self.desk.floor.speaking) and not early
        self.effects.append(Transcribe(span, asked, languages, final, cut_in, earlier))

    def _continued(self, span: Span) -> EarlyAnswer | None:
        """The last turn, if this voice is going on with it."""
        early = self.desk.early
        return early if early and span.start - early.words.span.end <= ONLY_PAUSING else None

    def _transcribed(self, event: Transcribed) -> None:
        desk, span, floor = self.desk, event.span, self.desk.floor
        if floor.listening is None or floor.listening.began != span.start:
            return
        voice = DeskVoice(desk.worded or " ".join(desk.reply.phrases), floor.sounded_until, bool(floor.speaking))
        transcript = joining.run_on(floor.listening.words, event.transcript)
        if early := self._continued(span):
            words = joining.joined(early.words, span, transcript, early.before, self.world, voice)
        else:
            words = sorting.sort(span, transcript, desk.visit, self.world, voice)
        if words.sort is not Sort.NOISE:
            desk.caption = words.transcript.text
        self._floor(floors.advance(floor, words, self.world.seconds))
        if desk.floor.listening and words.span.end == desk.floor.listening.ended and words.sort is not Sort.NOISE:
            likely = self._step(TurnOver(words, 0))
            if likely.lines and words.sort is not Sort.CONSENT:
                self.effects.append(Prepare(self._reply(likely)))

    def _turn_over(self, over: TurnOver) -> None:
        words, desk = over.words, self.desk
        noise = words.sort is Sort.NOISE
        if desk.floor.speaking and desk.floor.speaking.paused:
            desk.tally = Tally(desk.tally.pauses + 1, desk.tally.false + noise)
            if noise:
                self._audit("interruption", reason="noise", reply=desk.reply.id, resumed=True)
        if noise:
            self._floor(floors.resume(desk.floor))
        elif not self._continued(words.span) and (question := sorting.for_llm(words, desk.visit, self.world)):
            desk.consulting = over
            self.effects.append(question)
        else:
            self._answer(over)

    def _proposed(self, event: Proposed) -> None:
        over = self.desk.consulting
        if over and over.words.span == event.span:
            self.desk.consulting = None
            self._answer(replace(over, words=sorting.with_proposal(over.words, event.said)))

    def _answer(self, over: TurnOver) -> None:
        desk, words = self.desk, over.words
        early, before, step = self._continued(words.span), self._answered_in(words), self._step(over)
        if step.lines or before is desk.visit:  # the reply under way must not go on for a visit that was rolled back
            self.apply(step, "speech")
        self._floor(floors.resume(desk.floor) if not step.lines else (desk.floor, []))
        spans = (*(early.spans if early else ()), words.span)
        # Only words can be taken back, and no goodbye, after which the voice may be somebody else's.
        revocable = all(isinstance(effect, Audit) for effect in step.effects) and not step.visit.presence.parted
        brief = spans[-1].end - spans[0].start < floors.LONGEST_TURN / 2
        desk.early = EarlyAnswer(words, spans, before) if step.lines and revocable and brief else None
        desk.caption = words.transcript.text if desk.visit.id else ""

    def _answered_in(self, words: Words) -> Visit:
        """The visit as it was before an early answer that these words take the place of, or else as it is.

        An offer is never brought back: the visitor may have turned it down, and heard a part of another since.
        """
        early = self._continued(words.span)
        if early and not early.before.offer and joining.supersedes(words.said, early.words.said):
            return early.before
        return self.desk.visit

    def _step(self, over: TurnOver) -> Step:
        words, desk = over.words, self.desk
        over_desk = words.span.end <= desk.floor.sounded_until + CLEAR_OF_DESK
        # With no speaker, nobody knows how much of a read-back was heard: only a tap consents.
        sure = words.transcript.sure and self.world.speaker_works
        speech = Speech(words.span.start, over.quiet_after, sure, over_desk)
        # The serial never goes back, so that no version of an offer is used twice.
        visit = replace(self._answered_in(words), serial=desk.visit.serial)
        turn = Turn(words.said, speech, words.transcript.text, words.understood.has_other_words, words.language)
        return machine.advance(visit, turn, self.world)

    def _tapped(self, event: Tapped) -> None:
        desk = self.desk
        desk.early = None
        try:
            desk.panel, pressed = press(desk.visit, desk.panel, event, self.world)
        except DiaryUnavailableError:  # the days and times on its buttons cannot be checked
            pressed = Turn(commands(GetStaff(Reason.FAULT)), Touch(event.stood))
        if pressed is None:
            return
        step = machine.advance(desk.visit, pressed, self.world)
        if step.lines or step.visit.writing:
            if turn := desk.floor.listening:
                desk.overruled = Span(turn.began, turn.ended or max(turn.began, desk.floor.captured))
                self._listen(desk.overruled, final=True)
            desk.floor, desk.caption = replace(desk.floor, listening=None), ""
        self.apply(step, "touch")

    def _overruled(self, event: Transcribed) -> None:
        """A tap takes the place of what was being said, unless that was a call for help."""
        desk = self.desk
        desk.overruled = None
        words = sorting.sort(event.span, event.transcript, desk.visit, self.world, DeskVoice())
        if words.said.has(Alert):
            self._answer(TurnOver(words, 0))

    def _played(self, event: Played) -> None:
        desk = self.desk
        if desk.floor.speaking is None or event.reply != desk.floor.speaking.reply:
            return
        desk.phrases_heard = event.phrases
        desk.floor = floors.played(desk.floor, event.at, finished=event.phrases >= len(desk.lines))
        self.apply(machine.advance(desk.visit, Heard(desk.lines[: event.phrases], event.at), self.world), "")

    def _reply(self, step: Step) -> Reply:
        visit = step.visit
        phrases = self.world.phrases[step.language]
        read = [line for line in step.lines if visit.offer and line in visit.offer.values]
        values = tuple(
            phrases.word(line.values[key]) for line in read for key in READ_BACK_VALUES if key in line.values
        )
        sentences = tuple(map(phrases.render, step.lines))
        return Reply(self.desk.reply.id + 1, sentences, step.language, step.exact, values, visit.pace, visit.volume)

    def _speak(self, reply: Reply, lines: tuple[Line, ...]) -> None:
        desk = self.desk
        desk.reply, desk.lines, desk.phrases_heard, desk.worded = reply, lines, 0, ""
        self.effects.append(Speak(reply))
        self._floor(floors.speak(desk.floor, reply.id, self.world.seconds))
        self._audit("reply", reply=reply.id, lines=" ".join(line.key for line in lines), asking=desk.visit.asking)

    def _silence(self, reason: str) -> None:
        desk = self.desk
        if speaking := desk.floor.speaking:
            self.effects.append(Silence(speaking.reply))
            desk.floor = floors.hush(desk.floor, self.world.seconds)
            heard, pending = f"{desk.phrases_heard}/{len(desk.lines)}", desk.visit.offer and desk.visit.offer.task
            self._audit("interruption", reason=reason, reply=speaking.reply, heard=heard, pending_write=pending)

    def _audit(self, kind: str, **fields: object) -> None:
        if visit := self.desk.visit.id:
            self.effects.append(Audit(visit, kind, {"turn": self.desk.visit.presence.turns, **fields}))
