"""Decides whether a yes is unqualified. Every word must be accounted for, so an unforeseen wording is no yes."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise

from frontdesk.core.commands import TOPICS_WITH_VALUES, Commands, Detail, Unclear
from frontdesk.core.context import Context, Task
from frontdesk.core.names import plain
from frontdesk.core.understanding.keywords import QUESTIONS
from frontdesk.core.understanding.scanner import Phrase
from frontdesk.core.understanding.scope import VALUES

_COURTESIES = frozenset({"yes", "approval", "please", "thanks", "goodbye", "present"})
_HARMLESS = _COURTESIES | {"filler", "request", "subject", "and", "so", "to", "pause", "stop", "query"}
# Values are compared with the offer, here or by the visit machine, and so is the task.
_RESTATING = frozenset({*VALUES, "at", "introduction", "dictated", *Task}) - {"option"}
_ASIDES = {*QUESTIONS, "answer", "reminder", "recall:code", "recall:reminder", "further"}
_OPENING = frozenset({"question", "noun", "verb"})
_IN_A_QUESTION = _OPENING | {"unknown", "or", "at", "introduction", "whether", "payment", "phone", "bound"}
_WITH_VALUES = [label for label, ask in QUESTIONS.items() if ask.topic in TOPICS_WITH_VALUES]


def consents(phrases: Sequence[Phrase], said: Commands, context: Context, firm: bool) -> bool:
    """`firm`: it agrees in so many words. People say "okay" or "great" as they leave, whatever they mean."""
    agrees = any(phrase.has("yes") and not (phrase.asked or phrase.negated) for phrase in phrases)
    agrees &= firm or not any(phrase.has("goodbye") for phrase in phrases)
    if said.asks_about_values:
        # The sentence's values are then those of the question, so the yes itself may name none.
        phrases, said = _without_topic(phrases), said.without(Detail.DATE, Detail.TIME)
        agrees &= not any(phrase.has(*VALUES) for phrase in phrases)
    return (
        agrees
        and sum(phrase.has("time") for phrase in phrases) <= 1  # only one of them is compared with the offer
        and _changes_nothing(said, context)
        and all(map(_accounted_for, _sentences(phrases)))
    )


def _without_topic(phrases: Sequence[Phrase]) -> Sequence[Phrase]:
    """Leaves out the Saturday of "are you open on Saturday?", unless more follows: "that would be better"."""
    start = next(index for index, phrase in enumerate(phrases) if phrase.has(*_WITH_VALUES))
    rest = [p for p in phrases[start + 1 :] if not (p.asked and p.has("day", "time", "part", "service"))]
    if any(not phrase.has("filler", "at", "pause", "please", "thanks") for phrase in rest):
        return phrases
    return [*phrases[: start + 1], *rest]


def _changes_nothing(said: Commands, context: Context) -> bool:
    offer = context.options[0] if len(context.options) == 1 else context
    return (
        not said.has(Unclear)
        and (said.days is None or (offer.day is not None and said.days.exact == offer.day))
        and (said.times is None or (offer.time is not None and offer.time in said.times))
        and (said.name is None or plain(said.name) == plain(context.name or ""))
    )


def _sentences(phrases: Sequence[Phrase]) -> Iterator[Sequence[Phrase]]:
    ends = [index + 1 for index, phrase in enumerate(phrases) if phrase.has("stop")]
    return (phrases[start:end] for start, end in pairwise([0, *ends, len(phrases)]) if start < end)


def _accounted_for(sentence: Sequence[Phrase]) -> bool:
    """A sentence may agree, and then ask for information."""
    opening = next((index for index, phrase in enumerate(sentence) if phrase.has("question")), len(sentence))
    if opening == len(sentence) and _is_bare_question(sentence):
        opening = 0
    statement, question = sentence[:opening], sentence[opening:]
    if question and _is_remark(statement, question):
        return False
    if question:  # "yes, but where is it?"
        statement = [*dropwhile(lambda phrase: phrase.has("but", "pause"), reversed(statement))][::-1]
    if any(phrase.has("and", "for_someone_else") for phrase in statement):  # "and one for my son" leaves this one be
        statement = [phrase for phrase in statement if phrase.negated or not phrase.has("another", "in_a_row")]
    return all(map(_fits_a_yes, statement)) and (not question or _is_unrelated(question))


def _is_bare_question(sentence: Sequence[Phrase]) -> bool:
    """One with no opening words: "Wheelchair access?". Not "In the summer?", which may ask for a change."""
    return (
        sentence[-1].has("query")
        and sentence[0].has("subject", "unknown")
        and not any(phrase.has("yes", "request") for phrase in sentence)
    )


def _is_remark(before: Sequence[Phrase], question: Sequence[Phrase]) -> bool:
    """It only begins like a question: "Tuesday is the problem", "the price is outrageous"."""
    if question[-1].has("query"):
        return False
    if question[0].has("verb"):
        return bool(before) and before[-1].has(*VALUES, "dictated")
    only_nouns = all(phrase.has("noun") for phrase in question if phrase.has("question"))
    return only_nouns and any(phrase.has("unknown") and not phrase.has("noun") for phrase in question)


def _fits_a_yes(phrase: Phrase) -> bool:
    if phrase.negated or (phrase.asked and phrase.has(*VALUES, "yes", "approval", "dictated", "move", "cancel")):
        return False
    return phrase.labels <= _HARMLESS | _RESTATING | _ASIDES


def _is_unrelated(question: Sequence[Phrase]) -> bool:
    """Not so a question about the offer itself, or one with a condition: "is that right?", "how much, if I come?"."""
    return (
        all(phrase.labels <= _HARMLESS | _ASIDES | _IN_A_QUESTION for phrase in question)
        and any(phrase.has("unknown", "payment", "phone", *_ASIDES) for phrase in question)
        and not any(pause.has("pause") and word.has("whether") for pause, word in pairwise(question))
    )
