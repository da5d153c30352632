"""Every change that is made to the diary, each with its audit record and its event."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from datetime import datetime, time, timedelta
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import Connection, Executable, Row, Table, delete, insert, select, update

from frontdesk.core.availability import Availability
from frontdesk.core.bookings import (
    Arrive,
    Book,
    Booking,
    Call,
    Cancel,
    Move,
    Refusal,
    Slot,
    StaleCalendarError,
    Status,
    Write,
)
from frontdesk.core.names import could_be, same_person
from frontdesk.diary import tables
from frontdesk.diary.reader import Reader, seconds
from frontdesk.diary.records import Block, Json, LoggedCall, public_block, public_booking, public_call, slot_json
from frontdesk.errors import InputError
from frontdesk.references import reference

Evidence = Mapping[str, object]

ARRIVAL_WINDOW = timedelta(hours=12)  # any further from its start, and the wrong booking was picked


def random_code() -> str:
    return f"{secrets.randbelow(10_000):04}"


class RefusedError(InputError):
    """Raising it undoes the transaction."""

    def __init__(self, refusal: Refusal, message: str = "", nearest: Sequence[Slot] = ()) -> None:
        super().__init__(message or refusal)
        self.refusal = refusal
        self.nearest = nearest


class Transaction(Reader):
    def __init__(self, diary: Reader, connection: Connection, evidence: Evidence) -> None:
        now = diary.now()
        super().__init__(diary.settings, lambda: now)
        self.connection = connection
        self._evidence = evidence

    def rows(self, query: Executable, **values: object) -> Sequence[Row[*tuple[Any, ...]]]:
        return self.connection.execute(query, values).all()

    def apply(self, write: Write, by_staff: bool) -> Booking:
        """Checks the write against the diary as it is at this moment, and makes it."""
        if isinstance(write, Book):
            self._recheck(write.slot, by_staff)
            return self.add(write)
        booking = self.booking(write.booking.id)
        if booking is None or booking.revision != write.booking.revision or booking.status == Status.CANCELLED:
            raise RefusedError(Refusal.CHANGED)
        match write:
            case Move(slot=slot):
                self._recheck(slot, by_staff, booking)
                status = booking.status if slot.start.date() == booking.slot.start.date() else Status.BOOKED
                return self._change(booking, "moved", status=status.value, **self._columns(slot, booking.minutes))
            case Cancel():
                return self._change(booking, "cancelled", status=Status.CANCELLED.value)
            case Arrive() if abs(booking.slot.start - self.now()) > ARRIVAL_WINDOW:
                raise RefusedError(Refusal.PAST if booking.slot.start < self.now() else Refusal.TOO_SOON)
            case Arrive() if booking.status == Status.ARRIVED:
                return booking
        return self._change(booking, "arrived", status=Status.ARRIVED.value)

    def add(self, book: Book) -> Booking:
        """With no check but the database's own, against overlaps."""
        code, columns = self._fresh_code(book.name), self._columns(book.slot)
        details = {"name": book.name, "code": code, "phone": book.phone, "notes": list(book.notes)}
        details["reference"] = reference(secrets.token_hex())
        number = self._insert(tables.bookings, revision=1, status=Status.BOOKED.value, **columns, **details)
        slot, end = replace(book.slot, start=self.local(columns["start_at"])), self.local(columns["end_at"])
        booking = Booking(number, 1, slot, end, book.name, code, Status.BOOKED, book.phone, book.notes)
        self._announce_booking("booked", booking)
        return booking

    def reassign(self, booking: Booking, practitioner: str) -> Booking:
        """With no check but the database's own, against overlaps."""
        return self._change(booking, "moved", practitioner=practitioner)

    def issue_code(self, booking: Booking) -> Booking:
        self.clear_lock(booking.name)
        return self._change(booking, "new_code", code=self._fresh_code(booking.name, booking.code))

    def count_wrong_code(self, name: str | None, against: Sequence[int], at: datetime) -> None:
        if name:
            self._insert(tables.wrong_codes, at=seconds(at), name=name)
        for booking in against:
            self._insert(tables.wrong_codes, at=seconds(at), booking=booking)

    def clear_wrong_codes(self, name: str, bookings: Sequence[int]) -> bool:
        """Those given under this name, and those counted against these bookings. Whether there were any."""
        rows = self.rows(select(tables.wrong_codes))
        cleared = [row.id for row in rows if row.booking in bookings or (row.name and same_person(name, row.name))]
        self.connection.execute(delete(tables.wrong_codes).where(tables.wrong_codes.c.id.in_(cleared)))
        return bool(cleared)

    def clear_lock(self, name: str) -> None:
        """Of every booking that tries under this name may have locked."""
        tried = self.where(tables.bookings.c.id.in_(select(tables.wrong_codes.c.booking)))
        if self.clear_wrong_codes(name, [booking.id for booking in tried if could_be(name, booking.name)]):
            self.record("lock_cleared", {})

    def add_block(self, practitioner: str, start: datetime, end: datetime, note: str | None) -> Block:
        times = {"start_at": seconds(start), "end_at": seconds(end)}
        number = self._insert(tables.blocks, practitioner=practitioner, note=note, **times)
        block = Block(number, practitioner, start, end, note)
        self.announce("blocked", f"block:{number}", {"block": public_block(block)})
        return block

    def remove_block(self, block: Block) -> None:
        self.connection.execute(delete(tables.blocks).filter_by(id=block.id))
        self.announce("unblocked", f"block:{block.id}", {"block": public_block(block)})

    def call_staff(self, call: Call, at: datetime) -> None:
        known = self.call(call.key)
        if known and known.call == call:
            return
        logged = known.amended(call) if known else LoggedCall(call, self.kiosk, self.local(seconds(at)), False)
        details = asdict(call) | {"reason": call.reason.value, "at": seconds(logged.at)}
        self.upsert(tables.calls, details.pop("key"), kiosk=logged.kiosk, acknowledged=logged.acknowledged, **details)
        self.announce("help", f"call:{call.key}", {"call": public_call(logged)})

    def acknowledge(self, key: str) -> None:
        if not (known := self.call(key)):
            raise InputError("There is no such call.")
        if not known.acknowledged:
            self.upsert(tables.calls, key, acknowledged=True)
            self.announce("acknowledged", f"call:{key}", {"call": {"key": key, "kiosk": known.kiosk}})

    def delay(self, minutes: int) -> None:
        """For the rest of today: nobody remembers to take it back."""
        midnight = datetime.combine(self.now().date() + timedelta(days=1), time.min, self.practice.timezone)
        self._notify(delay_minutes=minutes, delay_until=seconds(midnight))

    def pause(self, paused: bool) -> None:
        self._notify(paused=paused)

    def mark_published(self, event: int) -> None:
        self.upsert(tables.kiosks, self.kiosk, published=event)

    def announce(self, kind: str, subject: str, payload: Json, booking: Booking | None = None) -> None:
        """Puts an event, which must be fit to broadcast, in the outbox and the audit trail."""
        self._insert(
            tables.outbox, at=seconds(self.now()), kiosk=self.kiosk, type=kind, subject=subject, payload=payload
        )
        facts = {name: value for part in payload.values() for name, value in part.items() if name != "initials"}
        self.record(kind, slot_json(booking.slot) if booking else facts, booking)

    def record(self, kind: str, fields: Mapping[str, object], booking: Booking | None = None) -> None:
        evidence = dict(self._evidence)
        self._insert(
            tables.audit,
            at=self.now().timestamp(),
            ages_from=seconds(max(self.now(), booking.end) if booking else self.now()),
            kiosk=self.kiosk,
            visit=evidence.pop("visit", None),
            booking=booking and booking.id,
            kind=kind,
            fields=to_jsonable_python({**fields, **evidence}, fallback=str, inf_nan_mode="null"),
        )

    def _recheck(self, slot: Slot, by_staff: bool, moving: Booking | None = None) -> None:
        start = slot.start.astimezone(self.practice.timezone)
        availability = Availability(self.practice, self, self.now(), by_staff, moving)
        try:
            verdict = availability.check(slot.service, start.date(), start.time(), slot.practitioner)
        except StaleCalendarError:  # unlike other faults of the diary, it leaves no doubt that nothing was written
            verdict = Refusal.AWAY
        if isinstance(verdict, Refusal):
            raise RefusedError(verdict)

    def _columns(self, slot: Slot, minutes: int | None = None) -> Json:
        service = next(service for service in self.practice.services if service.name == slot.service)
        end = seconds(slot.start) + 60 * (minutes or service.minutes)
        times = {"start_at": seconds(slot.start), "end_at": end, "free_at": end + 60 * service.buffer_minutes}
        return {"service": slot.service, "practitioner": slot.practitioner, **times}

    def _fresh_code(self, name: str, old: str | None = None) -> str:
        """One that opens no other booking under this name or one near it."""
        while True:
            code = random_code()
            others = [booking.name for booking in self.with_code(code, self.now())]
            if code != old and not any(could_be(name, other) or could_be(other, name) for other in others):
                return code

    def _change(self, old: Booking, kind: str, **columns: object) -> Booking:
        self.upsert(tables.bookings, old.id, revision=old.revision + 1, **columns)
        [booking] = self.where(tables.bookings.c.id == old.id)
        self._announce_booking(kind, booking, **({"previous": slot_json(old.slot)} if kind == "moved" else {}))
        return booking

    def _announce_booking(self, kind: str, booking: Booking, **more: Json) -> None:
        self.announce(kind, f"booking:{booking.id}", {"booking": public_booking(booking), **more}, booking)

    def _notify(self, **columns: object) -> None:
        self.upsert(tables.kiosks, self.kiosk, **columns)
        self.announce("notices", f"kiosk:{self.kiosk}", {"notices": asdict(self.notices())})

    def _insert(self, table: Table, **columns: object) -> int:
        return int(self.connection.execute(insert(table).returning(table.c.id), columns).scalar_one())

    def upsert(self, table: Table, key: object, **columns: object) -> None:
        [key_column] = table.primary_key
        if not self.connection.execute(update(table).where(key_column == key), columns).rowcount:
            self.connection.execute(insert(table), {key_column.name: key, **columns})
