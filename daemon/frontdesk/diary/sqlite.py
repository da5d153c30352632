"""A diary in SQLite: in a file, for one box, or in memory, on its way to or from a backup."""

import fcntl
import os
import sqlite3
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Connection, StaticPool, event
from sqlalchemy.exc import OperationalError

from frontdesk.diary.database import PATIENCE, SCRUB_LOCK_WAIT, Database

# Two bytes of a file's header say whether it has a write-ahead log. A database in memory can have none.
_LOG_FLAGS, _WITHOUT_LOG, _WITH_LOG = slice(18, 20), b"\1\1", b"\2\2"


class _AnySqlite(Database):
    BEGIN_WRITING = "BEGIN IMMEDIATE"
    BEGIN_SNAPSHOT = "BEGIN"

    def continue_numbering(self, connection: Connection) -> None:
        """SQLite does so by itself."""

    def _scrubbing(self, connection: Connection) -> Iterator[Callable[[], bool]]:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {SCRUB_LOCK_WAIT}")
        yield partial(_rewrite, connection)
        # This fails without waiting while a kiosk is moving the log into the file, as it does once the log is long.
        yield lambda: not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()


class Sqlite(_AnySqlite):
    def __init__(self, file: Path, create: bool = True) -> None:
        url = URL.create("sqlite", database=str(file))
        super().__init__(url, str(file.parent), create, max_overflow=-1, connect_args={"timeout": PATIENCE})
        self._file = file
        event.listen(self.engine, "do_connect", self._provide_file)
        event.listen(self.engine, "connect", _configure)

    def _provide_file(self, *_: object) -> None:
        if not self._file.exists():
            self._found_no_diary()
            self._file.touch(0o600)  # its log files take the same mode

    def _migrate(self, connection: Connection) -> None:
        # The switch to WAL fails at once, without waiting, if another process is making it too.
        folder = os.open(self._file.parent, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
            super()._migrate(connection)
        finally:
            os.close(folder)


class InMemory(_AnySqlite):
    """Nothing of it reaches a disk, so nothing is left behind if the process is killed."""

    def __init__(self, content: bytes = b"") -> None:
        """With a file's content, or else a new diary."""
        self._memory = sqlite3.connect(":memory:")
        if content:
            self._memory.deserialize(_flagged(content, _WITHOUT_LOG))
        self._memory.execute("PRAGMA temp_store = MEMORY")
        super().__init__("sqlite://", "memory", create=not content, creator=lambda: self._memory, poolclass=StaticPool)

    def content(self) -> bytearray:
        """That of a file which can serve as a diary."""
        return _flagged(self._memory.serialize(), _WITH_LOG)


def _flagged(content: bytes, flags: bytes) -> bytearray:
    changed = bytearray(content)
    changed[_LOG_FLAGS] = flags
    return changed


def _rewrite(connection: Connection) -> bool:
    try:
        connection.exec_driver_sql("VACUUM")
    except OperationalError as error:
        if isinstance(error.orig, sqlite3.Error) and error.orig.sqlite_errorname.startswith("SQLITE_BUSY"):
            return False
        raise
    return True


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")  # "booked" must survive a power cut
    connection.execute("PRAGMA secure_delete = ON")
    # No copy of a row reaches the temporary folder, nor the log before its commit.
    connection.execute("PRAGMA temp_store = MEMORY")
    connection.execute("PRAGMA cache_spill = OFF")
