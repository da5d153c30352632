"""The entries of a CSV or an ICS file."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta, tzinfo

from frontdesk.core.bookings import Status
from frontdesk.core.names import plain
from frontdesk.core.practice import Practice
from frontdesk.errors import InputError
from frontdesk.files import Remark, decoded
from frontdesk.ics.events import is_calendar, repeats_until
from frontdesk.references import reference
from frontdesk.transfer import words
from frontdesk.transfer.cancellations import is_ticked, mentions_cancelling, unmarked
from frontdesk.transfer.entries import Entry, Remarks
from frontdesk.transfer.moments import combined, order_of, read_length, read_moment
from frontdesk.transfer.options import Options, Order
from frontdesk.transfer.table import WHO, read_rows

DAY = timedelta(days=1)
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_entries(
    content: bytes, practice: Practice, today: date, options: Options, remarks: Remarks
) -> Iterator[Entry]:
    if not content:
        raise InputError("it is empty")
    if content.startswith(WORKBOOKS):
        raise InputError("it is a workbook or an archive: save the sheet as CSV, or unpack the calendar")
    if is_calendar(text := decoded(content, options.encoding)):
        entries = _of_calendar(content, practice, today, options, remarks)
    else:
        entries = _of_table(text, practice.timezone, options, remarks)
    return (entry if entry.exported else _heeding_its_title(entry, remarks) for entry in entries)


def _heeding_its_title(entry: Entry, remarks: Remarks) -> Entry:
    """Staff, and some programs, cancel an entry only by saying so beside the name."""
    title, name = unmarked(entry.title, entry.all_day), unmarked(entry.name, entry.all_day)
    marked = (title, name) != (entry.title, entry.name)
    if entry.status != Status.CANCELLED and (marked or mentions_cancelling(f"{title} {name}")):
        message = (
            "taken as cancelled, as its title says" if marked else "it speaks of cancelling, but is taken to stand"
        )
        remarks.warnings.append(Remark(entry.line, message))
    return replace(entry, title=title, name=name, status=Status.CANCELLED) if marked else entry


def _of_calendar(
    content: bytes, practice: Practice, today: date, options: Options, remarks: Remarks
) -> Iterator[Entry]:
    from frontdesk.ics.reading import read_events

    until = repeats_until(practice, today)
    events, mistakes = read_events(content, practice.timezone, options.since, until, options.encoding)
    remarks.mistakes += mistakes
    for event in events:
        ignored = event.free_day and options.book_free_days  # like a cancelled one, so that its block goes
        if ignored:
            remarks.warnings.append(Remark(event.line, "left out, as it lasts all day and is shown as free"))
        elif event.goes_on and not event.cancelled:
            message = f"this series is imported up to {until}: import it again now and then, or follow its calendar"
            remarks.warnings.append(Remark(event.line, message))
        arrived = event.own.get("status") == Status.ARRIVED
        yield Entry(
            event.line,
            event.start,
            event.end if event.end != event.start else None,
            event.all_day,
            Status.CANCELLED if event.cancelled or ignored else Status.ARRIVED if arrived else Status.BOOKED,
            event.reference,
            notes=event.description,
            title=event.title,
            labels=event.labels,
            series=event.series,
            shown_free=event.free_day,
            exported=bool(event.own),
            unsaid=frozenset(),
            **{name: event.own.get(name, "") for name in ("name", "service", "practitioner", "phone")},
        )


def _of_table(text: str, zone: tzinfo, options: Options, remarks: Remarks) -> Iterator[Entry]:
    rows = read_rows(text, options.columns, remarks)
    order = options.date_order or order_of(cells.get(name, "") for _, cells in rows for name in ("date", "start"))
    for line, cells in rows:
        if not any(cells.get(name) for name in (*WHO, "first_name", "service", "phone", "notes")):
            remarks.warnings.append(Remark(line, "left out, as it has no patient and no service"))
            continue
        try:
            entry = _entry(line, cells, order, zone)
        except ValueError as error:
            remarks.mistakes.append(Remark(line, str(error)))
            continue
        if (entry.end or entry.start).date() >= options.since:
            yield entry


def _entry(line: int, cells: dict[str, str], order: Order | None, zone: tzinfo) -> Entry:
    def cell(name: str) -> str:
        return cells.get(name, "")

    all_day = plain(cell("all_day")) in words.listed("yes")
    # Beside a surname, a column called `Name` holds the first name.
    first, last = cell("first_name") or cell("name"), cell("last_name")
    name = cell("name") if cell("name") and (cell("first_name") or f" {last}" in first) else f"{first} {last}".strip()
    start, end = _period(cells, all_day, order, zone)
    return Entry(
        line,
        start,
        end,
        all_day,
        Status.CANCELLED if is_ticked(cell("cancelled")) else _status(cell("status")),
        reference(cell("reference")) if cell("reference") else None,
        name,
        shown_free=False,
        exported=bool(cell("reference")),
        unsaid=frozenset({"phone", "notes"} - cells.keys()),
        **{key: cell(key) for key in ("service", "practitioner", "phone", "notes", "title")},
    )


def _period(
    cells: dict[str, str], all_day: bool, order: Order | None, zone: tzinfo
) -> tuple[datetime, datetime | None]:
    def said(*names: str) -> tuple[date | None, time | None, time | None]:
        moments = [read_moment(" ".join(cells.get(name, "").split()), order, zone) for name in names]
        day, start, end = (next(filter(None, parts), None) for parts in zip(*moments, strict=True))
        return day, start, end

    day, start, end = said("time", "start", "date")  # in this order, since spreadsheets add 00:00 to a date
    last_day, ends, _ = said("end", "end_date")
    if day is None:
        raise ValueError("there is no date")
    if all_day:  # the last day is included, unless it is given as the midnight at which the event ends
        after = (last_day or day) + DAY * (ends != time.min)
        return combined(day, time.min, zone), combined(max(after, day + DAY), time.min, zone)
    if start is None or (start == time.min and not (cells.get("time") or cells.get("start"))):
        raise ValueError("there is no time")
    begins = combined(day, start, zone)
    if end := ends or end:
        return begins, combined(last_day or day, end.replace(tzinfo=end.tzinfo or start.tzinfo), zone)
    return begins, begins + read_length(cells["minutes"]) if cells.get("minutes") else None


def _status(cell: str) -> Status:
    known = words.status(cell) if plain(cell) else Status.BOOKED
    if known is None:
        raise ValueError(f"{cell[:40]!r} is not a status such as booked, arrived or cancelled")
    return known
