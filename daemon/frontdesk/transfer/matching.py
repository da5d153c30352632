"""Tells which of the diary's bookings each entry of a file stands for."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sqlalchemy import select

from frontdesk.core.bookings import Slot, Status
from frontdesk.core.names import plain
from frontdesk.diary import tables
from frontdesk.diary.reader import Reader, seconds
from frontdesk.files import Remark
from frontdesk.references import reference
from frontdesk.transfer.contents import OLD_BOOKINGS, Contents
from frontdesk.transfer.entries import Remarks
from frontdesk.transfer.meaning import Wanted
from frontdesk.transfer.merging import LastImport, Standing, Version

_plain = lru_cache(65_536)(plain)


@dataclass(frozen=True, slots=True)
class Held:
    """A booking of the diary's."""

    row: Any
    last: LastImport | None

    @property
    def source(self) -> str | None:
        """None if no file has had it."""
        return self.last.source if self.last else self.row.imported_as and OLD_BOOKINGS

    @property
    def in_file(self) -> Standing:
        """As a file last had it, as far as that is known."""
        if self.last:
            return self.last.standing
        status = Status(self.row.status) if self.row.revision == 1 else Status.BOOKED
        return Standing(self.row.start_at, self.row.practitioner, status)

    @property
    def references(self) -> set[str]:
        return {self.row.reference, (self.last and self.last.reference) or self.row.reference}

    @property
    def treatment(self) -> tuple[str, str]:
        return _plain(self.row.name), self.row.service


def key_of(wanted: Wanted) -> str:
    return wanted.reference or reference(" ".join(map(str, _appointment(wanted))))


def treatment_of(wanted: Wanted) -> tuple[str, str]:
    return _plain(wanted.name), wanted.slot.service


