"""Tunes the published sentence encoder on the examples: `python -m frontdesk.classifier.training WEIGHTS FOLDER`.

It runs in a process of its own, since nothing else in set-up or at the desk needs torch in memory.
"""

import random
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from rich.progress import track
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup
from transformers.utils import logging

from frontdesk.classifier import examples
from frontdesk.classifier.examples import Example
from frontdesk.classifier.network import HEADS, HEADS_FILE, PIECES_FILE, Pieces
from frontdesk.conversion import Converter

SEED = 0
EPOCHS = 3
BATCH, BATCHES_A_STEP = 16, 3
FROZEN_LAYERS = 2  # of 12. They know the languages, and leaving them be saves time.
LEARNING_RATE, HEADS_LEARNING_RATE = 3e-4, 3e-3
SMOOTHING = 0.03  # keeps the probabilities short of certainty, so that a doubt shows in them
ANCHORING = 1.0  # how firmly a sentence's vector is held to the published one, by which `answers` are matched


def train(weights: Path, folder: Path, learnt: Sequence[Example]) -> None:
    torch.manual_seed(SEED)
    logging.disable_progress_bar()
    encoder, tokenizer = AutoModel.from_pretrained(weights), AutoTokenizer.from_pretrained(weights)
    pieces = Pieces(weights / PIECES_FILE)
    tokens = [tokenizer.convert_tokens_to_ids(pieces(example.text)) for example in learnt]
    labels = {head: sorted({getattr(example, head) for example in learnt}) for head in HEADS}
    targets = {head: torch.tensor([labels[head].index(getattr(each, head)) for each in learnt]) for head in HEADS}
    heads = {head: torch.nn.Linear(encoder.config.hidden_size, len(labels[head])) for head in HEADS}
    # The encoder stays in evaluation mode: on a CPU, dropout would double the time.
    lower, upper = encoder.encoder.layer[:FROZEN_LAYERS], encoder.encoder.layer[FROZEN_LAYERS:]

    inputs: dict[int, Any] = {}
    anchors: dict[int, Any] = {}
    with torch.no_grad():
        for batch in track(_batches(tokens, random.Random(SEED)), "Reading the examples "):
            states = _through(lower, encoder.embeddings(torch.tensor([tokens[index] for index in batch])))
            inputs.update(zip(batch, states, strict=True))
            anchors.update(zip(batch, _through(upper, states).mean(1), strict=True))

    shuffler = random.Random(SEED)
    steps = [step for _ in range(EPOCHS) for step in _steps(tokens, shuffler)]
    of_heads = [parameter for head in heads.values() for parameter in head.parameters()]
    groups = [{"params": upper.parameters()}, {"params": of_heads, "lr": HEADS_LEARNING_RATE}]
    optimiser = torch.optim.AdamW(groups, LEARNING_RATE, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, len(steps) // 10, len(steps))
    for step in track(steps, "Training the classifier"):
        chosen = [index for batch in step for index in batch]
        vectors = torch.cat([_through(upper, torch.stack([inputs[i] for i in batch])).mean(1) for batch in step])
        drift = 1 - functional.cosine_similarity(vectors, torch.stack([anchors[index] for index in chosen]))
        loss = ANCHORING * drift.mean() + sum(
            functional.cross_entropy(layer(vectors), targets[head][chosen], label_smoothing=SMOOTHING)
            for head, layer in heads.items()
        )
        loss.backward()
        torch.nn.utils.clip_grad_norm_(upper.parameters(), 1)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()

    encoder.save_pretrained(weights)
    Converter(str(weights)).convert(str(folder), quantization="int8")
    shutil.copy(weights / PIECES_FILE, folder)
    arrays: dict[str, Any] = {f"{head}_labels": np.array(labels[head]) for head in HEADS}
    arrays |= {
        f"{head}_{name}": part.numpy() for head, layer in heads.items() for name, part in layer.state_dict().items()
    }
    np.savez(folder / HEADS_FILE, **arrays)


def _through(layers: Any, states: Any) -> Any:
    for layer in layers:
        output = layer(states)
        states = output[0] if isinstance(output, tuple) else output  # as the transformers that MiniCPM-o needs gives it
    return states


def _batches(tokens: Sequence[Sequence[int]], shuffler: random.Random) -> list[list[int]]:
    """Indices of sentences, all of one length in each batch, so that no time goes on padding."""
    by_length: dict[int, list[int]] = {}
    for index in shuffler.sample(range(len(tokens)), len(tokens)):
        by_length.setdefault(len(tokens[index]), []).append(index)
    batches = [same[start : start + BATCH] for same in by_length.values() for start in range(0, len(same), BATCH)]
    return shuffler.sample(batches, len(batches))


def _steps(tokens: Sequence[Sequence[int]], shuffler: random.Random) -> list[list[list[int]]]:
    """Sentences of one length tend to have one purpose, so each step learns from batches of several lengths."""
    batches = _batches(tokens, shuffler)
    return [batches[start : start + BATCHES_A_STEP] for start in range(0, len(batches), BATCHES_A_STEP)]


if __name__ == "__main__":
    train(Path(sys.argv[1]), Path(sys.argv[2]), [example for example in examples.load() if not example.kept_back])
