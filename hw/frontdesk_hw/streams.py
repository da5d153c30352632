"""PyAudio's streams to and from PipeWire nodes."""

import ctypes
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event
from typing import Any

import numpy as np
import pyaudio

from frontdesk_hw.graph import Kind
from frontdesk_hw.microphone import Microphone
from frontdesk_hw.playback import Playback
from frontdesk_hw.sound import HOP, MICROPHONE_RATE, SPEAKER_RATE, Block, SampleClock

SPEAKER_BLOCK = 512
PROOF = 8  # callbacks; the first few only fill a buffer, and come even when nothing is linked


@contextmanager
def environment(**values: str) -> Iterator[None]:
    before = {name: os.environ[name] for name in values if name in os.environ}
    os.environ.update(values)
    try:
        yield
    finally:
        for name in values.keys() - before.keys():
            del os.environ[name]
        os.environ.update(before)


# ALSA and JACK print a complaint for every device that PortAudio probes. `abs` is a C function that does no harm.
def hush_libraries() -> None:
    ignore = ctypes.CDLL(None).abs
    ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(ignore)
    portaudio = ctypes.CDLL("libportaudio.so.2")
    if hasattr(portaudio, "jack_set_error_function"):
        portaudio.jack_set_error_function(ignore)


class Stream:
    """One direction. It can be opened again and again, and goes on counting samples."""

    kind: Kind
    role: str

    def __init__(self, part: Microphone | Playback, rate: int, **options: object) -> None:
        self.part = part
        self.last_callback = 0.0
        self._callbacks = 0
        self._flowing = Event()
        self._clock = SampleClock(rate)
        self._options = {"rate": rate, "format": pyaudio.paFloat32, **options}
        self._audio: Any = None
        self._stream: Any = None

    @property
    def is_open(self) -> bool:
        return self._stream is not None

    def open(self, node: str) -> None:
        hush_libraries()
        # Left to itself, PipeWire mixes an array down and replaces a lost device with another.
        props = f"node.name=frontdesk-{self.role} node.dont-reconnect=true stream.dont-remix={self.kind == 'source'}"
        with environment(PIPEWIRE_NODE=node, PIPEWIRE_PROPS=props.lower(), JACK_NO_START_SERVER="1"):
            self._audio = pyaudio.PyAudio()
            names = [self._audio.get_device_info_by_index(i)["name"] for i in range(self._audio.get_device_count())]
            if "pipewire" not in names:
                raise OSError("ALSA cannot reach PipeWire; is pipewire-alsa installed?")
            self._clock.slipped()
            self._callbacks = 0
            self._flowing.clear()
            self._stream = self._audio.open(
                **self._options,
                input_device_index=names.index("pipewire"),
                output_device_index=names.index("pipewire"),
                stream_callback=self._callback,
                start=False,
            )
            self._stream.start_stream()
        if not self._flowing.wait(1):
            raise OSError(f"the {self.role} '{node}' does not start")

    def close(self) -> None:
        if self._audio:
            self._audio.terminate()
        self._audio = self._stream = None

    def _callback(self, data: bytes, count: int, _times: object, status: int) -> tuple[bytes | None, int]:
        self.last_callback = time.monotonic()
        self._callbacks += 1
        if self._callbacks == PROOF:
            self._flowing.set()
        if status:
            self.part.dropouts += 1
            self._clock.slipped()
        index = self._clock.count
        return self._exchange(data, count, index, self._clock.advance(count, self.last_callback)), pyaudio.paContinue

    def _exchange(self, data: bytes, count: int, index: int, at: float) -> bytes | None:
        raise NotImplementedError


class Input(Stream):
    kind, role = "source", "microphone"
    part: Microphone

    def __init__(self, microphone: Microphone, channels: int) -> None:
        super().__init__(microphone, MICROPHONE_RATE, input=True, channels=channels, frames_per_buffer=HOP)

    def _exchange(self, data: bytes, count: int, index: int, at: float) -> None:
        self.part.deliver(Block(np.frombuffer(data, np.float32).reshape(count, -1), index, at))


class Output(Stream):
    kind, role = "sink", "speaker"
    part: Playback

    def __init__(self, playback: Playback) -> None:
        super().__init__(playback, SPEAKER_RATE, output=True, channels=1, frames_per_buffer=SPEAKER_BLOCK)

    def _exchange(self, data: bytes, count: int, index: int, at: float) -> bytes:
        buffered = self._stream.get_output_latency() + count / SPEAKER_RATE
        return self.part.render(count, index, at + buffered).tobytes()
