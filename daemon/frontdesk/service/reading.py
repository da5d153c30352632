"""The core's view of the diary, read on a thread of its own so that a dead database cannot hold up the loop."""

from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from threading import Event
from typing import TypeVar

from frontdesk.core.bookings import Booking, Busy, DiaryUnavailableError, Notices
from frontdesk.diary import Diary

Answer = TypeVar("Answer")

PATIENCE = 1.0  # seconds, like the next
RETRY = 0.5


class PromptDiary:
    """The loop waits once for a diary that has failed. Further questions fail at once, until it answers again."""

    def __init__(self, diary: Diary) -> None:
        self._diary = diary
        self._reader = ThreadPoolExecutor(1, "diary reader")
        self._away, self._closing = Event(), Event()

    @property
    def fault(self) -> str | None:
        return self._diary.fault or ("the diary does not answer" if self._away.is_set() else None)

    @property
    def figures(self) -> Mapping[str, object]:
        return self._diary.figures

    def close(self) -> None:
        self._closing.set()
        self._reader.shutdown(wait=False)

    def busy(self, start: datetime, end: datetime) -> Sequence[Busy]:
        return self._ask(lambda: self._diary.busy(start, end))

    def stale(self) -> Collection[str]:
        return self._ask(self._diary.stale)

    def starting(self, start: datetime, end: datetime) -> Sequence[Booking]:
        return self._ask(lambda: self._diary.starting(start, end))

    def with_code(self, code: str, after: datetime) -> Sequence[Booking]:
        return self._ask(lambda: self._diary.with_code(code, after))

    def named(self, wanted: Callable[[str], bool], after: datetime, limit: int) -> Sequence[Booking]:
        return self._ask(lambda: self._diary.named(wanted, after, limit))

    def wrong_codes(self, name: str, now: datetime) -> int:
        return self._ask(lambda: self._diary.wrong_codes(name, now))

    def wrong_codes_against(self, booking: int, now: datetime) -> int:
        return self._ask(lambda: self._diary.wrong_codes_against(booking, now))

    def acknowledged(self, call: str) -> bool:
        if (logged := self._diary.switchboard.find(call)) and logged.acknowledged:
            return True
        return self._ask(lambda: self._diary.acknowledged(call))

    def notices(self) -> Notices:
        return self._ask(self._diary.notices)

    def _ask(self, question: Callable[[], Answer]) -> Answer:
        if not self._away.is_set():
            try:
                return self._reader.submit(question).result(PATIENCE)
            except (DiaryUnavailableError, TimeoutError):
                self._away.set()
                self._reader.submit(self._await_return)
        raise DiaryUnavailableError(self.fault)

    def _await_return(self) -> None:
        try:
            while not self._answers() and not self._closing.wait(RETRY):
                pass
        finally:  # an error of any other kind then meets the loop, at its next question
            self._away.clear()

    def _answers(self) -> bool:
        with suppress(DiaryUnavailableError):
            self._diary.notices()
            return True
        return False
