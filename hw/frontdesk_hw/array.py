"""Several microphones: where a sound comes from, and a beam toward the visitor."""

from collections.abc import Sequence

import numpy as np

from frontdesk_hw.spectra import HERTZ, Powers, Spectrum, bin_powers

SPEED_OF_SOUND = 343.0
DEGREES = np.arange(0, 360, 5)
TELLING = (HERTZ >= 300) & (HERTZ <= 5000)
VOTES_LAST = 0.8  # from one hop to the next
MAJORITY = 0.45  # of the votes; sound from everywhere gives the visitor's side about a sixth
BATCH = 8  # hops
LOADING = 0.003  # keeps the beam from amplifying the microphones' own noise and their differences

Geometry = Sequence[tuple[float, float]]


def steering(geometry: Geometry, degrees: Sequence[float], elevation: float) -> Spectrum:
    """The phases that a distant source gives, by frequency, direction and microphone."""
    angles = np.radians(degrees)
    toward = np.stack([np.cos(angles), np.sin(angles)], axis=1) * np.cos(np.radians(elevation))
    early = toward @ (geometry - np.mean(geometry, axis=0)).T / SPEED_OF_SOUND
    return np.asarray(np.exp(2j * np.pi * HERTZ[:, None, None] * early), np.complex64)


class Compass:
    """Each frequency that has just grown louder votes for a direction, for a sound arrives before its reflections."""

    def __init__(self, geometry: Geometry, direction: float, elevation: float, width: float) -> None:
        self._steering = steering(geometry, DEGREES.tolist(), elevation).conj()
        self._sector = np.abs((DEGREES - direction + 180) % 360 - 180) <= width / 2
        self._recent = np.zeros(len(HERTZ))
        self._votes = np.zeros(len(DEGREES))
        self._ahead = 0.0

    @property
    def degrees(self) -> int:
        return int(DEGREES[np.convolve(np.pad(self._votes, 2, "wrap"), [1, 2, 3, 2, 1], "valid").argmax()])

    @property
    def is_ahead(self) -> bool:
        return bool(self._ahead > MAJORITY * (self._votes.sum() + 1e-3))

    def hear(self, spectra: Spectrum, floor: Powers) -> None:
        """Sound below `floor`, which is by band, has no vote."""
        power = (np.abs(spectra) ** 2).mean(axis=1)
        growth = power - 2 * self._recent - bin_powers(floor)
        self._recent = np.maximum(0.7 * self._recent, (self._recent + power) / 2)
        voters = np.flatnonzero(TELLING & (growth > 0))
        weights = growth[voters] ** 0.15 * np.sqrt(HERTZ[voters])  # high frequencies point more sharply
        phases = spectra[voters] / (np.abs(spectra[voters]) + 1e-9)
        fits = np.abs(self._steering[voters] @ phases[:, :, None])[:, :, 0]
        # To microphones in a line, front and back fit equally well; the tie goes to the visitor.
        ahead = fits[:, self._sector].max(axis=1) >= 0.99999 * fits.max(axis=1)
        self._votes = VOTES_LAST * self._votes + np.bincount(fits.argmax(axis=1), weights, len(DEGREES))
        self._ahead = VOTES_LAST * self._ahead + weights @ ahead


class Beam:
    """Passes the visitor's direction unchanged, and the least it can of what it has been told to avoid (MVDR)."""

    def __init__(self, geometry: Geometry, direction: float, elevation: float) -> None:
        self._steering = steering(geometry, [direction], elevation)[:, 0]
        apart = np.linalg.norm(np.array(geometry)[:, None] - geometry, axis=2)
        reverberation = np.sinc(2 * HERTZ[:, None, None] * apart / SPEED_OF_SOUND)
        self._assumed = 0.05 * reverberation + LOADING * np.eye(len(geometry))
        self._others = np.zeros(reverberation.shape, np.complex64)
        self._batch: list[Spectrum] = []
        self._aim()

    def __call__(self, spectra: Spectrum) -> Spectrum:
        return np.asarray((self._weights * spectra).sum(axis=1))

    def avoid(self, spectra: Spectrum) -> None:
        self._batch.append(spectra)
        if len(self._batch) == BATCH:
            batch = np.stack(self._batch, axis=2)
            self._others = 0.85 * self._others + batch @ batch.conj().swapaxes(1, 2)
            self._batch.clear()
            self._aim()

    def _aim(self) -> None:
        power = np.diagonal(self._others, axis1=1, axis2=2).real.mean(axis=1)
        unwanted = self._others / (power[:, None, None] + 1e-12) + self._assumed
        weights = np.linalg.solve(unwanted, self._steering[:, :, None])[:, :, 0].conj()
        self._weights = (weights / (weights * self._steering).sum(axis=1, keepdims=True)).astype(np.complex64)