class Matching:
    def __init__(self, diary: Reader, contents: Contents, remarks: Remarks) -> None:
        self._diary, self._contents = diary, contents
        self.rows = diary.rows(select(tables.bookings).order_by(tables.bookings.c.id))
        self._free = {
            row.id: Held(row, row.last_import and LastImport.read(row.last_import))
            for row in _within_reach(self.rows, contents)
        }
        self.pairs: list[tuple[Wanted, Held]] = []
        self.new = _distinct(contents.bookings, remarks)
        self._by_id()
        self._by_time()
        self._cancel_dropped()
        self._by_patient()

    def missing(self) -> list[Held]:
        """Those to come that a file has had, and this one lacks."""
        return [held for held in self._free.values() if self._expected(held)]

    def _expected(self, held: Held) -> bool:
        if held.source is None or held.in_file.cancelled:
            return False
        return held.in_file.start >= seconds(self._contents.since)

    def _by_id(self) -> None:
        def alike(wanted: Wanted, held: Held) -> bool:
            """Some programs number their events anew in each file."""
            starts = held.in_file.start, held.row.start_at
            return _plain(wanted.name) == _plain(held.row.name) or seconds(wanted.slot.start) in starts

        self._pair(lambda wanted: wanted.reference, lambda held: held.references, alike)

    def _by_time(self) -> None:
        """The time that the file had comes first, since the desk may have moved the booking from there."""

        def alike(wanted: Wanted, held: Held) -> bool:
            return _plain(wanted.name) == _plain(held.row.name)

        def stands(wanted: Wanted, held: Held) -> bool:
            return alike(wanted, held) and (wanted.status == Status.CANCELLED or held.row.status != Status.CANCELLED)

        self._pair(_place, lambda held: [held.last.standing[:2]] if held.last else [], alike)
        self._pair(key_of, lambda held: [held.row.reference], alike)
        self._pair(_place, lambda held: [(held.row.start_at, held.row.practitioner)], stands)

    def _cancel_dropped(self) -> None:
        """A calendar cancels one of a series by leaving it out, and may cancel an event by little more than its id."""
        contents = self._contents
        series = {(wanted.series, _plain(wanted.name)): wanted.line for wanted in contents.bookings if wanted.series}
        for held in self.missing():
            line = next(filter(None, map(contents.called_off.get, held.references)), None)
            if held.last and held.in_file.start < seconds(contents.until):
                line = line or series.get((held.last.series or "", _plain(held.row.name)))
            if line:
                self._claim(self._as_cancelled(held, line), held)

    def _as_cancelled(self, held: Held, line: int) -> Wanted:
        (start, practitioner, _), row = held.in_file, held.row
        slot = Slot(self._diary.local(start), row.service, practitioner)
        end = self._diary.local(start + row.end_at - row.start_at)
        entry, series = (held.last.reference, held.last.series) if held.last else (row.reference, None)
        unsaid = frozenset(Version._fields) - {"standing"}
        return Wanted(line, entry, slot, end, row.name, Status.CANCELLED, None, (), series, unsaid)

    def _by_patient(self) -> None:
        """A row has no id, so it is a move where a patient has lost one row and gained one, for the same service."""
        missing = self.missing()
        still_there = Counter(held.source for _, held in self.pairs if self._expected(held))
        gone = Counter(held.source for held in missing if held.row.status != Status.CANCELLED)
        coming = [w for w in self.new if w.status != Status.CANCELLED and w.slot.start >= self._contents.since]
        gained, lost = Counter(map(treatment_of, coming)), Counter(held.treatment for held in missing)
        movable = {w.line for w in coming if not w.reference and gained[treatment_of(w)] == lost[treatment_of(w)] == 1}
        without_id = {held.row.id for held in missing if not (held.last and held.last.reference)}

        def moved(wanted: Wanted, held: Held) -> bool:
            start, practitioner, _ = held.in_file
            same_day = self._diary.local(start).date() == wanted.slot.start.date()
            if same_day and (practitioner == wanted.slot.practitioner or start == seconds(wanted.slot.start)):
                return True
            # To another day only if this is the same list, and not a part of it or another, such as next week's.
            return held.row.status != Status.CANCELLED and still_there[held.source] >= gone[held.source]

        self._pair(
            lambda wanted: treatment_of(wanted) if wanted.line in movable else None,
            lambda held: [held.treatment] if held.row.id in without_id else [],
            moved,
        )

    def _pair(
        self,
        key: Callable[[Wanted], Hashable],
        keys: Callable[[Held], Iterable[Hashable]],
        accept: Callable[[Wanted, Held], bool],
    ) -> None:
        """Gives each entry that is still new the first free booking that has its key and is accepted."""
        entries, self.new = [(wanted, key(wanted)) for wanted in self.new], []
        candidates: dict[Hashable, list[Held]] = {its: [] for _, its in entries if its is not None}
        for held in self._free.values() if candidates else ():
            for its in keys(held):
                if its in candidates:
                    candidates[its].append(held)
        for wanted, its in entries:
            free = (held for held in candidates.get(its, ()) if held.row.id in self._free)
            if found := next((held for held in free if accept(wanted, held)), None):
                self._claim(wanted, found)
            else:
                self.new.append(wanted)

    def _claim(self, wanted: Wanted, held: Held) -> None:
        self.pairs.append((wanted, self._free.pop(held.row.id)))


def _within_reach(rows: Iterable[Any], contents: Contents) -> list[Any]:
    """Most of a diary is history that the file says nothing of, and the kiosks wait meanwhile."""
    names = {_plain(wanted.name) for wanted in contents.bookings}
    starts, since = {seconds(wanted.slot.start) for wanted in contents.bookings}, seconds(contents.since)
    return [row for row in rows if row.start_at >= since or row.start_at in starts or _plain(row.name) in names]


def _place(wanted: Wanted) -> tuple[int, str]:
    return seconds(wanted.slot.start), wanted.slot.practitioner


def _appointment(wanted: Wanted) -> tuple[int, str, str]:
    return *_place(wanted), _plain(wanted.name)


def _distinct(bookings: Iterable[Wanted], remarks: Remarks) -> list[Wanted]:
    """Of a cancelled entry and a live one that are otherwise the same, the live one stands."""
    seen: dict[str, Wanted] = {}
    for wanted in sorted(bookings, key=lambda wanted: wanted.status == Status.CANCELLED):
        if (earlier := seen.setdefault(key_of(wanted), wanted)) is wanted:
            continue
        if earlier.slot == wanted.slot:
            remarks.warnings.append(Remark(wanted.line, f"left out, as it repeats line {earlier.line}"))
        else:
            remarks.mistakes.append(Remark(wanted.line, f"it is the booking of line {earlier.line} over again"))
    return [*seen.values()]
