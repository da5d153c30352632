"""Wishes for days and times, as they are said and shown."""

from datetime import date, time

from frontdesk.core.phrases import Line, Series, Weekday, line
from frontdesk.core.wishes import Days, Times

NOON = time(12)


def spoken(value: Days | Times) -> object:
    """Something that Phrases can put into words."""
    if value.exact is not None:
        return value.exact
    if isinstance(value, Times):
        return _span_of_day(value)
    if len(value.weekdays) < 7:
        return Series([Weekday(number) for number in sorted(value.weekdays)])
    return _bounds("days", value.first, value.last, value.first > date.min, value.last < date.max)


def _span_of_day(times: Times) -> Line:
    if times.latest <= NOON and times.earliest <= time(8):
        return line("mornings")
    if times.earliest == NOON:
        return line("afternoons")
    # "Before four" ends a moment before it.
    until = time(times.latest.hour + 1) if times.latest.minute == 59 and times.latest.hour < 23 else times.latest
    return _bounds("times", times.earliest, until, times.earliest > time.min, times.latest < time(23))


def _bounds(kind: str, first: object, last: object, opens: bool, closes: bool) -> Line:
    which = {(True, True): "between", (True, False): "from", (False, True): "until"}.get((opens, closes), "any")
    return line(f"{kind}_{which}", first=first, last=last)
