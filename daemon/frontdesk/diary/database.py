"""Connections, transactions and the schema's version, whichever the database."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, create_engine, inspect, text
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from frontdesk.core.bookings import DiaryUnavailableError
from frontdesk.diary.tables import REVISION
from frontdesk.errors import InputError

PATIENCE = 2  # seconds, for a connection or a lock

_migrating = threading.Lock()  # Alembic keeps its context in globals


class NewerDiaryError(InputError, DiaryUnavailableError):
    """It stops a command that opens the diary, and is a fault to a desk that only reaches the diary later."""


class Database:
    """Writers take turns. So a check and its write cannot be parted, and events commit in the order of their ids."""

    BEGIN_WRITING: str
    BEGIN_SNAPSHOT: str

    def __init__(self, url: Any, **connect_args: object) -> None:
        # Transactions are begun by hand, since neither driver begins the kind that a writer needs.
        self.engine = create_engine(
            url,
            isolation_level="AUTOCOMMIT",
            pool_pre_ping=True,
            max_overflow=-1,
            connect_args=connect_args,
            json_serializer=partial(json.dumps, default=str),
        )
        self.fault: str | None = None
        self._current = False

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                if not self._current:
                    self._bring_up_to_date(connection)
                yield connection
        except (SQLAlchemyError, OSError) as error:
            # Only the first line: those after it may quote a row.
            cause = error.orig if isinstance(error, DBAPIError) else error
            self.fault = str(cause).partition("\n")[0] or type(cause).__name__
            raise DiaryUnavailableError(self.fault) from None
        self.fault = None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self.reading() as connection:
            connection.exec_driver_sql(self.BEGIN_WRITING)
            yield connection
            connection.commit()

    def scrub(self) -> None:
        """Removes what deleted rows leave behind in the files."""
        raise NotImplementedError

    def continue_numbering(self, connection: Connection) -> None:
        """Called after rows were inserted with their ids."""

    def close(self) -> None:
        self.engine.dispose()

    def _bring_up_to_date(self, connection: Connection) -> None:
        found = None
        if inspect(connection).has_table("alembic_version"):
            found = connection.scalar(text("SELECT version_num FROM alembic_version"))
        if found and found > REVISION:
            self.fault = f"The diary is from a newer frontdesk (schema {found}, not {REVISION}): upgrade this one."
            raise NewerDiaryError(self.fault)
        if found != REVISION:
            self._migrate(connection)
        self._current = True

    def _migrate(self, connection: Connection) -> None:
        from alembic import command, config  # slow to import, and seldom needed

        alembic = config.Config(attributes={"connection": connection})
        alembic.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
        with _migrating:
            connection.exec_driver_sql(self.BEGIN_WRITING)
            command.upgrade(alembic, REVISION)
            connection.commit()
