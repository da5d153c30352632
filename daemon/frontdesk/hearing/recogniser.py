"""From a clip of the visitor's voice to its words.

Most answers need one quick reading. One that does not answer the desk's question is read again with more care, and
then with a hint of what was asked, as is a spelling. A yes to a read-back must be borne out by a second model.
"""

import re
import statistics
import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
import soundfile
import soxr

from frontdesk import models
from frontdesk.core.context import Asking, Context
from frontdesk.core.events import Transcript
from frontdesk.core.gist import FOREIGN
from frontdesk.core.practice import Practice
from frontdesk.core.understanding import Grammar
from frontdesk.errors import InputError
from frontdesk.hearing.question import Classify, Question
from frontdesk.hearing.second_look import borne_out, flattened, in_place_of, objection_in
from frontdesk.hearing.whisper import RATE, Encoded, Reading, Samples, Whisper
from frontdesk.settings.recogniser import RecogniserSettings

LONGEST_SECONDS = 20
LETTERS = re.compile(r"\b[A-Z]\W+[A-Z]\b|\b[A-Z]{2,}\b")
EXACTING = (Asking.CODE, Asking.PHONE, Asking.CONFIRM)  # where a stutter or a slip could not be told from the truth
CONFIDENT = -0.5  # a token's log probability, on average
HINT_MARGIN = 3.0  # how much less likely than the plain reading a hinted one may be, as a log
SHORT_SECONDS = 1.5  # a word or two, with too little context to tell its language or mend a slip
SURELY_FOREIGN = 0.7  # babble is like every language a little
LOYALTY, LOYALTY_IF_SHORT = 3, 1000  # odds for the likeliest language


def read_audio(path: Path | str) -> Samples:
    """A sound file as 16 kHz mono."""
    try:
        if not Path(path).is_file():  # a pipe or a device might never end
            raise InputError(f"{path}: no such file")
        with Path(path).open("rb") as raw, soundfile.SoundFile(raw) as file:
            if file.frames > LONGEST_SECONDS * file.samplerate:
                raise InputError(f"{path} is longer than {LONGEST_SECONDS} seconds")
            samples = file.read(dtype="float32", always_2d=True).mean(axis=1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error}") from error
    except soundfile.LibsndfileError as error:
        raise InputError(f"{path} is not a sound file: {error.error_string}") from error
    return np.asarray(soxr.resample(np.nan_to_num(samples), file.samplerate, RATE), np.float32)


