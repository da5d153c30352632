"""Backups. Whichever the database, a backup is one SQLite file, so it also moves a diary from one to the other."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Table, delete, func, insert, select

from frontdesk.core.bookings import DiaryUnavailableError
from frontdesk.diary import tables
from frontdesk.diary.database import Database, NewerDiaryError, NoDiaryError
from frontdesk.diary.diary import Diary
from frontdesk.diary.reader import seconds
from frontdesk.diary.records import Json
from frontdesk.diary.sqlite import InMemory
from frontdesk.errors import InputError
from frontdesk.files import write_private

# Dashboards have seen events from after the backup, and would take a reused id for a repeat.
SKIPPED_EVENT_IDS = 1_000_000
# After a power cut the desk starts by itself, and must not stand in the way of a second attempt to restore.
WRITTEN_BY_AN_IDLE_DESK = {tables.kiosks, tables.calendars, tables.outside, tables.outbox}
SQLITE_FILE = b"SQLite format 3\0"  # how each begins


def back_up(database: Database, file: Path) -> int:
    """A snapshot, taken while the kiosks go on working. Gives the number of bookings in it."""
    if file.exists():
        raise InputError(f"{file} exists already: name a new file.")
    with closing(InMemory()) as backup:
        with backup.writing() as target:
            _copy(database, target)
            count = _bookings(target)
        content = backup.content()
    try:
        write_private(file, [content])
    except OSError as error:
        raise InputError(f"{file} cannot be written: {error.strerror}.") from None
    return count


def read_backup(file: Path) -> Database:
    """In memory, where it can be migrated without changing the file."""
    if Path(f"{file.resolve()}-wal").exists():
        raise InputError(f"{file} is a diary with its latest changes in another file. Make a backup of it first.")
    with file.open("rb") as opened:
        if opened.read(len(SQLITE_FILE)) == SQLITE_FILE:
            backup = InMemory(SQLITE_FILE + opened.read())
            if _is_sound(backup):
                return backup
            backup.close()
    raise InputError(f"{file} is not a backup of a diary, or it is damaged.")


def restore(diary: Diary, backup: Database) -> int:
    """Only into a diary with nothing in it to lose. One transaction does it all, so a kill leaves it as it was."""
    with diary.database.unhurried(), diary.database.writing() as target:
        precious = set(tables.metadata.tables.values()) - WRITTEN_BY_AN_IDLE_DESK
        if any(target.execute(select(table).limit(1)).first() for table in precious):
            raise InputError("This diary is not empty. Restore into a new state folder, or a new database.")
        last_seen = _last_event(target)
        for table in WRITTEN_BY_AN_IDLE_DESK:
            target.execute(delete(table))
        _copy(backup, target)
        number = max(last_seen, _last_event(target)) + SKIPPED_EVENT_IDS
        event = {"at": seconds(diary.now()), "kiosk": diary.kiosk, "type": "restored", "subject": ""}
        target.execute(insert(tables.outbox).values(id=number, payload={}, **event))
        diary.database.continue_numbering(target)
        return _bookings(target)


def _is_sound(backup: Database) -> bool:
    """Opening it brings it up to date, or refuses one from a newer version."""
    try:
        with backup.reading() as connection:
            _bookings(connection)
            return connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
    except NewerDiaryError:
        raise
    except (DiaryUnavailableError, NoDiaryError, UnicodeError):
        return False


def _copy(source: Database, target: Connection) -> None:
    with closing(_snapshot(source)) as batches:
        for table, rows in batches:
            target.execute(insert(table), rows)


def _snapshot(database: Database) -> Generator[tuple[Table, list[Json]], None, None]:
    """A generator, so that a failure to write its rows is not taken for a fault of this database."""
    with database.unhurried(), database.reading() as connection:
        connection.exec_driver_sql(database.BEGIN_SNAPSHOT)
        for table in tables.metadata.tables.values():
            for rows in connection.execute(select(table)).mappings().partitions(2000):
                yield table, [dict(row) for row in rows]


def _bookings(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(tables.bookings)) or 0


def _last_event(connection: Connection) -> int:
    return connection.scalar(select(func.max(tables.outbox.c.id))) or 0
