"""Gathers the scattered phrases that name one day, or one time."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from frontdesk.core.understanding.patterns import Slots
from frontdesk.core.understanding.scanner import Phrase
from frontdesk.core.understanding.shifts import SHIFTS

BOUNDS = frozenset({"since", "after", "before", "until", "except"})
PERIODS = frozenset({"month", "month_ahead", "offset", "week"})
CLOCK_SLOTS = frozenset({"hour", "clock", "minute", "step", "from_now"})
# The slots of one day or time, in groups that exclude each other: "tomorrow" and "the ninth" are two days.
_DAY_SLOTS = (
    frozenset({"weekday", "weekdays", "first_weekday"}),
    frozenset({"day", "offset", "days", "workdays", "weeks", "months", "years", "nth", "first_day"}),
    PERIODS,
    SHIFTS,
)
_TIME_SLOTS = (CLOCK_SLOTS, frozenset({"opens"}))
_INCIDENTAL = frozenset({"leads", "plain", "_"})  # these say nothing of which day it is
_GLUE = frozenset({"filler", "at", "pause", "day", "time", "part", "preference"})
_SEPARATORS = frozenset({"no", "correction", "or", "and", "to", "but", "not", "refusal", "change", "move", "bound"})


@dataclass
class Draft:
    slots: Slots
    start: int
    gap: set[str] = field(default_factory=set)  # the labels between the draft before and this one
    new_clause: bool = False  # since the draft before
    vague: bool = False


def day_drafts(phrases: Sequence[Phrase]) -> list[Draft]:
    return _drafts(phrases, ("day",), _DAY_SLOTS)


def time_drafts(phrases: Sequence[Phrase]) -> list[Draft]:
    return _drafts(phrases, ("time", "part"), _TIME_SLOTS)


def is_weekday_alone(slots: Slots) -> bool:
    return slots.keys() - BOUNDS - _INCIDENTAL == {"weekday"}


def _drafts(phrases: Sequence[Phrase], labels: tuple[str, ...], groups: Sequence[frozenset[str]]) -> list[Draft]:
    drafts: list[Draft] = []
    gap: set[str] = set()
    new_clause = led = False
    for phrase in phrases:
        if not phrase.has(*labels):
            gap |= {"glue"} if phrase.labels & _GLUE and not phrase.labels & _SEPARATORS else phrase.labels
            new_clause |= phrase.has("pause", "so", "but", "no", "correction", "change")
            continue
        earlier, later = (drafts[-1].slots if drafts else {}), phrase.slots
        if not led:
            earlier, later = _placed_in_week(earlier, later), _placed_in_week(later, earlier)
        apart = (later.keys() & BOUNDS) or (drafts and drafts[-1].vague and new_clause)
        if (
            drafts
            and gap <= {"glue"}
            and not apart
            and ((led and "step" in earlier) or not _clash(earlier, later, groups))
        ):
            drafts[-1].slots = earlier | later
        else:
            drafts.append(Draft(dict(phrase.slots), phrase.start, gap, new_clause))
        drafts[-1].vague |= phrase.has("vague")
        gap, new_clause, led = set(), False, "leads" in phrase.slots and not is_weekday_alone(phrase.slots)
    return drafts


def _placed_in_week(slots: Slots, other: Slots) -> Slots:
    """In "Thursday in the week of the 19th", the Thursday is not the day that the week is found by."""
    if "week_shift" not in other or not is_weekday_alone(slots):
        return slots
    return {"its_weekday" if slot == "weekday" else slot: value for slot, value in slots.items()}


def _clash(first: Slots, second: Slots, groups: Sequence[frozenset[str]]) -> bool:
    return any(first.keys() & group and second.keys() & group for group in (*groups, {"its_weekday"}))
