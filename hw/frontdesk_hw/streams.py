"""Sound to and from PipeWire nodes, each through a bridge."""

import os
import sys
from abc import ABC, abstractmethod
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from threading import Event, Thread

import numpy as np

from frontdesk_hw import bridge
from frontdesk_hw.graph import Kind, Node
from frontdesk_hw.microphone import Microphone
from frontdesk_hw.playback import Playback
from frontdesk_hw.sound import HOP, MICROPHONE_RATE, SPEAKER_RATE, Block, SampleClock

PROOF = 8  # callbacks; the first few only fill a buffer, and come even when nothing is linked
STARTS_WITHIN = 5.0  # seconds


class Stream(ABC):
    """One direction. It can be opened again and again, and goes on counting samples."""

    kind: Kind
    role: str
    rate: int
    frames: int

    def __init__(self, part: Microphone | Playback, channels: int = 1) -> None:
        self.part, self.channels = part, channels
        self._clock = SampleClock(self.rate)
        self._callbacks = self._callbacks_seen = self._idle_looks = 0
        self._running: tuple[Popen[bytes], Thread] | None = None

    @property
    def is_open(self) -> bool:
        return self._running is not None

    def has_stalled(self) -> bool:
        """A device that vanishes raises nothing. Looks are counted, not seconds: a busy process delays both alike."""
        self._idle_looks = self._idle_looks + 1 if self._callbacks == self._callbacks_seen else 0
        self._callbacks_seen = self._callbacks
        return self._idle_looks >= 3

    def open(self, node: Node) -> None:
        self.part.node = node.name
        self._clock.slipped()
        self._callbacks = self._callbacks_seen = 0
        # Left to itself, PipeWire replaces a lost device with another, and mixes an array down.
        props = f"node.name=frontdesk-{self.role} node.dont-reconnect=true stream.dont-remix={self.kind == 'source'}"
        process = Popen(
            [
                sys.executable,
                "-P",
                "-m",
                bridge.__name__,
                self.kind,
                *map(str, (self.rate, self.channels, self.frames)),
            ],
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,  # ALSA and JACK complain of every device that PortAudio probes
            env={
                **os.environ,
                "PIPEWIRE_NODE": node.name,
                "PIPEWIRE_PROPS": props.lower(),
                "JACK_NO_START_SERVER": "1",
            },
        )
        decided = Event()
        self._running = process, Thread(target=self._serve, args=(process, decided), name=self.role, daemon=True)
        self._running[1].start()
        decided.wait(STARTS_WITHIN)
        if self._callbacks < PROOF:
            raise OSError(f"the {self.role} '{node.name}' does not start; is pipewire-alsa installed?")

    def close(self) -> None:
        if self._running:
            (process, thread), self._running = self._running, None
            process.kill()
            thread.join()
            process.wait()

    def _serve(self, process: Popen[bytes], decided: Event) -> None:
        assert process.stdin
        assert process.stdout
        size = bridge.HEADER.size + (self.frames * self.channels * bridge.SAMPLE_BYTES if self.kind == "source" else 0)
        with suppress(BrokenPipeError), process.stdin, process.stdout:
            while len(message := process.stdout.read(size)) == size:
                now, buffered, dropped = bridge.HEADER.unpack_from(message)
                if dropped:
                    self.part.dropouts += 1
                    self._clock.slipped()
                index, at = self._clock.count, self._clock.advance(self.frames, now + buffered)
                process.stdin.write(self._exchange(message[bridge.HEADER.size :], index, at))
                process.stdin.flush()
                self._callbacks += 1
                if self._callbacks == PROOF:
                    decided.set()
        decided.set()

    @abstractmethod
    def _exchange(self, captured: bytes, index: int, at: float) -> bytes:
        """`at` is when the block that the device has just finished began."""


class Input(Stream):
    kind, role, rate, frames = "source", "microphone", MICROPHONE_RATE, HOP
    part: Microphone

    def open(self, node: Node) -> None:
        self.part.virtual = node.virtual
        super().open(node)

    def _exchange(self, captured: bytes, index: int, at: float) -> bytes:
        self.part.deliver(Block(np.frombuffer(captured, np.float32).reshape(self.frames, -1), index, at))
        return b""


class Output(Stream):
    kind, role, rate, frames = "sink", "speaker", SPEAKER_RATE, 768
    part: Playback

    def _exchange(self, captured: bytes, index: int, at: float) -> bytes:
        return self.part.render(self.frames, index, at + self.frames / self.rate).tobytes()
