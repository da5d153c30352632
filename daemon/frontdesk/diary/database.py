"""Connections, transactions and the schema's version, whichever the database."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, inspect, text
from sqlalchemy.exc import OperationalError, SQLAlchemyError, StatementError

from frontdesk.core.bookings import DiaryUnavailableError
from frontdesk.diary.tables import REVISION
from frontdesk.errors import InputError

PATIENCE = 2  # seconds, for a connection or a lock
WRITE_FAULT_STANDS = 30  # seconds, unless a write succeeds sooner
SCRUB_PATIENCE = 60  # seconds, for other programs to let go of what was deleted
SCRUB_LOCK_WAIT = 100  # milliseconds; the kiosks queue behind whoever waits for a lock
SCRUB_PAUSE = 0.2  # seconds, in which the kiosks catch up

_migrating = threading.Lock()  # Alembic keeps its context in globals


class NewerDiaryError(InputError, DiaryUnavailableError):
    """It stops a command that opens the diary, and is a fault to a desk that only reaches the diary later."""


class NoDiaryError(InputError):
    """There is none in that place, and none was to be made."""


class Database(ABC):
    """Writers take turns. So a check and its write cannot be parted, and events commit in the order of their ids."""

    BEGIN_WRITING: str
    BEGIN_SNAPSHOT: str

    def __init__(self, url: URL | str, place: str, create: bool, **options: Any) -> None:
        # Transactions are begun by hand, since neither driver begins the kind that a writer needs.
        self.engine = create_engine(url, isolation_level="AUTOCOMMIT", **options)
        self._place, self._create = place, create
        self.hurried = True
        self._fault: str | None = None
        self._fault_stands_until = 0.0
        self._current = False

    @property
    def fault(self) -> str | None:
        return self._fault

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                if not self._current:
                    self._bring_up_to_date(connection)
                yield connection
        except (SQLAlchemyError, OSError) as error:
            # Only the first line: those after it may quote a row.
            cause = error.orig if isinstance(error, StatementError) else error
            self._fault = str(cause).partition("\n")[0] or type(cause).__name__
            raise DiaryUnavailableError(self._fault) from None
        if time.monotonic() >= self._fault_stands_until:
            self._fault = None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self.reading() as connection:
            try:
                connection.exec_driver_sql(self.BEGIN_WRITING)
                yield connection
                connection.commit()
            except (OperationalError, OSError):
                if not connection.invalidated:  # a full disk still reads, and that must not hide it
                    self._fault_stands_until = time.monotonic() + WRITE_FAULT_STANDS
                    connection.invalidate()  # a failed commit can leave its transaction open, and holding the lock
                raise
            self._fault_stands_until = 0.0

    @contextmanager
    def unhurried(self) -> Iterator[None]:
        """For maintenance, whose statements may take long."""
        hurried, self.hurried = self.hurried, False
        try:
            yield
        finally:
            self.hurried = hurried

    def scrub(self) -> None:
        """Removes what deleted rows leave behind in the files. It gives way to the kiosks, and tries again."""
        give_up = time.monotonic() + SCRUB_PATIENCE
        with self.unhurried(), self.reading() as connection:
            connection.detach()  # its short wait for locks is not for others to inherit
            for step in self._scrubbing(connection):
                while not step():
                    if time.monotonic() > give_up:
                        raise DiaryUnavailableError("another program is holding it open")
                    time.sleep(SCRUB_PAUSE)

    @abstractmethod
    def _scrubbing(self, connection: Connection) -> Iterator[Callable[[], bool]]:
        """The steps. Each gives False if another program was in its way."""

    @abstractmethod
    def continue_numbering(self, connection: Connection) -> None:
        """Called after rows were inserted with their ids."""

    def close(self) -> None:
        self.engine.dispose()

    def _found_no_diary(self) -> None:
        if not self._create:
            raise NoDiaryError(f"There is no diary in {self._place}.")

    def _bring_up_to_date(self, connection: Connection) -> None:
        found = None
        if inspect(connection).has_table("alembic_version"):
            found = connection.scalar(text("SELECT version_num FROM alembic_version"))
        if not found:
            self._found_no_diary()
        elif found > REVISION:
            self._fault = f"The diary is from a newer frontdesk (schema {found}, not {REVISION}): upgrade this one."
            raise NewerDiaryError(self._fault)
        if found != REVISION:
            self._migrate(connection)
        self._current = True

    def _migrate(self, connection: Connection) -> None:
        from alembic import command, config  # slow to import, and seldom needed

        alembic = config.Config(attributes={"connection": connection})
        alembic.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
        with _migrating, self.unhurried():
            connection.exec_driver_sql(self.BEGIN_WRITING)
            command.upgrade(alembic, REVISION)
            connection.commit()
