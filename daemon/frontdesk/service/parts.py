"""Starts the desk's parts, and hands each the effects that are its business."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from pathlib import Path
from typing import assert_never

from frontdesk.assembly import make_advisor
from frontdesk.calendars import Follower
from frontdesk.classifier import Classifier
from frontdesk.core import effects
from frontdesk.core.context import Context
from frontdesk.core.events import Event, Proposed, Tapped
from frontdesk.core.facts import Facts
from frontdesk.core.world import World
from frontdesk.diary import Diary
from frontdesk.health import Part
from frontdesk.hearing.ear import Ear
from frontdesk.hearing.recogniser import Recogniser
from frontdesk.mqtt import Broker
from frontdesk.service.backlog import Backlog
from frontdesk.service.listener import Listener
from frontdesk.service.newest import Newest
from frontdesk.service.writer import Writer
from frontdesk.voices.choose import make_voice
from frontdesk_display.frame import draw_frame
from frontdesk_display.layout import frame_side
from frontdesk_display.window import Window
from frontdesk_hw.devices import Devices
from frontdesk_hw.sound import Samples


class Parts:
    def __init__(
        self, diary: Diary, folder: Path, world: World, post: Callable[[Event], None], stack: ExitStack
    ) -> None:
        """`stack` closes them, last started first."""
        settings, audio = diary.settings, diary.settings.audio
        self._world = world
        self._visit = ""

        self.window = Window(settings.display.size, settings.display.fullscreen, lambda *tap: post(Tapped(*tap)))
        stack.enter_context(closing(self.window)).start()
        self.broker = stack.enter_context(closing(Broker(settings, diary))) if settings.mqtt else None
        backlog, written = Backlog(folder, diary.kiosk), self.broker.flush if self.broker else lambda: None
        self.writer = stack.enter_context(closing(Writer(diary, backlog, post, written)))
        follower = stack.enter_context(closing(Follower(settings, diary))) if settings.calendars else None
        advisor = make_advisor(settings, world, stack)
        self._consulting = advisor and Newest[effects.Consult](
            "llm", lambda consult: post(Proposed(consult.span, advisor.propose(consult)))
        )

        devices = stack.enter_context(closing(Devices(audio.microphone, audio.speaker, audio.channels)))
        self._speaker = devices.speaker
        voice = make_voice(
            settings, devices.speaker, post, self._read, self._record, advisor.drifted if advisor else None
        )
        self._voice = stack.enter_context(closing(voice))
        for code, phrases in world.phrases.items():  # while the recogniser loads
            voice.warm([phrases("greeting", practice=settings.practice.name), *phrases.openings()], code)
        ear = stack.enter_context(closing(Ear(audio, devices, post, voice.hear)))
        classifier = Classifier(settings.practice)
        classifier(settings.practice.name)  # loads it, so that no visitor waits for that
        recogniser = Recogniser(settings.recogniser, world.grammars, settings.practice, classifier)
        self.listener = Listener(recogniser, ear, post)

        for part in (ear, devices, follower, self.broker):
            if part:
                part.start()
        watched: dict[str, Part | None] = {
            "microphone": devices.microphone,
            "speaker": devices.speaker,
            "ear": ear,
            "monitor": self.window,
            "voice": voice,
            "recogniser": self.listener,
            "classifier": classifier,
            "broker": self.broker,
            "calendars": follower,
            "llm": advisor,
        }
        self.watched = {name: part for name, part in watched.items() if part}

    def show_voice(self, facts: Facts, visit: str | None) -> None:
        self._visit = visit or ""
        self._voice.see(draw_frame(facts.lines, frame_side(self.window.size)), facts)

    def perform(self, effect: effects.Effect) -> None:
        match effect:
            case effects.Pause():
                self._speaker.pause()
            case effects.Resume():
                self._speaker.resume()
            case effects.Silence(reply):
                self._speaker.cancel(reply)
                self._voice.cancel(reply)
            case effects.Speak(reply):
                self._voice.say(reply)
            case effects.Prepare(reply):
                self._voice.prepare(reply)
            case effects.Forget():
                self._voice.forget()
                draw_frame.cache_clear()
            case effects.Transcribe():
                self.listener.request(effect)
            case effects.Consult():
                assert self._consulting, "the core consults only where there is an LLM"
                self._consulting.request(effect)
            case _ if isinstance(effect, effects.Commit | effects.Record):
                self.writer.submit(effect)
            case _:
                assert_never(effect)

    def _read(self, samples: Samples, language: str) -> str:
        """The words in the voice's own sound."""
        return self.listener.transcribe(samples, Context(self._world.now), (language,), final=False).text

    def _record(self, verdict: Mapping[str, object]) -> None:
        self.writer.submit(effects.Audit(self._visit, "verdict", verdict))
