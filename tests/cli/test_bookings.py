import json
import os
import subprocess
import sys
from contextlib import closing

import pytest
import typer
from typer.testing import CliRunner

from frontdesk.cli import audit, bookings, forget
from frontdesk.cli.opening import opened
from frontdesk.core.bookings import Book, Call, Reason
from frontdesk.core.effects import CountWrongCode
from frontdesk.diary import open_diary
from frontdesk.diary.switchboard import Rung
from frontdesk.errors import InputError
from frontdesk.service.backlog import Backlog
from tests.rig.daemon import FRONTDESK
from tests.rig.diary import NOW, PRACTICE, settings, slot
from tests.rig.process import running

ADD = ["bookings", "add", "--now", "2026-03-05T10:00", "--name", "Zoë [b]Meyer", "--service", "Exam", "--start"]


@pytest.fixture
def options(tmp_path):
    (tmp_path / "settings.yaml").write_text(json.dumps({"practice": PRACTICE, "diary": {"audit_days": 36500}}))
    return ["--config", str(tmp_path / "settings.yaml"), "--state-dir", str(tmp_path)]


@pytest.fixture
def run(options):
    app = typer.Typer()
    for command in (audit, bookings, forget):
        app.add_typer(command.app)
    return lambda *words: CliRunner().invoke(app, [*words[:2], *options, *words[2:]], catch_exceptions=False).stdout


def test_a_booking_is_added_moved_shown_and_cancelled(run):
    added = json.loads(run(*ADD, "2026-03-30T08:00Z", "--json"))
    assert (added["start"], added["service"], len(added["code"])) == ("2026-03-30T09:00+01:00", "check-up", 4)
    run("bookings", "move", "1", "--start", "6 March 2026 2:30pm", "--now", "2026-03-05T10:00")
    assert "14:30-15:00  Zoë [b]Meyer" in run("bookings", "day", "tomorrow", "--now", "2026-03-05T10:00")
    run("bookings", "cancel", "1")
    [listed] = json.loads(run("bookings", "list", "--json"))
    assert (listed["status"], "code" in listed) == ("cancelled", False)
    with pytest.raises(InputError, match="is cancelled"):
        run("bookings", "cancel", "1")


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ("2026-03-06T10:15", r"taken\. Nearest free: Fri 2026-03-06 09:30 with Dr Amin; Fri 2026-03-06 10:30"),
        ("2026-03-07T10:00", r"closed that day\. Nearest free: Mon 2026-03-09 10:00"),
        ("2026-03-06", "must look like"),
        ("06/03/2026 10:00", "swapped"),
        ("2026-03-06T25:00", "hour"),
    ],
)
def test_a_refusal_names_its_cause(run, start, message):
    run(*ADD, "2026-03-06T10:00")
    with pytest.raises(InputError, match=message):
        run(*ADD, start)


def test_the_audit_trail_explains_a_booking_until_it_is_forgotten(run, tmp_path):
    with closing(open_diary(settings(), tmp_path, lambda: NOW)) as diary:
        evidence = {"visit": "v", "read_back": "Friday for Z.M.?", "phrases_heard": 2, "phrases": 3, "answer": "yes"}
        diary.commit("key", Book(slot(6, "10:00"), "Zoë Meyer"), evidence)
        with diary.transaction(visit="v") as transaction:
            transaction.record("consent", {"given": True})
    explained = run("audit", "1")
    assert all(part in explained for part in ("Friday for Z.M.?", "2 of 3 phrases", 'answer: "yes"', "given=true"))
    assert "Meyer" not in explained
    assert json.loads(run("forget", "zoe meyer", "--json"))["bookings"] == [1]
    with pytest.raises(InputError, match="no booking 1"):
        run("audit", "1")


def test_following_shows_what_other_processes_write_and_needs_no_alembic(run, options):
    run(*ADD, "2026-03-06T10:00")
    program = "import sys; sys.modules['alembic'] = None; from frontdesk.cli.main import main; main()"
    with running(
        sys.executable, "-c", program, "audit", "--follow", "--json", *options, stdout=subprocess.PIPE
    ) as live:
        assert json.loads(live.stdout.readline())["kind"] == "booked"
        run("bookings", "cancel", "1")
        assert json.loads(live.stdout.readline())["kind"] == "cancelled"


