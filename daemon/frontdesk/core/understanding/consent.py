"""Decides whether a yes is unqualified. Every word must be accounted for, so that a wording nobody foresaw is no yes."""

from collections.abc import Sequence
from datetime import date, time

from frontdesk.core.meaning import Context, Meaning
from frontdesk.core.understanding.scanner import Phrase
from frontdesk.core.understanding.scope import VALUES
from frontdesk.core.understanding.words import fold

_HARMLESS = frozenset(
    {"yes", "approval", "filler", "please", "thanks", "goodbye", "present", "and", "so", "to", "pause", "stop", "query"}
)
# Values are compared with the offer, here or by the visit machine, and so is the task.
_RESTATING = frozenset({*VALUES, "at", "introduction", "dictated", "book", "move", "cancel", "check_in"}) - {"option"}
_ASIDES = frozenset({"answer", "reminder", "asks_hours", "asks_services", "asks_advice", "asks_unknown", "recall:code"})
_IN_A_QUESTION = frozenset({"question", "unknown", "or", "at", "introduction", "whether", "payment", "phone"})


def consents(phrases: Sequence[Phrase], meaning: Meaning, context: Context) -> bool:
    said = any(phrase.has("yes") and not (phrase.asked or phrase.negated) for phrase in phrases)
    return said and not meaning.unfinished and _changes_nothing(meaning, context) and _accounted_for(phrases)


def _changes_nothing(meaning: Meaning, context: Context) -> bool:
    days: list[date | None] = [context.day]
    times: list[time | None] = [context.time]
    if meaning.option is not None and len(context.options) == 1:
        days, times = [context.options[0].day], [context.options[0].time]
    return (
        not meaning.day_readings
        and (meaning.days is None or all(day is not None and day in meaning.days for day in days))
        and (meaning.times is None or all(start is not None and start in meaning.times for start in times))
        and (meaning.name is None or fold(meaning.name) == fold(context.name or ""))
    )


def _accounted_for(phrases: Sequence[Phrase]) -> bool:
    opened = False  # by words that ask for information; a question mark alone may hide a request
    has_subject = True
    for phrase, following in zip(phrases, [*phrases[1:], None], strict=True):
        if phrase.has("question") and not opened:
            opened, has_subject = True, False
        if opened:
            has_subject |= phrase.has("unknown", "payment", "phone", *_ASIDES)
            condition = phrase.has("pause") and following is not None and following.has("whether")
            if condition or not phrase.labels <= _HARMLESS | _ASIDES | _IN_A_QUESTION:
                return False
        elif not _fits_a_yes(phrase, following):
            return False
        if phrase.has("stop"):
            opened = False
            if not has_subject:
                return False
    return has_subject  # "Yes, is that right?" asks about the offer itself


def _fits_a_yes(phrase: Phrase, following: Phrase | None) -> bool:
    if phrase.has("but", "whether"):
        return phrase.has("but") and following is not None and following.has("question")
    if phrase.asked and phrase.has(*VALUES, "yes", "approval", "dictated", "move", "cancel"):
        return False
    return not phrase.negated and phrase.labels <= _HARMLESS | _RESTATING | _ASIDES | {"request"}
