"""Dates, times and lengths as spreadsheets write them. Each reader raises a ValueError that names the cause."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple

from frontdesk.core.names import plain
from frontdesk.core.notation import read_time
from frontdesk.core.practice import LONGEST_MINUTES
from frontdesk.diary.staff import YEARS
from frontdesk.transfer import words
from frontdesk.transfer.options import Order

LONGEST_CELL = 80
SERIAL_EPOCH = datetime(1899, 12, 30)  # a cell that has lost its format counts the days from here

_SERIAL = re.compile(r"(?:\d{5}(?:[.,]\d+)?|0[.,](?:5|\d\d+))")
_ISO = re.compile(r"\d{4}-?\d\d-?\d\d(?:T\d\d:?\d\d| \d\d:\d\d(?=:\d\d|\+))[\d:.]*(?:Z|[+-][\d:]+)?")
_HALF = r"\s*[ap]\.?\s?m\b\.?"
_CLOCK = rf"(?:\d\d?[:.h]\d\d(?:[:.]\d\d(?:\.\d+)?)?(?:{_HALF})?|\d\d?{_HALF}|\d\d?h)"
_TIMES = re.compile(
    rf"(?:^|(?<=[\s,t@]))({_CLOCK})(?:\s*(?:[-–]|to)\s*({_CLOCK}))?\s*(z|[a-z]{{3,4}}|\+\d\d:?\d\d)?$", re.IGNORECASE
)
_DOTTED_DATE = re.compile(r"\d+\.\d+\.(?!00$)\d+$")
_NUMBERS = re.compile(r"\D*(\d\d?)[-/.] ?(\d\d?)(?:[-/.] ?\d{4}|[/.](?!00)\d\d)\b")


class Moment(NamedTuple):
    """What one cell says."""

    day: date | None = None
    start: time | None = None  # with a zone, if the cell gives one
    end: time | None = None


def order_of(cells: Iterable[str]) -> Order | None:
    """The order of day and month, if some of the dates show it and none contradicts them."""
    pairs = [(int(found[1]), int(found[2])) for cell in set(cells) if (found := _NUMBERS.match(cell[:LONGEST_CELL]))]
    day_first, month_first = (any(pair[place] > 12 for pair in pairs) for place in (0, 1))
    return None if day_first == month_first else Order.DMY if day_first else Order.MDY


@lru_cache(4096)
def read_moment(cell: str, order: Order | None, zone: tzinfo) -> Moment:
    if len(cell) > LONGEST_CELL:
        raise ValueError(f"{cell[:20]!r}... is too long for a date or a time")
    if _SERIAL.fullmatch(cell):
        days = float(cell.replace(",", "."))
        instant = SERIAL_EPOCH + timedelta(minutes=round(days * 1440))
        return Moment(_checked(instant.date()) if days >= 1 else None, instant.time() if days % 1 else None)
    if _ISO.fullmatch(cell):
        try:
            instant = datetime.fromisoformat(cell)
        except ValueError:
            raise ValueError(f"there is no such time as {cell!r}") from None
        return Moment(_checked(instant.date()), instant.timetz())
    if re.fullmatch(r"\d{1,4}", cell):
        return Moment(None, _time(cell))
    found = _TIMES.search(cell)
    if not found or _DOTTED_DATE.match(found[0]):
        return Moment(_date(cell, order) if cell else None)
    before = cell[: found.start()].removesuffix("T").rstrip(" ,@-")
    day = _date(before, order) if before else None
    return Moment(day, _time(found[1]).replace(tzinfo=_zone(found[3], zone)), _time(found[2]) if found[2] else None)


def combined(day: date, at: time, zone: tzinfo) -> datetime:
    instant = datetime.combine(day, at, at.tzinfo or zone).astimezone(UTC).astimezone(zone)
    if not at.tzinfo and instant.time() != at:
        raise ValueError(f"the clocks skip {at:%H:%M} on {day}")
    return instant


@lru_cache(256)
def read_length(cell: str) -> timedelta:
    """`30`, `30 min`, `1h 15m`, `1.5 hours` or `0:30`."""
    text = cell[:LONGEST_CELL].lower().replace(",", ".")
    if clock := re.fullmatch(r"(\d\d?):(\d\d)(?::00)?", text):
        return timedelta(hours=int(clock[1]), minutes=int(clock[2]))
    units = dict.fromkeys(["", *words.listed("minutes")], 1) | dict.fromkeys(words.listed("hours"), 60)
    part = r"(\d{1,4}(?:\.\d+)?(?:e\+0\d)?)(?!\d) *([a-z]*)\.? *"
    parts = re.findall(part, text)
    if not re.sub(part, "", text) and all(unit in units for _, unit in parts):
        minutes = sum(float(number) * units[unit] for number, unit in parts)
        if 5 <= minutes <= LONGEST_MINUTES and minutes % 1 == 0:
            return timedelta(minutes=minutes)
    raise ValueError(f"{cell[:20]!r} is not a length such as 30, 45 min or 1:15")


def _time(text: str) -> time:
    clock = re.sub(r"(?<=\d[:.h]\d\d)[:.]\d\d(\.\d+)?|(?<=\d)h$|\s", "", text.lower())
    try:
        return read_time(clock)
    except ValueError as error:
        raise (error if clock in str(error) else ValueError(f"there is no such time as {text!r}")) from None


def _zone(name: str | None, own: tzinfo) -> tzinfo | None:
    """None stands for the practice's."""
    if name and name.upper() in ("Z", "UTC", "GMT"):
        return UTC
    if not name or name.upper() in (own.tzname(datetime(YEARS.stop, month, 1)) for month in (1, 7)):
        return None
    if name[0] == "+":
        return time.fromisoformat(f"00:00{name}").tzinfo
    raise ValueError(f"{name!r} is not a time zone that is known here: write an offset, such as +01:00")


