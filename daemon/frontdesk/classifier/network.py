"""The tuned encoder and its heads, on the CPU and without torch."""

from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from frontdesk import models
from frontdesk.classifier.examples import plain
from frontdesk.errors import InputError

HEADS = ("purpose", "urgency", "language")  # fields of an Example
HEADS_FILE, PIECES_FILE = "heads.npz", "sentencepiece.bpe.model"
MOST_PIECES = 200  # more than anybody says in one turn

Vector = NDArray[np.float32]


class Pieces:
    """Cuts a sentence up as the encoder expects. The `tokenizers` library would do it in five times the memory."""

    def __init__(self, file: Path) -> None:
        self._processor = SentencePieceProcessor(str(file))

    def __call__(self, text: str) -> list[str]:
        return ["<s>", *self._processor.encode(plain(text), out_type=str)[-MOST_PIECES:], "</s>"]


class Network:
    def __init__(self, folder: Path) -> None:
        from ctranslate2 import Encoder  # which is slow to import

        try:
            self._pieces = Pieces(folder / PIECES_FILE)
            self._encoder = Encoder(str(folder), "cpu", intra_threads=models.threads())
            self._heads = dict(np.load(folder / HEADS_FILE))
        except (OSError, RuntimeError, ValueError, BadZipFile) as error:
            raise InputError(f"The classifier is damaged ({error}). Delete {folder}, and run `make setup`.") from error

    def vector(self, text: str) -> Vector:
        states: Vector = np.array(self._encoder.forward_batch([self._pieces(text)]).last_hidden_state)
        return np.asarray(states[0].mean(0))

    def probabilities(self, vector: Vector) -> Sequence[dict[str, float]]:
        """For each of the heads."""
        return [self._head(head, vector) for head in HEADS]

    def _head(self, head: str, vector: Vector) -> dict[str, float]:
        scores = self._heads[f"{head}_weight"] @ vector + self._heads[f"{head}_bias"]
        odds = np.exp(scores - scores.max())
        return dict(zip(self._heads[f"{head}_labels"].tolist(), (odds / odds.sum()).tolist(), strict=True))
