"""The events of an ICS file, with their series worked out. No mistake quotes a title."""

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any
from urllib.parse import parse_qsl

import icalendar
import recurring_ical_events

from frontdesk.errors import InputError
from frontdesk.files import Remark, decoded
from frontdesk.ics.events import MOST_EVENTS, OWN, TOO_MANY, Event, is_calendar
from frontdesk.ics.times import after, day_meant, last_moment
from frontdesk.references import reference

_EDGE = re.compile(r"^(BEGIN|END):VEVENT[ \t]*$", re.IGNORECASE | re.MULTILINE)
_UID = re.compile(r"^UID[;:].*(?:\n[ \t].*)*", re.IGNORECASE | re.MULTILINE)
_FOLDED_LETTER = re.compile(rb"(\r?\n[ \t])([\x80-\xbf]+)")
_INSTANTS = ("DTSTART", "DTEND", "RECURRENCE-ID", "EXDATE", "RDATE")
_TIMES = (*_INSTANTS, "DURATION", "RRULE")
_ALARM = re.compile(r"^BEGIN:VALARM.*(?:\n(?!BEGIN:VALARM|END:VALARM).*)*", re.IGNORECASE | re.MULTILINE)
_WANTED = re.compile(
    rf"({'|'.join(_TIMES)}|UID|SEQUENCE|STATUS|TRANSP|SUMMARY|DESCRIPTION|LOCATION|CATEGORIES"
    rf"|X-MICROSOFT-CDO-ALLDAYEVENT|{OWN})[;:]",
    re.IGNORECASE,
)
_LINE = "X-SOURCE-LINE"
_DURATION = "X-SOURCE-DURATION"  # as it was written, since the library makes no difference between P1D and PT24H
_YEAR = timedelta(days=366)
_LIBRARY_ERRORS = (ValueError, TypeError, LookupError, AttributeError, OverflowError, OSError)

Block = tuple[int, str]  # an event's first line, and its text

warnings.filterwarnings("ignore", module="icalendar")  # such as that /mozilla.org/Europe/Rome is taken for Rome


class _MistakeError(Exception):
    def __init__(self, line: int, message: str) -> None:
        self.remark = Remark(line, message)


def read_events(
    content: bytes, zone: tzinfo, since: date, until: date, encoding: str | None = None
) -> tuple[list[Event], list[Remark]]:
    """Those that end after `since`, and the mistakes. A series is followed as far as `until`."""
    text = decoded(_FOLDED_LETTER.sub(rb"\2\1", content), encoding)  # lines may be folded within a UTF-8 letter
    if not is_calendar(text):
        raise InputError("it is not an ICS calendar")
    frame, by_uid = _split(text)
    reader = _Reader(_frame(frame), zone, since, until)
    events: list[Event] = []
    mistakes, seen = [], Counter[str]()
    for blocks in by_uid:
        try:
            for event in reader.events(blocks):
                seen[event.reference] += 1
                if (count := seen[event.reference]) > 1:  # some programs give every event one UID
                    event = replace(event, reference=reference(f"{event.reference} {count}"))
                events.append(event)
        except _MistakeError as error:
            mistakes.append(error.remark)
        except _LIBRARY_ERRORS:
            mistakes.append(Remark(blocks[0][0], "the times of this event cannot be worked out"))
        if len(events) > MOST_EVENTS:
            raise InputError(TOO_MANY)
    return events, mistakes


def _split(text: str) -> tuple[str, list[list[Block]]]:
    """What surrounds the events, and the events by UID. Parsed apart, they keep their lines and take little memory."""
    frame, by_uid = [], defaultdict(list)
    edges, line, passed, count = _EDGE.finditer(text), 1, 0, 0
    for begin in edges:
        line += text.count("\n", passed, begin.start())
        end = next(edges, None)
        if begin[1].upper() != "BEGIN" or end is None or end[1].upper() != "END":
            raise InputError(f"line {line}: this event is cut short")
        if (count := count + 1) > MOST_EVENTS:
            raise InputError(TOO_MANY)
        frame.append(text[passed : begin.start()])
        block = _ALARM.sub("", text[begin.end() : end.start()])
        uid = _UID.search(block)
        by_uid["".join(uid[0].split()) if uid else str(line)].append((line, block))
        line, passed = line + text.count("\n", begin.end(), end.start()), end.end()
    return "".join([*frame, text[passed:]]), list(by_uid.values())


