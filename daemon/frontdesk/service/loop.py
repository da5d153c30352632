"""The one loop. Audio callbacks, models and the window only queue events; only this thread touches the core."""

import logging
import threading
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path
from queue import Empty, SimpleQueue

from frontdesk import screen
from frontdesk.assembly import make_world
from frontdesk.core import desk as core
from frontdesk.core import snapshot
from frontdesk.core.effects import Forget, Speak
from frontdesk.core.events import Captured, Event, Tick
from frontdesk.core.panel import Button
from frontdesk.core.visit.state import Visit
from frontdesk.diary import Diary
from frontdesk.health import Part
from frontdesk.service import manager
from frontdesk.service.host import Clock, Disk
from frontdesk.service.parts import Parts
from frontdesk.service.reading import PromptDiary
from frontdesk.service.reloading import SettingsFile
from frontdesk.service.status import Status

log = logging.getLogger(__name__)

TICK_SECONDS = 0.25
STALLED_AFTER = 15.0  # seconds; longer than any of the diary's own time limits


class Ending(Enum):
    STOP = auto()
    RESTART = auto()
    CRASH = auto()


class Loop:
    def __init__(self, diary: Diary, folder: Path, file: SettingsFile, stack: ExitStack) -> None:
        self.ending: Ending | None = None
        self._restart: str | None = None  # why, once one is wanted
        self._file, self._clock = file, Clock(diary.now)
        self._events: SimpleQueue[Event] = SimpleQueue()
        view = stack.enter_context(closing(PromptDiary(diary)))
        self._world = make_world(diary.settings, view, diary.now())
        self._desk = core.Desk(Visit(diary.practice.languages[0]))
        threading.excepthook = lambda died: self._crash(died.exc_value)
        self._parts = Parts(diary, folder, self._world, self._events.put, stack)
        own: dict[str, Part] = {"diary": view, "disk": Disk(folder), "clock": self._clock, "settings": file}
        self._status = Status(self._parts.watched | own, self._parts.broker)
        self._heard_at = time.monotonic()
        self._answers: list[Button] = []
        self._answers_for: object = None

    def stop(self) -> None:
        """Safe to call from a signal handler. It overrules a restart that is under way."""
        self.ending = Ending.STOP

    def run(self) -> None:
        manager.ready()
        log.info("%s is ready", self._world.practice.name, extra={"EVENT": "ready"})
        try:
            self._tick()
            self._serve()
        except Exception as error:
            self._crash(error)
        if self.ending is Ending.STOP:
            manager.stopping()
        else:
            why = f"Restarting {'after an internal error' if self.ending is Ending.CRASH else self._restart}"
            log.info(why, extra={"EVENT": "restart"})
            manager.reloading(why)

    def _crash(self, error: BaseException | None) -> None:
        """A desk with a dead thread would look alive, and one whose core has failed may be in any state."""
        log.error("Internal error in %s", threading.current_thread().name, exc_info=error, extra={"EVENT": "error"})
        self.ending = self.ending or Ending.CRASH

    def _serve(self) -> None:
        tick_due = time.monotonic() + TICK_SECONDS
        while not self.ending:
            # Only with nothing waiting, or a loop that is behind would take its own delay for a dead microphone.
            if time.monotonic() >= tick_due and self._events.empty():
                tick_due = time.monotonic() + TICK_SECONDS
                self._tick()
            elif event := self._next_event(tick_due):
                self._handle(event)

    def _next_event(self, until: float) -> Event | None:
        with suppress(Empty):
            return self._events.get(timeout=max(0, until - time.monotonic()))
        return None

    def _tick(self) -> None:
        self._status.check_parts(self._desk)
        self._handle(Tick())
        desk, self._restart = self._desk, self._why_restart()
        if self._restart and not (desk.visit.id or desk.floor.listening or desk.floor.speaking or desk.consulting):
            self.ending = self.ending or Ending.RESTART
        else:
            self._status.tell_systemd(desk, self._stalled(), self._restart)

    def _why_restart(self) -> str | None:
        if self._file.accepted:
            return "to apply new settings"
        return "to clear the recogniser" if self._parts.listener.is_lost else None

    def _stalled(self) -> str | None:
        now = time.monotonic()
        if "microphone" in self._status.faults:
            self._heard_at = now
        if now - self._heard_at > STALLED_AFTER:
            return "listening"
        return "writing to the diary" if now - self._parts.writer.moved_at > STALLED_AFTER else None

    def _handle(self, event: Event) -> None:
        faults = self._status.faults
        now, seconds = self._clock.read(), time.monotonic()
        broker, speaker_works = self._parts.broker, "speaker" not in faults
        reaches_staff = broker is not None and broker.reaches_staff
        self._world = world = replace(
            self._world, now=now, seconds=seconds, speaker_works=speaker_works, reaches_staff=reaches_staff
        )
        if isinstance(event, Captured):
            self._heard_at = world.seconds
        self._desk, effects = core.advance(self._desk, event, world)
        visit = self._desk.visit
        for effect in effects:
            if isinstance(effect, Speak | Forget):  # a voice must never answer from a stale frame, or keep one
                self._parts.show_voice(snapshot.facts(visit, world), visit.id)
            self._parts.perform(effect)
        if effects or not isinstance(event, Captured):
            self._status.report(self._desk)
            if (visit, self._desk.panel, faults) != self._answers_for or visit.id is None:
                self._answers_for, self._answers = (visit, self._desk.panel, faults), screen.answers(self._desk, world)
            self._parts.window.show(screen.view(self._desk, world, self._answers, faults))
