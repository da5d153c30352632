"""PyAudio's streams to and from PipeWire nodes."""

import ctypes
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Event
from typing import Any

import numpy as np
import pyaudio

from frontdesk_hw.graph import Kind, Node
from frontdesk_hw.microphone import Microphone
from frontdesk_hw.playback import Playback
from frontdesk_hw.sound import HOP, MICROPHONE_RATE, SPEAKER_RATE, Block, SampleClock

SPEAKER_BLOCK = 768  # 16 ms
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


@cache
def hush_libraries() -> None:
    """ALSA, JACK and PortAudio complain on C's `stderr`, the last with no switch. Python's own is left as it is."""
    libc = ctypes.CDLL(None)
    libc.fopen.restype = ctypes.c_void_p
    ctypes.c_void_p.in_dll(libc, "stderr").value = libc.fopen(os.fsencode(os.devnull), b"we")


class Stream:
    """One direction. It can be opened again and again, and goes on counting samples."""

    kind: Kind
    role: str

    def __init__(self, part: Microphone | Playback, rate: int, **options: object) -> None:
        self.part = part
        self._callbacks = self._callbacks_seen = 0
        self._idle_looks = 0
        self._flowing = Event()
        self._clock = SampleClock(rate)
        self._options = {"rate": rate, "format": pyaudio.paFloat32, **options}
        self._audio: Any = None
        self._stream: Any = None

    @property
    def is_open(self) -> bool:
        return self._stream is not None

    def has_stalled(self) -> bool:
        """A device that vanishes raises nothing. Looks are counted, not seconds: a busy process delays both alike."""
        self._idle_looks = self._idle_looks + 1 if self._callbacks == self._callbacks_seen else 0
        self._callbacks_seen = self._callbacks
        return self._idle_looks >= 3

    def open(self, node: Node) -> None:
        hush_libraries()
        self.part.node = node.name
        # Left to itself, PipeWire mixes an array down and replaces a lost device with another.
        props = f"node.name=frontdesk-{self.role} node.dont-reconnect=true stream.dont-remix={self.kind == 'source'}"
        with environment(PIPEWIRE_NODE=node.name, PIPEWIRE_PROPS=props.lower(), JACK_NO_START_SERVER="1"):
            self._audio = pyaudio.PyAudio()
            names = [self._audio.get_device_info_by_index(i)["name"] for i in range(self._audio.get_device_count())]
            if "pipewire" not in names:
                raise OSError("ALSA cannot reach PipeWire; is pipewire-alsa installed?")
            self._clock.slipped()
            self._callbacks = self._callbacks_seen = 0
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
            raise OSError(f"the {self.role} '{node.name}' does not start")

    def close(self) -> None:
        if self._audio:
            self._audio.terminate()
        self._audio = self._stream = None

    def _callback(self, data: bytes, count: int, _times: object, status: int) -> tuple[bytes | None, int]:
        self._callbacks += 1
        if self._callbacks == PROOF:
            self._flowing.set()
        if status:
            self.part.dropouts += 1
            self._clock.slipped()
        index = self._clock.count
        return self._exchange(data, count, index, self._clock.advance(count, time.monotonic())), pyaudio.paContinue

    def _exchange(self, data: bytes, count: int, index: int, at: float) -> bytes | None:
        raise NotImplementedError


class Input(Stream):
    kind, role = "source", "microphone"
    part: Microphone

    def __init__(self, microphone: Microphone, channels: int) -> None:
        super().__init__(microphone, MICROPHONE_RATE, input=True, channels=channels, frames_per_buffer=HOP)

    def open(self, node: Node) -> None:
        self.part.virtual = node.virtual
        super().open(node)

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