def test_backup_and_restore(run, tmp_path):
    run(*ADD, "2026-03-06T10:00")
    run("bookings", "backup", str(tmp_path / "backup"))
    elsewhere = ["--state-dir", str(tmp_path / "new")]
    with pytest.raises(InputError, match="No such file"):
        run("bookings", "restore", str(tmp_path / "missing"), *elsewhere)
    run("bookings", "restore", str(tmp_path / "backup"), *elsewhere)
    assert run("bookings", "list", *elsewhere) == run("bookings", "list") != "The diary is empty.\n"


def test_a_file_is_previewed_imported_and_exported(run, tmp_path):
    (file := tmp_path / "old.csv").write_text("Day;Time;Who\n06/03/2026;10:00;Zoë Meyer", "cp1252")
    command = ["bookings", "import", str(file), "--date-order", "dmy", "--column", "name=Who", "--service", "cleaning"]
    assert "Fri 2026-03-06 10:00-10:45  booked     Zoë Meyer" in run(*command, "--dry-run")
    assert [json.loads(run(*command, "--json"))["new"] for _ in range(2)] == [1, 0]
    assert "2026-03-06,10:00,45,Zoë Meyer,cleaning,Dr Amin,booked" in run("bookings", "export")
    run("bookings", "export", str(saved := tmp_path / "new.ics"))
    assert ("DTSTART:20260306T100000Z" in saved.read_text(), saved.stat().st_mode & 0o077) == (True, 0)
    with pytest.raises(InputError, match="exists"):
        run("bookings", "export", str(file))
    with pytest.raises(InputError, match="would not be a workbook"):
        run("bookings", "export", str(tmp_path / "new.xlsx"))


def test_a_desk_does_not_start_until_a_renamed_practitioner_has_their_bookings(run, tmp_path):
    run(*ADD, "2026-03-06T10:00")
    (config := tmp_path / "settings.yaml").write_text(config.read_text().replace("Dr Amin", "Dr Cole"))
    with pytest.raises(InputError, match="reassign 'Dr Amin'"), opened(config, tmp_path, "2026-03-05T10:00"):
        pass
    run("bookings", "reassign", "Dr Amin", "Dr Cole", "--now", "2026-03-05T10:00")
    with opened(config, tmp_path, "2026-03-05T10:00") as diary:
        assert diary.booking(1).slot.practitioner == "Dr Cole"


def test_reassigning_points_out_what_the_new_practitioner_cannot_take(run):
    for start in ("2026-03-06T10:00", "2026-03-11T10:00"):  # Dr Berg works only on Wednesdays
        run(*ADD, start, "--practitioner", "Dr Amin")
    handed = run("bookings", "reassign", "Dr Amin", "Dr Berg", "--now", "2026-03-05T10:00", "--json")
    assert json.loads(handed) == {"bookings": 2, "blocks": 0, "unsuited": [1]}


def test_a_terminal_is_asked_before_a_mere_note_is_forgotten(run, options):
    run(*ADD, "2026-03-06T10:00", "--note", "Ann Lee's daughter")
    keyboard, terminal = os.openpty()
    with os.fdopen(terminal, "rb") as stdin, os.fdopen(keyboard, "wb", 0) as person:
        person.write(b"n\n")
        assert subprocess.run([FRONTDESK, "forget", "Ann Lee", *options], stdin=stdin).returncode == 1
    assert "Ann Lee" in run("bookings", "list", "--json")


@pytest.mark.parametrize(
    "record",
    [
        Rung(Call("key", Reason.PERSON, name="Zoë Meyer"), NOW),
        Rung(Call("key", Reason.PERSON, message="It's about Zoe Meyer's bill"), NOW),
        CountWrongCode("Zoë Meyer", (), NOW),
    ],
)
def test_forgetting_is_not_called_done_while_a_stopped_desk_holds_records_of_them(run, tmp_path, record):
    run(*ADD, "2026-03-06T10:00")
    Backlog(tmp_path, "side-door").keep([record])
    assert run("forget", "Ann Lee").startswith("Erased")
    with pytest.raises(InputError, match="the desk side-door holds more"):
        run("forget", "zoe meyer")
