"""What a check gives."""

from typing import NamedTuple


class Finding(NamedTuple):
    check: str
    found: str
    remedy: str | None = None  # every failure has one

    @property
    def ok(self) -> bool:
        return self.remedy is None
