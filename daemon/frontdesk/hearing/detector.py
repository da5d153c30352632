"""Decides when the visitor's voice starts and stops. Silero says whether it is speech; the level says when."""

from collections import deque

import numpy as np

from frontdesk.core.events import VoiceStarted, VoiceStopped
from frontdesk_hw.sound import STEP
from frontdesk_hw.spectra import BANDS, Powers

LIKELY, UNLIKELY = 0.25, 0.15  # Silero's probability
FAINTEST = 0.001**2  # power
OVER_NOISE = 3  # in a band, for a sound to count at all
OVER_ECHO = 0.3  # of all the echo that may be left, for a sound to start a voice
TAIL, TAIL_DECAY = 0.05, 0.7  # a room's reverberation, which is not the voice going on
LOUD_HOPS, QUIET_HOPS = 2, 4
MOST_LAG = 0.25  # seconds by which a voice may have begun before Silero agreed
DOUBTED_FOR, ELSEWHERE_FOR = 0.15, 0.3  # seconds that end a voice, however loud the room


class Background:
    """The room's own level in each band."""

    def __init__(self) -> None:
        self.powers: Powers = np.zeros(BANDS)
        self._all: deque[Powers] = deque(maxlen=250)
        self._unvoiced: deque[Powers] = deque([self.powers], maxlen=200)
        self._hops = 0

    def learn(self, powers: Powers, voiced: bool) -> None:
        self._all.append(powers)
        if not voiced:
            self._unvoiced.append(powers)
        self._hops += 1
        if self._hops % 16 == 4:
            # A din that was taken for a voice still counts, by its quietest moments.
            usual, lulls = np.sort(self._unvoiced, axis=0), np.sort(self._all, axis=0)
            self.powers = np.maximum(usual[len(usual) * 7 // 10], lulls[len(lulls) // 7])


class Detector:
    def __init__(self) -> None:
        self.speaking = False
        self._tail: Powers = np.zeros(BANDS)
        self._peak = 0.0
        self._loud_hops = 0
        self._began = self._stopped = -np.inf
        self._audible = self._likely = self._ahead = -np.inf  # when each was last true

    def step(
        self, at: float, powers: Powers, noise: Powers, echo: Powers, speech: float, ahead: bool
    ) -> list[VoiceStarted | VoiceStopped]:
        """`at` is the middle of the sound that has these powers, and `speech` is Silero's probability."""
        self._measure(at, powers, noise, echo)
        if speech > UNLIKELY:
            self._likely = at
        if ahead:
            self._ahead = at
        if not self.speaking and self._loud_hops >= LOUD_HOPS and speech > LIKELY and ahead:
            self.speaking = True
            return [VoiceStarted(max(self._began, at - MOST_LAG, self._stopped))]
        if self.speaking and self._is_over(at):
            self.speaking, self._loud_hops = False, 0
            self._stopped = min(self._audible, self._likely, self._ahead + ELSEWHERE_FOR / 2) + STEP / 2
            return [VoiceStopped(self._stopped)]
        return []

    def _measure(self, at: float, powers: Powers, noise: Powers, echo: Powers) -> None:
        above = np.maximum(powers - OVER_NOISE * noise - echo, 0)
        fresh, din = float(np.maximum(above - self._tail, 0).sum()), float(noise.sum())
        self._tail = np.maximum(TAIL_DECAY * self._tail, TAIL * above)
        self._peak = max(0.97 * self._peak, fresh if self.speaking else 0)
        if fresh <= max(FAINTEST, din / 10, self._peak / 1000):
            self._loud_hops = 0
            return
        if at - self._audible > 2.5 * STEP:
            self._began = at - STEP / 2
        self._audible = at
        self._loud_hops += fresh > din + OVER_ECHO * float(echo.sum())

    def _is_over(self, at: float) -> bool:
        quiet = at - self._audible > (QUIET_HOPS - 0.5) * STEP
        return quiet or at - self._likely > DOUBTED_FOR or at - self._ahead > ELSEWHERE_FOR
