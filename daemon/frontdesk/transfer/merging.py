"""Merges a booking field by field from three versions: the last import's, the file's and the diary's."""

import json
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256
from itertools import product
from typing import Any, NamedTuple, Self

from frontdesk.core.bookings import Slot, Status
from frontdesk.core.names import plain
from frontdesk.diary.reader import seconds
from frontdesk.references import reference
from frontdesk.transfer.meaning import Wanted

# For each field, what the file has said since the diary last took it from there, oldest first.
# As digests, so that a note which is erased leaves no copy.
History = dict[str, list[str]]


class Standing(NamedTuple):
    """One field, since a move on one side and a cancellation on the other cannot both hold."""

    start: int
    practitioner: str
    status: Status

    @property
    def cancelled(self) -> bool:
        return self.status == Status.CANCELLED


class Version(NamedTuple):
    standing: Standing
    length: int  # seconds
    service: str
    name: str
    phone: str | None
    notes: tuple[str, ...]

    @classmethod
    def in_file(cls, wanted: Wanted) -> Self:
        standing = Standing(seconds(wanted.slot.start), wanted.slot.practitioner, wanted.status)
        length = seconds(wanted.end) - standing.start
        return cls(standing, length, wanted.slot.service, wanted.name, wanted.phone, wanted.notes)

    @classmethod
    def in_diary(cls, row: Any) -> Self:
        standing = Standing(row.start_at, row.practitioner, Status(row.status))
        return cls(standing, row.end_at - row.start_at, row.service, row.name, row.phone, tuple(row.notes))

    def in_place_of(self, wanted: Wanted) -> Wanted:
        start, practitioner, status = self.standing
        begins, end = (datetime.fromtimestamp(at, wanted.end.tzinfo) for at in (start, start + self.length))
        slot = Slot(begins, self.service, practitioner)
        return replace(wanted, slot=slot, end=end, status=status, name=self.name, phone=self.phone, notes=self.notes)

    def history(self, *fields: str) -> History:
        """As if the file had said this."""
        return {field: [_digest(getattr(self, field))] for field in fields or self._fields}


class LastImport(NamedTuple):
    """What a booking remembers of its entry."""

    reference: str | None
    series: str | None
    source: str
    standing: Standing
    history: History

    @classmethod
    def read(cls, text: str) -> Self:
        entry, series, source, (start, practitioner, status), history = json.loads(text)
        return cls(entry, series, source, Standing(start, practitioner, Status(status)), history)

    def written(self) -> str:
        return json.dumps(self, separators=(",", ":"))


@dataclass
class Merged:
    version: Version
    history: History
    conflicts: list[str]  # the fields that both sides have changed, in which the diary's side stands
    kept: list[str]  # those that only the diary has changed


def merge(
    ours: Version, theirs: Version, history: History, unsaid: Collection[str], has_room: Callable[[Version], bool]
) -> Merged:
    """`ours` is the diary's. What the file has said before is no news, so an old copy of it undoes nothing."""
    merged = Merged(ours, dict(history), [], [])
    for field, value in theirs._asdict().items():
        if field in unsaid:
            continue
        said, earlier = _digest(value), history.get(field, [])
        taken = merged.version._replace(**{field: value})
        if value == getattr(ours, field):
            merged.history[field] = [*(other for other in earlier if other != said), said]
        elif said in earlier:
            merged.kept += [field] * _differ(field, ours, theirs)
        elif earlier[-1:] == [_digest(getattr(ours, field))] and (field != "length" or has_room(taken)):
            merged.version, merged.history[field] = taken, [said]
        else:
            merged.history[field] = [*earlier, said]
            merged.conflicts += [field] * _differ(field, ours, theirs)
    return merged


def recalled(row: Any, theirs: Version) -> History:
    """Format 0001 kept one digest of the start, length, cancellation and name. Each side's values are tried on it."""
    ours = Version.in_diary(row)
    if row.revision == 1:
        return ours.history()
    history = ours.history("service", "name", "phone", "notes")  # which only an import changes
    sides = ours, theirs
    for timed, long, status in product(sides, sides, (Status.BOOKED, Status.CANCELLED)):
        start, cancelled = timed.standing.start, status == Status.CANCELLED
        if reference(f"{start} {start + long.length} {cancelled} {plain(row.name)}") == row.imported_as:
            # The digest has no practitioner, so another at the same time counts as the diary's doing.
            whose = theirs if start == theirs.standing.start else ours
            then = long._replace(standing=Standing(start, whose.standing.practitioner, status))
            return history | then.history("standing", "length")
    return history


def _differ(field: str, ours: Version, theirs: Version) -> bool:
    """In a way that is worth a warning, which an arrival, an accent or an empty cell is not."""
    if field == "standing":
        here, there = (None if side.standing.cancelled else side.standing[:2] for side in (ours, theirs))
        return here != there
    if field == "name":
        return plain(ours.name) != plain(theirs.name)
    return bool(getattr(theirs, field)) and not ours.standing.cancelled


def _digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:12]
