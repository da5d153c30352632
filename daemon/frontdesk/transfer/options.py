"""What a file may leave unsaid, and the user then says."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum, auto

EVER = date(1970, 1, 1)


class Order(StrEnum):
    """Of the day, the month and the year."""

    DMY = auto()
    MDY = auto()
    YMD = auto()


@dataclass(frozen=True)
class Options:
    since: date = EVER
    date_order: Order | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # the header of each field
    encoding: str | None = None
    service: str | None = None  # for the entries that name none
    practitioner: str | None = None
    book_free_days: bool = False  # all-day events that are shown as free are birthdays and the like, never leave
