"""Finds the table in a CSV file: its separator, its header and what each column holds."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from frontdesk.core.names import plain
from frontdesk.errors import InputError
from frontdesk.files import Remark
from frontdesk.ics.events import MOST_EVENTS
from frontdesk.transfer import words
from frontdesk.transfer.entries import Remarks
from frontdesk.transfer.formulas import as_written

SEPARATORS = ",;\t|"
HEADER_WITHIN = 50  # rows
MOST_COLUMNS = 200
WHEN, WHO = {"date", "start", "time"}, {"name", "last_name", "title"}

Row = tuple[int, dict[str, str]]  # its first line, and its cells by field


class _Header(NamedTuple):
    separator: str
    line: int
    cells: list[str]
    columns: dict[str, int]  # by field


def read_rows(text: str, chosen: Mapping[str, str], remarks: Remarks) -> list[Row]:
    """`chosen` gives the headers of any fields for which the user has named one."""
    header = _header(text, chosen)
    if unread := [cell for place, cell in enumerate(header.cells) if cell and place not in header.columns.values()]:
        message = f"these columns are not read: {', '.join(map(repr, unread))}; --column FIELD=HEADER reads one"
        remarks.warnings.append(Remark(header.line, message))
    rows: list[Row] = []
    for line, cells in _records(text, header.separator):
        if line <= header.line or cells == header.cells:  # a report repeats its header on each page
            continue
        if any(cells[len(header.cells) :]):
            message = f"there are more cells than headers: put quotes around any that holds {header.separator!r}"
            remarks.mistakes.append(Remark(line, message))
        elif _is_aside(cells):
            remarks.warnings.append(Remark(line, "left out, as it is a total or a comment"))
        else:
            rows.append((line, {field: "".join(cells[at : at + 1]) for field, at in header.columns.items()}))
        if len(rows) + len(remarks.mistakes) + len(remarks.warnings) > MOST_EVENTS + bool(unread):
            raise InputError(f"it has more than {MOST_EVENTS:,} rows")
    return rows


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Those that are not empty."""
    # Strictly, since a quote that is never closed would swallow the rows after it. Padding after one does no harm.
    lines = io.StringIO(re.sub(f'" +(?=[{separator}\n])', '"', text))
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1
    try:
        for record in reader:
            if any(cells := [as_written(cell.strip()) for cell in record]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f"line {line}: a quote is not closed or has text after it, or a cell is too long") from None


def _header(text: str, chosen: Mapping[str, str]) -> _Header:
    """The row that names the most fields, under any separator."""
    known = {_squeezed(word): ("cancelled", 0) for word in words.cancelled()} | words.meanings("columns")
    if unknown := chosen.keys() - (fields := dict.fromkeys(field for field, _ in words.meanings("columns").values())):
        raise InputError(f"--column has no field {min(unknown)!r}; there are: {', '.join(fields)}")
    known = {word: meaning for word, meaning in known.items() if meaning[0] not in chosen}
    known |= {_squeezed(header): (field, 0) for field, header in chosen.items()}
    candidates = [_Header(",", 1, [], {})]
    for separator in SEPARATORS:
        with suppress(InputError):
            for line, cells in islice(_records(text[:200_000], separator), HEADER_WITHIN):
                candidates.append(_Header(separator, line, cells, _columns(cells, known)))
    best = max(candidates, key=lambda header: len(header.columns))
    if missing := chosen.keys() - best.columns.keys():
        raise InputError(f"no column has the header {chosen[min(missing)]!r}")
    for wanted, what, field in ((WHEN, "the date", "date"), (WHO, "the patient", "name")):
        if not wanted & best.columns.keys():
            raise InputError(
                f"no header in its first {HEADER_WITHIN} rows names a column for {what}. Add a row such as "
                f"Date,Time,Name,Service, or pass --column {field}=HEADER"
            )
    return best


def _columns(cells: list[str], known: Mapping[str, tuple[str, int]]) -> dict[str, int]:
    found = []
    for place, cell in enumerate(cells[:MOST_COLUMNS]):
        without_hint = re.sub(r"[(\[].*", "", cell[:100])  # such as `Date (dd/mm/yyyy)`
        bare = " ".join(word for word in plain(without_hint).split() if word not in words.listed("joining"))
        if meaning := next(filter(None, (known.get(_squeezed(way)) for way in (cell[:100], without_hint, bare))), None):
            found.append((meaning[1], place, meaning[0]))
    return {field: place for _, place, field in sorted(found, reverse=True)}


def _squeezed(header: str) -> str:
    return plain(header).replace(" ", "")


def _is_aside(cells: list[str]) -> bool:
    first = next(filter(None, cells))
    if first[0] == "#":
        return not any(cells[1:])
    return first[0].isalpha() and re.sub(r" \d.*", "", plain(first[:100])) in words.listed("totals")
