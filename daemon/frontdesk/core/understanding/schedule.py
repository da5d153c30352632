"""Puts a sentence's scattered days and times together, and settles which of several is meant."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, time

from frontdesk.core.context import Context
from frontdesk.core.understanding.days import DAY, WEEK, Reading, Vague, only, read_days
from frontdesk.core.understanding.patterns import Slots
from frontdesk.core.understanding.scanner import Phrase
from frontdesk.core.understanding.times import just_before, read_times
from frontdesk.core.wishes import Days, Times

# The slots of one day or time, in groups that exclude each other: "tomorrow" and "the ninth" are two days.
_DAY_SLOTS = (
    {"weekday", "weekdays", "first_weekday"},
    {"day", "offset", "days", "workdays", "weeks", "months", "years", "nth", "first_day"},
    {"month", "month_ahead", "offset", "week"},
    {"plus_weeks", "plus_days", "less_days"},
)
_CLOCK_SLOTS = {"hour", "clock", "minute", "step", "from_now"}
_TIME_SLOTS = (_CLOCK_SLOTS, {"opens"})
_BOUNDS = {"since", "after", "before", "until", "except"}
_GLUE = frozenset({"filler", "at", "pause", "day", "time", "part", "preference"})
_SEPARATORS = frozenset({"no", "correction", "or", "and", "to", "but", "not", "refusal", "change", "move", "bound"})
_CORRECTIONS = frozenset({"no", "correction", "change", "move"})
_EITHER_HALF = range(6, 10)  # hours that are sensible both morning and evening


@dataclass(frozen=True)
class Mention:
    """A day or a time as it was named. A weekday alone is that weekday in any week."""

    days: Days | None = None
    times: Times | None = None
    impossible: bool = False  # the weekday and the date disagree, or there is no such day


@dataclass
class _Draft:
    """The phrases that name one day, or one time."""

    slots: Slots
    start: int
    gap: set[str] = field(default_factory=set)  # the labels between the draft before and this one


def mentions(phrases: Sequence[Phrase], context: Context) -> list[Mention]:
    found = []
    for draft in _drafts(phrases, ("day",), _DAY_SLOTS):
        slots = draft.slots
        weekday_alone = slots.keys() - _BOUNDS == {"weekday"}
        reading = read_days({"weekdays": slots["weekday"]} if weekday_alone else slots, context)
        found.append((draft.start, Mention(reading) if isinstance(reading, Days) else Mention(impossible=True)))
    for draft in _drafts(phrases, ("time", "part"), _TIME_SLOTS):
        if times := read_times(draft.slots, context):
            found.append((draft.start, Mention(times=times)))
    return [mention for _, mention in sorted(found, key=lambda pair: pair[0])]


def wanted_days(phrases: Sequence[Phrase], context: Context) -> Reading | None:
    drafts = _drafts(phrases, ("day",), _DAY_SLOTS, skip_negated=True)
    wanted: Reading | None = None
    before: _Draft | None = None
    for draft in _firm(drafts):
        if before:
            _inherit(draft, before)
        reading = read_days(draft.slots, context)
        if isinstance(reading, Days):
            reading = _bounded_days(reading, draft.slots)
            if before and isinstance(wanted, Days):
                reading = _joined_days(wanted, reading, _link(before, draft), draft.slots)
        wanted, before = reading, draft
    return wanted


def wanted_times(phrases: Sequence[Phrase], context: Context) -> Times | Vague | None:
    wanted: Times | None = None
    before: _Draft | None = None
    for draft in _firm(_drafts(phrases, ("time", "part"), _TIME_SLOTS, skip_negated=True)):
        if before and before.slots.keys() & _CLOCK_SLOTS and not draft.gap & _CORRECTIONS and _is_part(draft):
            continue  # a passing "morning" does not undo a time on the clock
        if before and draft.slots.get("hour") in _EITHER_HALF and "opens" not in draft.slots:
            draft.slots |= {key: before.slots[key] for key in ("opens", "closes") if key in before.slots}
        if times := read_times(draft.slots, context):
            times = _bounded_times(times, draft.slots)
            wanted = _joined_times(wanted, times, _link(before, draft)) if wanted and before else times
            before = draft
    return wanted


def _drafts(
    phrases: Sequence[Phrase], labels: tuple[str, ...], groups: Sequence[set[str]], skip_negated: bool = False
) -> list[_Draft]:
    drafts: list[_Draft] = []
    gap: set[str] = set()
    for phrase in phrases:
        if not phrase.has(*labels):
            gap |= {"glue"} if phrase.labels & _GLUE and not phrase.labels & _SEPARATORS else phrase.labels
        elif not (skip_negated and phrase.negated):
            if drafts and gap <= {"glue"} and not _clash(drafts[-1].slots, phrase.slots, groups):
                drafts[-1].slots |= phrase.slots
            else:
                drafts.append(_Draft(dict(phrase.slots), phrase.start, gap))
            gap = set()
    return drafts


def _clash(first: Slots, second: Slots, groups: Sequence[set[str]]) -> bool:
    return bool(second.keys() & _BOUNDS) or any(first.keys() & group and second.keys() & group for group in groups)


def _firm(drafts: list[_Draft]) -> list[_Draft]:
    """A guess, such as the "for two" of "at ten for two", counts only where there is nothing better."""
    if all("weak" in draft.slots or draft.slots.keys() <= {"opens", "closes"} for draft in drafts):
        return drafts
    return [draft for draft in drafts if "weak" not in draft.slots or draft.gap & {"no", "correction"}]


def _is_part(draft: _Draft) -> bool:
    return not draft.slots.keys() & (_CLOCK_SLOTS | _BOUNDS)


def _inherit(draft: _Draft, before: _Draft) -> None:
    """Keeps "the third of March, no, the fourth" in March, and "next week, say Tuesday" in next week."""
    if not draft.slots.keys() & _DAY_SLOTS[2]:
        kept = ("month", "month_ahead", "year") if "day" in draft.slots else ("week",) * ("weekday" in draft.slots)
        draft.slots |= {key: before.slots[key] for key in kept if key in before.slots}


def _link(before: _Draft, draft: _Draft) -> str:
    """How a value stands to the one before it."""
    if draft.gap & _CORRECTIONS:
        return "instead"
    if draft.slots.keys() & _BOUNDS:
        return "within"
    if "to" in draft.gap or ("since" in before.slots and draft.gap <= {"glue", "and"}):
        return "through"
    if draft.gap & {"or", "and"} and draft.gap <= {"glue", "or", "and"}:
        return "within" if "except" in before.slots else "or"
    return "instead"


def _bounded_days(days: Days, slots: Slots) -> Days:
    if "except" in slots:
        weekday = slots.get("weekday", slots.get("weekdays", days.exact.weekday() if days.exact else None))
        return Days(weekdays=Days().weekdays - (days.weekdays if weekday is None else {weekday}))
    if days.first == date.min or days.last == date.max:
        return days
    bounds = {
        "since": Days(first=days.first),
        "after": Days(first=days.last + DAY),
        "before": Days(last=days.first - DAY),
        "until": Days(last=days.last),
    }
    return next((bounded for bound, bounded in bounds.items() if bound in slots), days)


def _joined_days(first: Days, second: Days, link: str, slots: Slots) -> Days:
    if link == "through" and second.exact:
        late = second.last < first.first and "day" not in slots  # "from Thursday to Monday"
        second = Days(last=second.last + WEEK * late)
        joined = Days(first.first, second.last)
    elif link == "within":
        second = second if slots.keys() & _BOUNDS else _bounded_days(second, slots | {"except": 1})
        joined = Days(max(first.first, second.first), min(first.last, second.last), first.weekdays & second.weekdays)
    elif link == "or":
        weekdays = _weekdays(first) | _weekdays(second)
        joined = Days(min(first.first, second.first), max(first.last, second.last), weekdays)
    else:
        return second
    if joined.first > joined.last or not joined.weekdays:
        return second
    return only(joined.first) if joined.exact else joined


def _weekdays(days: Days) -> frozenset[int]:
    return frozenset({days.first.weekday()}) if days.exact else days.weekdays


def _bounded_times(times: Times, slots: Slots) -> Times:
    early, late = Times(latest=just_before(times.earliest)), Times(earliest=times.latest)
    bounds = {
        "since": Times(earliest=times.earliest),
        "after": late,
        "before": early,
        "until": Times(latest=times.latest),
        "except": Times() if times.exact else late if times.earliest == time.min else early,
    }
    return next((bounded for bound, bounded in bounds.items() if bound in slots), times)


def _joined_times(first: Times, second: Times, link: str) -> Times:
    joined = {
        "through": replace(second, earliest=first.earliest),
        "within": Times(max(first.earliest, second.earliest), min(first.latest, second.latest)),
        "or": Times(min(first.earliest, second.earliest), max(first.latest, second.latest)),
    }.get(link, second)
    return joined if joined.earliest <= joined.latest else second
