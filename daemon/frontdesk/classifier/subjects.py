"""Matches a sentence with one of the practice's answers or services, by meaning.

A word or two in the settings is too little to go by, and the nearest entry is often not the one meant. So each entry
takes on the wordings of a subject in the languages' `subjects.toml`, and has to beat all the other subjects.
"""

from collections.abc import Iterable, Mapping
from importlib.resources.abc import Traversable
from typing import Generic, Literal, TypeVar

import numpy as np

from frontdesk import languages
from frontdesk.classifier.network import Network, Vector

# Likenesses, from -1 to 1.
SAME_SUBJECT = 0.9
NEAR_ENOUGH = 0.5
LEAD = 0.03  # over the next subject

Subjects = dict[Literal["answers", "services"], dict[str, str]]
Key = TypeVar("Key")


def files() -> list[Traversable]:
    return [languages.FOLDER / code / "subjects.toml" for code in languages.available()]


def worked_out(network: Network) -> dict[str, Vector]:
    """The directions of each subject's wordings, under names such as "answers.parking"."""
    wordings: dict[str, list[str]] = {}
    for file in files():
        for kind, subjects in languages.read(file, Subjects).items():
            for name, listed in subjects.items():
                wordings.setdefault(f"{kind}.{name}", []).extend(listed.split("|"))
    return {name: directions(network, texts) for name, texts in wordings.items()}


def directions(network: Network, texts: Iterable[str]) -> Vector:
    vectors = np.stack([network.vector(text) for text in texts])
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


class Matcher(Generic[Key]):
    def __init__(self, entries: Mapping[Key, Vector], subjects: Iterable[Vector]) -> None:
        """Each entry and subject is the directions of its wordings."""
        self._candidates: list[tuple[Key | None, Vector]] = list(entries.items())
        for subject in subjects:
            likeness = {key: (own @ subject.T).max() for key, own in entries.items()}
            nearest = max(likeness, key=likeness.__getitem__, default=None)
            self._candidates.append((nearest if max(likeness.values(), default=0) >= SAME_SUBJECT else None, subject))

    def __call__(self, vector: Vector) -> Key | None:
        direction = vector / np.linalg.norm(vector)
        ranked = sorted(self._candidates, key=lambda candidate: -(candidate[1] @ direction).max())
        key, wordings = ranked[0]
        rival = next(((others @ direction).max() for other, others in ranked if other != key), 0)
        return key if (wordings @ direction).max() >= max(NEAR_ENOUGH, rival + LEAD) else None
