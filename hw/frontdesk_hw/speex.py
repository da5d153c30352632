"""libspeexdsp's echo canceller. It is linear, so words spoken over the echo come through whole."""

import ctypes
import weakref

import numpy as np

from frontdesk_hw.sound import HOP, MICROPHONE_RATE, Samples

TAIL = 20 * HOP  # of the room's response
SET_SAMPLING_RATE = 24
SCALE = 16384  # Speex takes 16 bits, and stops adapting near their limit


class Speex:
    def __init__(self, channels: int) -> None:
        self._library = ctypes.CDLL("libspeexdsp.so.1")
        self._library.speex_echo_state_init_mc.restype = ctypes.c_void_p
        self._state = ctypes.c_void_p(self._library.speex_echo_state_init_mc(HOP, TAIL, channels, 1))
        self._library.speex_echo_ctl(self._state, SET_SAMPLING_RATE, ctypes.byref(ctypes.c_int(MICROPHONE_RATE)))
        weakref.finalize(self, self._library.speex_echo_state_destroy, self._state)

    def cancel(self, heard: Samples, played: Samples) -> Samples:
        near, far = (np.rint(sound.clip(-1.9, 1.9) * SCALE).astype(np.int16, order="C") for sound in (heard, played))
        out = np.empty_like(near)
        self._library.speex_echo_cancellation(self._state, near.ctypes, far.ctypes, out.ctypes)
        return np.asarray(out / SCALE, np.float32)