class Recogniser:
    """`grammars` has the languages to be served. Given the practice, it listens out for its services and people."""

    def __init__(
        self,
        settings: RecogniserSettings,
        grammars: Mapping[str, Grammar],
        practice: Practice | None = None,
        classify: Classify = lambda _: None,
    ) -> None:
        self._grammars = grammars
        self._practice, self._classify = practice, classify
        names = models.whisper_names(settings, grammars)
        self._first, self._second = (Whisper(name, settings, grammars) for name in names)
        self._spotter = Whisper(models.LANGUAGE_SPOTTER, settings, grammars)
        self._first.read(self._first.encode_quickly(np.zeros(0, np.float32)), "en", most_tokens=1)  # warms up
        self._seconds: deque[float] = deque(maxlen=100)

    @property
    def figures(self) -> Mapping[str, object]:
        seconds = list(self._seconds)
        return {
            "model": self._first.name,
            "second_model": self._second.name,
            "device": self._first.device,
            "median_ms": round(1000 * statistics.median(seconds)) if seconds else None,
        }

    def transcribe(
        self,
        samples: Samples,
        context: Context,
        languages: tuple[str, ...],
        final: bool = True,
        cut_in: bool = False,
        overtaken: Callable[[], bool] = lambda: False,
    ) -> Transcript:
        """Blocks. Sound beyond LONGEST_SECONDS is not heard. A caption (not `final`) gets one quick reading.

        So does a clip that is `overtaken` by more of the same turn, which is about to need the recogniser itself.
        """
        began = time.monotonic()
        samples = samples[: LONGEST_SECONDS * RATE]
        if not samples.any():
            return Transcript("")
        quickly = not final or context.asking not in EXACTING
        encoded = self._first.encode_quickly(samples) if quickly else self._first.encode(samples)
        language = self._language(samples, encoded, languages)
        question = Question(context, language, self._grammars[language], self._practice, cache(self._classify))
        reading = _read(self._first, samples, encoded, question)
        if final and not overtaken() and (foreign := self._foreign(samples, reading, question)):
            return foreign
        if final and not overtaken() and quickly and not _will_do(reading, question, _stutters(reading.text)):
            encoded = self._first.encode(samples)
            reading = _read(self._first, samples, encoded, question)
        if final and not overtaken() and reading.astray:
            encoded = self._first.encode_as_trained(samples)
            reading = _read(self._first, samples, encoded, question)
        final = final and not overtaken()
        if final and not reading.phantom and {*LETTERS.findall(reading.text)} - {*question.speech["capitals"]}:
            reading = self._spelt(samples, encoded, reading, question)
        short = len(samples) < SHORT_SECONDS * RATE
        second = partial(self._glance, samples, question)
        if reading.phantom:
            text, sure = "", True
        elif cut_in and short and (other := in_place_of(question, self._first, reading, second)) is not None:
            text, sure = other, True
        elif context.asking is Asking.CONFIRM:
            objection = objection_in(question, self._first, reading, second) if short else None
            text = objection or flattened(reading.text, question)
            sure = not question.affirmed_by(text) or (final and self._bears_out(samples, reading, question))
        else:
            text, sure = (self._hinted(samples, encoded, reading, question) if final else reading).text, True
        if final:
            self._seconds.append(time.monotonic() - began)
        return Transcript(text, language if text and len(languages) > 1 else None, sure, question.classify(text))

    def _language(self, samples: Samples, encoded: Encoded, languages: tuple[str, ...]) -> str:
        if len(languages) == 1:
            return languages[0]
        chances = [*map(self._first.language_chances(encoded).__getitem__, languages)]
        chances[0] *= LOYALTY_IF_SHORT if len(samples) < SHORT_SECONDS * RATE else LOYALTY
        return languages[int(np.argmax(chances))]

    def _foreign(self, samples: Samples, reading: Reading, question: Question) -> Transcript | None:
        """A request in a language that the practice lacks, of which the first model would make up words in its own."""
        is_doubtful = not reading.phantom and (reading.astray or reading.confidence < CONFIDENT)
        if not (is_doubtful and question.context.is_fresh and len(samples) >= SHORT_SECONDS * RATE):
            return None
        encoded = self._spotter.encode(samples)
        language, chance = max(self._spotter.language_chances(encoded).items(), key=lambda item: item[1])
        if language in self._grammars or chance < SURELY_FOREIGN:
            return None
        own = _read(self._spotter, samples, encoded, replace(question, language=language))
        if own.phantom or not own.ended or not (gist := question.classify(own.text)):
            return None
        return Transcript(own.text, gist=replace(gist, languages=dict.fromkeys(self._grammars, 0.0) | {FOREIGN: 1}))

    def _hinted(self, samples: Samples, encoded: Encoded, plain: Reading, question: Question) -> Reading:
        """A hint can make an answer out of anything, so its reading must be nearly as likely without it."""
        if not question.hint or _will_do(plain, question):
            return plain
        hinted = _read(self._first, samples, encoded, question, question.hint)
        if not hinted.ended or not question.answered_by(hinted.text):
            return plain
        before, after = (self._first.likelihood(encoded, question.language, each) for each in (plain, hinted))
        return hinted if after > before - HINT_MARGIN or not plain.ended else plain

    def _spelt(self, samples: Samples, encoded: Encoded, plain: Reading, question: Question) -> Reading:
        """Unprompted, Whisper runs letters together and makes words of some: "and" for N, "oh" for O."""
        spelt = _read(self._first, samples, encoded, question, question.speech["hints"][Asking.NAME])
        is_a_name = question.said(spelt.text).name is not None and not question.affirmed_by(spelt.text)
        return spelt if spelt.ended and is_a_name else plain

    def _glance(self, samples: Samples, question: Question) -> tuple[Whisper, Reading]:
        """The second model's first word."""
        return self._second, self._second.read(self._second.encode(samples), question.language, most_tokens=2)

    def _bears_out(self, samples: Samples, reading: Reading, question: Question) -> bool:
        second = _read(self._second, samples, self._second.encode(samples), question)
        return borne_out(question, {self._first: reading, self._second: second})


def _read(whisper: Whisper, samples: Samples, encoded: Encoded, question: Question, prompt: str = "") -> Reading:
    return whisper.read(encoded, question.language, 12 + 8 * len(samples) // RATE, prompt)


def _will_do(reading: Reading, question: Question, stutters: bool = False) -> bool:
    if stutters or reading.astray or reading.phantom:
        return False
    return question.answered_by(reading.text) or (
        reading.confidence > CONFIDENT and question.is_understood(reading.text)
    )


def _stutters(text: str) -> bool:
    """Whether it starts over: "Ten, ten to", "Friday next week Friday next"."""
    words = re.findall(r"\w+", text.lower())
    again = (words[start : start + min(2, start)] for start in range(1, len(words)))
    return any(opening == words[: len(opening)] for opening in again)
