"""Takes the desk's own voice out of the microphone, and says how much of it may be left."""

from collections import deque

import numpy as np

from frontdesk_hw.reference import Reference
from frontdesk_hw.sound import Block, Samples
from frontdesk_hw.spectra import BANDS, Analysis, Powers, band_powers
from frontdesk_hw.speex import Speex

RINGS_FOR = 0.7  # seconds after the speaker's last sound
EARLY_DECAY, LATE_DECAY = 0.6, 0.88  # the power that a room's early and late reflections keep from hop to hop
LATE = 1.5  # the weight of the late ones, which the canceller is worst at
SPREAD = 0.015  # the share of its power that a distorting speaker may put into any other band
SOUNDING = 1e-5  # power
MARGIN = 4.5  # how far one hop may stray above the usual
SETTLING = 0.92  # the part of a doubt that outlasts each sounding hop
STRETCH = 6  # hops
LESSON, REVISE_EVERY = 128, 16  # hops
FINDING = 7  # hops that it takes to recognise an echo


class Ratio:
    """The usual ratio of two powers in each band. A quantile, so that a visitor's few words hardly move it."""

    def __init__(self) -> None:
        self.usual: Powers = np.full(BANDS, 10.0)  # the worst, until something is known
        self._hops: list[tuple[Powers, Powers]] = []
        self._stretches: deque[Powers] = deque(maxlen=24)

    def learn(self, part: Powers, whole: Powers) -> None:
        self._hops.append((part, whole))
        if len(self._hops) < STRETCH:
            return
        self._stretches.append(np.sum(self._hops, axis=0))
        self._hops.clear()
        # The latest stretch may hold a visitor's first sound, which must not raise the bar against itself.
        parts, wholes = np.array(list(self._stretches)[:-1] or self._stretches).swapaxes(0, 1)
        loud_and_recent = np.sqrt(wholes) * 0.92 ** np.arange(len(wholes))[::-1, None]
        self.usual = np.quantile(parts / wholes, 0.6, axis=0, weights=loud_and_recent, method="inverted_cdf")


class Echo:
    """For each hop in which echo `is_possible`, call `cancel` and then `left_in`."""

    def __init__(self, channels: int, cancel: bool) -> None:
        self.reference = Reference()
        self._speex = Speex(channels) if cancel else None
        self._lesson: list[tuple[Samples, Samples]] = []
        self._analyse = Analysis(1)
        self._lately: Powers = np.zeros(BANDS)
        self._ringing: Powers = np.zeros(BANDS)  # the speaker's power, as a room would prolong it
        self._sounding = False
        self._coupling, self._leak = Ratio(), Ratio()  # the microphone's power to that, before and after cancelling
        self._doubt = 1.0  # that the canceller fits the echo
        self._excuses = FINDING
        self._voiced_hops = 0

    @property
    def powers(self) -> Powers:
        """Of the echo before any cancelling."""
        return self._coupling.usual * self._ringing

    def is_possible(self, at: float) -> bool:
        return self.reference.silent_for(at) < RINGS_FOR

    def cancel(self, heard: Block) -> Samples:
        first, found = heard.samples[:, 0], self.reference.found
        played = self.reference.follow(Block(first, heard.index, heard.at))
        if self.reference.found and not found:
            self._coupling, self._leak = Ratio(), Ratio()  # so far they compared the wrong moments
        self._ring(band_powers(self._analyse(played[:, None])[:, 0]))
        if self._sounding:
            self._coupling.learn(np.array([first.var()]), self._ringing.sum(keepdims=True))
            self._doubt *= SETTLING
        if self.reference.is_shaken:
            self._doubt = 1.0
        # With no echo to learn, Speex adapts to the visitor instead, and then adds the desk's voice.
        if self._speex and self.reference.found:
            return self._subtract(self._speex, heard.samples, played)
        return heard.samples

    def left_in(self, powers: Powers, noise: Powers, voiced: bool) -> Powers:
        """The most of these powers, from the hop just cancelled, that could still be echo."""
        # A voice is mostly a visitor, but may be a louder speaker, so it is learnt from slowly.
        self._voiced_hops = self._voiced_hops + 1 if voiced else 0
        if self._sounding and self._voiced_hops % 5 == 0:
            self._leak.learn(np.maximum(powers - noise, 0), self._ringing)
        left: Powers = np.maximum(MARGIN * self._leak.usual, 2 * self._doubt * self._coupling.usual) * self._ringing
        if self.reference.is_awaited and self._excuses and powers.sum() > 3 * noise.sum() + left.sum():
            self._excuses -= 1  # it may be the very first echo, from a slow device
            return 2 * powers
        return left

    def _ring(self, powers: Powers) -> None:
        self._sounding = powers.sum() > SOUNDING
        powers = powers + SPREAD * powers.sum()
        self._lately = LATE_DECAY * self._lately + (1 - LATE_DECAY) * powers
        self._ringing = np.maximum(EARLY_DECAY * self._ringing, powers + LATE * self._lately)

    def _subtract(self, speex: Speex, heard: Samples, played: Samples) -> Samples:
        cancelled = speex.cancel(heard, played)
        # Speex needs several seconds of echo to learn a room. Going over the first two again and again serves as well.
        if len(self._lesson) < LESSON:
            self._lesson.append((heard, played))
            if len(self._lesson) % REVISE_EVERY == 0:
                for pair in self._lesson:
                    speex.cancel(*pair)
        return cancelled
