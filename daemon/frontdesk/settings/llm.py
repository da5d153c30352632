"""The `llm` section."""

from frontdesk.core.practice import Section


class LlmSettings(Section):
    model: str
