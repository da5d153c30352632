"""Writes to the diary on a thread of its own, so that the loop never waits for it."""

import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from threading import Condition, Thread

from frontdesk import clerk
from frontdesk.core.bookings import DiaryUnavailableError
from frontdesk.core.effects import Audit, CallStaff, Commit, Record
from frontdesk.core.events import Event
from frontdesk.diary import Diary
from frontdesk.diary.switchboard import Answered, Rung
from frontdesk.service.backlog import Backlog, Entry

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0
MOST_RECORDS = 10_000


class Writer:
    """A commit goes first, since a visitor is waiting for it. Other records are kept until the diary takes them."""

    def __init__(
        self, diary: Diary, backlog: Backlog, post: Callable[[Event], None], written: Callable[[], None]
    ) -> None:
        self._diary, self._backlog, self._post, self._written = diary, backlog, post, written
        self._switchboard = diary.switchboard
        self._changed = Condition()
        self._commits: deque[Commit] = deque()
        left_over = backlog.load()
        self._switchboard.add(entry for entry in left_over if isinstance(entry, Rung | Answered))
        self._records = deque(entry for entry in left_over if not isinstance(entry, Rung | Answered))
        self._closed = False
        self.moved_at = time.monotonic()
        self._thread = Thread(target=self._work, name="diary", daemon=True)
        self._thread.start()

    def submit(self, effect: Commit | Record) -> None:
        with self._changed:
            if isinstance(effect, Commit):
                self._commits.append(effect)
            elif isinstance(effect, CallStaff):
                self._switchboard.ring(effect.call)
                self._written()  # the broker has it from the switchboard, whatever becomes of the diary
            elif len(self._records) < MOST_RECORDS or not isinstance(effect, Audit):
                self._records.append(effect)
            self._changed.notify()

    def close(self) -> None:
        """Lets what is under way finish."""
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join()
        if not self._backlog.keep(waiting := self._waiting()) and waiting:
            log.warning(
                "Neither the diary nor the disk took the last %d records", len(waiting), extra={"EVENT": "loss"}
            )

    def _waiting(self) -> list[Entry]:
        with self._changed:
            return [*self._switchboard.unstored, *self._records]

    def _has_records(self) -> bool:
        return bool(self._records or self._switchboard.unstored)

    def _work(self) -> None:
        while True:
            self.moved_at = time.monotonic()
            with self._changed:
                self._changed.wait_for(lambda: self._commits or self._has_records() or self._closed, RETRY_SECONDS)
            if self._commits:
                self._post(clerk.commit(self._diary, self._commits.popleft()))
                self._written()
            elif self._has_records() and self._record_next():
                if not self._has_records():
                    self._backlog.keep([])
            elif self._closed:
                return
            else:
                self._backlog.keep(self._waiting())
                self._bide()

    def _record_next(self) -> bool:
        """Whether the diary took it."""
        if self._switchboard.unstored:
            with suppress(DiaryUnavailableError):
                self._switchboard.sync()
                self._written()
                return True
        elif self._records and clerk.record(self._diary, self._records[0]):
            self._records.popleft()
            return True
        return False

    def _bide(self) -> None:
        if self._has_records():
            with self._changed:
                self._changed.wait_for(lambda: self._commits or self._closed, RETRY_SECONDS)
        else:  # an empty transaction, so that a lock shows, and its end, before a visitor meets it
            with suppress(DiaryUnavailableError), self._diary.transaction():
                pass
