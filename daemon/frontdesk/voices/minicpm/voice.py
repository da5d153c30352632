"""MiniCPM-o behind the voice interface, with Piper as its understudy."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import CancelledError
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from frontdesk import languages
from frontdesk.core.effects import Reply
from frontdesk.core.events import Event, Played, WantsFloor
from frontdesk.core.facts import Facts
from frontdesk.core.judge import Judge
from frontdesk.core.judge.restraint import Restraint
from frontdesk.settings.schema import Settings
from frontdesk.voices.minicpm.engine import Engine, EngineError
from frontdesk.voices.minicpm.messages import BLANK, Frame, Listen, Outcome, Samples, Steering, Unit
from frontdesk.voices.minicpm.reference import load_request, read_reference, spoken_languages
from frontdesk.voices.minicpm.sound import Room
from frontdesk.voices.minicpm.turn import Outlets, Turn
from frontdesk.voices.voice import Voice

log = logging.getLogger(__name__)

FAREWELL_SECONDS = 0.5  # a reply that comes this soon after the end of a visit is its goodbye
LOOK_SECONDS = 0.25  # between looks at an idle model
FIRST_REST_SECONDS, LONGEST_REST_SECONDS = 2.0, 600  # between two tries at loading


class BehindError(Exception):
    """The model works, but too slowly to be listened to."""


class MiniCpmVoice:
    """One thread tends the model. The interface's methods only leave word for it, so none of them blocks."""

    def __init__(
        self, settings: Settings, outlets: Outlets, understudy: Callable[[Callable[[Event], None]], Voice]
    ) -> None:
        if settings.voice.reference:
            read_reference(settings.voice.reference)  # a bad one is a mistake in the settings, to be told at once
        self._settings = settings
        self._outlets = outlets
        self._judges = {code: Judge(languages.load(code), settings.practice) for code in spoken_languages(settings)}
        self._piper = understudy(self._post_for_piper)
        self._handed_over = (0, 0)  # the reply that Piper has, and how many of its phrases it was spared
        self._changed = threading.Condition()  # guards all that follows
        self._engine: Engine | None = None
        self._room = Room()
        self._frame = BLANK
        self._facts: Facts | None = None
        self._restraint = Restraint()
        self._replies: list[Reply] = []  # for the model; the first is under way
        self._visiting = False
        self._ended_at = -math.inf  # of the last visit
        self._running = False  # it is not loading, being reset or broken
        self._stale = False  # its context holds a visit that is over
        self._benched = False  # Piper sees this visit out
        self._trouble: str | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._tend, name="minicpm", daemon=True)
        self._thread.start()

    @property
    def fault(self) -> str | None:
        return self._piper.fault or (self._trouble and f"Piper speaks in place of MiniCPM-o: {self._trouble}")

    @property
    def figures(self) -> Mapping[str, object]:
        engine = self._engine
        model = "failed" if not engine else "clearing" if self._stale else "ready" if self._running else "loading"
        speaking = "minicpm" if self._serving else "piper"
        return {**self._piper.figures, "engine": speaking, "model": model, **(engine.figures if engine else {})}

    def say(self, reply: Reply) -> None:
        with self._changed:
            self._visiting |= time.monotonic() > self._ended_at + FAREWELL_SECONDS
            self._restraint.spoke(time.monotonic(), prompted=bool(reply.phrases))
            if self._takes(reply):
                # In words of its own it might tell one visitor of the one before.
                self._replies.append(replace(reply, exact=reply.exact or self._stale))
                self._changed.notify_all()
            else:
                self._finish(reply, 0)

    def prepare(self, reply: Reply) -> None:
        if not self._takes(reply):
            self._piper.prepare(reply)

    def warm(self, phrases: Iterable[str], language: str) -> None:
        self._piper.warm(phrases, language)

    def cancel(self, reply: int) -> None:
        with self._changed:
            self._replies = [waiting for waiting in self._replies if waiting.id != reply]
            self._piper.cancel(reply)
            self._changed.notify_all()

    def hear(self, samples: Samples) -> None:
        with self._changed:
            self._room.add(samples)
            self._changed.notify_all()

    def see(self, frame: Frame, facts: Facts) -> None:
        with self._changed:
            self._frame, self._facts = frame, facts
            self._restraint.saw(facts.lines)

    def forget(self) -> None:
        with self._changed:
            self._ended_at, self._stale = time.monotonic(), self._running or self._stale
            self._visiting = self._benched = False
            self._room, self._restraint = Room(), Restraint()
            self._piper.forget()
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._replies.clear()
            if self._engine:
                self._engine.kill()
            self._changed.notify_all()
        self._thread.join()
        self._piper.close()

    @property
    def _serving(self) -> bool:
        return self._running and not self._benched

    def _takes(self, reply: Reply) -> bool:
        """The model cannot be made to speak more slowly."""
        return self._serving and reply.language in self._judges and reply.pace == 1 and self._facts is not None

    def _finish(self, reply: Reply, told: int) -> None:
        if told == len(reply.phrases):
            self._outlets.mark(reply.id, told)
        else:
            self._handed_over = (reply.id, told)
            self._piper.say(replace(reply, phrases=reply.phrases[told:]))

    def _post_for_piper(self, event: Event) -> None:
        reply, spared = self._handed_over
        if isinstance(event, Played) and event.reply == reply:
            event = replace(event, phrases=event.phrases + spared)
        self._outlets.post(event)

    def _tend(self) -> None:
        rest = 0.0
        while not self._closed:
            began = time.monotonic()
            try:
                self._serve()
            except Exception as error:  # whatever it was, Piper can speak and the model can be loaded again
                self._bench(str(error))
            self._engine = None
            lasted = time.monotonic() - began > LONGEST_REST_SECONDS
            rest = FIRST_REST_SECONDS if lasted or not rest else min(2 * rest, LONGEST_REST_SECONDS)
            with self._changed:
                self._changed.wait_for(lambda: self._closed, rest)

    def _serve(self) -> None:
        with TemporaryDirectory() as scratch, closing(Engine(self._settings.voice.hang_seconds)) as engine:
            self._engine = engine
            load = load_request(self._settings, Path(scratch))
            if not self._closed:
                engine.load(load)
                self._ready(after_loading=True)
            while not self._closed:
                try:
                    self._work(engine)
                except BehindError as error:
                    self._bench(str(error))
                except EngineError as error:  # before the process is ended, which can take seconds
                    self._bench(str(error))
                    return

    def _work(self, engine: Engine) -> None:
        def listens() -> bool:
            return self._visiting and self._serving and (engine.turn_open or self._room.due)

        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._replies or listens(), LOOK_SECONDS)
            reply, facts, listening = next(iter(self._replies), None), self._facts, listens()
            if self._stale and not reply and time.monotonic() > self._ended_at + FAREWELL_SECONDS:
                self._running = False
        if reply and facts:
            self._say(engine, reply, facts)
        elif not self._running:
            engine.reset()
            self._ready(after_loading=False)
        elif listening:
            self._listen(engine)
        else:
            engine.check()

    def _ready(self, after_loading: bool) -> None:
        with self._changed:
            self._running, self._stale = True, False
            self._benched |= after_loading and self._visiting
            if not self._benched:
                self._trouble = None

    def _bench(self, trouble: str) -> None:
        with self._changed:
            if not self._closed:
                log.warning("Piper speaks in place of MiniCPM-o: %s", trouble)
            self._trouble, self._benched = trouble, self._visiting
            self._running = self._stale = False
            while self._replies:
                self._finish(self._replies.pop(0), 0)

    def _listen(self, engine: Engine) -> None:
        turn_was_open = engine.turn_open
        wanted = self._run(engine, Listen()).wanted_to_speak and not turn_was_open
        with self._changed:
            if wanted and self._visiting and self._restraint.may_ask(time.monotonic()):
                self._outlets.post(WantsFloor())

    def _say(self, engine: Engine, reply: Reply, facts: Facts) -> None:
        run, wait = partial(self._run_for, engine, reply), partial(self._wait_for, reply)
        turn = Turn(reply, facts, self._judges[reply.language], run, wait, self._outlets)
        try:
            while engine.turn_open:
                run(Listen())
            turn.take()
        except CancelledError:
            pass
        finally:
            with self._changed:
                if reply in self._replies:
                    self._replies.remove(reply)
                    self._finish(reply, turn.told)

    def _run(self, engine: Engine, steering: Steering) -> Outcome:
        if engine.behind:
            raise BehindError("it fell behind real time")
        with self._changed:
            unit = Unit(self._room.take(), self._frame, steering)
        return engine.run(unit)

    def _run_for(self, engine: Engine, reply: Reply, steering: Steering) -> Outcome:
        outcome = self._run(engine, steering)
        self._wait_for(reply, 0)
        return outcome

    def _wait_for(self, reply: Reply, seconds: float) -> None:
        with self._changed:
            if self._changed.wait_for(lambda: reply not in self._replies, seconds):
                raise CancelledError
