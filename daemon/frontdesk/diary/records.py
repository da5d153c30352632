"""What the diary holds for staff alone, and how its records look as JSON."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

from frontdesk.core.bookings import Booking, Call, Slot, Status
from frontdesk.core.names import initials

Json = dict[str, Any]


@dataclass(frozen=True)
class Block:
    id: int
    practitioner: str
    start: datetime
    end: datetime
    note: str | None


@dataclass(frozen=True)
class Outside:
    """An event of a followed calendar."""

    practitioner: str
    start: datetime
    end: datetime
    copy_of: int | None
    shown_free: bool = False  # one day of an all-day event that may be leave, or only a birthday

    def agrees_with(self, booking: Booking) -> bool:
        same = (self.practitioner, self.start) == (booking.slot.practitioner, booking.slot.start)
        return same and self.copy_of == booking.id and booking.status != Status.CANCELLED


@dataclass(frozen=True)
class Followed:
    practitioner: str
    read_at: datetime | None = None
    stale_at: datetime | None = None
    fault: str | None = None

    def stale(self, now: datetime) -> bool:
        return self.stale_at is None or now.timestamp() >= self.stale_at.timestamp()


class Sheet(NamedTuple):
    """All that takes up time in some days."""

    bookings: list[Booking]
    blocks: list[Block]
    outside: list[Outside]


@dataclass(frozen=True)
class LoggedCall:
    call: Call
    kiosk: str
    at: datetime
    acknowledged: bool

    def amended(self, call: Call) -> "LoggedCall":
        """A new reason or message is news to staff, even if they have answered."""
        same = (call.reason, call.message) == (self.call.reason, self.call.message)
        return replace(self, call=call, acknowledged=self.acknowledged and same)


@dataclass(frozen=True)
class AuditRecord:
    id: int
    at: datetime
    kiosk: str
    visit: str | None
    booking: int | None
    kind: str
    fields: Json


def minute(instant: datetime) -> str:
    return instant.isoformat(timespec="minutes")


def slot_json(slot: Slot) -> Json:
    return {"start": minute(slot.start), "service": slot.service, "practitioner": slot.practitioner}


def public_booking(booking: Booking) -> Json:
    """Fit for a broadcast topic, like everything here named `public`."""
    return {
        "id": booking.id,
        "revision": booking.revision,
        **slot_json(booking.slot),
        "end": minute(booking.end),
        "status": booking.status.value,
        "initials": initials(booking.name),
    }


def staff_booking(booking: Booking, with_code: bool = False) -> Json:
    details = {"name": booking.name, "phone": booking.phone, "notes": list(booking.notes)}
    return public_booking(booking) | details | ({"code": booking.code} if with_code else {})


def public_block(block: Block) -> Json:
    times = {"start": minute(block.start), "end": minute(block.end)}
    return {"id": block.id, "practitioner": block.practitioner, **times}


def staff_block(block: Block) -> Json:
    return public_block(block) | {"note": block.note}


def public_outside(event: Outside) -> Json:
    return asdict(event) | {"start": minute(event.start), "end": minute(event.end)}


def public_calendar(calendar: Followed, now: datetime) -> Json:
    times = {"read_at": calendar.read_at, "stale_at": calendar.stale_at}
    return (
        asdict(calendar) | {name: at and at.isoformat() for name, at in times.items()} | {"stale": calendar.stale(now)}
    )


def sheet_json(sheet: Sheet) -> Json:
    return {
        "bookings": [*map(staff_booking, sheet.bookings)],
        "blocks": [*map(staff_block, sheet.blocks)],
        "outside": [*map(public_outside, sheet.outside)],
    }


def public_call(logged: LoggedCall) -> Json:
    call = logged.call
    return {
        "key": call.key,
        "kiosk": logged.kiosk,
        "at": logged.at.isoformat(),
        "reason": call.reason.value,
        "initials": call.name and initials(call.name),
        "acknowledged": logged.acknowledged,
        "has_message": bool(call.message or call.phone),
    }


def staff_call(logged: LoggedCall) -> Json:
    call = logged.call
    return public_call(logged) | {"name": call.name, "wish": call.wish, "message": call.message, "phone": call.phone}


def record_json(record: AuditRecord) -> Json:
    return asdict(record) | {"at": record.at.isoformat()}