def _date(text: str, order: Order | None) -> date:
    bare = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", plain(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text)))
    numbers, names = re.findall(r"\d+", bare), re.findall(r"[^\d ]+", bare)
    months, weekdays = words.numbered("months"), words.numbered("weekdays")
    named = [months[name] for name in names if name in months][-1:]  # in Italian, "mar" may also be a Tuesday
    unknown = [name for name in names if name not in months and name not in weekdays.keys() | words.listed("joining")]
    if unknown or len(numbers) not in (3, 3 - len(named)) or max(map(len, numbers)) > 4:
        raise ValueError(f"{text!r} is not a date with a year, such as 2027-01-18")
    if len(numbers) == 2:
        year, day = numbers if len(numbers[0]) == 4 or (order is Order.YMD and len(numbers[1]) < 4) else numbers[::-1]
        month = str(named[0])
    else:
        year, month, day = _sorted(text, numbers, order)
    try:
        found = date(int(year) + 2000 * (len(year) == 2), int(month), int(day))
    except ValueError:
        read_as = f", read as {order}" if order and len(numbers) == 3 and len(numbers[0]) < 4 else ""
        raise ValueError(f"there is no such day as {text!r}{read_as}") from None
    return _checked(found)


def _sorted(text: str, numbers: list[str], order: Order | None) -> tuple[str, str, str]:
    first, second, third = numbers
    if len(first) == 4 or (order is Order.YMD and len(third) < 4):
        return first, second, third
    if order is None and len(third) < 4 and "-" in text:
        raise ValueError(f"the year of {text!r} could be first or last: pass --date-order ymd, dmy or mdy")
    if order not in (Order.DMY, Order.MDY):
        if int(first) != int(second) and max(int(first), int(second)) <= 12:
            raise ValueError(
                f"the day and month of {text!r} could be swapped: pass --date-order dmy if the day comes first, "
                "or --date-order mdy if the month does"
            )
        order = Order.DMY if int(first) > 12 else Order.MDY
    return (third, second, first) if order is Order.DMY else (third, first, second)


def _checked(day: date) -> date:
    if day.year not in YEARS:
        raise ValueError(f"the year of {day} must be from {YEARS[0]} to {YEARS[-1]}")
    return day
