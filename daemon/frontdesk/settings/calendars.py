"""The `calendars` section."""

import re
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from frontdesk.core.practice import Label, Section
from frontdesk.settings.paths import File


class CalendarSettings(Section):
    practitioner: Label
    file: File | None = None
    url: str | None = Field(default=None, repr=False)  # whoever has it can read the calendar
    url_file: File | None = None
    saved_on_change: bool = False  # the file is the calendar itself, so its age says nothing
    book_free_days: bool = False  # its all-day events that are shown as free are birthdays and the like, never leave
    every_seconds: Annotated[int, Field(ge=1, le=86_400)] = 60
    stale_minutes: Annotated[int, Field(ge=1, le=10_080)] = 15

    @field_validator("url")
    @classmethod
    def _on_the_web(cls, url: str | None) -> str | None:
        if url is not None and not re.fullmatch(r"(?i)(https?|webcals?)://\S+", url):
            raise ValueError("must start with https://, http:// or webcal://, and have no spaces")
        return url

    @model_validator(mode="after")
    def _can_be_followed(self) -> Self:
        if [self.file, self.url, self.url_file].count(None) != 2:
            raise ValueError("needs exactly one of `file`, `url` and `url_file`")
        if 2 * self.every_seconds > 60 * self.stale_minutes:
            raise ValueError("would go stale between reads: `stale_minutes` must cover twice `every_seconds`")
        return self