def _frame(text: str) -> Any:
    """Parsing it teaches the library the time zones that the file defines."""
    begins, ends = (list(re.finditer(f"(?i){edge}:VCALENDAR", text)) for edge in ("BEGIN", "END"))
    if len(begins) != len(ends):
        raise InputError("it is cut short: END:VCALENDAR is missing")
    try:
        calendars = icalendar.Calendar.from_ical(
            "\n".join(_lines(text[begins[0].start() : ends[-1].end()])).encode(), multiple=True
        )
    except _LIBRARY_ERRORS:
        raise InputError("what surrounds its events is not valid ICS") from None
    if any(calendar.walk("VFREEBUSY") for calendar in calendars):
        raise InputError("it lists free and busy times, not events: publish the calendar itself")
    return calendars[0]


@dataclass
class _Reader:
    frame: Any
    zone: tzinfo
    since: date
    until: date

    def __post_init__(self) -> None:
        zone = _zone(name := _text(self.frame, "X-WR-TIMEZONE"))
        self._header = {"X-WR-TIMEZONE": name} if zone else {}
        self._floating = zone or self.zone
        defined = (_zone(_text(part, "TZID")) for part in self.frame.walk("VTIMEZONE"))
        self._zones = [self._floating, self.zone, *filter(None, defined)]
        self._name = _text(self.frame, "X-WR-CALNAME")

    def events(self, blocks: list[Block]) -> Iterator[Event]:
        parts = [_parsed(text, line) for text, line in {text: line for line, text in blocks}.items()]
        changes = [part for part in parts if "RECURRENCE-ID" in part]
        latest = max((_sequence(part) for part in parts if "RECURRENCE-ID" not in part), default=0)
        originals = [part for part in parts if "RECURRENCE-ID" not in part and _sequence(part) == latest]
        series = reference(uid) if len(originals) == 1 and (uid := _text(originals[0], "UID")) else None
        for original in originals or [None]:
            if original is None or changes or "RRULE" in original or "RDATE" in original:
                events = self._series(original, changes, series)
                changes = []
            else:
                events = iter([self._event(original, "", series)])
            for event in events:
                if max(event.start, event.end).date() >= self.since:
                    if event.end.timestamp() < event.start.timestamp():
                        raise _MistakeError(event.line, "this event ends before it starts")
                    yield event

    def _series(self, original: Any, changes: list[Any], series: str | None) -> Iterator[Event]:
        for rule in (rules := _all(original or {}, "RRULE")):
            self._settle_end(rule, original["DTSTART"].dt)
        if original is not None and not isinstance(original["DTSTART"].dt, datetime):
            self._settle_exceptions(original, changes)
        calendar = icalendar.Calendar(self._header)
        calendar.subcomponents = changes if original is None else [original, *changes]
        called_off = original is not None and _cancelled(original)
        occurrences = recurring_ical_events.of(calendar)
        endless = any("UNTIL" not in rule and "COUNT" not in rule for rule in rules)
        goes_on = endless or bool(occurrences.between(self.until, self.until + _YEAR))
        for occurrence in occurrences.between(self.since - timedelta(days=1), self.until):
            event = self._event(occurrence, f" {self._instant(occurrence['RECURRENCE-ID'].dt).date()}", series)
            yield replace(event, cancelled=called_off or event.cancelled, goes_on=goes_on)

    def _settle_end(self, rule: Any, start: date) -> None:
        """Puts UNTIL in the terms of the start. Otherwise the library may lose the last occurrence."""
        for last in rule.pop("UNTIL", ()):
            if last.year > self.until.year + 1:  # such as 9999, which overflows in another zone
                continue
            if not isinstance(start, datetime):
                rule["UNTIL"] = [day_meant(last, self._zones)]
            elif start.tzinfo or self._header:
                rule["UNTIL"] = [last_moment(last, start.tzinfo or self._floating).astimezone(UTC)]
            else:
                rule["UNTIL"] = [last_moment(last, self.zone).astimezone(self.zone).replace(tzinfo=None)]

    def _settle_exceptions(self, original: Any, changes: list[Any]) -> None:
        """Those of a series of whole days are days, however they are written."""
        if skipped := [day_meant(day.dt, self._zones) for line in _all(original, "EXDATE") for day in line.dts]:
            original["EXDATE"] = icalendar.vDDDLists(skipped)
        for change in changes:
            change["RECURRENCE-ID"].dt = day_meant(change["RECURRENCE-ID"].dt, self._zones)

    def _event(self, part: Any, occurrence: str, series: str | None) -> Event:
        begins, title = part["DTSTART"].dt, _text(part, "SUMMARY")
        all_day, start = not isinstance(begins, datetime), self._instant(begins)
        if _DURATION in part and not all_day:
            end = self._instant(after(begins.replace(tzinfo=begins.tzinfo or self._floating), part[_DURATION]))
        elif "DTEND" in part:
            end = self._instant(part["DTEND"].dt)
        else:
            end = start + (part["DURATION"].dt if "DURATION" in part else timedelta())
        return Event(
            line=int(part[_LINE]),
            reference=reference((_text(part, "UID") or f"{title} {start}") + occurrence),
            series=series,
            goes_on=False,
            start=start,
            end=start + timedelta(days=1) if all_day and end == start else end,
            all_day=all_day or _text(part, "X-MICROSOFT-CDO-ALLDAYEVENT").upper() == "TRUE",
            cancelled=_cancelled(part),
            free=_text(part, "TRANSP").upper() == "TRANSPARENT",
            title=title,
            description=_text(part, "DESCRIPTION"),
            labels=" / ".join([_text(part, "LOCATION"), *map(str, part.categories), self._name]),
            own=dict(parse_qsl(_text(part, OWN))),
        )

    def _instant(self, value: date) -> datetime:
        if not isinstance(value, datetime):
            return datetime.combine(value, time.min, self.zone)
        return value.replace(tzinfo=value.tzinfo or self._floating).astimezone(self.zone)


