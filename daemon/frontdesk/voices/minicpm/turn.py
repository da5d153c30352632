"""One reply, as the model says it: in its own words through the gate, or in the desk's, token by token."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from frontdesk.core.effects import Reply
from frontdesk.core.events import Event, Played, Worded
from frontdesk.core.facts import Facts
from frontdesk.core.judge import Fault, Gate, Judge
from frontdesk.voices.minicpm.messages import (
    SPEAKING_RATE,
    Improvise,
    Listen,
    Outcome,
    Recite,
    Samples,
    Steering,
)
from frontdesk.voices.minicpm.sound import audible, for_recogniser, from_onset, paced, unpadded
from frontdesk.voices.piper import Speaker

LEAD_SECONDS = 2  # the model runs no further ahead of the speaker, so that it knows roughly where it was interrupted
OWN_UNITS = 10  # that a turn may last, beyond what the true sentences would take
WORDLESS_UNITS = 2


@dataclass(frozen=True)
class Outlets:
    """The rest of the desk."""

    speaker: Speaker
    post: Callable[[Event], None]
    transcribe: Callable[[Samples, str], str]
    audit: Callable[[Mapping[str, object]], None]
    off_subject: Callable[[str, Facts], bool] | None = None  # a second opinion on a turn, such as an LLM's

    def mark(self, reply: int, phrases: int) -> None:
        self.speaker.mark(reply, lambda at: self.post(Played(reply, phrases, at)))


class Turn:
    """However `take` ends, `told` counts the phrases that are dealt with. The rest is for another voice to say."""

    def __init__(
        self,
        reply: Reply,
        facts: Facts,
        judge: Judge,
        run: Callable[[Steering], Outcome],
        wait: Callable[[float], None],
        outlets: Outlets,
    ) -> None:
        """`run` computes a unit and `wait` sleeps. Both raise once the reply has been cancelled."""
        self.told = 0
        self._reply = reply
        self._facts = replace(facts, lines=(*facts.lines, *reply.phrases))
        self._judge = judge
        self._compute = run
        self._wait = wait
        self._outlets = outlets
        self._sounds_until: float | None = None
        self._turn_open = False

    def take(self) -> None:
        reply = self._reply
        if not reply.exact:
            self._improvise()
        while self.told < len(reply.phrases) and self._recite(reply.phrases[self.told]):
            self.told += 1
            if self.told < len(reply.phrases):  # whoever ends the reply marks its last phrase
                self._outlets.mark(reply.id, self.told)

    def _improvise(self) -> None:
        reply, outlets = self._reply, self._outlets
        gate = Gate(self._judge, self._facts)
        fault, words, sentences = self._speak_through(gate)
        told = self._judge.conveyed(sentences, reply.phrases, self._facts)
        if sentences and outlets.off_subject and outlets.off_subject(words, self._facts):
            fault, told = fault or Fault.OFF_SUBJECT, 0
        self.told = told
        if owed := reply.phrases[told:]:
            fault = fault or Fault.UNANSWERED
            outlets.post(Worded(reply.id, " ".join([words, *owed]).strip()))
        outlets.audit({"reply": reply.id, "verdict": fault or "allowed", "cleared": len(sentences), "owed": len(owed)})

    def _speak_through(self, gate: Gate) -> tuple[Fault | None, str, tuple[str, ...]]:
        """What ended the turn early, if anything; the words that went to the speaker; and their whole sentences."""
        words = ""
        sentences: tuple[str, ...] = ()
        held: list[Samples] = []
        wordless = 0
        for _ in range(OWN_UNITS + len(paced(self._judge.spell(" ".join(self._reply.phrases))))):
            unit = self._run(Improvise())
            gate.feed(unit.text, last=not unit.turn_open)
            if gate.fault:
                return gate.fault, words, sentences
            if gate.text:  # sound that comes before any words is nobody's to vouch for
                held.append(unit.sound)
            if gate.clear and any(map(audible, held)):
                self._play(held)
                held.clear()
                if gate.sentences != sentences:  # the point to which a pause rewinds
                    self._outlets.speaker.mark(self._reply.id, lambda _: None)
                words, sentences = gate.text, gate.sentences
                self._outlets.post(Worded(self._reply.id, words))
            wordless = 0 if unit.text.strip() else wordless + 1
            if not unit.turn_open or wordless == WORDLESS_UNITS:
                return None if words else Fault.SILENT, words, sentences
        return Fault.RAMBLING, words, sentences

    def _recite(self, phrase: str) -> bool:
        """Each phrase is a turn of its own: only the end of a turn tells where the sound of its words ends."""
        if self._turn_open:
            self._run(Listen())
        helpings = paced(self._judge.spell(phrase))
        sounds = []
        for count, words in enumerate(helpings, 1):
            sounds.append(self._run(Recite(words, ends_turn=count == len(helpings))).sound)
            self._play(sounds[-1:])
        good = any(map(audible, sounds)) and self._holds_values(phrase, sounds)
        verdict = "allowed" if good else Fault.MISSPOKEN
        self._outlets.audit({"reply": self._reply.id, "phrase": self.told + 1, "verdict": verdict})
        return good

    def _holds_values(self, phrase: str, sounds: list[Samples]) -> bool:
        """Forcing fixes the text, not the sound."""
        if not (values := [value for value in self._reply.values if value in phrase]):
            return True
        try:
            heard = self._outlets.transcribe(for_recogniser(sounds), self._reply.language)
        except Exception:  # the recogniser reports its own faults; here it only means that nobody vouches
            return False
        return self._judge.holds(heard, phrase, values, self._facts.now)

    def _run(self, steering: Steering) -> Outcome:
        self._wait((self._sounds_until or 0) - LEAD_SECONDS - time.monotonic())
        outcome = self._compute(steering)
        self._turn_open = outcome.turn_open
        return outcome

    def _play(self, sounds: list[Samples]) -> None:
        for padded in sounds:
            sound = unpadded(padded) if self._sounds_until else from_onset(padded)
            if len(sound):
                self._outlets.speaker.play(self._reply.id, np.tanh(sound * self._reply.volume), SPEAKING_RATE)
                self._sounds_until = max(self._sounds_until or 0, time.monotonic()) + len(sound) / SPEAKING_RATE
