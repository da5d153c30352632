import pytest

from frontdesk.errors import InputError
from frontdesk.transfer import table
from frontdesk.transfer.options import Order

ZOE = "2026-04-14 14:30-15:15 Zoë Meyer, cleaning, Dr Amin, booked"
PLAIN = "Date,Time,Name,Service\n2026-04-14,14:30,Zoë Meyer,cleaning\n"


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.replace(",", separator) for separator in (";", "\t", "|", " , ")),
        *(PLAIN.replace("\n", ending) for ending in ("\r\n", "\r", "\n\n,,,\n")),
        *(PLAIN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        "sep=,\nMill Lane Dental; April\nDate: 1 April,\n\n" + PLAIN + PLAIN.splitlines()[0] + "\nTotal,1\n",
        PLAIN + "2026-04-14,15:30,,\n",
        "No.,START_TIME,Title,First name,Surname,Appt. date (d/m/y),Treatment\n1,14:30,Ms,Zoë,Meyer,14/4/26,Cleaning",
        "Giorno;Data;Ora;Nome;Cognome;Medico;Prestazione\nmar;14 aprile 2026;14.30;Zoë;Meyer;amin;cleaning",
        "Subject,Start Date,Start Time,End Date,End Time,All day event\n"
        "Cleaning - Zoë Meyer,4/14/2026,2:30:00 PM,4/14/2026,3:15:00 PM,False",
        "Appt Date,Appt Time,Patient,Appt Service,Appointment Length\n2026-04-14,14:30,Zoë Meyer,cleaning,45",
        "Date,Start,Duration,Patient,Type\n2026-04-14 00:00:00,14:30,0:45,Zoë Meyer,cleaning",
    ],
    ids=lambda _: "",
)
def test_a_table_is_read_however_it_was_saved(booked, content):
    assert booked(content) == [ZOE]


def test_a_mistake_that_runs_through_the_file_is_told_once_with_its_remedy(booked):
    rows = "".join(f"2026-04-{day},14:30,Ann Lee,Scale & Polish\n" for day in range(20, 28))
    with pytest.raises(InputError, match=r"8 mistakes.*\n  lines 3, 4, 5, 6, 7 and 3 more: .*`also` in the settings$"):
        booked(PLAIN + rows)


@pytest.mark.parametrize(
    "when",
    [
        "2026-04-14T13:30:00Z",
        "2026-04-14T09:30-04:00",
        "2026-04-14 15:30+02:00",
        "2026-04-14 14:30-15:15",
        "20260414T143000",
        "2026/4/14 14:30 BST",
        "14.04.2026 14.30",
        "14.04.26 14h30",
        "04/14/2026 2:30 p.m.",
        "14-Apr-26 14:30",
        "Tuesday, April 14th, 2026 at 2:30\N{NARROW NO-BREAK SPACE}PM",
        "Tue, 14 Apr 2026 13:30:00 GMT",
        "46126.6041666667",
    ],
)
def test_a_date_and_time_are_read_however_they_are_spelt(booked, when):
    assert booked(f"When;Name;Service\n{when};Zoë Meyer;cleaning") == [ZOE]


def test_a_swappable_date_is_settled_by_an_option_or_by_its_neighbours(booked):
    unsure = PLAIN.replace("2026-04-14", "05/06/2026")
    with pytest.raises(InputError, match=r"line 2: the day and month of '05/06/2026' could be swapped.*--date-order"):
        booked(unsure)
    assert [booked(unsure, date_order=order)[0][:10] for order in (Order.DMY, Order.MDY)] == [
        "2026-06-05",
        "2026-05-06",
    ]
    day_first, month_first = (f"{day}/2026,09:00,Tom Hale,cleaning\n" for day in ("24/06", "06/25"))
    assert [booked(unsure + row)[0][:10] for row in (day_first, month_first)] == ["2026-06-05", "2026-05-06"]
    with pytest.raises(InputError, match="swapped"):
        booked(unsure + day_first + month_first)


