"""Recognises speech on a thread of its own, so that the loop never waits for it."""

import time
from collections.abc import Callable, Mapping
from functools import partial
from threading import Lock
from typing import Any

from frontdesk.core.context import Context
from frontdesk.core.effects import Transcribe
from frontdesk.core.events import Event, Transcribed, Transcript
from frontdesk.core.floor import STUCK_AFTER
from frontdesk.hearing.ear import Ear
from frontdesk.hearing.recogniser import Recogniser
from frontdesk.service.newest import Newest
from frontdesk_hw.sound import Samples

LOST_AFTER = 30.0  # seconds for which the recogniser has been stuck, or failing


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
        samples, overtaken = self._ear.clip(*wanted.spans), partial(self._ear.went_on_after, wanted.span)
        transcript = self.transcribe(
            samples, wanted.context, wanted.languages, final=wanted.final, cut_in=wanted.cut_in, overtaken=overtaken
        )
        self._post(Transcribed(wanted.span, transcript))
