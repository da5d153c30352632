"""Short-time spectra, one for each hop, and their power in bands."""

import numpy as np
from numpy.typing import NDArray

from frontdesk_hw.sound import HOP, MICROPHONE_RATE, Samples

Spectrum = NDArray[np.complex64]  # a row for each frequency
Powers = NDArray[np.float64]

WINDOW = np.sin(np.pi * (np.arange(2 * HOP) + 0.5) / (2 * HOP)).astype(np.float32)
HERTZ = np.fft.rfftfreq(2 * HOP, 1 / MICROPHONE_RATE)
EDGES = np.searchsorted(HERTZ, [120, 300, 480, 680, 920, 1200, 1550, 2000, 2600, 3300, 4200, 5400])
TOP = int(np.searchsorted(HERTZ, 7000))  # above it, resamplers differ and echo cannot be cancelled
BANDS = len(EDGES)
WIDTHS = np.diff(EDGES, append=TOP)
BAND_OF = np.maximum(np.searchsorted(EDGES, np.arange(len(HERTZ)), "right") - 1, 0)


def band_powers(spectrum: Spectrum) -> Powers:
    """They add up to the mean square of the samples, less any rumble and hiss."""
    return np.add.reduceat(np.abs(spectrum[:TOP]) ** 2, EDGES, dtype=np.float64) / (2 * HOP * HOP)


def bin_powers(bands: Powers) -> Powers:
    """The squared spectrum that has these powers, evenly spread."""
    return (bands / WIDTHS)[BAND_OF] * 2 * HOP * HOP


class Analysis:
    """Each spectrum covers the latest two hops, so its middle is the start of the latest."""

    def __init__(self, channels: int) -> None:
        self._before = np.zeros((HOP, channels), np.float32)

    def __call__(self, hop: Samples) -> Spectrum:
        both, self._before = np.concatenate([self._before, hop]), hop
        return np.fft.rfft(both * WINDOW[:, None], axis=0).astype(np.complex64, copy=False)


class Synthesis:
    """Gives back the earlier of a spectrum's two hops."""

    def __init__(self) -> None:
        self._overlap = np.zeros(HOP, np.float32)

    def __call__(self, spectrum: Spectrum) -> Samples:
        both = (np.fft.irfft(spectrum) * WINDOW).astype(np.float32, copy=False)
        hop, self._overlap = self._overlap + both[:HOP], both[HOP:]
        return hop
