"""Piper: the voice that says the desk's own sentences."""

import re
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from frontdesk import languages as language_files
from frontdesk.core.effects import Reply
from frontdesk.core.events import Event, Played
from frontdesk.core.facts import Facts
from frontdesk.core.pronounce import pronounce
from frontdesk.settings.voice import VoiceSettings
from frontdesk.voices.synthesis import Piper, Samples

__all__ = ["Piper", "PiperVoice"]

CLAUSE_PAUSE_SECONDS = 0.12
PHRASE_PAUSE_SECONDS = 0.25
VISIT_CLAUSES = 64  # kept for one visit
CLAUSE = re.compile(r"\S.{11,}?[,:;](?= .{12})|\S.*")  # shorter ones sound clipped when said alone


class Speaker(Protocol):
    def play(self, reply: int, samples: Samples, rate: int, /) -> None: ...

    def mark(self, reply: int, reached: Callable[[float], None], /) -> None: ...


@dataclass(frozen=True)
class _Clause:
    text: str
    language: str
    pace: float


class PiperVoice:
    """Says replies on one thread, and renders likely ones on another, which gives way to the first."""

    def __init__(
        self, settings: VoiceSettings, languages: Sequence[str], speaker: Speaker, post: Callable[[Event], None]
    ) -> None:
        self._pipers = {language: Piper.speaking(language, settings) for language in languages}
        self._speaker = speaker
        self._post = post
        self._changed = threading.Condition()  # guards all that follows
        self._replies: list[Reply] = []  # to be said; the first is under way
        self._likely: list[_Clause] = []
        self._fixed: list[_Clause] = []
        self._rendering: set[_Clause] = set()
        self._kept: dict[_Clause, Samples | None] = {}  # common to all visits; None until rendered
        self._recent: OrderedDict[_Clause, Samples] = OrderedDict()
        self._closed = False
        self.fault: str | None = None
        self._threads = [
            threading.Thread(target=job, name="piper", daemon=True) for job in (self._say_replies, self._render_ahead)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def figures(self) -> Mapping[str, object]:
        return {
            "engine": "piper",
            "voices": {language: piper.name for language, piper in self._pipers.items()},
            "clauses_rendered": sum(sound is not None for sound in [*self._kept.values(), *self._recent.values()]),
        }

    def say(self, reply: Reply) -> None:
        with self._changed:
            self._replies.append(reply)
            self._likely.clear()
            self._changed.notify_all()

    def prepare(self, reply: Reply) -> None:
        clauses = _clauses(reply.phrases, reply.language, reply.pace)
        with self._changed:
            self._likely = [*clauses, *self._likely][:VISIT_CLAUSES]  # the latest guess is the best
            self._changed.notify_all()

    def warm(self, phrases: Iterable[str], language: str) -> None:
        """Render these when there is nothing else to do, and keep them from one visit to the next."""
        with self._changed:
            new = dict.fromkeys(clause for clause in _clauses(phrases, language, 1.0) if clause not in self._kept)
            self._kept |= new
            self._fixed += new
            self._changed.notify_all()

    def cancel(self, reply: int) -> None:
        with self._changed:
            self._replies = [waiting for waiting in self._replies if waiting.id != reply]
            self._changed.notify_all()

    def hear(self, samples: Samples) -> None:
        """Piper does not listen."""

    def see(self, frame: NDArray[np.uint8], facts: Facts) -> None:
        """Nor does it look."""

    def forget(self) -> None:
        with self._changed:
            self._likely.clear()
            self._recent = OrderedDict()  # a new one, so that a clause being rendered lands in the old

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._replies.clear()
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()

    def _say_replies(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or self._replies)
                if self._closed:
                    return
                reply, recent = self._replies[0], self._recent
            self._say(reply, recent)
            self.cancel(reply.id)

    def _say(self, reply: Reply, recent: OrderedDict[_Clause, Samples]) -> None:
        piper = self._pipers[reply.language]
        for count, phrase in enumerate(reply.phrases, 1):
            for index, clause in enumerate(_clauses([phrase], reply.language, reply.pace)):
                if reply not in self._replies or (sound := self._sound(clause, recent)) is None:
                    return
                if index:
                    sound = np.concatenate([piper.silence(CLAUSE_PAUSE_SECONDS / reply.pace), sound])
                self._play(reply, np.tanh(sound * reply.volume))  # bends the peaks, where clipping would buzz
            if reply in self._replies:
                self._speaker.mark(reply.id, partial(self._played, reply.id, count))
            if count < len(reply.phrases):
                self._play(reply, piper.silence(PHRASE_PAUSE_SECONDS / reply.pace))

    def _play(self, reply: Reply, samples: Samples) -> None:
        if reply in self._replies:
            self._speaker.play(reply.id, samples, self._pipers[reply.language].rate)

    def _played(self, reply: int, phrases: int, at: float) -> None:
        self._post(Played(reply, phrases, at))

    def _render_ahead(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or (not self._replies and (self._likely or self._fixed)))
                if self._closed:
                    return
                clause, recent = (self._likely or self._fixed).pop(0), self._recent
            self._sound(clause, recent)

    def _sound(self, clause: _Clause, recent: OrderedDict[_Clause, Samples]) -> Samples | None:
        """From the cache, from the other thread if that is at it, or rendered now. None if Piper fails."""
        with self._changed:
            self._changed.wait_for(lambda: clause not in self._rendering)
            if (sound := recent.get(clause, self._kept.get(clause))) is not None:
                return sound
            self._rendering.add(clause)
        sound = self._render(clause)
        with self._changed:
            if clause in self._kept:
                self._kept[clause] = sound
            elif sound is not None:
                recent[clause] = sound
                if len(recent) > VISIT_CLAUSES:
                    recent.popitem(last=False)
            self._rendering.remove(clause)
            self._changed.notify_all()
        return sound

    def _render(self, clause: _Clause) -> Samples | None:
        try:
            words = pronounce(clause.text, language_files.load(clause.language))
            sound = self._pipers[clause.language].render(words, clause.pace)
        except Exception as error:  # the thread must live to say the next reply
            self.fault = f"Piper failed to render: {type(error).__name__}"  # its message might quote a name
            return None
        self.fault = None
        return sound


def _clauses(phrases: Iterable[str], language: str, pace: float) -> list[_Clause]:
    """A long phrase is rendered a clause at a time, so that its first sound comes soon."""
    return [_Clause(text, language, pace) for phrase in phrases for text in CLAUSE.findall(phrase)]
