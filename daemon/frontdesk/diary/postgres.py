"""A diary on a PostgreSQL server, for several kiosks."""

import threading
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import psycopg
from sqlalchemy import Connection, Table, Text, func, select, text
from sqlalchemy.exc import OperationalError

from frontdesk.core.bookings import DiaryUnavailableError
from frontdesk.diary import tables
from frontdesk.diary.database import PATIENCE, SCRUB_LOCK_WAIT, Database
from frontdesk.settings.diary import DiarySettings
from frontdesk.settings.paths import read_password

WRITERS_LOCK = 0x6465736B
SILENT = "the database server does not answer"

# A kiosk that loses power in the middle of a write must not keep the others waiting.
# Compiling a query takes longer than running any of ours.
_SESSION = f"SET lock_timeout = '{PATIENCE}s'; SET idle_in_transaction_session_timeout = '10s'; SET jit = off"

# Whether anybody can still see the database as it was before a transaction. A rewrite keeps deleted rows for them.
_SEEN_BEFORE = text(
    "SELECT count(*) FROM pg_stat_activity WHERE coalesce(datname = current_database(), true)"
    " AND greatest(age(backend_xmin), age(backend_xid)) > age(CAST(:transaction AS xid))"
)


class _Connection(psycopg.Connection[Any]):
    """Gives up on a server that has hung, which no setting of the server's or of TCP's would notice."""

    patience: Callable[[], float | None]

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, self.patience())
        except psycopg.OperationalError as error:
            if error.sqlstate:  # the server did answer
                raise
            self.pgconn.finish()
            raise psycopg.OperationalError(SILENT) from None


class Postgres(Database):
    # At a stricter level, which a server may have as its default, a writer would not see the one that it waited for.
    BEGIN_WRITING = f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({WRITERS_LOCK})"
    BEGIN_SNAPSHOT = "BEGIN ISOLATION LEVEL REPEATABLE READ; SET LOCAL idle_in_transaction_session_timeout = 0"

    def __init__(self, settings: DiarySettings, create: bool = True) -> None:
        pooling = {"creator": self._connect, "max_overflow": -1, "pool_pre_ping": True}
        super().__init__("postgresql+psycopg://", "the database that diary.url names", create, **pooling)
        self._settings = settings
        self._closed = False
        self._probe = threading.Thread()

    def continue_numbering(self, connection: Connection) -> None:
        for table in (tables.bookings, tables.blocks, tables.outbox, tables.audit):
            connection.execute(select(func.setval(func.pg_get_serial_sequence(table.name, "id"), func.max(table.c.id))))

    def close(self) -> None:
        self._closed = True
        super().close()

    def _scrubbing(self, connection: Connection) -> Iterator[Callable[[], bool]]:
        connection.exec_driver_sql(f"SET lock_timeout = {SCRUB_LOCK_WAIT}")
        # The planner's statistics quote names, so they are made afresh, and their own table is rewritten too.
        for table in tables.metadata.tables.values():
            yield partial(_resample, connection, table)
        mark = connection.scalar(text("SELECT CAST(CAST(pg_current_xact_id() AS xid) AS text)"))
        yield lambda: not connection.scalar(_SEEN_BEFORE, {"transaction": mark})
        for name in tables.metadata.tables:
            yield partial(_rewrite, connection, name)
        yield partial(_unless_locked, connection, "VACUUM FULL pg_statistic")  # skipped unless we own the database

    def _connect(self) -> _Connection:
        """Once the server has kept one caller waiting, the others fail at once, until a probe hears from it."""
        if self._probe.is_alive():
            raise psycopg.OperationalError(SILENT)
        try:
            return self._dial()
        except psycopg.errors.ConnectionTimeout:
            self._probe = threading.Thread(target=self._await_server, name="diary probe", daemon=True)
            self._probe.start()
            raise psycopg.OperationalError(SILENT) from None

    def _await_server(self) -> None:
        while not self._closed:
            try:
                self._dial().close()
            except psycopg.errors.ConnectionTimeout:
                continue
            except (psycopg.Error, OSError):
                pass  # a refusal is an answer too, and keeps nobody waiting
            return

    def _dial(self) -> _Connection:
        password = read_password(self._settings.password_file, "diary-password")
        connection = _Connection.connect(
            self._settings.url or "",
            password=password,
            connect_timeout=PATIENCE,
            client_encoding="utf8",
            autocommit=True,
        )
        connection.patience = lambda: PATIENCE + 0.5 if self.hurried else None
        connection.execute(_SESSION)
        return connection


def _resample(connection: Connection, table: Table) -> bool:
    """ANALYZE keeps the old statistics of a table that has become empty. Restating a column's type drops them."""
    texts = [f'ALTER "{column.name}" TYPE text' for column in table.columns if isinstance(column.type, Text)]
    if texts and not connection.execute(select(table).limit(1)).first():
        return _unless_locked(connection, f"ALTER TABLE {table.name} {', '.join(texts)}")
    return _unless_locked(connection, f"ANALYZE {table.name}")


def _rewrite(connection: Connection, table: str) -> bool:
    file = select(func.pg_relation_filenode(table))
    before = connection.scalar(file)
    done = _unless_locked(connection, f"VACUUM FULL {table}")
    if done and connection.scalar(file) == before:  # the server only warns
        raise DiaryUnavailableError(f"only the owner of the table {table} may rewrite it")
    return done


def _unless_locked(connection: Connection, statement: str) -> bool:
    try:
        connection.exec_driver_sql(statement)
    except OperationalError as error:
        if isinstance(error.orig, psycopg.errors.LockNotAvailable):
            return False
        raise
    return True
