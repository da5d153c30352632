"""How far a "not", a question or an "after" reaches among a sentence's phrases."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from frontdesk.core.understanding import leftovers
from frontdesk.core.understanding.drafts import BOUNDS
from frontdesk.core.understanding.scanner import Phrase

_WHEN = ("day", "time", "part")
_OPPOSITE_BOUNDS = {"before": "since", "until": "since", "after": "until"}
VALUES = (*_WHEN, "service", "practitioner", "option")
_LINKS = ("filler", "at", "bound", "or", "and", "approval")
_CLAUSE_ENDS = ("pause", "but", "so", "question", "request", "correction", "change")


def mark(phrases: Sequence[Phrase]) -> None:
    leftovers.mark(phrases)
    _mark_bounds(phrases)
    _mark_negations(phrases)
    _mark_refusals(phrases)
    _turn_denied_bounds(phrases)
    _mark_reasons(phrases)
    _mark_questions(phrases)


def without_origin(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Denies what is being moved: in "move my Tuesday at ten to Friday", only Friday is wanted."""
    goal = 0
    if any(phrase.has("move") for phrase in phrases):
        solid = (phrase for phrase in phrases if not phrase.has("filler"))
        goal = next((to.start for to, value in pairwise(solid) if to.has("to") and value.has(*_WHEN)), 0)
    if any(phrase.has("move", "change") for phrase in phrases):
        values = (phrase for phrase in phrases if phrase.has(*_WHEN))
        goal = max([goal, *(new.start for old, new in pairwise(values) if _is_replaced(old, new))])
    return [replace(p, negated=True) if p.has(*_WHEN) and p.start < goal else p for p in phrases]


def _is_replaced(old: Phrase, new: Phrase) -> bool:
    return "since" in old.slots and old.labels == new.labels


def _mark_bounds(phrases: Sequence[Phrase]) -> None:
    bound: Phrase | None = None
    for phrase in phrases:
        if bound and phrase.has(*_WHEN):
            phrase.slots |= bound.slots
        if not phrase.has("filler", "at"):
            bound = phrase if phrase.has("bound") else None


def _mark_negations(phrases: Sequence[Phrase]) -> None:
    """A "not" reaches to the end of its clause, or of the first run of values: "not Tuesday at ten I meant..."."""
    negating = met_value = False
    for before, phrase in pairwise(phrases):
        if before.has("not"):
            negating, met_value = True, False
        ends_clause = phrase.has("pause") if before.has("not") else phrase.has(*_CLAUSE_ENDS)
        if ends_clause or (phrase.has("and") and not met_value) or (met_value and not phrase.has(*VALUES, *_LINKS)):
            negating = met_value = False
        phrase.negated = negating
        met_value |= negating and phrase.has(*VALUES)


def _mark_refusals(phrases: Sequence[Phrase]) -> None:
    """A refusal reaches back: "Tuesday at ten is no good"."""
    refusing = False
    for phrase in reversed(phrases):
        refusing = phrase.has("refusal") or (refusing and phrase.has(*VALUES, *_LINKS))
        phrase.negated |= refusing and phrase.has(*VALUES)


def _turn_denied_bounds(phrases: Sequence[Phrase]) -> None:
    """Whoever cannot come before ten can come from ten, and whoever works on Mondays on any other day."""
    for phrase in phrases:
        if phrase.negated and phrase.has(*_WHEN) and phrase.slots.keys() & _OPPOSITE_BOUNDS:
            phrase.slots = {_OPPOSITE_BOUNDS.get(slot, slot): value for slot, value in phrase.slots.items()}
            phrase.negated = False
        elif phrase.negated and "weekdays" in phrase.slots:
            phrase.slots, phrase.negated = phrase.slots | {"except": 1}, False


def _mark_reasons(phrases: Sequence[Phrase]) -> None:
    """A time at which something else happens is no wish. Nor is a value after "because", if there was one before."""
    wished: set[str] = set()
    elsewhere = because = False
    for phrase in phrases:
        if phrase.has(*_CLAUSE_ENDS, "no", "book"):
            elsewhere = because = False
        elsewhere = "elsewhere" in phrase.slots or (elsewhere and not phrase.has("and"))
        because |= "because" in phrase.slots
        kinds = phrase.labels & {"day", "time"}
        if phrase.negated or phrase.slots.keys() & BOUNDS:  # "I don't finish until five" does say when
            continue
        if (elsewhere and "time" in kinds) or (because and kinds & wished):
            phrase.labels |= {"reason"}
        elif not because:
            wished |= kinds


def _mark_questions(phrases: Sequence[Phrase]) -> None:
    """A question runs from its opening words to the end of the sentence, or is the clause before a question mark."""
    asking = False
    for phrase in phrases:
        asking = phrase.has("question") or (asking and not phrase.has("stop"))
        phrase.asked = asking
    asking, opened = False, False
    for phrase in reversed(phrases):
        if phrase.has("pause"):
            asking, opened = phrase.has("query"), False
        opened |= phrase.has("question")
        phrase.asked |= asking and not opened
