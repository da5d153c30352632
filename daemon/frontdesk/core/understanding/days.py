"""Works out which days the slots of a phrase name."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import count, islice

from frontdesk.core.context import Context
from frontdesk.core.understanding.almanac import (
    DAY,
    WEEK,
    in_month,
    last_of,
    monday_of,
    months_on,
    on_or_after,
    same_day_months_on,
)
from frontdesk.core.understanding.patterns import Slots
from frontdesk.core.understanding.times import length
from frontdesk.core.wishes import ANY_DAY, Days

_SATURDAY = 5
_YEAR = {"year", "short_year", "last_century", "year_ahead"}
_YEARS_AHEAD = 10  # two figures that lie further off are of the last century


@dataclass(frozen=True)
class NoSuchDay:
    pass


@dataclass(frozen=True)
class Vague:
    """Words that belong to the day or the time are left over, so it is asked for."""


Disagreement = tuple[date, date]  # the weekday's reading, then the date's
Reading = Days | Disagreement | NoSuchDay | Vague


def only(day: date) -> Days:
    return Days(day, day)


def stated_year(slots: Slots, today: date) -> int | None:
    if "short_year" in slots:
        year = 2000 + slots["short_year"]
        return year if year <= today.year + _YEARS_AHEAD else year - 100
    return 1900 + slots["last_century"] if "last_century" in slots else slots.get("year")


def read_days(slots: Slots, context: Context) -> Reading:
    today = context.now.date()
    if "day" in slots:
        return _dated(slots, context)
    if "from_now" in slots:
        return _checked((context.now + length(slots)).date(), slots)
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
    return Days()


def _discussed(context: Context) -> list[date]:
    return [option.day for option in context.options] + ([context.day] if context.day else [])


def _weekday(slots: Slots, context: Context) -> date:
    today, weekday = context.now.date(), slots["weekday"]
    if "this" in slots:
        return on_or_after(today, weekday)
    for day in _discussed(context):
        if day.weekday() == weekday:
            return day
    if context.day and context.day > today + WEEK:  # far ahead, another weekday is one of the same week
        return monday_of(context.day) + weekday * DAY
    coming = on_or_after(today + DAY, weekday)
    among = context.among or ANY_DAY
    within = on_or_after(max(among.first, coming), weekday)
    return within if within <= among.last else coming


def _dated(slots: Slots, context: Context) -> Reading:
    today = context.now.date()
    named = slots.keys() & {"month", "month_ahead"}
    if named:
        first = _month(slots, today)
        past = (first.year, first.month, slots["day"]) < (today.year, today.month, today.day)
        months = [months_on(first, 12) if past and "month" in slots and not slots.keys() & _YEAR else first]
    else:
        discussed = [day for day in _discussed(context) if day.day == slots["day"] or day == context.day]
        months = [*discussed, *_months_among(context, slots["day"]), *(months_on(today, ahead) for ahead in range(3))]
    days = [day for month in months if (day := in_month(month, slots["day"])) and (named or day >= today)]
    if not days:
        return NoSuchDay()
    # The month under discussion comes first, unless the weekday says that the coming one is meant.
    agreeing = [day for day in (days[0], min(days)) if day.weekday() == slots.get("weekday")]
    return _checked((agreeing or days)[0], slots, today)


def _months_among(context: Context, number: int) -> list[date]:
    """The months in which that day falls within the range under discussion."""
    among = context.among or ANY_DAY
    months = (months_on(max(among.first, context.now.date()), ahead) for ahead in range(2))
    return [day for month in months if (day := in_month(month, number)) and among.first <= day <= among.last]


def _checked(day: date, slots: Slots, earliest: date = date.min) -> Reading:
    gap = (slots.get("weekday", day.weekday()) - day.weekday() + 3) % 7 - 3
    nearest = day + gap * DAY
    return (nearest if nearest >= earliest else nearest + WEEK, day) if gap else only(day)


def _counted(slots: Slots, today: date) -> date:
    """A day counted from today: "in three days", "in two weeks on Tuesday"."""
    day = same_day_months_on(today, slots.get("months", 0) + 12 * slots.get("years", 0))
    day += slots.get("days", 0) * DAY + slots.get("weeks", 0) * WEEK
    if slots.keys() & {"months", "years"}:
        return on_or_after(day, slots.get("weekday", day.weekday()))
    day = next(islice(_workdays_after(day), slots.get("workdays", 0), None))
    return monday_of(day) + slots.get("weekday", day.weekday()) * DAY


def _workdays_after(day: date) -> Iterator[date]:
    yield day
    yield from (later for n in count(1) if (later := day + n * DAY).weekday() < _SATURDAY)


def _period(slots: Slots, context: Context) -> Reading:
    """A week, a month or a stretch of either, narrowed by any weekday."""
    today = context.now.date()
    if slots.keys() & {"month", "month_ahead"}:
        month = _month(slots, today)
        if context.day and slots.keys() <= {"month", "month_ahead", *_YEAR}:
            day = in_month(month, context.day.day)
            return only(day) if day else NoSuchDay()
        first, last = _stretch(month, slots)
        if "nth" in slots and not slots.keys() & {"this", *_YEAR} and _nth_is_past(first, last, slots, today):
            first, last = _stretch(months_on(month, 12 if "month" in slots else 1), slots)
    elif "week" in slots:
        first = monday_of(today) + slots["week"] * WEEK
        last = first + 6 * DAY
    else:
        first, last = today, date.max
    weekday = slots.get("weekday", slots.get("weekdays"))
    if weekday is not None and last - first < WEEK:
        day = on_or_after(first, weekday)
        return only(day if day >= today or "nth" in slots else day + WEEK)
    weekdays = range(slots.get("first_weekday", 0), slots.get("last_weekday", 6) + 1) if weekday is None else [weekday]
    return Days(min(max(first, today), last), last, frozenset(weekdays))


def _nth_is_past(first: date, last: date, slots: Slots, today: date) -> bool:
    return (on_or_after(first, slots["weekday"]) if "weekday" in slots else last) < today


def _stretch(month: date, slots: Slots) -> tuple[date, date]:
    """Part of a month: "the second week", "the last Friday", "the middle"."""
    last = last_of(month)
    if "nth" in slots:
        first = min(month + (slots["nth"] - 1) * WEEK, last) if slots["nth"] > 0 else last - 6 * DAY
        return first, min(first + 6 * DAY, last)
    return in_month(month, slots.get("first_day", 1)) or last, in_month(month, slots.get("last_day", 31)) or last


def _month(slots: Slots, today: date) -> date:
    """The first day of the month named."""
    if "month" not in slots:
        return months_on(today, slots["month_ahead"])
    ahead = slots.get("year_ahead", slots["month"] < today.month)
    return date(stated_year(slots, today) or today.year + ahead, slots["month"], 1)
