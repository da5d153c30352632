"""The `diary` section."""

from typing import Annotated
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from frontdesk.core.practice import Section
from frontdesk.settings.paths import File


class DiarySettings(Section):
    url: str | None = Field(default=None, repr=False)  # absent: a SQLite file in the state folder
    password_file: File | None = None  # absent: the systemd credential `diary-password`, if there is one
    audit_days: Annotated[int, Field(ge=1, le=36500)] = 90

    @field_validator("url")
    @classmethod
    def _postgresql(cls, url: str | None) -> str | None:
        if url is not None:
            parts = urlsplit(url)
            if parts.scheme not in ("postgresql", "postgres") or parts.port == 0 or not parts.path.strip("/"):
                raise ValueError("must look like postgresql://user@host/database")
        return url
