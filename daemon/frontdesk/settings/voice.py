"""The `voice` section."""

from typing import Literal

from frontdesk.core.practice import Section


class VoiceSettings(Section):
    engine: Literal["auto", "piper", "minicpm"] = "auto"
    piper: dict[str, str] = {}  # a voice's name or file for each language, in place of the language file's
