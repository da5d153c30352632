"""Cuts a sentence's words into labelled phrases, always taking the longest that fits."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rapidfuzz.distance import OSA

from frontdesk.core.context import Asking, Context
from frontdesk.core.understanding.catalogue import Catalogue
from frontdesk.core.understanding.patterns import SKIP, Patterns, Slots, Step
from frontdesk.core.understanding.terms import Terms
from frontdesk.core.understanding.words import COMMA, PAUSES, QUERY, STOP, Word, fold

_DICTATED = "_"  # stands in for each word of a name, a code or a reminder
_SHORT_WORD, _LONG_WORD, _VERY_LONG_WORD = 5, 6, 8  # letters
_AGREEABLE = frozenset({"yes", "approval", "thanks"})
_MARKS = {COMMA: {"pause"}, STOP: {"pause", "stop"}, QUERY: {"pause", "stop", "query"}, _DICTATED: {"dictated"}}
# After one of these a bare number is an hour ("at ten", "Tuesday, ten"), and it stays so across the others.
_BEFORE_HOUR = frozenset({"at", "to", "bound", "time", "day", "part"})
_UP_TO_HOUR = frozenset({"pause", "no", "correction", "or", "and", "not"})
# These give way to a phrase that overlaps them: "I'm here" is no part of "I'm here for my appointment".
_YIELDING = frozenset({"filler", "request", "present", "introduction", "approval", "not"})
_NOT_FROM_INSIDE = frozenset({"question", "yes", "approval"})


@dataclass(slots=True)
class Phrase:
    labels: frozenset[str]
    slots: Slots
    start: int  # indices of words
    end: int
    negated: bool = False
    asked: bool = False  # inside a question

    def has(self, *labels: str) -> bool:
        return not self.labels.isdisjoint(labels)


class Scan(NamedTuple):
    words: list[Word]  # with slips mended, and what is dictated blanked out
    steps: list[list[Step]]
    phrases: list[Phrase]


class Scanner:
    def __init__(self, language: Mapping[str, Any], terms: Terms, catalogue: Catalogue) -> None:
        words = language["words"]
        self._terms, self._catalogue = terms, catalogue
        self._after_number = frozenset(fold(words["after_number"]).split())
        self._skippable = frozenset(fold(words["skippable"]).split())
        self._mistyped = fold(words["mistyped"]).split()
        self._patterns: Patterns[tuple[frozenset[str], Slots]] = Patterns(words["macros"])
        agreeable: Patterns[None] = Patterns(words["macros"])
        for key, patterns in language["patterns"]:
            parts = [part.partition("=") for part in key.split()]
            labels = frozenset(name for name, _, value in parts if not value)
            self._patterns.add("|".join(patterns), (labels, {name: int(value) for name, _, value in parts if value}))
            if labels & _AGREEABLE:
                agreeable.add("|".join(patterns), None)
        self._agreeable = sorted(word for word in agreeable.vocabulary if word.isalpha() and len(word) >= _SHORT_WORD)
        self.vocabulary = frozenset({*self._patterns.vocabulary, *terms.vocabulary, *fold(words["common"]).split()})

    def __call__(self, words: Sequence[Word], context: Context, dictated: Container[int] = ()) -> Scan:
        words = [
            word._replace(text=_DICTATED) if place in dictated else self._mended(word, context)
            for place, word in enumerate(words)
        ]
        steps = self._steps(words, context)
        phrases: list[Phrase] = []
        place, hour_is_due = 0, False
        while place < len(words):
            if hour_is_due:
                steps[place].append(Step("@hour", place))
            phrase = self._longest(steps, place, words[place].text)
            phrases.append(phrase)
            place = phrase.end
            hour_is_due = phrase.has(*_BEFORE_HOUR) or (hour_is_due and phrase.has(*_UP_TO_HOUR))
        return Scan(words, steps, phrases)

    def _mended(self, word: Word, context: Context) -> Word:
        """One letter's slip is forgiven in the words that the language lists, where it makes no other known word.

        After a read-back, so is one in any word of agreement or thanks.
        """
        if word.text in self.vocabulary or self._catalogue.has(word.text):
            return word
        meant = [listed for listed in self._mistyped if _is_slip(word.text, listed)]
        if context.asking is Asking.CONFIRM:
            meant += [known for known in self._agreeable if _is_plain_slip(word.text, known)]
        return word._replace(text=meant[0]) if meant else word

    def _longest(self, steps: list[list[Step]], place: int, word: str) -> Phrase:
        if word in _MARKS:
            return Phrase(frozenset(_MARKS[word]), {}, place, place + 1)
        matches = sorted(self._patterns.matches(steps, place), key=lambda match: (-match.reach, match.rank))
        for (labels, constants), end, _, slots, _ in matches:
            if labels.isdisjoint(_YIELDING) or not self._overlapped(steps, place, end):
                return Phrase(labels, constants | slots, place, end)
        return Phrase(frozenset({"unknown"}), {}, place, place + 1)

    def _overlapped(self, steps: list[list[Step]], start: int, end: int) -> bool:
        """Whether a phrase at least as long begins inside this one and runs on past it."""
        return any(
            match.end - inside >= end - start and match.payload[0].isdisjoint(_NOT_FROM_INSIDE)
            for inside in range(start + 1, end)
            for match in self._patterns.matches(steps, inside)
        )

    def _steps(self, words: Sequence[Word], context: Context) -> list[list[Step]]:
        steps, situation = [], _situation(context)
        for place, word in enumerate([*words, None]):
            here = [Step(SKIP, place + 1)] if word and word.text in self._skippable else []
            here += [Step(anchor, place) for anchor in (*situation, *self._anchors(words, place))]
            if word:
                here += [Step(word.text, place + 1), *self._terms.steps(words, place)]
                here += [Step("{position}", s.end, s.value) for s in here if _is_position(s, context)]
            if word and word.text not in PAUSES:
                known = word.text in self.vocabulary
                listed = list(self._catalogue.steps(words, place, known))
                here += [Step("*", place + 1), *listed]
                here += [] if known or listed else [Step("{unknown}", place + 1)]
            steps.append(here)
        return steps

    def _anchors(self, words: Sequence[Word], place: int) -> list[str]:
        anchors = [f"^{words[place - 1].text}" if place else "@first"]
        word = words[place].text if place < len(words) else STOP
        if place == 0 or words[place - 1].text in PAUSES:
            anchors.append("@start")
        if word in PAUSES:
            anchors += ["@end", "@apart", "@last"] if place >= len(words) - 1 else ["@end", "@apart"]
        elif word in self._after_number or self._terms.names_a_day(word):
            anchors.append("@apart")
        return anchors


def _situation(context: Context) -> list[str]:
    holds = {
        f"@{context.asking}": True,
        "@options": bool(context.options or context.tasks),
        "@tasks": bool(context.tasks),
        "@dated": context.day is not None,
        "@fresh": context.is_fresh,
    }
    return [anchor for anchor in holds if holds[anchor]]


def _is_slip(typed: str, word: str) -> bool:
    """In a short word, a changed letter too often makes another word: "right", "tight"."""
    changed = len(typed) == len(word) and sorted(typed) != sorted(word)
    return typed[0] == word[0] and OSA.distance(typed, word) == 1 and not (changed and len(word) < _LONG_WORD)


def _is_plain_slip(typed: str, word: str) -> bool:
    """Stricter, for words that nobody has vetted: "lonely" is not "lovely", nor "options" "option"."""
    if not _is_slip(typed, word):
        return False
    if len(typed) == len(word):
        return len(word) >= _VERY_LONG_WORD or sorted(typed) == sorted(word)
    has_an_ending = typed.startswith(word) and typed[-1] != word[-1]
    return len(word) >= _LONG_WORD and not has_an_ending


def _is_position(step: Step, context: Context) -> bool:
    """Offered two o'clock and three, "two" is the first of them."""
    hours = {option.time.hour % 12 for option in context.options if option.time}
    counts = step.key == "{ordinal}" or (step.key == "{digit}" and step.value not in hours)
    return counts and 0 < step.value <= len(context.options or context.tasks)
