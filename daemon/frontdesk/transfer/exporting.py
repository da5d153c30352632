"""The bookings as CSV or ICS, which import back the same. Codes stay in the diary."""

import csv
import io
from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import select

from frontdesk.core.bookings import Status
from frontdesk.diary.reader import Reader, seconds
from frontdesk.diary.tables import bookings
from frontdesk.ics.events import OWN
from frontdesk.transfer.formulas import as_text

OWN_FIELDS = ("name", "service", "practitioner", "phone", "status")
HEADER = (
    "Date",
    "Time",
    "Minutes",
    "Name",
    "Service",
    "Practitioner",
    "Status",
    "Phone",
    "Notes",
    "Frontdesk reference",
)


def rows_from(diary: Reader, since: date, practitioner: str | None = None) -> list[Any]:
    start = seconds(datetime.combine(since, time.min, diary.practice.timezone))
    query = select(bookings).where(bookings.c.start_at >= start).order_by(bookings.c.start_at, bookings.c.id)
    return [*diary.rows(query.filter_by(practitioner=practitioner) if practitioner else query)]


def as_csv(diary: Reader, rows: list[Any]) -> Iterator[bytes]:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADER)
    for row in rows:
        start = diary.local(row.start_at)
        cells = row.name, row.service, row.practitioner, row.status, row.phone or "", "\n".join(row.notes)
        minutes = (row.end_at - row.start_at) // 60
        writer.writerow([start.date(), f"{start:%H:%M}", minutes, *map(as_text, cells), row.reference])
    yield text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def as_ics(diary: Reader, rows: list[Any]) -> Iterator[bytes]:
    from icalendar import Calendar, Event

    calendar: Any = Calendar({"VERSION": "2.0", "PRODID": "-//frontdesk//diary//EN"})
    opening, closing, rest = calendar.to_ical().partition(b"END:VCALENDAR")
    yield opening
    for row in rows:
        event: Any = Event()
        properties = {
            "UID": row.reference,
            "DTSTAMP": diary.now().astimezone(UTC),
            "SEQUENCE": row.revision,
            "DTSTART": datetime.fromtimestamp(row.start_at, UTC),
            "DTEND": datetime.fromtimestamp(row.end_at, UTC),
            "SUMMARY": f"{row.name} - {row.service} with {row.practitioner}",
            "DESCRIPTION": "\n".join(row.notes),
            "STATUS": "CANCELLED" if row.status == Status.CANCELLED else "CONFIRMED",
            OWN: urlencode({name: getattr(row, name) or "" for name in OWN_FIELDS}),
        }
        for name, value in properties.items():
            if value:
                event.add(name, value)
        yield event.to_ical()
    yield closing + rest


FORMATS = {"csv": as_csv, "ics": as_ics}
