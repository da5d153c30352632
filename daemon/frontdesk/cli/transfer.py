"""`frontdesk bookings import` and `export`."""

import codecs
import json
import sys
from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from frontdesk.cli.backup import naming
from frontdesk.cli.opening import IfMissing, opened_for_staff
from frontdesk.cli.options import Config, Json, Now, StateDir
from frontdesk.errors import InputError
from frontdesk.files import write_private
from frontdesk.transfer.options import EVER, Options, Order

if TYPE_CHECKING:
    from frontdesk.files import Remark
    from frontdesk.transfer.plan import Plan

WORKBOOKS = (".xlsx", ".xls", ".ods")

app = typer.Typer()


class Format(StrEnum):
    CSV = auto()
    ICS = auto()


Since = Annotated[str, typer.Option("--from", metavar="DATE", help="Leave out earlier days.", show_default=False)]


@app.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(help="CSV or ICS.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", "--preview", help="Show what it would do, and stop.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first, as it does at a terminal.")] = False,
    service: Annotated[str | None, typer.Option(metavar="NAME", help="For the entries that name none.")] = None,
    practitioner: Annotated[str | None, typer.Option(metavar="NAME", help="For the entries that name none.")] = None,
    date_order: Annotated[Order | None, typer.Option(help="Of day, month and year in 01/02/2027.")] = None,
    column: Annotated[list[str] | None, typer.Option(metavar="FIELD=HEADER", help="May be repeated.")] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="If not Unicode or Windows-1252.")] = None,
    book_free_days: Annotated[
        bool, typer.Option("--book-free-days", help="Block nothing for all-day events that are shown as free.")
    ] = False,
    since: Since = f"{EVER}",
    config: Config = None,
    state_dir: StateDir = None,
    now: Now = None,
    as_json: Json = False,
) -> None:
    """Bring in the bookings of a spreadsheet or a calendar: all of them or none, and none twice."""
    from frontdesk.diary.staff import read_day
    from frontdesk.transfer.importing import read_import

    try:
        codecs.lookup(encoding or "utf-8")
    except LookupError:
        raise InputError(f"There is no encoding {encoding!r}. One example is cp1250.") from None
    columns = {field.strip().lower(): header for field, _, header in (pair.partition("=") for pair in column or ())}
    with opened_for_staff(config, state_dir, now, IfMissing.SHOW_EMPTY if dry_run else IfMissing.CREATE) as diary:
        first = read_day(since, diary.now().date())
        options = Options(first, date_order, columns, encoding, service, practitioner, book_free_days)
        read = read_import(file, diary, options)
        if dry_run:
            _report(*read.preview(diary), as_json, written=False)
            return
        if sys.stdin.isatty() and not (yes or as_json):
            _report(*read.preview(diary), as_json, written=False)
            typer.confirm("Import these?", abort=True)
        _report(*read.write(diary), as_json, written=True)


@app.command()
def export(
    file: Annotated[Path | None, typer.Argument(help="A .csv or .ics file; absent: standard output.")] = None,
    kind: Annotated[Format | None, typer.Option("--format", help="Absent: by the file's name, else CSV.")] = None,
    practitioner: Annotated[str | None, typer.Option(metavar="NAME", help="Only theirs.")] = None,
    since: Since = f"{EVER}",
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
    config: Config = None,
    state_dir: StateDir = None,
    now: Now = None,
    as_json: Json = False,
) -> None:
    """Write the bookings for a spreadsheet or a calendar."""
    from frontdesk.diary import staff
    from frontdesk.transfer.exporting import FORMATS, rows_from

    if file and file.suffix.lower() in WORKBOOKS:
        raise InputError(f"{file} would not be a workbook: name a .csv file, which any spreadsheet opens.")
    if file and file.exists() and not (overwrite and file.is_file()):
        raise InputError(f"{file} exists already: name a new file, or pass --overwrite.")
    with opened_for_staff(config, state_dir, now) as diary:
        who = staff.practitioner_named(diary.practice, practitioner) if practitioner else None
        rows = rows_from(diary, staff.read_day(since, diary.now().date()), who)
    content = FORMATS[kind or (Format.ICS if file and file.suffix.lower() == ".ics" else Format.CSV)](diary, rows)
    if file is None:
        sys.stdout.buffer.writelines(content)
        return
    with naming(file):
        write_private(file, content, replace=overwrite)
    print(json.dumps({"bookings": len(rows)}) if as_json else f"Saved to {file}. Bookings: {len(rows)}.")


def _report(plan: "Plan", warnings: "list[Remark]", as_json: bool, written: bool) -> None:
    from frontdesk.transfer.report import report_json, report_text

    print(json.dumps(report_json(plan, warnings, written)) if as_json else report_text(plan, warnings, written))
