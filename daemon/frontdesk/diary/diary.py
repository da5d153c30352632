"""The diary as the desk uses it. Any thread may call it, and any number of processes may have it open."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path
from typing import Any

from sqlalchemy import Executable, Row, delete, insert, select
from sqlalchemy.exc import IntegrityError

from frontdesk.core.bookings import WRONG_CODES_LAPSE, Booking, Call, DiaryUnavailableError, Refusal, Write
from frontdesk.diary import tables
from frontdesk.diary.database import Database
from frontdesk.diary.reader import Reader, seconds
from frontdesk.diary.sqlite import Sqlite
from frontdesk.diary.switchboard import Switchboard
from frontdesk.diary.transaction import Evidence, RefusedError, Transaction
from frontdesk.errors import InputError
from frontdesk.settings.diary import DiarySettings
from frontdesk.settings.schema import Settings

FILE = "diary.sqlite"
EXPIRE_EVERY = 3600  # seconds
EXPIRE_AT_ONCE = 1000  # rows of a table; a backlog must not keep a visitor's write waiting


def real_time() -> datetime:
    return datetime.now(UTC)


class Diary(Reader):
    """Each method may raise DiaryUnavailableError, within a few seconds."""

    def __init__(self, settings: Settings, database: Database, clock: Callable[[], datetime]) -> None:
        super().__init__(settings, clock)
        self.database = database
        self.switchboard = Switchboard(self)
        self._reconciled = 0
        self._next_expiry = 0.0
        self._opened = real_time(), time.monotonic()

    @property
    def fault(self) -> str | None:
        return self.database.fault

    @property
    def figures(self) -> Mapping[str, object]:
        return {"database": self.database.engine.name, "reconciled": self._reconciled}

    def rows(self, query: Executable, **values: object) -> Sequence[Row[*tuple[Any, ...]]]:
        with self.database.reading() as connection:
            return connection.execute(query, values).all()

    @contextmanager
    def transaction(self, **evidence: object) -> Iterator[Transaction]:
        """All of its changes are made or none. The evidence goes into the audit record of each."""
        with self.database.writing() as connection:
            try:
                yield Transaction(self, connection, evidence)
            except IntegrityError as error:
                if "no_overlap" in str(error.orig):
                    raise RefusedError(Refusal.TAKEN) from None
                raise

    def once(self, key: str, change: Callable[[Transaction], int | None], evidence: Evidence) -> int | None:
        """Makes the change unless one was made under this key. Either way, gives the id that it returned."""
        key = sha256(key.encode()).hexdigest()  # it may be long, or hold a name

        def attempt() -> tuple[int | None, bool]:
            with self.transaction(**evidence) as transaction:
                for row in transaction.rows(select(tables.done).filter_by(key=key)):
                    return row.subject, True
                subject = change(transaction)
                values = {"key": key, "at": seconds(transaction.now()), "subject": subject}
                transaction.connection.execute(insert(tables.done), values)
            return subject, False

        try:
            return attempt()[0]
        except DiaryUnavailableError:
            # The commit may have got through. Waiting for the writers' turn settles that, and the key tells which.
            subject, found = attempt()
            self._reconciled += found
            return subject

    def commit(self, key: str, write: Write, evidence: Evidence, by_staff: bool = False) -> Booking | Refusal:
        written: dict[int | None, Booking] = {}  # so that a failed read cannot hide a write that succeeded

        def change(transaction: Transaction) -> int:
            booking = transaction.apply(write, by_staff)
            written[booking.id] = booking
            return booking.id

        try:
            number = self.once(key, change, evidence)
        except RefusedError as error:
            return error.refusal
        return written.get(number) or self.booking(number or 0) or Refusal.CHANGED

    def call_staff(self, call: Call) -> None:
        self.switchboard.ring(call)
        self.switchboard.sync()

    def count_wrong_code(self, name: str | None, against: Sequence[int] = (), at: datetime | None = None) -> None:
        with self.transaction() as transaction:
            transaction.count_wrong_code(name, against, at or self.now())

    def audit(self, visit: str, kind: str, fields: Mapping[str, object]) -> None:
        if time.monotonic() >= self._next_expiry:
            self.expire()  # first, since after any failure the caller sends the record again
        with self.transaction(visit=visit) as transaction:
            transaction.record(kind, fields)

    def expire(self) -> None:
        """Drops records that are past their time, and none early for a pretended `--now` or a clock that jumps."""
        steady = self._opened[0] + timedelta(seconds=time.monotonic() - self._opened[1])
        now = min(self.now(), real_time(), steady)
        before = seconds(now) - self.settings.diary.audit_days * 86_400
        old = {
            tables.audit: tables.audit.c.ages_from < before,
            tables.calls: tables.calls.c.acknowledged & (tables.calls.c.at < before),
            tables.outbox: tables.outbox.c.at < before,
            tables.done: tables.done.c.at < before,
            tables.wrong_codes: tables.wrong_codes.c.at < seconds(now - WRONG_CODES_LAPSE),
        }
        dropped = []
        with self.database.writing() as connection:
            for table, is_old in old.items():
                [key] = table.primary_key
                batch = select(key).where(is_old).limit(EXPIRE_AT_ONCE)
                dropped.append(connection.execute(delete(table).where(key.in_(batch))).rowcount)
        if max(dropped) < EXPIRE_AT_ONCE:
            self._next_expiry = time.monotonic() + EXPIRE_EVERY

    def close(self) -> None:
        self.database.close()


def open_diary(
    settings: Settings, state_dir: Path, clock: Callable[[], datetime] = real_time, create: bool = True
) -> Diary:
    return Diary(settings, open_database(settings.diary, state_dir, create), clock)


def open_database(settings: DiarySettings, state_dir: Path, create: bool) -> Database:
    """One that is out of reach still opens: it has a fault until it answers. Raises NoDiaryError unless `create`."""
    database = _postgres(settings, create) if settings.url else Sqlite(state_dir / FILE, create)
    try:
        with database.reading():
            pass
    except InputError:  # there is no diary, or it is too new
        database.close()
        raise
    except DiaryUnavailableError:
        pass
    return database


def _postgres(settings: DiarySettings, create: bool) -> Database:
    try:
        from frontdesk.diary.postgres import Postgres
    except ImportError:
        raise InputError("diary.url needs the PostgreSQL driver: install the extra `frontdesk[postgresql]`.") from None
    return Postgres(settings, create)