def test_every_mistake_is_reported_with_its_line(booked):
    rows = {
        '2026-04-31,10:00,"Ann\nLee",cleaning': "line 3: there is no such day as '2026-04-31'",
        "2026-04-15,2:30,Ann Lee,cleaning": "line 5: '2:30' could be night or afternoon",
        "2026-04-15,,Ann Lee,cleaning": "line 6: there is no time",
        "2026-04-15,10:00,,cleaning": "line 7: it names no patient",
        "2026-04-15,10:00,Ann Lee,massage": "line 8: there is no service 'massage'; there are: check-up,",
        "2026-04-15,10:00,Ann Lee,exam": "line 9: it names no practitioner (Dr Amin, Dr Berg): pass --practitioner",
        "2026-04-14,15:00,Ann Lee,cleaning": "line 10: it overlaps line 2 for Dr Amin",
        "2026-04-15,10:00,Lee, Ann,cleaning": "line 11: there are more cells than headers",
        "2026-03-29,01:30,Ann Lee,cleaning": "line 12: the clocks skip 01:30",
        "26-04-15,10:00,Ann Lee,cleaning": "line 13: the year of '26-04-15' could be first or last",
        "15 April,10:00,Ann Lee,cleaning": "line 14: '15 April' is not a date with a year",
        "2026-04-15,25:00,Ann Lee,cleaning": "line 15: there is no such time as '25:00'",
    }
    with pytest.raises(InputError) as refusal:
        booked(PLAIN + "\n".join(rows))
    lines = str(refusal.value).splitlines()[1:]
    assert [line.strip()[: len(start)] for line, start in zip(lines, rows.values(), strict=True)] == [*rows.values()]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "it is empty"),
        (b"PK\x03\x04", "save the sheet as CSV"),
        (PLAIN.replace("Name", "Who"), "--column name=HEADER"),
        (PLAIN.replace("Zo", '"Zo') + PLAIN, "line 2: a quote is not closed"),
        (PLAIN + PLAIN.splitlines(keepends=True)[1] * 3, "more than 3 rows"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(booked, monkeypatch, content, message):
    monkeypatch.setattr(table, "MOST_EVENTS", 3)
    with pytest.raises(InputError, match=message):
        booked(content)


def test_options_supply_what_the_file_lacks(booked):
    content = "Date,Time,Kdo\n2026-04-15,09:00,Jiří Novák".encode("cp1250")
    assert booked(content, columns={"name": "kdo"}, encoding="cp1250", service="exam", practitioner="berg") == [
        "2026-04-15 09:00-09:30 Jiří Novák, check-up, Dr Berg, booked"
    ]


def test_what_was_promised_against_the_settings_is_kept_with_a_warning(preview):
    plan, warnings = preview(PLAIN + "2026-04-14,15:15,Tom Hale,cleaning\n2026-04-19,10:00,Ann Lee,cleaning")
    assert (len(plan.changes), [warning.line for warning in warnings]) == (3, [4])


@pytest.mark.parametrize("header", ["Cancelled", "Canceled on", "Annullato"])
@pytest.mark.parametrize(
    ("cells", "status"),
    [
        (["Y", "-1", "✓", "2026-04-01", "04/03/2026 9:15 am", "46100", "Cancelled by phone", "disdetto"], "cancelled"),
        (["", "No", "FALSE", "0", "-", "0000-00-00", "NULL", "active"], "booked"),
    ],
)
def test_a_column_may_cancel_a_row_in_many_ways(booked, header, cells, status):
    rows = (f"Date,Time,Name,Service,{header}\n2026-04-14,14:30,Zoë Meyer,cleaning,{cell}" for cell in cells)
    assert [booked(row)[0].split()[-1] for row in rows] == [status] * len(cells)


def test_a_cancelled_cell_that_says_neither_is_a_mistake(booked):
    with pytest.raises(InputError, match="line 2: 'maybe' does not say whether it is cancelled"):
        booked("Date,Time,Name,Service,Cancelled\n2026-04-14,14:30,Zoë Meyer,cleaning,maybe")


def test_a_row_may_be_cancelled_beside_its_name(booked):
    assert booked(PLAIN.replace("Meyer", "Meyer (cancelled)")) == [ZOE.replace("booked", "cancelled")]
