"""The `llm` section."""

from typing import Annotated, Self

from pydantic import Field, HttpUrl, field_validator, model_validator

from frontdesk.core.practice import Section, Text
from frontdesk.settings.paths import File


class LlmSettings(Section):
    model: Text = "Qwen/Qwen3-1.7B"  # a repository or a folder; with `url`, the server's name for its model
    url: HttpUrl | None = None  # absent: the model runs on this box
    key_file: File | None = None  # absent: the systemd credential `llm-key`, if there is one
    timeout_seconds: Annotated[float, Field(gt=0, le=30)] = 2

    @field_validator("url")
    @classmethod
    def _no_secrets(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and (url.username or url.password):
            raise ValueError("must hold no user or password: use `key_file`")
        return url

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if self.url and "model" not in self.model_fields_set:
            raise ValueError("needs `model` beside `url`: the server's name for its model")
        if self.key_file and not self.url:
            raise ValueError("needs `url` beside `key_file`")
        return self
