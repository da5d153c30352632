"""Which voice the desk speaks with."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from frontdesk.core.events import Event
from frontdesk.settings.schema import Settings
from frontdesk.voices.piper import PiperVoice
from frontdesk.voices.voice import Voice
from frontdesk_hw.playback import Playback


def make_voice(
    settings: Settings,
    speaker: Playback,
    post: Callable[[Event], None],
    transcribe: Callable[[NDArray[np.float32], str], str],
    audit: Callable[[Mapping[str, object]], None],
) -> Voice:
    return PiperVoice(settings.voice, settings.practice.languages, speaker, post)
