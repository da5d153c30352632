"""From a clip of the visitor's voice to its words."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import soundfile
import soxr

from frontdesk import models
from frontdesk.core.events import Transcript
from frontdesk.core.meaning import Act, Asking, Context
from frontdesk.core.practice import Practice
from frontdesk.errors import InputError
from frontdesk.hearing.whisper import RATE, Samples, Whisper
from frontdesk.settings.recogniser import RecogniserSettings

if TYPE_CHECKING:
    from frontdesk.core.understanding import Grammar

LONGEST_SECONDS = 20


def read_audio(path: Path | str) -> Samples:
    """A sound file as 16 kHz mono."""
    try:
        with Path(path).open("rb") as raw, soundfile.SoundFile(raw) as file:
            if file.frames > LONGEST_SECONDS * file.samplerate:
                raise InputError(f"{path} is longer than {LONGEST_SECONDS} seconds")
            samples = file.read(dtype="float32", always_2d=True).mean(axis=1)
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read: {error}") from error
    except soundfile.LibsndfileError as error:
        raise InputError(f"{path} is not a sound file: {error.error_string}") from error
    return np.asarray(soxr.resample(np.nan_to_num(samples), file.samplerate, RATE), np.float32)


class Recogniser:
    def __init__(
        self, settings: RecogniserSettings, grammars: Mapping[str, "Grammar"], practice: Practice | None = None
    ) -> None:
        self._grammars = grammars
        self._first, self._second = (Whisper(name, settings) for name in models.whisper_names(settings, grammars))
        self._milliseconds = 0
        self._first.encode(np.zeros(1, np.float32), 10)

    @property
    def figures(self) -> Mapping[str, object]:
        return {"model": self._first.name, "device": self._first.device, "last_ms": self._milliseconds}

    def transcribe(
        self, samples: Samples, context: Context, languages: tuple[str, ...], final: bool = True
    ) -> Transcript:
        began = time.monotonic()
        samples = samples[: LONGEST_SECONDS * RATE]
        window, tokens = max(10, len(samples) // RATE + 3), 12 + 8 * len(samples) // RATE
        encoded = self._first.encode(samples, window)
        language = languages[int(np.argmax(self._first.languages(encoded, languages))) if languages[1:] else 0]
        reading = self._first.read(encoded, language, tokens)
        text = reading.text if reading.no_speech < 0.6 else ""
        sure = True
        if final and context.asking is Asking.CONFIRM and self._is_yes(text, context, language):
            second = self._second.read(self._second.encode(samples, window), language, tokens)
            sure = self._is_yes(second.text, context, language)
        self._milliseconds = round(1000 * (time.monotonic() - began))
        return Transcript(text, language if languages[1:] else None, sure)

    def _is_yes(self, text: str, context: Context, language: str) -> bool:
        return Act.YES in self._grammars[language].understand(text, context).acts