def _parsed(text: str, line: int) -> Any:
    wanted = [*filter(None, map(_WANTED.match, _lines(text)))]  # parsing takes most of the time, the same for each line
    part: Any = icalendar.Event.from_ical(
        "\n".join(["BEGIN:VEVENT", *(found.string for found in wanted), "END:VEVENT"]).encode()
    )
    # The library drops a line whose parameters it cannot split, and does not tell which it was.
    written, broken = Counter(found[1].upper() for found in wanted), {name for name, _ in part.errors}
    for name in _TIMES:
        if name in broken or len(_all(part, name)) < written[name]:
            raise _MistakeError(line, f"the {name} of this event cannot be read")
    if "DTSTART" not in part and "RECURRENCE-ID" in part:
        part["DTSTART"] = part["RECURRENCE-ID"]
    if "DTSTART" not in part:
        raise _MistakeError(line, "this event has no start")
    for value in (value for name in _INSTANTS for value in _all(part, name)):
        zone = value.params.get("TZID")
        if zone and not _zone(zone):
            raise _MistakeError(line, f"the time zone {zone[:60]!r} is unknown, and the file does not define it")
    if any(map(_too_often, _all(part, "RRULE"))):
        raise _MistakeError(line, "this event repeats more often than daily")
    part[_LINE] = line
    if "DURATION" in part and "DTEND" not in part:
        part[_DURATION] = next(found.string.rpartition(":")[2] for found in wanted if found[1].upper() == "DURATION")
    return part


def _zone(name: str) -> tzinfo | None:
    with suppress(OSError):  # as for "Europe", which is a folder of zones
        return icalendar.timezone.tzp.timezone(name) if name else None
    return None


def _lines(text: str) -> list[str]:
    """Unfolded, and without the spaces that editors leave at their ends."""
    return [line.rstrip() for line in re.sub(r"\n[ \t]", "", text).split("\n")]


def _too_often(rule: Any) -> bool:
    return (
        rule.get("FREQ", [""])[0] in ("SECONDLY", "MINUTELY", "HOURLY")
        or rule.get("INTERVAL", [1])[0] < 1
        or any(len(rule.get(name, ())) > 1 for name in ("BYHOUR", "BYMINUTE", "BYSECOND"))
    )


def _all(part: Any, name: str) -> list[Any]:
    value = part.get(name, [])
    return value if isinstance(value, list) else [value]


def _text(part: Any, name: str) -> str:
    return " ".join(map(str, _all(part, name))).strip()


def _cancelled(part: Any) -> bool:
    return _text(part, "STATUS").upper() == "CANCELLED"


def _sequence(part: Any) -> int:
    number = part.get("SEQUENCE")
    return number if isinstance(number, int) else 0
