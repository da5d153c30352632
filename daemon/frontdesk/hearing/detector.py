"""Decides when the visitor's voice starts and stops. Silero says whether it is speech; the level says when."""

from collections import deque
from typing import NamedTuple

import numpy as np

from frontdesk.core.events import VoiceStarted, VoiceStopped
from frontdesk_hw.sound import STEP
from frontdesk_hw.spectra import BANDS, Powers

LIKELY, POSSIBLE = 0.25, 0.1  # Silero's probability
FAINTEST = 0.001**2  # power
OVER_NOISE = 3  # in a band, for a sound to count at all
OVER_LEFT, OVER_ECHO = 0.25, 0.001  # the shares of the echo, cancelled and not, that a new voice must exceed
OVER_BAND = 0.03  # the share of a band's echo that the canceller may let through at any moment
TAIL, TAIL_DECAY = 0.05, 0.7  # a room's reverberation, which is not the voice going on
RANGE = 1e-3  # of a voice's power, below its recent peak
LOUD_HOPS, HISS_HOPS, QUIET_HOPS = 2, 4, 5
MOST_LAG = 0.25  # seconds by which a voice may have begun before Silero agreed
DOUBTED_FOR, ELSEWHERE_FOR = 0.15, 0.3  # seconds that end a voice, however loud the room


class Reading(NamedTuple):
    at: float  # the middle of the sound that was measured
    powers: Powers
    noise: Powers
    left: Powers  # the most of them that could be echo
    echo: Powers  # before cancelling
    speech: float  # Silero's probability
    ahead: bool  # from the visitor's side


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

    def step(self, reading: Reading) -> list[VoiceStarted | VoiceStopped]:
        at, speech, ahead = reading.at, reading.speech, reading.ahead
        self._measure(reading)
        if speech > POSSIBLE:
            self._likely = at
        if ahead:
            self._ahead = at
        # Silero is slow to believe the "s" of "stop", so a sound that lasts needs less of its support.
        needed = LOUD_HOPS if speech > LIKELY else HISS_HOPS if speech > POSSIBLE else np.inf
        if not self.speaking and ahead and self._loud_hops >= needed:
            self.speaking = True
            return [VoiceStarted(max(self._began, at - MOST_LAG, self._stopped))]
        if self.speaking and self._is_over(at):
            self.speaking, self._loud_hops = False, 0
            self._stopped = min(self._audible, self._likely, self._ahead + ELSEWHERE_FOR / 2) + STEP / 2
            return [VoiceStopped(self._stopped)]
        return []

    def _measure(self, reading: Reading) -> None:
        at, powers, noise, left, echo, _, _ = reading
        above = np.maximum(powers - OVER_NOISE * noise - left, 0)
        bands = np.maximum(above - self._tail, 0)
        fresh, din = float(bands.sum()), float(noise.sum())
        self._tail = np.maximum(TAIL_DECAY * self._tail, TAIL * above)
        self._peak = max(0.97 * self._peak, fresh if self.speaking else 0)
        if fresh <= max(FAINTEST, din / 10, self._peak * RANGE):
            self._loud_hops = 0
            return
        if at - self._audible > 2.5 * STEP:
            self._began = at - STEP / 2
        self._audible = at
        bar = din + OVER_LEFT * left.sum() + OVER_ECHO * echo.sum()
        self._loud_hops += bool(np.maximum(bands - OVER_BAND * echo, 0).sum() > bar)

    def _is_over(self, at: float) -> bool:
        quiet = at - self._audible > (QUIET_HOPS - 0.5) * STEP
        return quiet or at - self._likely > DOUBTED_FOR or at - self._ahead > ELSEWHERE_FOR
