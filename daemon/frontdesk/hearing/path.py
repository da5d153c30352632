"""From the microphone's samples to cleaned sound and events, with no thread, device or clock."""

from collections import deque

import numpy as np

from frontdesk.core.events import Captured, Event, Span, VoiceStarted, VoiceStopped
from frontdesk.hearing.silero import Silero
from frontdesk.settings.audio import AudioSettings
from frontdesk_hw.sound import HOP, MICROPHONE_RATE, Block, Samples

STEP = HOP / MICROPHONE_RATE


class SignalPath:
    def __init__(self, settings: AudioSettings) -> None:
        self._silero = Silero()
        self._ring: deque[tuple[float, Samples]] = deque(maxlen=round(40 / STEP))
        self._levels: deque[float] = deque(maxlen=120)
        self._speaking = False
        self._peak = self._first = self._last = self._likely = 0.0

    def played(self, block: Block) -> None:
        pass

    def hear(self, block: Block) -> tuple[Samples, list[Event]]:
        sound, end = block.samples[:, 0], block.at + STEP
        self._ring.append((block.at, sound))
        level, speech = float(sound.std()), self._silero.hear(sound)
        self._levels.append(level)
        loud = level > max(3 * min(self._levels), 0.001, self._peak * 0.03)
        self._peak = max(self._peak * 0.99, level if self._speaking else 0)
        if loud:
            if block.at - self._last > 0.05:
                self._first = block.at
            self._last = end
        if speech > 0.3:
            self._likely = end
        events: list[Event] = []
        if not self._speaking and loud and speech > 0.3:
            self._speaking = True
            events.append(VoiceStarted(max(self._first, block.at - 0.2)))
        elif self._speaking and (end - self._last > 0.075 or end - self._likely > 0.2):
            self._speaking = False
            events.append(VoiceStopped(min(self._last, self._likely)))
            self._first = end
        return sound, [*events, Captured(end)]

    def clip(self, span: Span) -> Samples:
        hops = [sound for at, sound in self._ring.copy() if span.start - 0.25 <= at < span.end + 0.15]
        return np.concatenate([np.zeros(0, np.float32), *hops])
