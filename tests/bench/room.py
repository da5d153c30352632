"""Simulated rooms, with the desk's real playback timeline and signal path in them, in virtual time."""

import json
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pyroomacoustics
import soundfile
import soxr
from piper import PiperVoice, SynthesisConfig
from scipy import ndimage, signal

from frontdesk import models
from frontdesk.core.events import Span
from frontdesk.hearing.path import SignalPath
from frontdesk.settings.audio import AudioSettings
from frontdesk_hw.playback import Playback
from frontdesk_hw.sound import HOP, MICROPHONE_RATE, SPEAKER_RATE, STEP, Block

RATE = MICROPHONE_RATE
AUDIO = Path(os.environ.get("FRONTDESK_DATA", "../shared/data")) / "audio"
VOICE = 0.03  # RMS of the visitor at the microphone
SQUARE = [(0.033, 0.033), (-0.033, 0.033), (-0.033, -0.033), (0.033, -0.033)]
DESK_VOICE, VISITOR_VOICE = "en_US-ljspeech-medium", "en_US-john-medium"


def recordings(keep):
    """The rows of the public recordings' manifest that `keep` accepts."""
    rows = map(json.loads, (AUDIO / "speech/manifest.jsonl").read_text().splitlines())
    return [row for row in rows if keep(row)]


def recording(name, folder="speech"):
    return soundfile.read(AUDIO / folder / name, dtype="float32")[0]


@cache
def piper(voice):
    return PiperVoice.load(models.voice_file(voice))


@cache
def spoken(text, voice=DESK_VOICE):
    """Piper's rendering at 16 kHz, without its random variation."""
    chunks = list(piper(voice).synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0)))
    return soxr.resample(np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate, RATE)


