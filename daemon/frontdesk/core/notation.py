"""Times, weekdays and dates as people write them in a file. Each reader raises a ValueError that names the cause."""

import re
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import pairwise

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
LONGEST_RANGE = timedelta(days=731)

_GROUPS = {"weekdays": "mon-fri", "weekend": "sat-sun", "weekends": "sat-sun", "daily": "mon-sun"}
_TO = re.compile(r"\s*(?:[-–\N{EM DASH}]|\.\.|\bto\b)\s*")
_DATE_TO = re.compile(r"\s*(?:[–\N{EM DASH}]|\.\.|\bto\b|\s-\s)\s*")
_CLOCK = re.compile(r"(\d\d?)(?:[:.h]?(\d\d)(?::00)?)?\s*(?:([ap])\.?m\.?)?")

Period = tuple[time, time]
MIDNIGHT = time.max  # as the end of a period, since a `time` cannot hold 24:00


def read_time(text: str) -> time:
    match = _CLOCK.fullmatch(text.strip().lower())
    if not match or (match[3] and int(match[1]) > 12):
        raise ValueError(f"{text!r} is not a time such as 09:00")
    hour, minute = int(match[1]), int(match[2] or 0)
    if match[3]:
        hour = hour % 12 + 12 * (match[3] == "p")
    elif len(match[1]) == 1 and 0 < hour < 6:
        raise ValueError(f"{text!r} could be night or afternoon: write it as {hour:02}:00 or {hour + 12}:00")
    return time(23, 59) if (hour, minute) == (24, 0) else time(hour, minute)


def read_period(text: str) -> Period:
    ends = _TO.split(text.strip())
    if len(ends) != 2:
        raise ValueError(f"{text!r} is not a period such as 09:00-13:00")
    opens, closes = map(read_time, ends)
    if (ends[1].startswith("24") and closes.hour == 23) or closes == time.min < opens:
        closes = MIDNIGHT
    if closes <= opens:
        raise ValueError(f"{text!r} does not end after it starts; use the 24-hour clock")
    return opens, closes


def closing(day: date, closes: time, zone: tzinfo) -> datetime:
    """When a period of that day ends."""
    if closes == MIDNIGHT:
        return datetime.combine(day + timedelta(days=1), time.min, zone)
    return datetime.combine(day, closes, zone)


def joined(periods: tuple[Period, ...]) -> tuple[Period, ...]:
    """In order, with those that touch made one."""
    result: list[Period] = []
    if any(later[0] < earlier[1] for earlier, later in pairwise(sorted(periods))):
        raise ValueError("the periods overlap")
    for opens, closes in sorted(periods):
        result.append((result.pop()[0] if result and result[-1][1] == opens else opens, closes))
    return tuple(result)


def read_weekdays(text: str) -> frozenset[int]:
    """`Mon`, `monday`, `mon-fri` or `mon, wed`. Monday is 0."""
    days: set[int] = set()
    for part in re.split(r"[,&/]|\band\b", text.lower()):
        ends = [_weekday(word.rstrip(".")) for word in _TO.split(_GROUPS.get(part.strip(), part.strip()), maxsplit=1)]
        days.update((ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1))
    return frozenset(days)


def _weekday(word: str) -> int:
    for number, name in enumerate(WEEKDAYS):
        if len(word) > 1 and f"{name}s".startswith(word):
            return number
    raise ValueError(f"{word!r} is not a weekday such as mon, or a range such as mon-fri")


def read_date(text: str) -> date:
    """Any spelling with a four-digit year in which the day and the month cannot be swapped."""
    parts = re.findall(r"\d+(?:st|nd|rd|th)?|[a-z]+", text.lower())
    numbers = [part.rstrip("stndrh") for part in parts if part[0].isdigit()]
    months = [MONTHS.index(part[:3]) + 1 for part in parts if part[:3] in MONTHS]
    match sorted(numbers, key=len) if months else numbers, months:
        case [day, year], [named] if len(year) == 4 and len(day) < 3:
            month = str(named)
        case [year, month, day], [] if len(parts) == 3 and len(year) == 4 and len(month + day) < 5:
            pass
        case [day, month, year], [] if len(parts) == 3 and len(year) == 4 and len(month + day) < 5:
            if int(day) != int(month) and max(int(day), int(month)) <= 12:
                raise ValueError(f"the day and month of {text!r} could be swapped: write it as year-month-day")
            month, day = sorted([month, day], key=int)
        case _:
            raise ValueError(f"{text!r} is not a date such as 2027-01-18, or a range such as 2027-08-02 to 2027-08-13")
    try:
        return date(int(year), int(month), int(day))
    except ValueError:
        raise ValueError(f"there is no such day as {text!r}") from None


def read_dates(text: str) -> tuple[date, ...]:
    """One date, or every day of a range, both ends included."""
    ends = [read_date(end) for end in _DATE_TO.split(text.strip(), maxsplit=1)]
    if not timedelta() <= ends[-1] - ends[0] <= LONGEST_RANGE:
        raise ValueError(f"{text!r} must end after it starts, and within two years")
    return tuple(ends[0] + timedelta(days=step) for step in range((ends[-1] - ends[0]).days + 1))
