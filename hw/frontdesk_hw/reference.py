"""What the speaker played, lined up with its echo in the microphone to a fraction of a sample.

The devices' timestamps say roughly where to look, the echo itself says exactly, and a Kalman filter carries
the offset and its drift across the silences in between. Offsets are in the microphone's samples.
"""

import numpy as np

from frontdesk_hw.sound import HOP, MICROPHONE_RATE, SPEAKER_RATE, Block, Samples

RATIO = SPEAKER_RATE // MICROPHONE_RATE
LOW_PASS = (np.sinc(np.arange(-48, 49) * 0.95 / RATIO) * np.kaiser(97, 7) * 0.95 / RATIO).astype(np.float32)
KEPT = 2 * SPEAKER_RATE
LEAD = 64  # the canceller must get a sound a little before its echo
SLIP = 48  # timestamps that move by more than this show that a device dropped samples
JUMP = 3  # an echo that moves by more than this has not drifted there
SURE = 0.25  # the variance of an offset that is good enough to cancel with
LOOK_EVERY = 4  # hops
AWAITED = 40  # hops after the first sound, within which any echo has come

EARLY, LAGS = 800, 8800  # an echo may come from 50 ms before its timestamp to 500 ms after
HEARD, SEARCHED = 16 * HOP, 64 * HOP
TAPER = np.minimum(1, np.minimum(np.arange(HEARD), np.arange(HEARD)[::-1]) / 128).astype(np.float32)
RADIANS = 2 * np.pi * np.fft.rfftfreq(SEARCHED)
SPEECH = np.abs(np.fft.rfftfreq(SEARCHED, 1 / MICROPHONE_RATE) - 3100) < 2900
CLEAR = 9.0  # a peak of correlation, against the RMS around it


def lag_of_echo(heard: Samples, played: Samples) -> float | None:
    """By how much `heard` trails the end of `played`, if it clearly does (GCC-PHAT)."""
    cross = np.fft.rfft(np.pad(heard * TAPER, (LAGS, 0)), SEARCHED) * np.fft.rfft(played, SEARCHED).conj()
    sizes = np.abs(cross)
    cross *= SPEECH / (sizes + 0.03 * sizes.mean() + 1e-12)  # the faintest frequencies hold only the window's edges
    correlation = np.fft.irfft(cross)
    lag = int(np.abs(correlation[:LAGS]).argmax())
    if abs(correlation[lag]) <= CLEAR * correlation[np.arange(lag - 400, lag + 400)].std():
        return None
    # One step of Newton's method finds the top of the peak, between two samples.
    turned = cross * np.exp(1j * RADIANS * lag)
    return float(lag - (RADIANS @ turned.imag) / (RADIANS**2 @ turned.real))


class Reference:
    def __init__(self) -> None:
        self.found = False
        self._latest: Block | None = None
        self._sound: Samples = np.zeros(1, np.float32)
        self._start = 0  # the speaker's index of the first of those samples
        self._heard: Samples = np.zeros(HEARD, np.float32)
        self._index = 0  # the microphone's, at the end of the latest hop
        self._age = 0  # hops since the first sound
        self._delay = 0.0
        self._jump = 0.0  # seen once; it is believed when seen twice
        self._state = np.zeros(2)  # the speaker's count less the microphone's, and its change with each sample
        self._doubt = np.diag([1e4, 100e-6**2])

    @property
    def delay(self) -> float:
        """Seconds from a sound's timestamp to its echo's."""
        return self._delay / MICROPHONE_RATE

    @property
    def drift(self) -> float:
        return float(self._state[1])

    @property
    def is_awaited(self) -> bool:
        """The speaker has only just made its first sound, so there may yet be an echo."""
        return not self.found and 0 < self._age < AWAITED

    @property
    def is_shaken(self) -> bool:
        """There is an echo, but its exact place has been lost."""
        return self.found and bool(self._doubt[0, 0] > SURE)

    def played(self, block: Block) -> None:
        smooth = np.convolve(block.samples, LOW_PASS)
        start = block.index - len(LOW_PASS) // 2 - KEPT
        kept = self._sound[start - self._start :] if self._latest else self._sound
        self._sound, self._start = np.zeros(KEPT + len(smooth) + 1, np.float32), start
        self._sound[1 : len(kept)] = kept[1:]  # both ends stay zero, and stand for all that lies beyond them
        self._sound[KEPT:-1] += smooth
        self._latest = block

    def silent_for(self, now: float) -> float:
        """Seconds since the last direct echo."""
        return now - self._latest.at - self.delay if self._latest else np.inf

    def follow(self, heard: Block) -> Samples:
        """The sound whose echo is in this hop of one channel."""
        assert self._latest
        elapsed, self._index = heard.index + HOP - self._index, heard.index + HOP
        self._heard = np.concatenate([self._heard[HOP:] * (elapsed == HOP), heard.samples])
        self._predict(elapsed)
        stamped = self._latest.index / RATIO + (heard.at - self._latest.at) * MICROPHONE_RATE - heard.index
        if abs(stamped - self._delay - self._state[0]) > SLIP:
            self._state[0] = stamped - self._delay
            self._doubt[0, 0] += SLIP**2
        if self.is_awaited or self.is_shaken or self._jump or self._age % LOOK_EVERY == 0:
            self._look(stamped)
        played = self._read(HOP, LEAD)
        self._age += bool(self._age or played.std() > 0.003)
        return played

    def _read(self, count: int, ahead: int) -> Samples:
        offset, drift = self._state
        positions = (np.arange(-count, 0) + ahead) * (1 + drift) + self._index + offset
        whole, part = np.divmod(positions * RATIO - self._start, 1)
        below, above = (self._sound.take(whole.astype(int) + step, mode="clip") for step in (0, 1))
        return np.asarray(below + (above - below) * part, np.float32)

    def _predict(self, samples: int) -> None:
        step = np.array([[1.0, samples], [0, 1]])
        self._state = step @ self._state
        self._doubt = step @ self._doubt @ step.T + np.diag([1e-9, 1e-18]) * samples

    def _look(self, stamped: float) -> None:
        ahead = round(self._delay) + EARLY
        lag = lag_of_echo(self._heard, self._read(HEARD + LAGS, ahead)) if self._heard.any() else None
        jump, self._jump = self._jump, 0.0
        if lag is None:
            return
        late = lag - ahead
        if abs(late) <= JUMP:
            gain = self._doubt[0] / (self._doubt[0, 0] + 0.03)
            self._state -= gain * late
            self._doubt -= np.outer(gain, self._doubt[0])
        elif abs(late - jump) < 1:
            self._state[0] -= late
            self._doubt = np.diag([2 * SURE, self._doubt[1, 1]])
        else:
            self._jump = late
            return
        self.found, self._delay = True, float(stamped - self._state[0])