def voiced(samples, over_noise=0):
    """The seconds at which a dry clip is within 25 dB of its loudest, and its RMS there."""
    clean = signal.sosfilt(signal.butter(2, 120, "high", fs=RATE, output="sos"), samples)
    powers = (clean[: len(clean) // 160 * 160].reshape(-1, 160) ** 2).mean(axis=1)
    loud = np.flatnonzero(powers > max(powers.max() / 316, over_noise * np.quantile(powers, 0.05)))
    return Span(loud[0] / 100, (loud[-1] + 1) / 100), np.sqrt(powers[loud].mean())


def trimmed(samples):
    """A dry clip at a standard level, with a tenth of a second on either side of its voice."""
    span, rms = voiced(samples, over_noise=4)
    return samples[max(0, round((span.start - 0.1) * RATE)) : round((span.end + 0.1) * RATE)] * VOICE / rms


def decibels(level):
    return 10 ** (level / 20)


@cache
def responses(seed, rt60, geometry):
    """A shoebox with a desk in it: each source's response at each microphone, scaled to unit energy."""
    random = np.random.default_rng(seed)
    size = random.uniform([5, 5, 2.6], [8, 7, 3.2])
    desk = np.array([size[0] / 2, 2.2, 1.15]) + random.uniform(-0.2, 0.2, 3) * [1, 1, 0.2]

    def place(degrees, metres, height):
        return np.add(desk, [metres * np.cos(np.radians(degrees)), metres * np.sin(np.radians(degrees)), height])

    places = {
        "visitor": place(90 + random.uniform(-12, 12), random.uniform(0.5, 0.8), random.uniform(0.15, 0.45)),
        "speaker": place(random.uniform(200, 340), random.uniform(0.15, 0.3), -0.05),
        "left": place(random.uniform(150, 200), random.uniform(1.2, 1.9), 0.4),
        "right": place(random.uniform(-20, 30), random.uniform(1.2, 1.9), 0.4),
        "far left": np.array([0.5, size[1] - 0.6, 1.3]),
        "far right": size - [0.6, 0.5, 1.4],
    }
    absorption, order = pyroomacoustics.inverse_sabine(rt60, size)
    room = pyroomacoustics.ShoeBox(size, RATE, materials=pyroomacoustics.Material(absorption), max_order=min(order, 40))
    room.add_microphone_array(np.array([np.add(desk, [x, y, 0]) for x, y in geometry or [(0, 0)]]).T)
    for position in places.values():
        room.add_source(position)
    room.compute_rir()
    length = round(rt60 * RATE)
    found = {}
    for source, name in enumerate(places):
        response = np.stack([np.pad(each[source], (0, length))[:length] for each in room.rir], axis=1)
        found[name] = response / np.sqrt((response**2).sum(axis=0).mean())
    return found


@dataclass(frozen=True)
class Room:
    seed: int = 0
    rt60: float = 0.4  # 0: no room, everything is wired straight into the microphone
    echo: float | None = 6  # dB above the visitor, at the microphone
    delay: float = 0.02  # seconds of the echo's way that the devices' timestamps do not show
    distortion: float = 0  # how hard the speaker is driven into saturation
    drift: float = 0  # parts per million by which the speaker's clock is fast
    hiss: float | None = -35  # dB, beside the visitor
    noise: str | None = None  # one of the public recordings
    noise_level: float = -15


class Simulation:
    """`on_event` stands in for the floor. Times are seconds from the start."""

    def __init__(self, room, settings=None, on_event=lambda event: None):
        settings = settings or AudioSettings()
        self.room, self.on_event = room, on_event
        self.now = 0.0
        self.events = []  # each with the time at which it was posted
        self.path = SignalPath(settings)
        self.playback = Playback(clock=lambda: self.now)
        self.playback.on_block = self.path.played
        self._channels = settings.channels
        self._responses = responses(room.seed, room.rt60, settings.geometry) if room.rt60 else {}
        self._random = np.random.default_rng(room.seed)
        self._index = self._rendered = 0
        self._air = np.zeros((30 * RATE, self._channels))  # what is on its way to the microphone, as a ring
        self._cone = np.zeros(2 * SPEAKER_RATE)  # the speaker's latest sound
        self._filter = signal.firwin(121, 7500, fs=SPEAKER_RATE)
        self._noise = self._make_noise() if room.noise else np.zeros((HOP, 1))

    def add(self, samples, source="visitor", level=0.0, after=0.0):
        """Have someone say a dry clip, starting `after` seconds from now. Gives when it is voiced."""
        span, rms = voiced(samples)
        self._emit(samples * VOICE * decibels(level) / rms, source, round(after * RATE))
        return Span(self.now + after + span.start, self.now + after + span.end)

    def run(self, seconds):
        for _ in range(round(seconds / STEP)):
            self._sound_speaker()
            rows = self._index + np.arange(HOP)
            heard = self._air[rows % len(self._air)] + self._noise[rows % len(self._noise)]
            self._air[rows % len(self._air)] = 0
            if self.room.hiss is not None:
                heard += self._random.normal(0, VOICE * decibels(self.room.hiss), heard.shape)
            block = Block(heard.clip(-1, 1).astype(np.float32), self._index, self.now + self._jitter())
            self._index += HOP
            self.now = self._index / RATE
            for event in self.path.hear(block)[1]:
                self.events.append((self.now, event))
                self.on_event(event)

    def posted(self, kind, since=0.0):
        return [(when, event) for when, event in self.events if isinstance(event, kind) and when > since]

    def _jitter(self):
        return self._random.uniform(0, 0.0003)

    def _emit(self, samples, source, after=0):
        wet = signal.fftconvolve(samples[:, None], self._responses.get(source, np.ones((1, 1))), axes=0)
        self._air[(self._index + after + np.arange(len(wet))) % len(self._air)] += wet

    def _make_noise(self):
        dry = recording(self.room.noise, "noise")
        corners = enumerate(self._responses[name] for name in ("far left", "far right"))
        wet = sum(signal.fftconvolve(np.roll(dry, n * 5 * RATE)[:, None], each, axes=0) for n, each in corners)
        return wet[: len(dry)] * VOICE * decibels(self.room.noise_level) / wet.std()

    def _sound_speaker(self):
        rate = SPEAKER_RATE * (1 + self.room.drift * 1e-6)
        while (at := self._rendered / rate) < self.now + 2 * STEP:
            block = self.playback.render(768, self._rendered, at + self._jitter())
            if drive := self.room.distortion:
                block = np.tanh(drive * block + 0.1 * drive * block**2) / drive**0.6
            self._cone = np.concatenate([self._cone[768:], block])
            self._rendered += 768
        times = self.now + np.arange(HOP) / RATE - self.room.delay
        positions = times * rate - self._rendered + len(self._cone)
        first = int(positions[0]) - 100
        if self.room.echo is not None and (piece := self._cone[first : first + 1000]).any():
            smooth = np.convolve(piece, self._filter, "same")
            echo = ndimage.map_coordinates(smooth, [positions - first], order=3)
            self._emit(echo * VOICE * decibels(self.room.echo) / 0.15, "speaker")  # Piper's RMS is about 0.15
