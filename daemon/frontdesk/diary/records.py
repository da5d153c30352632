"""What the diary holds for staff alone, and how its records look as JSON."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from frontdesk.core.bookings import Booking, Call, Slot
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
class LoggedCall:
    call: Call
    kiosk: str
    at: datetime
    acknowledged: bool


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


def sheet_json(bookings: list[Booking], blocks: list[Block]) -> Json:
    return {"bookings": [*map(staff_booking, bookings)], "blocks": [*map(staff_block, blocks)]}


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
