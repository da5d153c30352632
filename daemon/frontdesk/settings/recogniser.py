"""The `recogniser` section."""

from frontdesk.core.practice import Section


class RecogniserSettings(Section):
    model: str = "auto"
