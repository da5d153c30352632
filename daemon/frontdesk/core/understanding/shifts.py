"""Works out a day that is counted from another: "the Friday after the 20th", "two days later"."""

from datetime import date

from frontdesk.core.context import Context
from frontdesk.core.understanding.almanac import DAY, WEEK, monday_of, on_or_after, same_day_months_on
from frontdesk.core.understanding.days import Reading, Vague, only, read_days
from frontdesk.core.understanding.patterns import Slots
from frontdesk.core.wishes import ANY_DAY, Days

_FORWARD = frozenset({"plus_days", "plus_weeks", "plus_months", "weekday_after"})
_BACK = frozenset({"less_days", "less_weeks", "less_months", "weekday_before"})
SHIFTS = _FORWARD | _BACK | {"week_shift"}


def read_shifted(slots: Slots, context: Context, named_before: Days | None = None) -> Reading:
    """It counts from the day in the same slots, or else from the one named before, or else from that discussed."""
    origin = read_days(slots, context)
    if not (slots.keys() & SHIFTS and isinstance(origin, Days)):
        return origin
    today = context.now.date()
    if origin == ANY_DAY:
        if context.day and not named_before and slots.get("week_shift") and "its_weekday" not in slots:
            return only(context.day + slots["week_shift"] * WEEK)  # "the week after", to an offer, keeps its weekday
        among = context.among if context.among and _is_closed(context.among) else None
        discussed = named_before or (only(context.day) if context.day else among)
        if discussed is None and slots.get("week_shift", 1) < 1:
            return Vague()  # "that week", with none in mind
        origin = discussed or only(today)
    if not _is_closed(origin):
        return Vague()
    # What follows a range follows its end.
    backwards = bool(slots.keys() & _BACK) or min(slots.get("week_shift", 1) - 1, slots.get("plus_days", 0)) < 0
    start = origin.first if backwards else origin.last
    return _week(start, slots, today) if "week_shift" in slots else only(_counted(start, slots))


def _is_closed(days: Days) -> bool:
    return date.min < days.first and days.last < date.max


def _week(start: date, slots: Slots, today: date) -> Days:
    monday = monday_of(start) + slots["week_shift"] * WEEK
    if "its_weekday" in slots:
        return only(monday + slots["its_weekday"] * DAY)
    sunday = monday + 6 * DAY
    return Days(min(max(monday, today), sunday), sunday)


def _counted(start: date, slots: Slots) -> date:
    turns = slots.get("turns", 1)  # "the second Monday after"
    if "weekday_after" in slots:
        return on_or_after(start + DAY, slots["weekday_after"]) + (turns - 1) * WEEK
    if "weekday_before" in slots:
        return on_or_after(start, slots["weekday_before"]) - turns * WEEK
    days, weeks, months = (slots.get(f"plus_{u}", 0) - slots.get(f"less_{u}", 0) for u in ("days", "weeks", "months"))
    return same_day_months_on(start, months) + weeks * WEEK + days * DAY
