"""How far a "not", a question or an "after" reaches among a sentence's phrases."""

from collections.abc import Sequence

from frontdesk.core.understanding.scanner import Phrase

VALUES = ("day", "time", "part", "service", "practitioner", "option")
_LINKS = ("filler", "at", "bound", "or", "and", "approval")
_CLAUSE_ENDS = ("pause", "but", "so", "question", "request", "correction", "change")


def mark(phrases: Sequence[Phrase]) -> None:
    _mark_bounds(phrases)
    _mark_negations(phrases)
    _mark_refusals(phrases)
    _mark_questions(phrases)


def without_origin(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Leaves out what is being moved: in "move my Tuesday at ten to Friday", only Friday is wanted."""
    pairs = zip(phrases, phrases[1:], strict=False)
    goal = max((to.start for to, value in pairs if to.has("to") and value.has("day", "time", "part")), default=0)
    return [p for p in phrases if not (p.has("day", "time", "part") and (p.start < goal or "since" in p.slots))]


def _mark_bounds(phrases: Sequence[Phrase]) -> None:
    bound: Phrase | None = None
    for phrase in phrases:
        if bound and phrase.has("day", "time", "part"):
            phrase.slots |= bound.slots
        if not phrase.has("filler", "at"):
            bound = phrase if phrase.has("bound") else None


def _mark_negations(phrases: Sequence[Phrase]) -> None:
    """A "not" reaches to the end of its clause, or of the first run of values: "not Tuesday at ten I meant..."."""
    negating = met_value = False
    for phrase in phrases:
        if phrase.has(*_CLAUSE_ENDS) or (met_value and not phrase.has(*VALUES, *_LINKS)):
            negating = met_value = False
        phrase.negated = negating
        met_value |= negating and phrase.has(*VALUES)
        if phrase.has("not"):
            negating, met_value = True, False
        elif phrase.has("and") and not met_value:
            negating = False


def _mark_refusals(phrases: Sequence[Phrase]) -> None:
    """A refusal reaches back: "Tuesday at ten is no good"."""
    refusing = False
    for phrase in reversed(phrases):
        refusing = phrase.has("refusal") or (refusing and phrase.has(*VALUES, *_LINKS))
        phrase.negated |= refusing and phrase.has(*VALUES)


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
