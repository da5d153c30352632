"""Fetches one calendar. As a program, it reads an Order and writes a Reading. No fault quotes the address."""

import os
import re
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import islice
from typing import Self
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from frontdesk.core.practice import Practice
from frontdesk.errors import InputError
from frontdesk.files import LARGEST_FILE, TOO_LARGE, decoded, read_file
from frontdesk.ics.events import MOST_EVENTS, TOO_MANY, Event, repeats_until
from frontdesk.references import reference
from frontdesk.settings.calendars import CalendarSettings

SILENCE = 20  # seconds that the server may keep
DAY = timedelta(days=1)


class Order(BaseModel):
    source: CalendarSettings
    zone: ZoneInfo
    since: date
    until: date
    shortest: timedelta  # what an event without a length holds

    @classmethod
    def of(cls, source: CalendarSettings, practice: Practice, today: date) -> Self:
        until, slot = repeats_until(practice, today), timedelta(minutes=practice.slot_minutes)
        return cls(source=source, zone=practice.timezone, since=today, until=until, shortest=slot)


class Reading(BaseModel):
    events: list[Event] = []  # those that take up time
    age: timedelta = timedelta()
    fault: str | None = None


def fetch(order: Order) -> Reading:
    from frontdesk.ics.reading import read_events

    try:
        content, age = _content(order.source)
        events, mistakes = read_events(content, order.zone, order.since, order.until)
    except InputError as error:
        return Reading(fault=str(error))
    if mistakes:  # the time of that event is unknown, so none is known to be free
        return Reading(fault=str(min(mistakes)))
    busy = [*islice(_taking_time(events, order), MOST_EVENTS + 1)]
    if len(busy) > MOST_EVENTS:
        return Reading(fault=TOO_MANY)
    return Reading(events=busy, age=age)


def _taking_time(events: list[Event], order: Order) -> Iterator[Event]:
    for event in (event for event in events if not event.cancelled):
        if not event.free:
            yield event if event.end > event.start else replace(event, end=event.start + order.shortest)
        elif event.free_day and not order.source.book_free_days:
            yield from _day_by_day(event, order)


def _day_by_day(event: Event, order: Order) -> Iterator[Event]:
    """So that staff can open one day of it, and so that it holds whatever day it is moved to."""
    # Outlook gives the midnights of its own zone, which need not be the practice's.
    first, after = ((edge + DAY / 2).date() for edge in (event.start, event.end))
    day = max(first, order.since)
    while day < min(max(after, first + DAY), order.until):
        start = datetime.combine(day, datetime.min.time(), order.zone)
        yield replace(event, reference=reference(f"{event.reference} {day}"), start=start, end=start + DAY)
        day += DAY


def _content(source: CalendarSettings) -> tuple[bytes, timedelta]:
    if source.file is None:
        url = decoded(read_file(source.url_file)).strip() if source.url_file else source.url
        return _download(re.sub(r"(?i)^webcals?:", "https:", url or "")), timedelta()
    content = read_file(source.file)
    age = 0 if source.saved_on_change else max(0, time.time() - source.file.stat().st_mtime)
    return content, timedelta(seconds=age)


def _download(url: str) -> bytes:
    import httpx2

    content, headers = bytearray(), {"Accept": "text/calendar, */*", "Cache-Control": "no-cache"}
    try:
        with httpx2.stream("GET", url, headers=headers, timeout=SILENCE, follow_redirects=True) as response:
            if response.status_code != httpx2.codes.OK:
                raise InputError(f"the server answers with status {response.status_code}")
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > LARGEST_FILE:
                    raise InputError(TOO_LARGE)
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise InputError(f"it cannot be fetched ({type(error).__name__})") from None
    return bytes(content)


if __name__ == "__main__":
    os.nice(10)
    sys.stdout.buffer.write(fetch(Order.model_validate_json(sys.stdin.buffer.read())).model_dump_json().encode())
