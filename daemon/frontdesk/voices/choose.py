"""Which voice the desk speaks with."""

import logging
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
from numpy.typing import NDArray

from frontdesk.core.events import Event
from frontdesk.core.facts import Facts
from frontdesk.settings.schema import Settings
from frontdesk.voices.minicpm import weights
from frontdesk.voices.piper import PiperVoice, Speaker
from frontdesk.voices.voice import Voice

log = logging.getLogger(__name__)


def choose(settings: Settings) -> tuple[str, str]:
    """The engine, and why."""
    voice = settings.voice
    if voice.engine != "piper" and not set(voice.model_languages) & set(settings.practice.languages):
        return "piper", "none of the practice's languages is in voice.model_languages"
    if voice.engine != "auto":
        return voice.engine, "voice.engine says so"
    if lack := weights.lacking(weights.folder(voice.model)):
        return "piper", lack
    return "minicpm", "a GPU, the `minicpm` extra and the weights are present"


def make_voice(
    settings: Settings,
    speaker: Speaker,
    post: Callable[[Event], None],
    transcribe: Callable[[NDArray[np.float32], str], str],
    audit: Callable[[Mapping[str, object]], None],
    off_subject: Callable[[str, Facts], bool] | None = None,
) -> Voice:
    engine, why = choose(settings)
    log.info("The voice is %s: %s", engine, why)
    piper = partial(_ChosenPiper, why, settings, speaker)
    if engine == "piper":
        return piper(post)

    from frontdesk.voices.minicpm.turn import Outlets
    from frontdesk.voices.minicpm.voice import MiniCpmVoice

    return MiniCpmVoice(settings, Outlets(speaker, post, transcribe, audit, off_subject), piper)


class _ChosenPiper(PiperVoice):
    """Piper, whose figures also tell how the voice was chosen."""

    def __init__(self, why: str, settings: Settings, speaker: Speaker, post: Callable[[Event], None]) -> None:
        super().__init__(settings.voice, settings.practice.languages, speaker, post)
        self._why = why

    @property
    def figures(self) -> Mapping[str, object]:
        return {**super().figures, "why": self._why}
