"""The diary as text for a person."""

from collections.abc import Sequence
from datetime import date, datetime

from frontdesk.core.bookings import Booking, Status
from frontdesk.core.practice import Practice
from frontdesk.diary.records import Block


def line(booking: Booking) -> str:
    slot = booking.slot
    return (
        f"{booking.id:>5}  {slot.start:%a %Y-%m-%d %H:%M}-{booking.end:%H:%M}  {booking.status:9}  "
        f"{booking.name}, {slot.service} with {slot.practitioner}"
    )


def day_sheet(practice: Practice, day: date, bookings: Sequence[Booking], blocks: Sequence[Block]) -> str:
    periods = () if day in practice.closed else practice.hours.get(day.weekday(), ())
    lines = [f"{day:%A %-d %B %Y}, " + (", ".join(f"{a:%H:%M}-{b:%H:%M}" for a, b in periods) or "closed")]
    entries: dict[str, list[tuple[datetime, datetime, str]]] = {person.name: [] for person in practice.practitioners}
    for booking in bookings:
        arrived = "arrived" if booking.status == Status.ARRIVED else None
        details = filter(None, (booking.slot.service, arrived, booking.phone, *booking.notes))
        text = f"{booking.name} (booking {booking.id}): {', '.join(details)}"
        entries.setdefault(booking.slot.practitioner, []).append((booking.slot.start, booking.end, text))
    for block in blocks:
        text = f"blocked: {block.note}" if block.note else "blocked"
        entries.setdefault(block.practitioner, []).append((block.start, block.end, text))
    on_leave = {person.name for person in practice.practitioners if day in person.leave}
    for name, theirs in entries.items():
        lines += ["", name + " (on leave)" * (name in on_leave)]
        for start, end, text in sorted(theirs):
            begins = f"{start:%H:%M}" if start.date() == day else "00:00"
            ends = f"{end:%H:%M}" if end.date() == day else "24:00"
            lines.append(f"  {begins}-{ends}  {text}")
        lines += ["  nothing booked"] * (not theirs)
    return "\n".join(lines)
