"""One Whisper model, driven below faster-whisper's `transcribe`, which pads every clip to 30 s."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray
from tokenizers import Tokenizer

from frontdesk import models
from frontdesk.errors import InputError
from frontdesk.settings.recogniser import RecogniserSettings

RATE = 16_000
Samples = NDArray[np.float32]


@dataclass(frozen=True)
class Reading:
    text: str
    log_probability: float  # for each token
    no_speech: float
    ended: bool  # false if it ran into the cap on tokens, as it does when it loops


class Whisper:
    def __init__(self, name: str, settings: RecogniserSettings) -> None:
        if not models.has_whisper(name):
            raise models.missing(name)
        folder = models.whisper_folder(name)
        self.name = name
        self.device = "cuda" if models.uses_gpu(settings) else "cpu"
        threads = settings.threads or min(len(os.sched_getaffinity(0)), 4)
        try:
            self._model = ctranslate2.models.Whisper(
                str(folder), self.device, compute_type="auto", intra_threads=threads
            )
        except (RuntimeError, ValueError) as error:
            raise InputError(f"Could not load {name} on the {self.device}: {error}") from error
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._features = FeatureExtractor(self._model.n_mels)
        self.multilingual: bool = self._model.is_multilingual

    def encode(self, samples: Samples, seconds: float) -> Any:
        features = self._features(np.pad(samples, (0, int(seconds * RATE) - len(samples))), padding=0)
        return self._model.encode(ctranslate2.StorageView.from_array(np.ascontiguousarray(features[None])))

    def languages(self, encoded: Any, among: Sequence[str]) -> list[float]:
        chances = dict(self._model.detect_language(encoded)[0])
        return [chances[f"<|{language}|>"] for language in among]

    def read(self, encoded: Any, language: str, tokens: int) -> Reading:
        start = self._start(language)
        [result] = self._model.generate(
            encoded, [start], beam_size=1, max_length=2 * tokens, return_scores=True, return_no_speech_prob=True
        )
        ids = result.sequences_ids[0]
        return Reading(self._tokenizer.decode(ids).strip(), result.scores[0], result.no_speech_prob, len(ids) < tokens)

    def _start(self, language: str) -> list[int]:
        task = [language, "transcribe"] if self.multilingual else []
        return [self._tokenizer.token_to_id(f"<|{name}|>") for name in ("startoftranscript", *task, "notimestamps")]
