"""The whole settings file."""

from frontdesk.core.practice import Patience, Practice, Section
from frontdesk.settings.audio import AudioSettings
from frontdesk.settings.llm import LlmSettings
from frontdesk.settings.recogniser import RecogniserSettings
from frontdesk.settings.voice import VoiceSettings


class KioskSettings(Section):
    id: str = "lobby"


class DisplaySettings(Section):
    fullscreen: bool = False
    size: tuple[int, int] = (1280, 720)  # of the window, when it is not full screen


class Settings(Section):
    kiosk: KioskSettings = KioskSettings()
    practice: Practice
    patience: Patience = Patience()
    audio: AudioSettings = AudioSettings()
    recogniser: RecogniserSettings = RecogniserSettings()
    voice: VoiceSettings = VoiceSettings()
    llm: LlmSettings | None = None
    display: DisplaySettings = DisplaySettings()
