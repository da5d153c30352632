"""Builds the classifier at set-up. It is kept under a digest of all that it is made from."""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from frontdesk import models
from frontdesk.classifier import examples, subjects
from frontdesk.classifier.examples import Example
from frontdesk.classifier.network import HEADS, HEADS_FILE, PIECES_FILE, Network
from frontdesk.errors import InputError

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENCODER_FILES = ("config.json", "model.safetensors", "tokenizer*.json", "special_tokens_map.json", PIECES_FILE)
SUBJECTS_FILE = "subjects.npz"
RECIPE = ("examples.py", "network.py", "training.py")
# The share of the kept-back examples that each head must get right.
PASS_MARKS = {"purpose": 0.82, "urgency": 0.93, "language": 0.95}


@cache
def folder() -> Path:
    sources = [*(file for _, file in examples.files()), examples.FOREIGN_FILE, *subjects.files()]
    sources += [files("frontdesk.classifier") / name for name in RECIPE]
    digest = sha256(b"".join([ENCODER.encode(), *(source.name.encode() + source.read_bytes() for source in sources)]))
    return models.cache() / f"classifier-{digest.hexdigest()[:12]}"


def is_built() -> bool:
    return all((folder() / file).is_file() for file in ("model.bin", HEADS_FILE, PIECES_FILE, SUBJECTS_FILE))


def build() -> dict[str, float]:
    """Gives the marks that it got."""
    kept_back = [example for example in examples.load() if example.kept_back]
    with models.made_whole(folder()) as made, TemporaryDirectory(dir=made.parent) as weights:
        models.download(ENCODER, ENCODER_FILES, Path(weights))
        models.run_with_torch("frontdesk.classifier.training", weights, made, "build the classifier")
        network = Network(made)
        np.savez(made / SUBJECTS_FILE, allow_pickle=False, **subjects.worked_out(network))
        return examine(network, kept_back)


def examine(network: Network, kept_back: Sequence[Example]) -> dict[str, float]:
    right = dict.fromkeys(HEADS, 0)
    for example in kept_back:
        for head, probabilities in zip(HEADS, network.probabilities(network.vector(example.text)), strict=True):
            right[head] += max(probabilities, key=probabilities.__getitem__) == getattr(example, head)
    marks = {head: right[head] / max(len(kept_back), 1) for head in HEADS}
    if failed := [head for head in HEADS if marks[head] < PASS_MARKS[head]]:
        results = ", ".join(f"{head} {marks[head]:.0%} (it needs {PASS_MARKS[head]:.0%})" for head in failed)
        raise InputError(
            f"The classifier was not kept, since it failed on the examples kept back to test it: {results}. "
            "Look for examples that are in the wrong file."
        )
    return marks
