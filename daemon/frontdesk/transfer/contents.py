"""All that one file says, and which earlier imports it is a later version of."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime

from frontdesk.references import reference
from frontdesk.transfer.meaning import Absence, Wanted

# Format 0001 kept no sources, so these stand for all that it imported.
OLD_BOOKINGS, OLD_BLOCKS = "old bookings", "old blocks"


@dataclass
class Contents:
    name: str
    since: datetime  # it was not read for what is earlier, or over
    until: datetime  # nor were its series followed any further
    bookings: list[Wanted] = field(default_factory=list)
    absences: list[Absence] = field(default_factory=list)
    called_off: dict[str, int] = field(default_factory=dict)  # the lines of cancelled entries that say too little else


class Lineage:
    """Files are renamed, and names are reused, so a source is told by the entries that its files have in common."""

    def __init__(self, file_name: str) -> None:
        self._name = reference(file_name)
        self._fresh = f"{self._name} {secrets.token_hex(4)}"
        self._shared: set[str] = set()

    def shares_an_entry_with(self, source: str) -> None:
        self._shared.add(source)

    def may_follow(self, source: str) -> bool:
        """Enough to remark on what is missing from the file, but not to change it."""
        return source in self._shared or source.startswith(self._name)

    @property
    def source(self) -> str:
        """Of the entries that have none yet."""
        return min(self._shared - {OLD_BOOKINGS, OLD_BLOCKS}, default=self._fresh)
