"""The `voice` section."""

from pathlib import Path
from typing import Literal

from pydantic import PositiveFloat

from frontdesk.core.practice import Section


class VoiceSettings(Section):
    engine: Literal["auto", "piper", "minicpm"] = "auto"
    piper: dict[str, str] = {}  # a voice's name or file for each language, in place of the language file's
    model: Path | None = None  # MiniCPM-o's folder; absent: where set-up puts it
    model_languages: tuple[str, ...] = ("en",)  # those that it speaks well: Piper says the others
    reference: Path | None = None  # a recording of the voice that it takes on; absent: Piper's
    hang_seconds: PositiveFloat = 3  # a unit that takes longer has hung
    loader: str = "frontdesk.voices.minicpm.weights:load"  # the function that makes a model of that folder
