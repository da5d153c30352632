"""The core in virtual time, with a speaker, a recogniser and a diary that each take their time.

The stage keeps its own account of what was really said and played, so that tests need not take the core's word for it.
"""

import heapq
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cache
from itertools import count
from pathlib import Path

from frontdesk.assembly import make_world
from frontdesk.core import desk as core
from frontdesk.core import effects, events
from frontdesk.core.bookings import Book, Booking, Notices, Status
from frontdesk.core.visit.state import Visit
from frontdesk.settings.file import load_settings

SETTINGS = load_settings(Path(__file__).parents[1] / "desk.yaml")
NOW = datetime(2027, 3, 1, 10, tzinfo=SETTINGS.practice.timezone)  # a Monday
FRAME = 0.05
PHRASE = 1.5
WHOLE_REQUEST = "A check-up on Thursday the fourth at eleven, my name is Nora Keane."


class EmptyDiary:
    busy = starting = with_code = named = stale = staticmethod(lambda *_: [])
    wrong_codes = wrong_codes_against = acknowledged = staticmethod(lambda *_: 0)
    notices = Notices


@dataclass(frozen=True)
class Sound:
    text: str
    start: float
    end: float
    sure: bool = True


@cache
def empty_world():
    return make_world(SETTINGS, EmptyDiary(), NOW)


class Stage:
    def __init__(self, recognising=0.1, writing=0.05):
        self.world, self.desk = empty_world(), core.Desk(Visit("en"))
        self.recognising, self.writing = recognising, writing
        self.microphone = self.speaker = True
        self.misheard = None  # what the recogniser writes, whatever was said
        self.sounds, self.effects, self.played = [], [], []  # the last two with their times
        self._due, self._order = [], count()
        self._frames = 0
        self._reply, self._phrase, self._phrase_ends = None, 0, None
        self.desk, wanted = core.greet(self.desk, self.world)
        self._perform(wanted)
        self.settle()

    @property
    def now(self):
        return self._frames * FRAME

    @property
    def sounding(self):
        return self._phrase_ends is not None

    def all(self, kind):
        return [effect for _, effect in self.effects if isinstance(effect, kind)]

    def time_of(self, kind):
        return [at for at, effect in self.effects if isinstance(effect, kind)][-1]

    @property
    def last_reply(self):
        return " ".join(self.all(effects.Speak)[-1].reply.phrases)

    def utter(self, text, seconds=0.5, sure=True):
        self.sounds.append(Sound(text, self.now, self.now + seconds, sure))
        self.post(events.VoiceStarted(self.now))
        self.run(seconds)
        self.post(events.VoiceStopped(self.now))

    def exchange(self, text):
        self.utter(text)
        self.settle()

    def settle(self):
        while self.desk.floor.listening or self.desk.floor.speaking or self._due:
            self.run(FRAME)
        self.run(0.5)

    def run(self, seconds):
        for _ in range(round(seconds / FRAME)):
            self._frames += 1
            self._play()
            while self._due and self._due[0][0] <= self.now:
                self.post(heapq.heappop(self._due)[2])
            if self.microphone and self.desk.floor.listening:
                self.post(events.Captured(self.now))
            if self._frames % 10 == 0:
                self.post(events.Tick())

    def post(self, event):
        self.world = replace(self.world, seconds=self.now, now=NOW + timedelta(seconds=self.now))
        self.desk, wanted = core.advance(self.desk, event, self.world)
        self._perform(wanted)

    def _play(self):
        if self.speaker and self.sounding and self.now >= self._phrase_ends:
            reply, self._phrase = self._reply, self._phrase + 1
            self.played += [(self.now, phrase) for phrase in reply.phrases[self._phrase - 1 : self._phrase]]
            self._phrase_ends = self.now + PHRASE if self._phrase < len(reply.phrases) else None
            self.post(events.Played(reply.id, self._phrase, self.now))

    def _perform(self, wanted):
        for effect in wanted:
            self.effects.append((self.now, effect))
            match effect:
                case effects.Speak(reply):
                    self._reply, self._phrase, self._phrase_ends = reply, 0, self.now + PHRASE
                case effects.Resume():
                    self._phrase_ends = self.now + PHRASE
                case effects.Pause() | effects.Silence():
                    self._phrase_ends = None
                case effects.Transcribe(span):
                    self._later(self.recognising, events.Transcribed(span, self._words_in(effect.spans)))
                case effects.Commit(key, write):
                    self._later(self.writing, events.Settled(key, _written(write)))

    def _words_in(self, spans):
        if self.misheard is not None:
            return events.Transcript(self.misheard)
        heard = [
            sound
            for span in spans
            for sound in self.sounds
            if span.start <= sound.start and sound.end <= span.end + FRAME / 2
        ]
        text = " ".join(sound.text for sound in heard).strip()
        return events.Transcript(text, sure=all(sound.sure for sound in heard))

    def _later(self, seconds, event):
        heapq.heappush(self._due, (self.now + seconds, next(self._order), event))


def _written(write):
    if isinstance(write, Book):
        return Booking(1, 1, write.slot, write.slot.start + timedelta(minutes=30), write.name, "4821", Status.BOOKED)
    return replace(write.booking, slot=getattr(write, "slot", write.booking.slot))


def reading_back(**delays):
    """A stage on which the read-back has just begun."""
    stage = Stage(**delays)
    stage.utter(WHOLE_REQUEST, 1.0)
    while not stage.sounding:
        stage.run(FRAME)
    return stage


def asked_for_the_day():
    stage = Stage()
    stage.exchange("I'd like a check-up.")
    return stage
