"""What passes between the daemon and the model's process."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]
Frame = NDArray[np.uint8]

HEARING_RATE = 16_000  # a unit holds one second
SPEAKING_RATE = 24_000
WINDOW_TOKENS = (3500, 4000)  # the context is cut back to the first when it passes the second
NO_SOUND: Samples = np.zeros(0, np.float32)
BLANK: Frame = np.full((1, 1, 3), 255, np.uint8)


@dataclass(frozen=True)
class Load:
    loader: str
    folder: Path
    prompt: str
    reference: Path  # a mono WAV at the hearing rate


@dataclass(frozen=True)
class Reset:
    """Start again from the system prompt."""


@dataclass(frozen=True)
class Listen:
    """Make no sound. This also cuts a turn that is open."""


@dataclass(frozen=True)
class Improvise:
    """Speak, in words of the model's own."""


@dataclass(frozen=True)
class Recite:
    words: str
    ends_turn: bool


Steering = Listen | Improvise | Recite


@dataclass(frozen=True)
class Unit:
    sound: Samples  # at most a second of it
    frame: Frame
    steering: Steering


@dataclass(frozen=True)
class Outcome:
    text: str
    sound: Samples
    turn_open: bool
    wanted_to_speak: bool
    window_tokens: int
    gpu_megabytes: int


@dataclass(frozen=True)
class Failure:
    reason: str


Request = Load | Reset | Unit
