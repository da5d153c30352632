"""What an import would change, given the diary as it stands."""

import secrets
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from frontdesk.core.bookings import Status
from frontdesk.diary.reader import Reader, seconds
from frontdesk.files import Remark
from frontdesk.references import reference
from frontdesk.transfer import cautions
from frontdesk.transfer.blocking import Blocking, plan_blocks
from frontdesk.transfer.contents import Contents, Lineage
from frontdesk.transfer.entries import Remarks
from frontdesk.transfer.matching import Held, Matching, key_of
from frontdesk.transfer.meaning import Absence, Wanted
from frontdesk.transfer.merging import History, LastImport, Merged, Version, merge, recalled


@dataclass(slots=True)
class Change:
    wanted: Wanted
    reference: str
    last_import: LastImport
    free_at: int
    replaces: Any = None  # the row of a booking that has changed in the file since it was imported


@dataclass
class Plan:
    source: str
    blocking: Blocking
    changes: list[Change] = field(default_factory=list)
    noted: dict[int, LastImport] = field(default_factory=dict)  # of bookings that stay as they are
    known: int = 0  # entries that the diary has already

    @property
    def absences(self) -> list[Absence]:
        return self.blocking.added


class _Span(NamedTuple):
    start: int
    end: int
    name: str  # for a message
    change: Change | None = None


def plan(diary: Reader, contents: Contents, remarks: Remarks) -> Plan:
    matching, lineage = Matching(diary, contents, remarks), Lineage(contents.name)
    for _, held in matching.pairs:
        if held.source is not None:
            lineage.shares_an_entry_with(held.source)
    blocking = plan_blocks(diary, contents, lineage, remarks)
    result = Plan(lineage.source, blocking, known=len(blocking.known))
    for wanted, held in matching.pairs:
        _update(diary, wanted, held, result, remarks)
    _add(diary, matching, result)
    result.changes.sort(key=lambda change: (change.wanted.slot.start, change.wanted.line))
    replaced = {change.replaces.id for change in result.changes if change.replaces}
    staying = [row for row in matching.rows if row.id not in replaced]
    _fit(staying, result.changes, remarks)

    placed, missing = _to_come(diary, (change.wanted for change in result.changes)), matching.missing()
    gone = [held for held in missing if lineage.may_follow(held.source or "")]
    remarks.warnings += [
        *cautions.of_hours(diary, placed),
        *cautions.of_blocked(diary, placed, staying, blocking),
        *cautions.of_possible_moves(diary, _to_come(diary, matching.new), missing),
        *cautions.of_missing(diary, gone, blocking.missing(contents, lineage)),
    ]
    return result


def _add(diary: Reader, matching: Matching, result: Plan) -> None:
    taken = {row.reference for row in matching.rows}  # a booking keeps its own when its entry moves on
    for wanted in matching.new:
        version, key = Version.in_file(wanted), key_of(wanted)
        last = LastImport(wanted.reference, wanted.series, result.source, version.standing, version.history())
        key = reference(secrets.token_hex()) if key in taken else key
        result.changes.append(Change(wanted, key, last, _free_at(diary, wanted)))


def _update(diary: Reader, wanted: Wanted, held: Held, result: Plan, remarks: Remarks) -> None:
    row, ours, theirs = held.row, Version.in_diary(held.row), Version.in_file(wanted)
    merged = _merged(diary, wanted, held, ours, theirs)
    remarks.warnings += cautions.of_merge(wanted, row.id, merged)
    source = held.last.source if held.last else result.source
    last = LastImport(wanted.reference, wanted.series, source, theirs.standing, merged.history)
    if wanted.reference == row.reference and held.source is None:  # made at the desk, and only exported
        last = last._replace(source=row.reference)
    elif held.last and wanted.reference == row.reference != held.last.reference:  # nor does an export replace an entry
        last = last._replace(reference=held.last.reference, series=held.last.series)
    if merged.version != ours:
        changed = merged.version.in_place_of(wanted)
        result.changes.append(Change(changed, row.reference, last, _free_at(diary, changed), row))
        return
    result.known += 1
    if last != held.last:
        result.noted[row.id] = last


def _merged(diary: Reader, wanted: Wanted, held: Held, ours: Version, theirs: Version) -> Merged:
    def has_room(version: Version) -> bool:
        """Where the desk has put it, of which the file knows nothing. Any other overlap is the file's mistake."""
        start, who, _ = version.standing
        if version.standing[:2] == theirs.standing[:2] or version.standing.cancelled or version.length < ours.length:
            return True
        busy = diary.busy(diary.local(start + ours.length), diary.local(start + version.length))
        return not any(period.practitioner == who and period.booking != held.row.id for period in busy)

    # A length that the file does not give is its service's, and so is news only with another service.
    unsaid = wanted.unsaid - {"length"} if ours.service != theirs.service else wanted.unsaid
    return merge(ours, theirs, _history(wanted, held, ours, theirs), unsaid, has_room)


def _history(wanted: Wanted, held: Held, ours: Version, theirs: Version) -> History:
    """An entry from elsewhere may fill in a phone number or notes, but neither replace nor erase them."""
    same_entry = key_of(wanted) in held.references
    if held.last:
        history, same_entry = held.last.history, same_entry or wanted.reference == held.last.reference
    elif held.row.imported_as:
        history, same_entry = recalled(held.row, theirs), same_entry or wanted.reference is None
    else:
        history = ours.history("phone", "notes")
    return history if same_entry else history | ours._replace(phone=None, notes=()).history("phone", "notes")


def _free_at(diary: Reader, wanted: Wanted) -> int:
    service = diary.practice.service(wanted.slot.service)
    return seconds(wanted.end) + (60 * service.buffer_minutes if service else 0)


def _to_come(diary: Reader, entries: Iterable[Wanted]) -> list[Wanted]:
    now = diary.now()
    return [wanted for wanted in entries if wanted.status != Status.CANCELLED and wanted.slot.start >= now]


def _fit(rows: Iterable[Any], changes: Iterable[Change], remarks: Remarks) -> None:
    """Reports the overlaps. An entry's buffer gives way to the next appointment, since both have been promised."""
    spans = defaultdict(list)
    for row in rows:
        if row.status != Status.CANCELLED:
            spans[row.practitioner].append(_Span(row.start_at, row.free_at, f"booking {row.id}"))
    for change in changes:
        if (wanted := change.wanted).status != Status.CANCELLED:
            span = _Span(seconds(wanted.slot.start), seconds(wanted.end), f"line {wanted.line}", change)
            spans[wanted.slot.practitioner].append(span)
    for who, theirs in spans.items():
        theirs.sort(key=lambda span: span.start)
        longest = theirs[0]
        for before, span in pairwise(theirs):
            if before.change:
                before.change.free_at = min(before.change.free_at, span.start)
            for one, other in ((span, longest), (longest, span)):
                if span.start < longest.end and one.change:
                    remarks.mistakes.append(Remark(one.change.wanted.line, f"it overlaps {other.name} for {who}"))
                    break
            longest = max(longest, span, key=lambda span: span.end)
