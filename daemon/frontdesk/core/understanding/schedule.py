"""Puts a sentence's scattered days and times together, and settles which of several is meant."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, time
from itertools import pairwise

from frontdesk.core.context import Context
from frontdesk.core.understanding import leftovers
from frontdesk.core.understanding.almanac import DAY, WEEK
from frontdesk.core.understanding.days import Reading, Vague, only
from frontdesk.core.understanding.drafts import (
    BOUNDS,
    CLOCK_SLOTS,
    PERIODS,
    Draft,
    day_drafts,
    is_weekday_alone,
    time_drafts,
)
from frontdesk.core.understanding.patterns import Slots
from frontdesk.core.understanding.scanner import Phrase
from frontdesk.core.understanding.shifts import read_shifted
from frontdesk.core.understanding.times import just_before, read_times
from frontdesk.core.wishes import Days, Times

_WHEN = ("day", "time", "part")
_WEEKDAY_SLOTS = ("its_weekday", "weekday_after", "weekday_before", "weekday")
_CORRECTIONS = frozenset({"no", "correction", "change", "move"})
_EITHER_HALF = range(6, 10)  # hours that are sensible both morning and evening


@dataclass(frozen=True)
class Mention:
    """A day or a time as it was named. A weekday alone is that weekday in any week."""

    days: Days | None = None
    times: Times | None = None
    impossible: bool = False  # the weekday and the date disagree, or there is no such day


def mentions(phrases: Sequence[Phrase], context: Context) -> list[Mention]:
    leftovers.mark(phrases)
    found = []
    for draft in day_drafts(phrases):
        slots = {"weekdays": draft.slots["weekday"]} if is_weekday_alone(draft.slots) else draft.slots
        reading = Vague() if draft.vague else read_shifted(slots, context)
        found.append((draft.start, Mention(reading) if isinstance(reading, Days) else Mention(impossible=True)))
    for draft in time_drafts(phrases):
        if times := read_times(draft.slots, context):
            found.append((draft.start, Mention(times=times)))
    return [mention for _, mention in sorted(found, key=lambda pair: pair[0])]


def wanted_days(phrases: Sequence[Phrase], context: Context) -> Reading | None:
    drafts, unwanted = _firm(day_drafts(_wished(phrases))), day_drafts(_unwished(phrases))
    for first, second in reversed([*pairwise(drafts)]):
        _share_week(first, second)
    wanted: Reading | None = None
    before: Draft | None = None
    named: Reading | None = None  # the last day named, wanted or not, which "the day after" counts from
    for draft, is_wish in _in_order(drafts, unwanted):
        if before and is_wish:
            _inherit(draft, before)
        reading = named = _read_day(draft, context, named)
        if not is_wish or (isinstance(wanted, Vague) and not draft.new_clause):
            continue
        if isinstance(reading, Days):
            reading = _bounded_days(reading, draft.slots)
            if before and isinstance(wanted, Days):
                reading = _joined_days(wanted, reading, _link(before, draft), draft.slots)
        wanted, before = reading, draft
    return wanted


def wanted_times(phrases: Sequence[Phrase], context: Context) -> Times | Vague | None:
    wanted: Times | Vague | None = None
    before: Draft | None = None
    for draft, is_wish in _in_order(_firm(time_drafts(_wished(phrases))), time_drafts(_unwished(phrases))):
        if is_wish and (draft.vague or (isinstance(wanted, Vague) and not draft.new_clause)):
            wanted = Vague()
            continue
        if before and before.slots.keys() & CLOCK_SLOTS and not draft.gap & _CORRECTIONS and _is_part(draft):
            continue  # a passing "morning" does not undo a time on the clock
        if before and draft.slots.get("hour") in _EITHER_HALF and "opens" not in draft.slots:
            draft.slots |= {key: before.slots[key] for key in ("opens", "closes") if key in before.slots}
        times = read_times(draft.slots, context)
        if times and times.exact:
            context = replace(context, time=times.exact)  # which "an hour later" counts from
        if times and is_wish:
            times = _bounded_times(times, draft.slots)
            wanted = (
                _joined_times(wanted, times, _link(before, draft)) if isinstance(wanted, Times) and before else times
            )
            before = draft
    return wanted


def _is_unwished(phrase: Phrase) -> bool:
    return phrase.has(*_WHEN) and (phrase.negated or phrase.has("reason"))


def _wished(phrases: Sequence[Phrase]) -> list[Phrase]:
    return [phrase for phrase in phrases if not _is_unwished(phrase)]


def _unwished(phrases: Sequence[Phrase]) -> list[Phrase]:
    return [phrase for phrase in phrases if _is_unwished(phrase) or not phrase.has(*_WHEN)]


def _in_order(wishes: Sequence[Draft], others: Sequence[Draft]) -> list[tuple[Draft, bool]]:
    """Each with whether it is a wish."""
    marked = [(draft, True) for draft in wishes] + [(draft, False) for draft in others]
    return sorted(marked, key=lambda pair: pair[0].start)


def _read_day(draft: Draft, context: Context, named: Reading | None) -> Reading:
    if draft.vague:
        return Vague()
    if named is None or isinstance(named, Days):
        return read_shifted(draft.slots, context, named)
    return read_shifted(draft.slots, context, Days())  # nothing can be counted from a day that was not read


def _share_week(first: Draft, second: Draft) -> None:
    """Puts both days of "Tuesday or Wednesday next week" in that week."""
    role = next((slot for slot in _WEEKDAY_SLOTS if slot in second.slots), None)
    dated = role == "weekday" and second.slots.keys() & {"day", "offset", "this", "own_week"}
    if role and not dated and first.slots.keys() == {"weekday"} and second.gap - {"glue"} == {"or"}:
        first.slots = second.slots | {role: first.slots["weekday"]}


def _firm(drafts: list[Draft]) -> list[Draft]:
    """A guess, such as the "for two" of "at ten for two", counts only where there is nothing better."""
    if all("weak" in draft.slots or draft.slots.keys() <= {"opens", "closes"} for draft in drafts):
        return drafts
    return [draft for draft in drafts if "weak" not in draft.slots or draft.gap & {"no", "correction"}]


def _is_part(draft: Draft) -> bool:
    return not draft.slots.keys() & (CLOCK_SLOTS | BOUNDS)


def _inherit(draft: Draft, before: Draft) -> None:
    """Keeps "the third of March, no, the fourth" in March, and "next week, say Tuesday" in next week."""
    if not draft.slots.keys() & PERIODS:
        kept = ("month", "month_ahead", "year") if "day" in draft.slots else ("week",) * ("weekday" in draft.slots)
        draft.slots |= {key: before.slots[key] for key in kept if key in before.slots}


def _link(before: Draft, draft: Draft) -> str:
    """How a value stands to the one before it."""
    if draft.gap & _CORRECTIONS:
        return "instead"
    if draft.slots.keys() & BOUNDS:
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
        second = second if slots.keys() & BOUNDS else _bounded_days(second, slots | {"except": 1})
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
