"""The `llm` section."""

from typing import Annotated

from pydantic import Field, HttpUrl, field_validator

from frontdesk.core.practice import Section, Text
from frontdesk.settings.paths import File


class LlmSettings(Section):
    url: HttpUrl
    model: Text  # the server's name for it
    key_file: File | None = None  # absent: the systemd credential `llm-key`, if there is one
    timeout_seconds: Annotated[float, Field(gt=0, le=30)] = 2

    @field_validator("url")
    @classmethod
    def _no_secrets(cls, url: HttpUrl) -> HttpUrl:
        if url.username or url.password:
            raise ValueError("must hold no user or password: use `key_file`")
        return url
