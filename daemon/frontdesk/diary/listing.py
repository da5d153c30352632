"""The diary as text for a person."""

import json
from datetime import date, datetime

from frontdesk.core.bookings import Booking, Status
from frontdesk.core.practice import Practice
from frontdesk.diary.records import AuditRecord, Sheet


def line(booking: Booking) -> str:
    slot = booking.slot
    return (
        f"{booking.id:>5}  {slot.start:%a %Y-%m-%d %H:%M}-{booking.end:%H:%M}  {booking.status:9}  "
        f"{booking.name}, {slot.service} with {slot.practitioner}"
    )


def day_sheet(practice: Practice, day: date, sheet: Sheet) -> str:
    periods = () if day in practice.closed else practice.hours.get(day.weekday(), ())
    lines = [f"{day:%A %-d %B %Y}, " + (", ".join(f"{a:%H:%M}-{b:%H:%M}" for a, b in periods) or "closed")]
    entries: dict[str, list[tuple[datetime, datetime, str]]] = {person.name: [] for person in practice.practitioners}
    for booking in sheet.bookings:
        arrived = "arrived" if booking.status == Status.ARRIVED else None
        details = filter(None, (booking.slot.service, arrived, booking.phone, *booking.notes))
        text = f"{booking.name} (booking {booking.id}): {', '.join(details)}"
        entries.setdefault(booking.slot.practitioner, []).append((booking.slot.start, booking.end, text))
    for block in sheet.blocks:
        text = f"blocked: {block.note}" if block.note else "blocked"
        entries.setdefault(block.practitioner, []).append((block.start, block.end, text))
    for event in sheet.outside:
        text = "held by an all-day event in their own calendar" if event.shown_free else "busy in their own calendar"
        entries.setdefault(event.practitioner, []).append((event.start, event.end, text))
    on_leave = {person.name for person in practice.practitioners if day in person.leave}
    for name, theirs in entries.items():
        lines += ["", name + " (on leave)" * (name in on_leave)]
        for start, end, text in sorted(theirs):
            begins = f"{start:%H:%M}" if start.date() == day else "00:00"
            ends = f"{end:%H:%M}" if end.date() == day else "24:00"
            lines.append(f"  {begins}-{ends}  {text}")
        lines += ["  nothing booked"] * (not theirs)
    return "\n".join(lines)


def record_line(record: AuditRecord) -> str:
    fields = (f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in record.fields.items())
    about = f"booking={record.booking} " if record.booking else ""
    visit = record.visit or "-"
    return f"{record.at:%Y-%m-%d %H:%M:%S}  {record.kiosk}  {visit:16}  {record.kind:12}  {about}{' '.join(fields)}"


def account(record: AuditRecord) -> str:
    """A write, with its evidence a line at a time."""
    fields = dict(record.fields)
    if {"phrases_heard", "phrases"} <= fields.keys():
        fields["heard"] = f"{fields.pop('phrases_heard')} of {fields.pop('phrases')} phrases"
    lines = (f"  {key.replace('_', ' ')}: {json.dumps(value, ensure_ascii=False)}" for key, value in fields.items())
    return "\n".join([f"{record.at:%Y-%m-%d %H:%M:%S}  {record.kind} at {record.kiosk}", *lines])
