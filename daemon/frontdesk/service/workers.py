"""The threads that recognise speech and write to the diary, so that the loop never waits for either."""

import time
from collections import deque
from collections.abc import Callable, Mapping
from threading import Condition, Lock, Thread
from typing import Generic, TypeVar

from frontdesk import clerk
from frontdesk.core.effects import Audit, Commit, Transcribe
from frontdesk.core.events import Event, Span, Transcribed, Transcript
from frontdesk.core.floor import STUCK_AFTER
from frontdesk.core.meaning import Context
from frontdesk.diary import Diary
from frontdesk.hearing.recogniser import Recogniser
from frontdesk_hw.sound import Samples

Request = TypeVar("Request")

RETRY_SECONDS = 1.0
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

    def __init__(self, recogniser: Recogniser, clip: Callable[[Span], Samples], post: Callable[[Event], None]) -> None:
        self._recogniser, self._clip, self._post = recogniser, clip, post
        self._in_use = Lock()
        self._busy_since: float | None = None
        self._failure: str | None = None
        self.request = Newest("recogniser", self._serve).request

    @property
    def fault(self) -> str | None:
        since = self._busy_since
        return "the recogniser is stuck" if since and time.monotonic() - since > STUCK_AFTER else self._failure

    @property
    def figures(self) -> Mapping[str, object]:
        return self._recogniser.figures

    def transcribe(self, samples: Samples, context: Context, languages: tuple[str, ...], final: bool) -> Transcript:
        with self._in_use:
            self._busy_since = time.monotonic()
            try:
                transcript, self._failure = self._recogniser.transcribe(samples, context, languages, final), None
            except RuntimeError as error:  # as CTranslate2 reports a lack of memory or a lost GPU
                transcript, self._failure = Transcript(""), f"the recogniser failed: {error}"
            self._busy_since = None
            return transcript

    def _serve(self, wanted: Transcribe) -> None:
        transcript = self.transcribe(self._clip(wanted.span), wanted.context, wanted.languages, wanted.final)
        self._post(Transcribed(wanted.span, transcript))


class Writer:
    """A commit goes first, since a visitor is waiting for it. Other records are kept until the diary takes them."""

    def __init__(self, diary: Diary, post: Callable[[Event], None], written: Callable[[], None]) -> None:
        self._diary, self._post, self._written = diary, post, written
        self._changed = Condition()
        self._commits: deque[Commit] = deque()
        self._records: deque[clerk.Record] = deque()
        self._closed = False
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

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._commits or self._records or self._closed)
            if self._commits:
                self._post(clerk.commit(self._diary, self._commits.popleft()))
                self._written()
            elif self._records and clerk.record(self._diary, self._records[0]):
                if not isinstance(self._records.popleft(), Audit):
                    self._written()
            elif self._closed:
                return
            else:
                with self._changed:
                    self._changed.wait_for(lambda: self._commits or self._closed, RETRY_SECONDS)
