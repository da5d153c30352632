"""Works out which days the slots of a phrase name."""

from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count, islice

from frontdesk.core.context import Context
from frontdesk.core.understanding.patterns import Slots
from frontdesk.core.wishes import ANY_DAY, Days

DAY = timedelta(days=1)
WEEK = timedelta(weeks=1)
_SATURDAY = 5
_YEAR = {"year", "short_year", "year_ahead"}


@dataclass(frozen=True)
class NoSuchDay:
    pass


@dataclass(frozen=True)
class Vague:
    """Words that belong to the day or the time are left over, so it is asked for."""


Disagreement = tuple[date, date]  # the weekday's reading, then the date's
Reading = Days | Disagreement | NoSuchDay | Vague


def read_days(slots: Slots, context: Context) -> Reading:
    reading = _unshifted(slots, context)
    shift = slots.get("plus_weeks", 0) * WEEK + (slots.get("plus_days", 0) - slots.get("less_days", 0)) * DAY
    if shift and isinstance(reading, Days) and reading.exact:
        return only(reading.exact + shift)
    return reading


def only(day: date) -> Days:
    return Days(day, day)


def _unshifted(slots: Slots, context: Context) -> Reading:
    today = context.now.date()
    if "day" in slots:
        return _dated(slots, context)
    if "offset" in slots:
        return _checked(today + slots["offset"] * DAY, slots)
    if slots.keys() & {"days", "workdays", "weeks", "months", "years"}:
        return only(_counted(slots, today))
    if slots.keys() & {"week", "month", "month_ahead", "first_weekday"}:
        return _period(slots, context)
    if "weekdays" in slots:
        return Days(weekdays=frozenset({slots["weekdays"]}))
    if "weekday" in slots:
        return only(_weekday(slots, context))
    return only(context.day or today) if slots.keys() & {"plus_weeks", "plus_days", "less_days"} else Days()


def _discussed(context: Context) -> list[date]:
    return [option.day for option in context.options] + ([context.day] if context.day else [])


def _weekday(slots: Slots, context: Context) -> date:
    today, weekday = context.now.date(), slots["weekday"]
    if "this" in slots:
        return _on_or_after(today, weekday)
    for day in _discussed(context):
        if day.weekday() == weekday:
            return day
    if context.day and context.day > today + WEEK:  # far ahead, another weekday is one of the same week
        return _monday(context.day) + weekday * DAY
    coming = _on_or_after(today + DAY, weekday)
    among = context.among or ANY_DAY
    within = _on_or_after(max(among.first, coming), weekday)
    return within if within <= among.last else coming


def _dated(slots: Slots, context: Context) -> Reading:
    today = context.now.date()
    named = slots.keys() & {"month", "month_ahead"}
    if named:
        first = _month(slots, today)
        past = (first.year, first.month, slots["day"]) < (today.year, today.month, today.day)
        months = [_months_on(first, 12) if past and "month" in slots and not slots.keys() & _YEAR else first]
    else:
        discussed = [day for day in _discussed(context) if day.day == slots["day"] or day == context.day]
        months = [*discussed, *_months_among(context, slots["day"]), *(_months_on(today, ahead) for ahead in range(3))]
    days = [day for month in months if (day := _in_month(month, slots["day"])) and (named or day >= today)]
    if not days:
        return NoSuchDay()
    # The month under discussion comes first, unless the weekday says that the coming one is meant.
    agreeing = [day for day in (days[0], min(days)) if day.weekday() == slots.get("weekday")]
    return _checked((agreeing or days)[0], slots, today)


def _months_among(context: Context, number: int) -> list[date]:
    """The months in which that day falls within the range under discussion."""
    among = context.among or ANY_DAY
    months = (_months_on(max(among.first, context.now.date()), ahead) for ahead in range(2))
    return [day for month in months if (day := _in_month(month, number)) and among.first <= day <= among.last]


def _checked(day: date, slots: Slots, earliest: date = date.min) -> Reading:
    gap = (slots.get("weekday", day.weekday()) - day.weekday() + 3) % 7 - 3
    nearest = day + gap * DAY
    return (nearest if nearest >= earliest else nearest + WEEK, day) if gap else only(day)


def _counted(slots: Slots, today: date) -> date:
    """A day counted from today: "in three days", "in two weeks on Tuesday"."""
    if slots.keys() & {"months", "years"}:
        first = _months_on(today, slots.get("months", 0) + 12 * slots.get("years", 0))
        day = _in_month(first, today.day) or _last_of(first)
        return _on_or_after(day, slots.get("weekday", day.weekday()))
    day = today + slots.get("days", 0) * DAY + slots.get("weeks", 0) * WEEK
    day = next(islice(_workdays_after(day), slots.get("workdays", 0), None))
    return _monday(day) + slots.get("weekday", day.weekday()) * DAY


def _workdays_after(day: date) -> Iterator[date]:
    yield day
    yield from (later for n in count(1) if (later := day + n * DAY).weekday() < _SATURDAY)


def _period(slots: Slots, context: Context) -> Reading:
    """A week, a month or a stretch of either, narrowed by any weekday."""
    today = context.now.date()
    if slots.keys() & {"month", "month_ahead"}:
        month = _month(slots, today)
        if context.day and slots.keys() <= {"month", "month_ahead", *_YEAR}:
            day = _in_month(month, context.day.day)
            return only(day) if day else NoSuchDay()
        first, last = _stretch(month, slots)
    elif "week" in slots:
        first = _monday(today) + slots["week"] * WEEK
        last = first + 6 * DAY
    else:
        first, last = today, date.max
    weekday = slots.get("weekday", slots.get("weekdays"))
    if weekday is not None and last - first < WEEK:
        day = _on_or_after(first, weekday)
        return only(day if day >= today else day + WEEK)
    weekdays = range(slots.get("first_weekday", 0), slots.get("last_weekday", 6) + 1) if weekday is None else [weekday]
    return Days(min(max(first, today), last), last, frozenset(weekdays))


def _stretch(month: date, slots: Slots) -> tuple[date, date]:
    """Part of a month: "the second week", "the last Friday", "the middle"."""
    last = _last_of(month)
    if "nth" in slots:
        first = min(month + (slots["nth"] - 1) * WEEK, last) if slots["nth"] > 0 else last - 6 * DAY
        return first, min(first + 6 * DAY, last)
    return _in_month(month, slots.get("first_day", 1)) or last, _in_month(month, slots.get("last_day", 31)) or last


def _month(slots: Slots, today: date) -> date:
    """The first day of the month named."""
    if "month" not in slots:
        return _months_on(today, slots["month_ahead"])
    ahead = slots.get("year_ahead", slots["month"] < today.month)
    year = 2000 + slots["short_year"] if "short_year" in slots else today.year + ahead
    return date(slots.get("year", year), slots["month"], 1)


def _months_on(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1)


def _last_of(month: date) -> date:
    return month.replace(day=monthrange(month.year, month.month)[1])


def _in_month(month: date, number: int) -> date | None:
    return month.replace(day=number) if 1 <= number <= _last_of(month).day else None


def _monday(day: date) -> date:
    return day - day.weekday() * DAY


def _on_or_after(day: date, weekday: int) -> date:
    return day + (weekday - day.weekday()) % 7 * DAY
