"""The one loop. Audio callbacks, models and the window only queue events; only this thread touches the core."""

import logging
import time
from contextlib import ExitStack
from dataclasses import replace
from queue import Empty, SimpleQueue

from frontdesk import screen
from frontdesk.assembly import make_world
from frontdesk.core import desk as core
from frontdesk.core import snapshot
from frontdesk.core.effects import Forget, Speak
from frontdesk.core.events import Captured, Event, Tick
from frontdesk.core.visit.state import Visit
from frontdesk.core.visit.touch import Button
from frontdesk.diary import Diary
from frontdesk.service.parts import Parts
from frontdesk.service.status import Status
from systemd import daemon

log = logging.getLogger(__name__)

TICK_SECONDS = 0.25


class Loop:
    def __init__(self, diary: Diary, stack: ExitStack) -> None:
        self._clock = diary.now
        self._events: SimpleQueue[Event | None] = SimpleQueue()
        self._world = make_world(diary.settings, diary, diary.now())
        self._desk = core.Desk(Visit(diary.practice.languages[0]))
        self._parts = Parts(diary, self._world, self._events.put, stack)
        self._status = Status(self._parts.watched, self._parts.broker)
        self._answers: list[Button] = []
        self._answers_for: Visit | None = None

    def stop(self) -> None:
        """Safe to call from a signal handler."""
        self._events.put(None)

    def run(self) -> None:
        daemon.notify("READY=1")
        log.info("%s is ready", self._world.practice.name)
        tick_due = 0.0
        while True:
            # Only with nothing waiting, or a loop that is behind would take its own delay for a dead microphone.
            if time.monotonic() >= tick_due and self._events.empty():
                tick_due = time.monotonic() + TICK_SECONDS
                self._status.check_parts(self._desk.tally.figures())
                self._handle(Tick())
            try:
                event = self._events.get(timeout=max(0, tick_due - time.monotonic()))
            except Empty:
                continue
            if event is None:
                daemon.notify("STOPPING=1")
                return
            self._handle(event)

    def _handle(self, event: Event) -> None:
        now = self._clock().astimezone(self._world.practice.timezone)
        self._world = world = replace(self._world, now=now, seconds=time.monotonic())
        self._desk, effects = core.advance(self._desk, event, world)
        visit = self._desk.visit
        for effect in effects:
            if isinstance(effect, Speak | Forget):  # a voice must never answer from a stale frame, or keep one
                self._parts.show_voice(snapshot.facts(visit, world), visit.id)
            self._parts.perform(effect)
        if effects or not isinstance(event, Captured):
            self._status.report(self._desk)
            if visit != self._answers_for or visit.id is None:
                self._answers_for, self._answers = visit, screen.answers(visit, world)
            self._parts.window.show(screen.view(self._desk, world, self._answers, self._status.faults))
