"""One Whisper model, driven below faster-whisper's `transcribe`, which pads every clip to 30 s."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray
from tokenizers import Tokenizer

from frontdesk import models
from frontdesk.errors import BusyError, InputError
from frontdesk.settings.recogniser import RecogniserSettings

RATE = 16_000
FRAMES_A_SECOND = 50  # of the encoder's output
TRAINED_SECONDS = 30
FULL_SECONDS = 10  # the shortest window that Whisper copes with unaided
QUICK_SECONDS = 5
TRAILING_SECONDS = 2  # of silence, by which Whisper sees that the speech has ended
TAIL_SECONDS = 7
PROMPT_TOKENS = 100
SURELY_SPEECH, SHEER_GUESS = -0.7, -3.0  # a reading's confidence
PHANTOM = 0.66
MULTILINGUAL_PHANTOM = 0.9  # those models doubt real speech more

Samples = NDArray[np.float32]
Encoded = Any  # CTranslate2's StorageView


@dataclass(frozen=True)
class Reading:
    text: str
    confidence: float  # the log probability of a token, on average
    phantom: bool  # nobody spoke, whatever the text says
    ended: bool  # false if it ran into the cap on tokens, as it does when it loops
    tokens: Sequence[int]
    logits: Sequence[Any]  # over the whole vocabulary, for each token

    @property
    def astray(self) -> bool:
        """It loops or guesses, as Whisper may in a window shorter than it was trained on."""
        return not self.phantom and (not self.ended or self.confidence < SHEER_GUESS)


class Whisper:
    def __init__(self, name: str, settings: RecogniserSettings, languages: Iterable[str]) -> None:
        if not models.has_whisper(name):
            raise models.missing(name)
        folder = models.whisper_folder(name)
        self.name = name
        self.device = "cuda" if models.uses_gpu(settings) else "cpu"
        threads = settings.threads or models.threads()
        try:
            self._model = ctranslate2.models.Whisper(
                str(folder), self.device, compute_type="auto", intra_threads=threads
            )
            self._features = FeatureExtractor(self._model.n_mels)
            self.encode(np.zeros(0, np.float32))  # warms up, and finds out whether the GPU's libraries are there
        except (RuntimeError, ValueError) as error:
            kind = BusyError if "out of memory" in str(error) else InputError
            raise kind(f"Could not run {name} on the {self.device}: {error}") from error
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.multilingual: bool = self._model.is_multilingual
        if not self.multilingual and (foreign := set(languages) - {"en"}):
            raise InputError(f"recogniser: {name} knows English only, not {', '.join(sorted(foreign))}.")

    def encode(self, samples: Samples) -> Encoded:
        return self._encode(samples, FULL_SECONDS if self.device == "cpu" else TRAINED_SECONDS)

    def encode_as_trained(self, samples: Samples) -> Encoded:
        """Three times slower, and the least apt to loop."""
        return self._encode(samples, TRAINED_SECONDS)

    def encode_quickly(self, samples: Samples) -> Encoded:
        """In less than half the time, at some risk of a stutter.

        So short a window makes the decoder loop, because it looks for the silence that follows the speech.
        That silence is always much the same, so it is encoded once and appended.
        """
        if self.device != "cpu":
            return self.encode(samples)
        speech = np.asarray(self._encode(samples, QUICK_SECONDS))
        tail = self._silence[:, speech.shape[1] :][:, : TAIL_SECONDS * FRAMES_A_SECOND]
        return ctranslate2.StorageView.from_array(np.concatenate([speech, tail], axis=1))

    def language_chances(self, encoded: Encoded) -> dict[str, float]:
        return {token.strip("<|>"): chance for token, chance in self._model.detect_language(encoded)[0]}

    def read(self, encoded: Encoded, language: str, most_tokens: int, prompt: str = "") -> Reading:
        before = [self._special("startofprev"), *self._tokens(prompt)[:PROMPT_TOKENS]] if prompt else []
        start = [*before, *self._start(language), self._special("notimestamps")]
        [result] = self._model.generate(
            encoded,
            [start],
            beam_size=1,
            max_length=max(2 * most_tokens, most_tokens + len(start)),  # of which CTranslate2 generates half at most
            return_scores=True,
            return_no_speech_prob=True,
            return_logits_vocab=True,
        )
        [tokens] = result.sequences_ids
        text = self._tokenizer.decode(tokens).strip()
        [confidence] = result.scores
        # Whisper's own verdict that nobody spoke counts for more, the less sure it is of the words.
        doubt = result.no_speech_prob - confidence / 8 if confidence < SURELY_SPEECH else 0
        phantom = doubt > (MULTILINGUAL_PHANTOM if self.multilingual else PHANTOM) or not any(map(str.isalnum, text))
        return Reading(text, confidence, phantom, len(tokens) < most_tokens, tokens, result.logits[0] if tokens else [])

    def likelihood(self, encoded: Encoded, language: str, reading: Reading) -> float:
        """The log probability of a reading's words with no prompt, wherever the reading came from."""
        frames = 2 * encoded.shape[1]
        [result] = self._model.align(encoded, self._start(language), [list(reading.tokens)], frames)
        return sum(math.log(max(chance, 1e-12)) for chance in result.text_token_probs)

    def place_of(self, words: Iterable[str], reading: Reading) -> int | None:
        """Where any of these words stands among a reading's first tokens, as "yes" does in "Oh, yes"."""
        openings = {token for word in words for token in self._openings(word)}
        return next((place for place, token in enumerate(reading.tokens[:3]) if token in openings), None)

    def chance(self, word: str, reading: Reading, place: int) -> float:
        """How likely this word was at a place in a reading, going by its first token, however capitalised."""
        view = reading.logits[place].to_device(ctranslate2.Device.cpu).to(ctranslate2.DataType.float32)
        logits = np.asarray(view).ravel()
        weights = np.exp(logits - logits.max())
        return float(weights[list(self._openings(word))].sum() / weights.sum())

    def first_chance(self, reading: Reading) -> float:
        return self.chance(self._tokenizer.decode(reading.tokens[:1]).strip(), reading, 0)

    @cached_property
    def _silence(self) -> NDArray[np.float32]:
        return np.asarray(self.encode_as_trained(np.zeros(0, np.float32)))

    def _encode(self, samples: Samples, shortest: int) -> Encoded:
        seconds = max(shortest, math.ceil(len(samples) / RATE) + TRAILING_SECONDS)
        features = self._features(np.pad(samples, (0, seconds * RATE - len(samples))), padding=0)
        return self._model.encode(ctranslate2.StorageView.from_array(np.ascontiguousarray(features[None])))

    def _openings(self, word: str) -> set[int]:
        return {self._tokens(form)[0] for form in (word.lower(), word.capitalize())}

    def _start(self, language: str) -> list[int]:
        task = [language, "transcribe"] if self.multilingual else []
        return [self._special(name) for name in ("startoftranscript", *task)]

    def _special(self, name: str) -> int:
        return int(self._tokenizer.encode(f"<|{name}|>", add_special_tokens=False).ids[0])

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(f" {text}", add_special_tokens=False).ids)
