"""The one loop. Audio callbacks, models and the window only queue events; only this thread touches the core."""

import logging
import time
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import assert_never

from frontdesk import screen
from frontdesk.assembly import make_world
from frontdesk.core import desk as core
from frontdesk.core import effects, snapshot
from frontdesk.core.events import Captured, Event, Proposed, Tapped, Tick
from frontdesk.core.meaning import Context, Meaning
from frontdesk.core.visit.state import Visit
from frontdesk.diary import Diary
from frontdesk.health import Part
from frontdesk.hearing.ear import Ear
from frontdesk.hearing.recogniser import Recogniser
from frontdesk.mqtt import Broker
from frontdesk.service.status import Status
from frontdesk.service.workers import Listener, Writer
from frontdesk.voices.choose import make_voice
from frontdesk_display.frame import draw_frame
from frontdesk_display.layout import frame_side
from frontdesk_display.window import Window
from frontdesk_hw.devices import Devices
from frontdesk_hw.sound import Samples
from systemd import daemon

log = logging.getLogger(__name__)

TICK_SECONDS = 0.25


class Loop:
    def __init__(self, diary: Diary, parts: ExitStack) -> None:
        """Starts every part, and leaves `parts` to close them."""
        settings = diary.settings
        self._diary = diary
        self._events: SimpleQueue[Event | None] = SimpleQueue()
        self._world = make_world(settings, diary, diary.now())
        self._desk = core.Desk(Visit(settings.practice.languages[0]))
        self._shown: Visit | None = None
        self._answers = screen.answers(self._desk.visit, self._world)
        post = self._events.put

        window = Window(settings.display.size, settings.display.fullscreen, lambda *tap: post(Tapped(*tap)))
        self._window = parts.enter_context(closing(window))
        window.start()
        broker = parts.enter_context(closing(Broker(settings, diary))) if settings.mqtt else None
        self._writer = parts.enter_context(closing(Writer(diary, post, broker.flush if broker else lambda: None)))

        devices = Devices(settings.audio.microphone, settings.audio.speaker, settings.audio.channels)
        self._speaker = parts.enter_context(closing(devices)).speaker
        recogniser = Recogniser(settings.recogniser, self._world.grammars, settings.practice)
        self._voice = parts.enter_context(closing(make_voice(settings, self._speaker, post, self._read, self._verdict)))
        ear = parts.enter_context(closing(Ear(settings.audio, devices, post, self._voice.hear)))
        self._listener = Listener(recogniser, ear.clip, post)
        ear.start()
        devices.start()
        for code, phrases in self._world.phrases.items():
            self._voice.warm([phrases("greeting", practice=settings.practice.name), *phrases.fixed()], code)

        watched: dict[str, Part] = {
            "microphone": devices.microphone,
            "speaker": self._speaker,
            "monitor": window,
            "voice": self._voice,
            "recogniser": self._listener,
            "diary": diary,
        }
        self._status = Status(watched | ({"broker": broker} if broker else {}), broker)
        if broker:
            broker.start()

    def stop(self) -> None:
        """Safe to call from a signal handler."""
        self._events.put(None)

    def run(self) -> None:
        daemon.notify("READY=1")
        log.info("%s is ready", self._world.practice.name)
        tick_due = 0.0
        while True:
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
        now = self._diary.now().astimezone(self._world.practice.timezone)
        self._world = replace(self._world, now=now, seconds=time.monotonic())
        self._desk, wanted = core.advance(self._desk, event, self._world)
        for effect in wanted:
            self._perform(effect)
        if wanted or not isinstance(event, Captured):
            self._show()

    def _perform(self, effect: effects.Effect) -> None:
        match effect:
            case effects.Pause():
                self._speaker.pause()
            case effects.Resume():
                self._speaker.resume()
            case effects.Silence(reply):
                self._speaker.cancel(reply)
                self._voice.cancel(reply)
            case effects.Speak(reply):
                self._show_voice()
                self._voice.say(reply)
            case effects.Prepare(reply):
                self._voice.prepare(reply)
            case effects.Forget():
                self._voice.forget()
                draw_frame.cache_clear()
                self._show_voice()
            case effects.Transcribe():
                self._listener.request(effect)
            case effects.Consult(span):
                self._events.put(Proposed(span, Meaning()))
            case effects.Commit() | effects.CallStaff() | effects.CountWrongCode() | effects.Audit():
                self._writer.submit(effect)
            case _:
                assert_never(effect)

    def _show_voice(self) -> None:
        facts = snapshot.facts(self._desk.visit, self._world)
        self._voice.see(draw_frame(facts.lines, frame_side(self._window.size)), facts)

    def _show(self) -> None:
        visit = self._desk.visit
        self._status.report(self._desk)
        if visit != self._shown or visit.id is None:
            self._shown, self._answers = visit, screen.answers(visit, self._world)
        self._window.show(screen.view(self._desk, self._world, self._answers, self._status.faults))

    def _read(self, samples: Samples, language: str) -> str:
        """The words in the voice's own sound."""
        return self._listener.transcribe(samples, Context(self._world.now), (language,), final=False).text

    def _verdict(self, fields: Mapping[str, object]) -> None:
        visit = self._desk.visit
        self._writer.submit(effects.Audit(visit.id or "", "verdict", {"turn": visit.turns, **fields}))
