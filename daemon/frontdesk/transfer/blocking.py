"""Keeps the blocks that imports have made in step with their entries."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, time

from sqlalchemy import delete, select

from frontdesk.diary import staff
from frontdesk.diary.reader import Reader, seconds
from frontdesk.diary.records import Block
from frontdesk.diary.tables import imported_blocks
from frontdesk.diary.transaction import Transaction
from frontdesk.files import Remark
from frontdesk.transfer.cancellations import unmarked
from frontdesk.transfer.contents import OLD_BLOCKS, Contents, Lineage
from frontdesk.transfer.entries import Remarks
from frontdesk.transfer.meaning import Absence, Wanted


@dataclass(frozen=True)
class _Earlier:
    """A block, or one that an import made and staff have unblocked."""

    block: Block
    stands: bool
    source: str | None = None  # None if no import is known to have made it
    reference: str | None = None
    series: str | None = None


@dataclass
class Blocking:
    added: list[Absence] = field(default_factory=list)
    removed: list[Block] = field(default_factory=list)
    known: dict[int, Absence] = field(default_factory=dict)  # by block
    obsolete: list[int] = field(default_factory=list)  # blocks whose entries are cancelled or moved
    others: list[_Earlier] = field(default_factory=list)  # of which the file says nothing

    def missing(self, contents: Contents, lineage: Lineage) -> list[Block]:
        """Those to come that may have been this file's. Where there is no id, only the title suggests a move."""
        titles = {(absence.practitioner, absence.note) for absence in contents.absences if absence.note}

        def suspect(earlier: _Earlier) -> bool:
            block = earlier.block
            same_title = (block.practitioner, block.note) in titles and block.start.time() == time.min
            return same_title or (earlier.source is not None and lineage.may_follow(earlier.source))

        return [each.block for each in self.others if each.stands and each.block.end > contents.since and suspect(each)]

    def write(self, transaction: Transaction, source: str) -> None:
        for block in self.removed:
            transaction.remove_block(block)
        transaction.connection.execute(delete(imported_blocks).where(imported_blocks.c.block.in_(self.obsolete)))
        added = {transaction.add_block(a.practitioner, a.start, a.end, a.note).id: a for a in self.added}
        for number, absence in (self.known | added).items():
            period = {"start_at": seconds(absence.start), "end_at": seconds(absence.end)}
            entry = {"reference": absence.reference, "series": absence.series, "source": source}
            transaction.upsert(imported_blocks, number, practitioner=absence.practitioner, **period, **entry)


def plan_blocks(diary: Reader, contents: Contents, lineage: Lineage, remarks: Remarks) -> Blocking:
    result, free = Blocking(), _earlier(diary)
    live = [*{(a.practitioner, a.start, a.end, a.note): a for a in contents.absences if not a.cancelled}.values()]

    def pair(absences: list[Absence], match: Callable[[Absence, _Earlier], bool]) -> list[Absence]:
        """Gives those that are left."""
        left = []
        for absence in absences:
            if earlier := next((each for each in free.values() if match(absence, each)), None):
                result.known[free.pop(earlier.block.id).block.id] = absence
                if earlier.source is not None:
                    lineage.shares_an_entry_with(earlier.source)
                if not earlier.stands and absence.end > contents.since:
                    remarks.warnings.append(Remark(absence.line, "left out, as staff have unblocked it"))
            else:
                left.append(absence)
        return left

    for match in (_is_unchanged, _has_its_title, _is_from_format_0001):
        live = pair(live, match)
    result.added = [absence for absence in live if absence.end > diary.now()]
    is_obsolete = _obsolete_by(contents)
    for earlier in free.values():
        if not is_obsolete(earlier):
            result.others.append(earlier)
            continue
        result.obsolete.append(earlier.block.id)
        result.removed += [earlier.block] * earlier.stands
        if earlier.source is not None:
            lineage.shares_an_entry_with(earlier.source)
    _warn_of_added(result.added, {each.reference for each in free.values() if not each.stands}, remarks)
    return result


def _earlier(diary: Reader) -> dict[int, _Earlier]:
    """By block. What is over is left alone."""
    found = {block.id: _Earlier(block, True) for block in diary.blocks(diary.now(), staff.END_OF_TIME)}
    for row in diary.rows(select(imported_blocks).where(imported_blocks.c.end_at > seconds(diary.now()))):
        made = Block(row.block, row.practitioner, diary.local(row.start_at), diary.local(row.end_at), None)
        standing = found.get(row.block)
        if standing and _period(standing.block) != _period(made):  # a restored diary may reuse an id
            continue
        block, source = standing.block if standing else made, row.source or OLD_BLOCKS
        found[row.block] = _Earlier(block, standing is not None, source, row.reference, row.series)
    return found


def _period(each: Absence | Block) -> tuple[str, datetime, datetime]:
    return each.practitioner, each.start, each.end


def _is_unchanged(absence: Absence, earlier: _Earlier) -> bool:
    block = earlier.block
    if absence.reference != earlier.reference or absence.practitioner != block.practitioner:
        return False
    if not earlier.stands:  # staff have opened all of these days, so it may as well have been shortened
        return block.start <= absence.start and absence.end <= block.end
    return _period(absence) == _period(block) and block.note in (None, absence.note)  # `forget` erases a note


def _has_its_title(absence: Absence, earlier: _Earlier) -> bool:
    note = earlier.block.note
    return (
        note is not None and _period(absence) == _period(earlier.block) and unmarked(note, all_day=True) == absence.note
    )


def _is_from_format_0001(absence: Absence, earlier: _Earlier) -> bool:
    return earlier.source == OLD_BLOCKS and _period(absence) == _period(earlier.block)


def _obsolete_by(contents: Contents) -> Callable[[_Earlier], bool]:
    """For a block that no live entry accounts for: whether the file has cancelled or moved its entry."""
    entries: list[Absence | Wanted] = [*contents.absences, *contents.bookings]
    references = {entry.reference for entry in entries if entry.reference} | contents.called_off.keys()
    series = {absence.series for absence in contents.absences if absence.series}
    cancelled = [absence for absence in contents.absences if absence.cancelled]

    def is_obsolete(earlier: _Earlier) -> bool:
        if earlier.reference is None:
            return any(_has_its_title(absence, earlier) for absence in cancelled)
        was_read = contents.since < earlier.block.end and earlier.block.start < contents.until
        return earlier.reference in references or (earlier.series in series and was_read)

    return is_obsolete


def _warn_of_added(added: list[Absence], unblocked: set[str | None], remarks: Remarks) -> None:
    for absence in added:
        if absence.reference in unblocked:
            message = "staff had unblocked it, but it has other days now, so it is blocked again"
            remarks.warnings.append(Remark(absence.line, message))
        if absence.start.time() != time.min:
            remarks.warnings.append(Remark(absence.line, "it is too long for an appointment, so its time is blocked"))
        if absence.shown_free:
            message = "it is shown as free but may be leave, so it is blocked; --book-free-days leaves out all such"
            remarks.warnings.append(Remark(absence.line, message))
