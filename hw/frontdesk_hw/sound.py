"""Sound as the devices pass it on: blocks of samples that know their place in the stream and in time."""

from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

MICROPHONE_RATE = 16000
HOP = 256  # samples in a block from the microphone: 16 ms
STEP = HOP / MICROPHONE_RATE
SPEAKER_RATE = 48000


@dataclass(frozen=True)
class Block:
    samples: Samples  # the microphone's have a column for each channel
    index: int  # of the first sample, counted from the stream's start
    at: float  # when that sample was at the device, on the monotonic clock


class SampleClock:
    """Turns a count of samples into monotonic time.

    A callback can be late but never early, so the most punctual of the recent ones shows where the device is.
    """

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._origins: deque[float] = deque(maxlen=40)
        self.count = 0

    def advance(self, samples: int, now: float) -> float:
        """The time of the first of these samples, whose last passed no later than `now`."""
        first = self.count
        self.count += samples
        self._origins.append(now - self.count / self._rate)
        return min(self._origins) + first / self._rate

    def slipped(self) -> None:
        """The device dropped or repeated samples, so earlier callbacks say nothing of later ones."""
        self._origins.clear()
