"""The learned reader: what a sentence is for, how urgent it is, and which of the practice's entries it is like."""

from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np

from frontdesk.classifier import building
from frontdesk.classifier.network import Network
from frontdesk.classifier.subjects import Key, Matcher, directions
from frontdesk.core.gist import Gist
from frontdesk.core.practice import Practice

MISSING = "the classifier is not built, so only the plainest requests are understood: run `make setup`"


class Classifier:
    """It is loaded for the first sentence. Where it has not been built, it has no opinion."""

    def __init__(self, practice: Practice) -> None:
        self._practice = practice
        self.fault = None if building.is_built() else MISSING

    @property
    def figures(self) -> Mapping[str, object]:
        return {"model": building.folder().name}

    def __call__(self, text: str) -> Gist | None:
        if self.fault or not text.strip():
            return None
        vector = self._network.vector(text)
        purposes, urgencies, languages = self._network.probabilities(vector)
        if text.isascii() and len(text.split()) == 1:  # it is more often a word misheard than another language
            languages = {}
        return Gist(purposes, urgencies, languages, self._answers(vector), self._services(vector))

    @cached_property
    def _network(self) -> Network:
        return Network(building.folder())

    @cached_property
    def _answers(self) -> Matcher[int]:
        answers = enumerate(self._practice.answers)
        return self._matcher("answers", {index: [*each.about, *each.say.values()] for index, each in answers})

    @cached_property
    def _services(self) -> Matcher[str]:
        services = self._practice.services
        return self._matcher("services", {s.name: [s.name, *s.also, *s.called.values()] for s in services})

    def _matcher(self, kind: str, entries: Mapping[Key, Iterable[str]]) -> Matcher[Key]:
        with np.load(building.folder() / building.SUBJECTS_FILE) as saved:
            subjects = [saved[name] for name in saved if name.startswith(kind)]
        return Matcher({key: directions(self._network, texts) for key, texts in entries.items()}, subjects)
