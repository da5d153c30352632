"""Sound on its way into the model and out of it, a second at a time."""

import re

import numpy as np
import soxr

from frontdesk.voices.minicpm.messages import HEARING_RATE, NO_SOUND, SPEAKING_RATE, Samples

AUDIBLE = 0.01
ONSET = SPEAKING_RATE // 50  # kept ahead of the first audible sample, for a soft consonant
TENTH = HEARING_RATE // 10
REPLY_DUE_WITHIN = 12 * TENTH  # of the visitor's last word
SYLLABLES_A_UNIT = 5
WORDS_A_UNIT = 4
SYLLABLE = re.compile(r"[aeiouyà-æè-ïò-öù-ü]+", re.IGNORECASE)


class Room:
    """What the microphone has heard and the model has not. Past three seconds, the oldest is dropped."""

    def __init__(self) -> None:
        self._sound = NO_SOUND

    def add(self, samples: Samples) -> None:
        self._sound = np.concatenate([self._sound, samples])[-3 * HEARING_RATE :]

    def take(self) -> Samples:
        second, self._sound = self._sound[:HEARING_RATE], self._sound[HEARING_RATE:]
        return second

    @property
    def due(self) -> bool:
        """Whether to spend a unit on listening. One cannot be aborted, so it waits if a reply is about to be needed."""
        if len(self._sound) < HEARING_RATE:
            return False
        recent = self._sound[len(self._sound) % TENTH :][-REPLY_DUE_WITHIN:]
        tenths = recent.reshape(-1, TENTH).std(axis=1)
        speech_just_ended = tenths.max() > AUDIBLE and tenths[-1] < tenths.max() / 4
        return not speech_just_ended or len(self._sound) >= HEARING_RATE + REPLY_DUE_WITHIN


def audible(sound: Samples) -> bool:
    return bool((np.abs(sound) > AUDIBLE).any())


def from_onset(sound: Samples) -> Samples:
    """Without the silence that a turn starts with."""
    loud = np.flatnonzero(np.abs(sound) > AUDIBLE)
    return sound[max(0, loud[0] - ONSET) :] if len(loud) else sound[:0]


def unpadded(sound: Samples) -> Samples:
    """The model pads a short unit with zeros on the left, even in the middle of a word."""
    return np.trim_zeros(sound, "f")


def for_recogniser(sounds: list[Samples]) -> Samples:
    joined: Samples = soxr.resample(np.concatenate([unpadded(sound) for sound in sounds]), SPEAKING_RATE, HEARING_RATE)
    return joined


def paced(text: str) -> list[str]:
    """The words in helpings that take about a second to say. A unit clips whatever does not fit."""
    units: list[list[str]] = []
    for word in text.split():
        if units and len(units[-1]) < WORDS_A_UNIT and _syllables([*units[-1], word]) <= SYLLABLES_A_UNIT:
            units[-1].append(word)
        else:
            units.append([word])
    return [" ".join(words) for words in units]


def _syllables(words: list[str]) -> int:
    return sum(max(1, len(SYLLABLE.findall(word))) for word in words)
