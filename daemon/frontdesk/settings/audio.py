"""The `audio` section."""

from frontdesk.core.practice import Section


class AudioSettings(Section):
    microphone: str | None = None  # PipeWire node names; absent: the system's defaults
    speaker: str | None = None
    channels: int = 1
