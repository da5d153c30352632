"""A recording of the visitor and the desk on one clock. Times are seconds from the tape's start."""

import numpy as np
import soundfile

from tests.rig.process import eventually

RATE = 16000
STEP = 80  # samples in one reading of the level
VISITOR, DESK = 0, 1
AUDIBLE = 0.005  # RMS


class Tape:
    def __init__(self):
        self._sound = bytearray()
        self._levels = []

    def record(self, pipe):
        while len(data := pipe.read(STEP * 8)) == STEP * 8:
            self._sound += data
            self._levels.append(np.frombuffer(data, np.float32).reshape(-1, 2).std(axis=0))

    def tape(self, since=0.0):
        """Everything so far at 16 kHz, with a column for the visitor and one for the desk."""
        return np.frombuffer(self._sound[round(since * RATE) * 8 :], np.float32).reshape(-1, 2)

    def save(self, path, since=0.0):
        soundfile.write(path, self.tape(since), RATE)

    def now(self):
        return len(self._levels) * STEP / RATE

    def audible(self, track, since=0.0):
        """The moments at which a track could be heard."""
        first = max(0, round(since * RATE / STEP))
        levels = np.reshape(self._levels[first:], (-1, 2))
        return ((first + np.flatnonzero(levels[:, track] > AUDIBLE)) * STEP / RATE).tolist()

    def last_audible(self, track):
        return max(self.audible(track), default=None)

    def wait_for_desk(self, since, seconds=30):
        """The time of the desk's first sound after `since`."""
        return eventually(lambda: self.audible(DESK, since), "the desk to speak", seconds)[0]

    def wait_for_silence(self, quiet=0.9, seconds=60):
        eventually(lambda: not self.audible(DESK, self.now() - quiet), "the desk to fall silent", seconds)

    def reply_gap(self, said, seconds=30):
        """Seconds from the end of what `say` played to the desk's next sound."""
        return self.wait_for_desk(said.end, seconds) - said.end

    def time_to_last_sound(self, said):
        """Seconds into what `say` played at which the desk was last heard, had it stopped in between or not."""
        return max((at for at in self.audible(DESK, said.start) if at <= said.end), default=said.start) - said.start

    def time_to_stop(self, said, quiet=0.3):
        """Seconds for which the desk talked on into what `say` played, until its first silence of `quiet`."""
        moments = self.audible(DESK, said.start - quiet)
        if not moments or moments[0] > said.start + quiet:
            raise ValueError("the desk was not speaking")
        silences = np.diff([*moments, np.inf]) >= quiet
        return max(0.0, moments[silences.argmax()] + STEP / RATE - said.start)
