"""Every question that is asked of the diary, inside a transaction or outside."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Any

from sqlalchemy import ColumnElement, Executable, Row, bindparam, func, null, or_, select

from frontdesk.core.bookings import URGENT, WRONG_CODES_LAPSE, Booking, Busy, Call, Notices, Reason, Slot, Status
from frontdesk.core.names import same_person
from frontdesk.diary.records import AuditRecord, Block, Followed, Json, LoggedCall, Outside, Sheet
from frontdesk.diary.tables import (
    LONGEST_BOOKING,
    audit,
    blocks,
    bookings,
    calendars,
    calls,
    kiosks,
    outbox,
    outside,
    wrong_codes,
)
from frontdesk.settings.schema import Settings

LARGEST_ID = 2**31 - 1

_LIVE = bookings.c.status != Status.CANCELLED.value

# Those that are asked many times a second are built once.
_BUSY = (
    select(bookings.c.practitioner, bookings.c.start_at, bookings.c.free_at, bookings.c.id)
    .where(_LIVE, bookings.c.start_at > bindparam("since"))
    .where(bookings.c.start_at < bindparam("end"), bookings.c.free_at > bindparam("start"))
    .union_all(
        select(blocks.c.practitioner, blocks.c.start_at, blocks.c.end_at, null()).where(
            blocks.c.start_at < bindparam("end"), blocks.c.end_at > bindparam("start")
        ),
        select(outside.c.practitioner, outside.c.start_at, outside.c.end_at, outside.c.copy_of).where(
            ~outside.c.opened, outside.c.start_at < bindparam("end"), outside.c.end_at > bindparam("start")
        ),
    )
)
_CALENDARS = select(calendars)
_EVENTS = select(outbox).where(outbox.c.id > bindparam("after")).order_by(outbox.c.id).limit(100)
_KIOSK = select(kiosks).where(kiosks.c.id == bindparam("kiosk"))


def seconds(instant: datetime) -> int:
    return int(instant.timestamp())


def ending_after(instant: datetime) -> list[ColumnElement[bool]]:
    return [_LIVE, bookings.c.start_at > seconds(instant) - LONGEST_BOOKING, bookings.c.end_at > seconds(instant)]


class Reader(ABC):
    """The core's DiaryView, and what staff may see besides."""

    def __init__(self, settings: Settings, clock: Callable[[], datetime]) -> None:
        self.settings = settings
        self.practice = settings.practice
        self.kiosk = settings.kiosk.id
        self._clock = clock

    @abstractmethod
    def rows(self, query: Executable, **values: object) -> Sequence[Row[*tuple[Any, ...]]]: ...

    def now(self) -> datetime:
        return self._clock().astimezone(self.practice.timezone)

    def busy(self, start: datetime, end: datetime) -> list[Busy]:
        rows = self.rows(_BUSY, since=seconds(start) - LONGEST_BOOKING, start=seconds(start), end=seconds(end))
        team = [person.name for person in self.practice.practitioners]
        return [
            Busy(name, self.local(begins), self.local(ends), booking)
            for who, begins, ends, booking in rows
            # A booking under a name that these settings lack may be anybody's.
            for name in (team if booking and who not in team else (who,))
        ]

    def stale(self) -> set[str]:
        return {calendar.practitioner for calendar in self.calendars() if calendar.stale(self.now())}

    def calendars(self) -> list[Followed]:
        """Those that any kiosk follows, and those that this one is yet to."""
        known = {source.practitioner: Followed(source.practitioner) for source in self.settings.calendars}
        for who, read_at, stale_at, fault in self.rows(_CALENDARS):
            known[who] = Followed(who, read_at and self.local(read_at), stale_at and self.local(stale_at), fault)
        return [known[person.name] for person in self.practice.practitioners if person.name in known]

    def outside(self, start: datetime, end: datetime) -> list[Outside]:
        """Those that take up time."""
        during = outside.c.start_at < seconds(end), outside.c.end_at > seconds(start)
        query = select(outside).where(~outside.c.opened, *during).order_by(outside.c.start_at, outside.c.practitioner)
        return [*map(self.as_outside, self.rows(query))]

    def as_outside(self, row: Any) -> Outside:
        return Outside(row.practitioner, self.local(row.start_at), self.local(row.end_at), row.copy_of, row.shown_free)

    def starting(self, start: datetime, end: datetime) -> list[Booking]:
        return self.where(_LIVE, bookings.c.start_at >= seconds(start), bookings.c.start_at < seconds(end))

    def with_code(self, code: str, after: datetime) -> list[Booking]:
        return self.where(_LIVE, bookings.c.code == code, bookings.c.end_at > seconds(after))

    def wrong_codes(self, name: str, now: datetime | None = None) -> int:
        return sum(same_person(name, row.name) for row in self._wrong_codes(wrong_codes.c.name.is_not(None), now))

    def wrong_codes_against(self, booking: int, now: datetime | None = None) -> int:
        return len(self._wrong_codes(wrong_codes.c.booking == booking, now))

    def acknowledged(self, call: str) -> bool:
        logged = self.call(call)
        return logged is not None and logged.acknowledged

    def notices(self) -> Notices:
        for row in self.rows(_KIOSK, kiosk=self.kiosk):
            return Notices(row.paused, row.delay_minutes if seconds(self.now()) < row.delay_until else 0)
        return Notices()

    def booking(self, number: int) -> Booking | None:
        return next(iter(self.where(bookings.c.id == number)), None) if 0 < number <= LARGEST_ID else None

    def bookings(
        self, start: datetime | None = None, end: datetime | None = None, limit: int | None = None
    ) -> list[Booking]:
        """Those that start in the period, cancelled ones too, earliest first."""
        after = [bookings.c.start_at >= seconds(start)] if start else []
        before = [bookings.c.start_at < seconds(end)] if end else []
        return self.where(*after, *before, limit=limit)

    def coming(self, after: datetime, limit: int) -> list[Booking]:
        """The first bookings that end after the given time and are not cancelled."""
        return self.where(*ending_after(after), limit=limit)

    def named(self, wanted: Callable[[str], bool], after: datetime, limit: int) -> list[Booking]:
        """Like `coming`, for the names that are wanted."""
        conditions = ending_after(after)
        names = (row.name for row in self.rows(select(bookings.c.name).where(*conditions).distinct()))
        return self.where(*conditions, bookings.c.name.in_([*islice(filter(wanted, names), limit)]), limit=limit)

    def blocks(self, start: datetime, end: datetime) -> list[Block]:
        return self._blocks(blocks.c.start_at < seconds(end), blocks.c.end_at > seconds(start))

    def sheet(self, first: date, last: date) -> Sheet:
        start, end = (
            datetime.combine(day, time.min, self.practice.timezone) for day in (first, last + timedelta(days=1))
        )
        booked = {booking.id: booking for booking in self.starting(start, end)}
        events = [e for e in self.outside(start, end) if not (e.copy_of in booked and e.agrees_with(booked[e.copy_of]))]
        return Sheet([*booked.values()], self.blocks(start, end), events)

    def block(self, number: int) -> Block | None:
        return next(iter(self._blocks(blocks.c.id == number)), None)

    def calls(self, acknowledged: bool, limit: int | None) -> list[LoggedCall]:
        """Those of every kiosk. Open, urgent ones come first, so that no flood of calls hides one; then the newest."""
        urgent = [] if acknowledged else [calls.c.reason != reason.value for reason in reversed(URGENT)]
        query = select(calls).filter_by(acknowledged=acknowledged).order_by(*urgent, calls.c.at.desc())
        return self._calls(query.limit(limit))

    def call(self, key: str) -> LoggedCall | None:
        return next(iter(self._calls(select(calls).filter_by(key=key))), None)

    def published(self) -> int:
        """The id of the last event that this kiosk's broker took."""
        return sum(row.published for row in self.rows(_KIOSK, kiosk=self.kiosk))

    def events(self, after: int) -> list[Json]:
        """The next of the outbox, as they are published."""
        return [
            {"id": r.id, "type": r.type, "at": self.local(r.at).isoformat(), "kiosk": r.kiosk, **r.payload}
            for r in self.rows(_EVENTS, after=after)
        ]

    def trail(self, booking: int) -> list[AuditRecord]:
        """A booking's writes, and the rest of the visits that made them."""
        visits = select(audit.c.visit).where(audit.c.booking == booking)
        return self._records(or_(audit.c.booking == booking, audit.c.visit.in_(visits)))

    def trail_end(self) -> int:
        return self.rows(select(func.max(audit.c.id)))[0][0] or 0

    def trail_after(self, record: int) -> list[AuditRecord]:
        return self._records(audit.c.id > record)

    def where(self, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Booking]:
        query = select(bookings).where(*conditions).order_by(bookings.c.start_at, bookings.c.id).limit(limit)
        local = self.local
        return [
            Booking(
                number,
                revision,
                Slot(local(start), what, who),
                local(end),
                name,
                code,
                Status(status),
                phone,
                (*notes,),
            )
            for number, revision, start, end, _, what, who, name, code, status, phone, notes, *_ in self.rows(query)
        ]

    def _wrong_codes(self, condition: ColumnElement[bool], now: datetime | None) -> Sequence[Row[*tuple[Any, ...]]]:
        since = seconds((now or self.now()) - WRONG_CODES_LAPSE)
        return self.rows(select(wrong_codes).where(condition, wrong_codes.c.at > since))

    def _calls(self, query: Executable) -> list[LoggedCall]:
        return [
            LoggedCall(
                Call(r.key, Reason(r.reason), r.name, r.wish, r.message, r.phone),
                r.kiosk,
                self.local(r.at),
                r.acknowledged,
            )
            for r in self.rows(query)
        ]

    def _blocks(self, *conditions: ColumnElement[bool]) -> list[Block]:
        rows = self.rows(select(blocks).where(*conditions).order_by(blocks.c.start_at))
        return [Block(r.id, r.practitioner, self.local(r.start_at), self.local(r.end_at), r.note) for r in rows]

    def _records(self, condition: ColumnElement[bool]) -> list[AuditRecord]:
        rows = self.rows(select(audit).where(condition).order_by(audit.c.id))
        return [AuditRecord(r.id, self.local(r.at), r.kiosk, r.visit, r.booking, r.kind, r.fields) for r in rows]

    def local(self, instant: float) -> datetime:
        return datetime.fromtimestamp(instant, self.practice.timezone)
