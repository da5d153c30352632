"""The threads that recognise speech and write to the diary, so that the loop never waits for either."""

import logging
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from threading import Condition, Lock, Thread
from typing import Any, Generic, TypeVar

from frontdesk import clerk
from frontdesk.core.bookings import DiaryUnavailableError
from frontdesk.core.effects import Audit, Commit, Transcribe
from frontdesk.core.events import Event, Transcribed, Transcript
from frontdesk.core.floor import STUCK_AFTER
from frontdesk.core.meaning import Context
from frontdesk.diary import Diary
from frontdesk.hearing.ear import Ear
from frontdesk.hearing.recogniser import Recogniser
from frontdesk_hw.sound import Samples

log = logging.getLogger(__name__)

Request = TypeVar("Request")

RETRY_SECONDS = 1.0
LOST_AFTER = 30.0  # seconds for which the recogniser has been stuck, or failing
MOST_RECORDS = 10_000


class Newest(Generic[Request]):
    """A thread that serves only the newest request: by the time that it is free, older ones are stale."""

    def __init__(self, name: str, serve: Callable[[Request], None]) -> None:
        self._serve = serve
        self._changed = Condition()
        self._wanted: Request | None = None
        Thread(target=self._work, name=name, daemon=True).start()

    def request(self, wanted: Request) -> None:
        with self._changed:
            self._wanted = wanted
            self._changed.notify()

    def _work(self) -> None:
        while True:
            with self._changed:
                while (wanted := self._wanted) is None:
                    self._changed.wait()
                self._wanted = None
            self._serve(wanted)


class Listener:
    """The recogniser, shared by the visitor's turns and the check on the talking model's sound."""

    def __init__(self, recogniser: Recogniser, ear: Ear, post: Callable[[Event], None]) -> None:
        self._recogniser, self._ear, self._post = recogniser, ear, post
        self._in_use = Lock()
        self._owing_since: float | None = None
        self._failure: str | None = None
        self.request = Newest("recogniser", self._serve).request

    @property
    def fault(self) -> str | None:
        return self._failure or ("the recogniser is stuck" if self._owing_for() > STUCK_AFTER else None)

    @property
    def is_lost(self) -> bool:
        """Neither a thread inside the model nor a failed GPU can be recovered, but by a new process."""
        return self._owing_for() > LOST_AFTER

    @property
    def figures(self) -> Mapping[str, object]:
        return self._recogniser.figures

    def transcribe(self, samples: Samples, context: Context, languages: tuple[str, ...], **how: Any) -> Transcript:
        with self._in_use:
            self._owing_since = self._owing_since or time.monotonic()
            try:
                transcript = self._recogniser.transcribe(samples, context, languages, **how)
            except RuntimeError as error:  # as CTranslate2 reports a lack of memory or a lost GPU
                self._failure = f"the recogniser failed: {error}"
                return Transcript("")
            self._owing_since = self._failure = None
            return transcript

    def _owing_for(self) -> float:
        since = self._owing_since
        return time.monotonic() - since if since else 0

    def _serve(self, wanted: Transcribe) -> None:
        samples, overtaken = self._ear.clip(wanted.span), partial(self._ear.went_on_after, wanted.span)
        transcript = self.transcribe(samples, wanted.context, wanted.languages, final=wanted.final, overtaken=overtaken)
        self._post(Transcribed(wanted.span, transcript))


class Writer:
    """A commit goes first, since a visitor is waiting for it. Other records are kept until the diary takes them."""

    def __init__(self, diary: Diary, post: Callable[[Event], None], written: Callable[[], None]) -> None:
        self._diary, self._post, self._written = diary, post, written
        self._changed = Condition()
        self._commits: deque[Commit] = deque()
        self._records: deque[clerk.Record] = deque()
        self._closed = False
        self.moved_at = time.monotonic()
        self._thread = Thread(target=self._work, name="diary", daemon=True)
        self._thread.start()

    def submit(self, effect: Commit | clerk.Record) -> None:
        with self._changed:
            if isinstance(effect, Commit):
                self._commits.append(effect)
            elif len(self._records) < MOST_RECORDS or not isinstance(effect, Audit):
                self._records.append(effect)
            self._changed.notify()

    def close(self) -> None:
        """Lets what is under way finish."""
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join()
        if self._records:
            log.warning("The diary did not take the last %d records", len(self._records), extra={"EVENT": "loss"})

    def _work(self) -> None:
        while True:
            self.moved_at = time.monotonic()
            with self._changed:
                self._changed.wait_for(lambda: self._commits or self._records or self._closed, RETRY_SECONDS)
            if self._commits:
                self._post(clerk.commit(self._diary, self._commits.popleft()))
                self._written()
            elif self._records and clerk.record(self._diary, self._records[0]):
                if not isinstance(self._records.popleft(), Audit):
                    self._written()
            elif self._closed:
                return
            elif self._records:
                with self._changed:
                    self._changed.wait_for(lambda: self._commits or self._closed, RETRY_SECONDS)
            else:  # an empty transaction, so that a lock shows, and its end, before a visitor meets it
                with suppress(DiaryUnavailableError), self._diary.transaction():
                    pass
