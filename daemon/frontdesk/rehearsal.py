"""The desk on a simulated clock, with text in place of sound: the same core as the daemon's, and a real diary."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from frontdesk import clerk
from frontdesk.core import desk as core
from frontdesk.core.commands import Commands
from frontdesk.core.effects import (
    Commit,
    Consult,
    Effect,
    Record,
    Speak,
    Transcribe,
)
from frontdesk.core.events import (
    Captured,
    Event,
    Played,
    Proposed,
    Tapped,
    Tick,
    Transcribed,
    Transcript,
    VoiceStarted,
    VoiceStopped,
)
from frontdesk.core.gist import Gist
from frontdesk.core.visit.state import Visit
from frontdesk.core.world import World
from frontdesk.diary import Diary

FRAME = 0.1  # seconds, like those below
SENTENCE = 1.0
PHRASE = 2.0

Hear = Callable[[Transcribe], Transcript]


class Rehearsal:
    """Each reply is heard to its end. `said` gathers the desk's sentences."""

    def __init__(
        self,
        world: World,
        diary: Diary,
        classify: Callable[[str], Gist | None],
        consult: Callable[[Consult], Commands] | None = None,
    ) -> None:
        self.world, self._diary, self._classify, self._consult = world, diary, classify, consult
        self.desk = core.Desk(Visit(world.practice.languages[0]))
        self.said: list[str] = []
        self._began = world.now.astimezone(UTC)
        self._hear: Hear = lambda _: Transcript("")

    @property
    def now(self) -> datetime:
        return self.world.now

    def new_visit(self) -> None:
        self.desk, effects = core.greet(self.desk, self.world)
        self._perform(effects)
        self._finish()

    def say(self, text: str) -> None:
        self.speak(lambda _: Transcript(text, gist=self._classify(text)))

    def speak(self, hear: Hear) -> None:
        self._hear = hear
        self._pass(SENTENCE)
        self.post(VoiceStarted(self.world.seconds))
        for _ in range(round(SENTENCE / FRAME)):
            self._capture()
        self.post(VoiceStopped(self.world.seconds))
        self._finish()

    def tap(self, button: str) -> None:
        self._pass(SENTENCE)
        self.post(Tapped(button, SENTENCE))
        self._finish()

    def wait(self, seconds: float) -> None:
        until = self.world.seconds + seconds
        while (left := until - self.world.seconds) > 0:
            self._pass(min(left, 1) if self.desk.visit.id else left)
            self.post(Tick())
            self._finish()

    def post(self, event: Event) -> None:
        self.desk, effects = core.advance(self.desk, event, self.world)
        self._perform(effects)

    def _perform(self, effects: list[Effect]) -> None:
        for effect in effects:
            match effect:
                case Speak(reply):
                    self.said += reply.phrases
                case Transcribe(span):
                    self.post(Transcribed(span, self._hear(effect)))
                case Consult(span) if self._consult:
                    self.post(Proposed(span, self._consult(effect)))
                case Commit():
                    self.post(clerk.commit(self._diary, effect))
                case _ if isinstance(effect, Record):
                    clerk.record(self._diary, effect)

    def _finish(self) -> None:
        """Let the turn end, and the reply to it play."""
        while self.desk.floor.listening:
            self._capture()
        while speaking := self.desk.floor.speaking:
            self._pass(PHRASE)
            self.post(Played(speaking.reply, self.desk.phrases_heard + 1, self.world.seconds))

    def _capture(self) -> None:
        self._pass(FRAME)
        self.post(Captured(self.world.seconds))

    def _pass(self, seconds: float) -> None:
        seconds += self.world.seconds
        now = (self._began + timedelta(seconds=seconds)).astimezone(self.world.practice.timezone)
        self.world = replace(self.world, now=now, seconds=seconds)
