"""The speaker's timeline: what is queued, what has been heard, and what a pause or a cancellation takes back."""

import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from statistics import median
from threading import Lock

import numpy as np
import soxr

from frontdesk_hw.sound import SPEAKER_RATE, Block, Samples

FADE = SPEAKER_RATE * 4 // 1000  # samples
NOTHING: Samples = np.zeros(0, np.float32)

Reached = Callable[[float], None]


@dataclass
class Phrase:
    reply: int
    chunks: list[Samples] = field(default_factory=list)
    reached: Reached | None = None  # a phrase without its mark may still grow
    chunk: int = 0  # where playing has got to
    sample: int = 0

    def take(self, most: int) -> Samples:
        if self.chunk == len(self.chunks):
            return NOTHING
        taken = self.chunks[self.chunk][self.sample : self.sample + most]
        self.sample += len(taken)
        if self.sample == len(self.chunks[self.chunk]):
            self.chunk, self.sample = self.chunk + 1, 0
        return taken

    def rewind(self) -> None:
        self.chunk = self.sample = 0


class Playback:
    """Replies are numbered in rising order. Any thread may call; the device calls `render`."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.on_block: Callable[[Block], None] = lambda _: None  # gets every block that is not silent
        self.node: str | None = None
        self.dropouts = 0
        self._clock = clock
        self._fault: str | None = None
        self._feeding = Lock()  # held while resampling, which the device must not wait for
        self._resampler: soxr.ResampleStream | None = None
        self._source: tuple[int, int] | None = None  # the reply and the rate that it is for
        self._lock = Lock()
        self._phrases: deque[Phrase] = deque()
        self._leaving: deque[tuple[float, int, Reached]] = deque()  # marks inside the device's buffer
        self._dropped = -1  # replies up to this one are cancelled or lost
        self._cancelled = -1
        self._paused = False
        self._fading = NOTHING
        self._stop_asked: float | None = None
        self._stop_times: deque[float] = deque(maxlen=100)
        self._late_chunks = 0

    @property
    def fault(self) -> str | None:
        return self._fault

    @property
    def figures(self) -> Mapping[str, object]:
        with self._lock:
            stops = [round(seconds * 1000) for seconds in self._stop_times]
        return {
            "node": self.node,
            "dropouts": self.dropouts,
            "chunks_after_cancel": self._late_chunks,
            "ms_to_silence": median(stops) if stops else None,
            "worst_ms_to_silence": max(stops, default=None),
        }

    def play(self, reply: int, samples: Samples, rate: int) -> None:
        with self._feeding:
            if reply <= self._dropped:
                return
            if self._resampler is None or self._source != (reply, rate):
                self._flush()
                self._resampler, self._source = soxr.ResampleStream(rate, SPEAKER_RATE, 1), (reply, rate)
            self._queue(reply, self._resampler.resample_chunk(samples))

    def mark(self, reply: int, reached: Reached) -> None:
        """End a phrase. `reached` is called on the device's thread, so it must be quick."""
        with self._feeding:
            if reply > self._dropped:
                self._flush()
                self._queue(reply, NOTHING, reached)

    def pause(self) -> None:
        with self._lock:
            self._paused = True
            self._break_off()

    def resume(self) -> None:
        with self._lock:
            self._paused = False

    def cancel(self, reply: int) -> None:
        with self._lock:
            if self._phrases and self._phrases[0].reply <= reply:
                self._break_off()
            self._cancelled = max(self._cancelled, reply)
            self._drop(reply)
            self._paused = False

    def report(self, fault: str | None) -> None:
        """A fault loses every reply under way: its marks would vouch for sound that nobody heard."""
        with self._lock:
            self._fault = fault
            if fault:
                replies = [phrase.reply for phrase in self._phrases] + [reply for _, reply, _ in self._leaving]
                self._drop(max(replies, default=-1))
                self._fading, self._stop_asked = NOTHING, None

    def render(self, count: int, index: int, at: float) -> Samples:
        """The next `count` samples, of which the first will leave the speaker at `at`."""
        out = np.zeros(count, np.float32)
        now = self._clock()
        with self._lock:
            # That the device asks for more shows that it has played what was due by now.
            heard = []
            while self._leaving and self._leaving[0][0] <= now:
                heard.append(self._leaving.popleft())
            filled = self._fade_out(out, at)
            if not self._paused:
                filled = self._fill(out, filled, at)
        if filled:
            self.on_block(Block(np.clip(out, -1, 1, out=out), index, at))
        for left, _, reached in heard:
            reached(left)
        return out

    def _flush(self) -> None:
        if self._resampler and self._source:
            self._queue(self._source[0], self._resampler.resample_chunk(NOTHING, last=True))
        self._resampler = None

    def _queue(self, reply: int, samples: Samples, reached: Reached | None = None) -> None:
        with self._lock:
            if self._fault:
                self._drop(reply)
            if reply <= self._dropped:
                return
            if not self._phrases or self._phrases[-1].reached or self._phrases[-1].reply != reply:
                self._phrases.append(Phrase(reply))
            if len(samples):
                self._phrases[-1].chunks.append(samples)
            self._phrases[-1].reached = reached

    def _drop(self, reply: int) -> None:
        self._dropped = max(self._dropped, reply)
        self._phrases = deque(phrase for phrase in self._phrases if phrase.reply > reply)
        self._leaving = deque(mark for mark in self._leaving if mark[1] > reply)

    def _break_off(self) -> None:
        if self._phrases and (self._phrases[0].chunk or self._phrases[0].sample):
            tail = self._phrases[0].take(FADE)
            self._fading = tail * np.linspace(1, 0, len(tail), dtype=np.float32)
            self._stop_asked = self._clock()
            self._phrases[0].rewind()

    def _fade_out(self, out: Samples, at: float) -> int:
        faded, self._fading = self._fading[: len(out)], self._fading[len(out) :]
        out[: len(faded)] = faded
        if self._stop_asked is not None and not len(self._fading):
            self._stop_times.append(at + len(faded) / SPEAKER_RATE - self._stop_asked)
            self._stop_asked = None
        return len(faded)

    def _fill(self, out: Samples, filled: int, at: float) -> int:
        while self._phrases and filled < len(out):
            phrase = self._phrases[0]
            if len(taken := phrase.take(len(out) - filled)):
                out[filled : filled + len(taken)] = taken
                filled += len(taken)
                self._late_chunks += phrase.reply <= self._cancelled
            elif phrase.reached:
                self._leaving.append((at + filled / SPEAKER_RATE, phrase.reply, phrase.reached))
                self._phrases.popleft()
            elif len(self._phrases) > 1:  # a later reply does not wait for a mark that may never come
                self._phrases.popleft()
            else:
                break
        return filled
