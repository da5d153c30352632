"""Reads a file, and writes all of it to the diary or none."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, time
from functools import cache
from itertools import islice
from pathlib import Path

from sqlalchemy import bindparam, func, insert, select, update

from frontdesk.core.bookings import Status
from frontdesk.core.names import sound_of
from frontdesk.diary import Diary
from frontdesk.diary.reader import Reader, ending_after, seconds
from frontdesk.diary.records import Json, slot_json
from frontdesk.diary.tables import audit, bookings
from frontdesk.diary.transaction import Transaction, random_code
from frontdesk.errors import InputError
from frontdesk.files import Remark, read_file
from frontdesk.ics.events import repeats_until
from frontdesk.transfer.contents import Contents
from frontdesk.transfer.entries import Entry, Remarks, told_once
from frontdesk.transfer.meaning import Interpreter, Wanted
from frontdesk.transfer.options import Options
from frontdesk.transfer.plan import Change, Plan, plan
from frontdesk.transfer.sources import read_entries

BATCH = 2000
CODE_TRIES = 20  # one name may have more bookings than there are codes

_NUMBERED = update(bookings).where(bookings.c.id == bindparam("number"))


@dataclass
class Import:
    file: Path
    contents: Contents
    remarks: Remarks = field(default_factory=Remarks)

    def preview(self, diary: Reader) -> tuple[Plan, list[Remark]]:
        """With the warnings. Raises if the file has any mistake."""
        remarks = Remarks(self.remarks.mistakes.copy(), self.remarks.warnings.copy())
        planned = plan(diary, self.contents, remarks)
        if mistakes := sorted(set(remarks.mistakes)):
            heading = f"{self.file} has {len(mistakes)} mistake{'s' * (len(mistakes) > 1)}, so nothing is imported:"
            raise InputError("\n  ".join([heading, *told_once(mistakes)]))
        return planned, sorted(set(remarks.warnings))

    def write(self, diary: Diary) -> tuple[Plan, list[Remark]]:
        with diary.database.unhurried(), diary.transaction(by="import") as transaction:
            planned, warnings = self.preview(transaction)
            _write_bookings(transaction, planned.changes)
            if noted := [{"number": number, "last_import": last.written()} for number, last in planned.noted.items()]:
                transaction.connection.execute(_NUMBERED, noted)
            planned.blocking.write(transaction, planned.source)
            if planned.changes:
                transaction.announce("imported", "", {"imported": {"bookings": len(planned.changes)}})
        return planned, warnings


def read_import(file: Path, diary: Reader, options: Options) -> Import:
    now = diary.now()
    days = options.since, repeats_until(diary.practice, now.date())
    since, until = (datetime.combine(day, time.min, now.tzinfo) for day in days)
    result = Import(file, Contents(file.name, max(since, now), until))
    try:
        interpreter = Interpreter(diary.practice, now, options.service, options.practitioner)
        for entry in read_entries(read_file(file), diary.practice, now.date(), options, result.remarks):
            _take(entry, interpreter, result)
    except InputError as error:
        raise InputError(f"{file} is not imported: {error}.") from None
    return result


def _take(entry: Entry, interpreter: Interpreter, result: Import) -> None:
    cancelled = entry.status == Status.CANCELLED
    try:
        if absences := interpreter.absences(entry):
            result.contents.absences += absences
        else:
            result.contents.bookings.append(interpreter.booking(entry))
    except InputError as error:
        cause = str(error)[0].lower() + str(error)[1:].rstrip(".")
        if cancelled:
            result.remarks.warnings.append(Remark(entry.line, f"left out, as it is cancelled and {cause}"))
            if entry.reference:
                result.contents.called_off[entry.reference] = entry.line
        else:
            result.remarks.mistakes.append(Remark(entry.line, cause))


def _write_bookings(transaction: Transaction, changes: list[Change]) -> None:
    """In batches, since the kiosks wait meanwhile."""
    run, codes = transaction.connection.execute, _Codes(transaction)
    last = transaction.rows(select(func.max(bookings.c.id)))[0][0] or 0
    replacing = [change for change in changes if change.replaces]
    if replacing:  # out of the way first, since two may have changed places
        run(_NUMBERED, [{"number": change.replaces.id, "status": Status.CANCELLED.value} for change in replacing])
        run(
            _NUMBERED, [_columns(c) | {"number": c.replaces.id, "revision": c.replaces.revision + 1} for c in replacing]
        )
    new = (_columns(c) | {"revision": 1, "code": codes.fresh(c.wanted)} for c in changes if not c.replaces)
    while batch := list(islice(new, BATCH)):
        run(insert(bookings), batch)
    added = transaction.rows(select(bookings.c.reference, bookings.c.id).where(bookings.c.id > last))
    numbers = {row.reference: row.id for row in added}
    records = (_record(transaction, c.wanted, c.replaces.id if c.replaces else numbers[c.reference]) for c in changes)
    while batch := list(islice(records, BATCH)):
        run(insert(audit), batch)


def _columns(change: Change) -> Json:
    wanted, slot = change.wanted, change.wanted.slot
    return {
        "start_at": seconds(slot.start),
        "end_at": seconds(wanted.end),
        "free_at": change.free_at,
        "service": slot.service,
        "practitioner": slot.practitioner,
        "name": wanted.name,
        "status": wanted.status.value,
        "phone": wanted.phone,
        "notes": list(wanted.notes),
        "reference": change.reference,
        "last_import": change.last_import.written(),
    }


def _record(transaction: Transaction, wanted: Wanted, number: int) -> Json:
    now = transaction.now().timestamp()
    return {
        "at": now,
        "ages_from": max(int(now), seconds(wanted.end)),
        "kiosk": transaction.kiosk,
        "booking": number,
        "kind": "imported",
        "fields": slot_json(wanted.slot) | {"status": wanted.status.value, "line": wanted.line},
    }


class _Codes:
    """Codes that open none of the same person's other bookings."""

    def __init__(self, diary: Reader) -> None:
        self._holders: dict[str, list[str]] = defaultdict(list)
        for code, name in diary.rows(select(bookings.c.code, bookings.c.name).where(*ending_after(diary.now()))):
            self._holders[code].append(name)
        self._sound = cache(sound_of)

    def fresh(self, wanted: Wanted) -> str:
        for _ in range(CODE_TRIES):
            code = random_code()
            if all(self._sound(name) != self._sound(wanted.name) for name in self._holders[code]):
                break
        self._holders[code].append(wanted.name)
        return code
