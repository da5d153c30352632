import json
import os
import signal
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import select, text

from frontdesk.core.bookings import Call, Cancel, Reason
from frontdesk.diary import database, open_diary, tables
from frontdesk.diary.backup import back_up, read_backup, restore
from frontdesk.diary.forget import forget, traces
from frontdesk.errors import InputError
from tests.rig.diary import NOW, PRACTICE, at, book, settings

KILLED_BEFORE_THE_COMMIT = """
import os, signal
from frontdesk.cli.main import main
from frontdesk.diary import backup
copy = backup._copy
backup._copy = lambda *both: (copy(*both), os.kill(os.getpid(), signal.SIGKILL))
main()
"""


def test_a_forgotten_person_is_in_no_row_and_no_file(diary, tmp_path):
    diary.audit("visit", "turn", {})
    theirs = book(diary, 6, "10:00", "Zoë Quillfeather", visit="visit", phone="07700900123")
    diary.commit("cancel", Cancel(book(diary, 6, "11:00", "ZOE QUILLFEATHER")), {})
    child = book(diary, 6, "12:00", "Tom Other", visit="visit", notes=("Zoe Quillfeather's son", "nervous"))
    diary.call_staff(Call("theirs", Reason.PAIN, "zoe quillfeather", phone="07700900123"))
    diary.call_staff(Call("about them", Reason.DELIVERY, message="A parcel for Zoe Quillfeather."))
    diary.count_wrong_code("Zoë Quillfeather")
    with diary.transaction() as transaction:
        transaction.add_block("Dr Amin", at(9, "09:00"), at(9, "10:00"), "Ring Zoë Quillfeather")

    forget(diary, "Zoe Quillfeather", traces(diary, "Zoe Quillfeather"))

    rows = repr([diary.rows(select(table)) for table in tables.metadata.tables.values()]).encode()
    everything = b"".join([rows, *(file.read_bytes() for file in tmp_path.iterdir())]).lower()
    assert [trace for trace in (b"quillfeather", b"07700900123", b"z.q.") if trace in everything] == []
    assert [(b.name, b.notes) for b in diary.bookings()] == [("Tom Other", ("nervous",))]
    assert (diary.trail(theirs.id), diary.wrong_codes("Zoë Quillfeather")) == ([], 0)
    assert [record.kind for record in diary.trail(child.id)] == ["booked"]


def test_a_name_that_only_sounds_alike_is_reported_and_kept(diary):
    book(diary, 6, "10:00", "Zoey Myer", notes=("due in May",))
    found = traces(diary, "Zoë Meyer")
    assert (found.bookings, found.similar, traces(diary, "May").notes) == ([], ["Zoey Myer"], [])


def test_a_backup_goes_from_either_database_to_the_other_and_back(diary, tmp_path_factory):
    folder = tmp_path_factory.mktemp("elsewhere")
    with closing(open_diary(settings(), folder, lambda: NOW)) as original:
        first = book(original, 6, "10:00", notes=("nervous",))
        original.call_staff(Call("call", Reason.PAIN))
        back_up(original.database, folder / "monday")
        lost = book(original, 6, "11:00")
        last_seen = original.events(0)[-1]["id"]

    assert restore(diary, read_backup(folder / "monday")) == 1
    second = book(diary, 6, "12:00")
    assert diary.bookings() == [first, second] != [first, lost]
    assert [event["type"] for event in diary.events(last_seen)] == ["restored", "booked"]
    with pytest.raises(InputError, match="not empty"):
        restore(diary, read_backup(folder / "monday"))
    with pytest.raises(InputError, match="exists"):
        back_up(diary.database, folder / "monday")

    assert back_up(diary.database, folder / "tuesday") == 2
    assert (folder / "tuesday").stat().st_mode & 0o077 == 0
    with closing(open_diary(settings(), tmp_path_factory.mktemp("new"), lambda: NOW)) as copy:
        for content in (b"", b"not a diary" * 100, (folder / "tuesday").read_bytes()[:20_000]):
            (folder / "damaged").write_bytes(content)
            with pytest.raises(InputError, match="not a backup"):
                read_backup(folder / "damaged")
        restore(copy, read_backup(folder / "tuesday"))
        assert (copy.bookings(), copy.calls(False, 9)) == (diary.bookings(), diary.calls(False, 9))
        assert copy.trail(second.id) == diary.trail(second.id)


def test_a_backup_needs_only_its_own_room_and_leaves_nothing_if_it_does_not_fit(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=3m", "none", disk], capture_output=True).returncode:
        pytest.skip("a small disk cannot be mounted here")
    try:
        with closing(open_diary(settings(), tmp_path)) as diary:
            diary.audit("visit", "turn", {"filling": "x" * 2_000_000})
            back_up(diary.database, disk / "first")
            with pytest.raises(InputError, match="second cannot be written: No space"):
                back_up(diary.database, disk / "second")
            assert (list(disk.iterdir()), diary.fault) == ([disk / "first"], None)
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_diary_is_not_restored_without_the_changes_in_its_log(tmp_path):
    with closing(open_diary(settings(), tmp_path, lambda: NOW)) as live:
        book(live, 6, "10:00")
        with pytest.raises(InputError, match="Make a backup"):
            read_backup(tmp_path / "diary.sqlite")


def test_a_killed_backup_or_restore_leaves_no_copy_and_can_be_repeated(sections, reopen, tmp_path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("elsewhere")
    with closing(open_diary(settings(), folder, lambda: NOW)) as original:
        booking = book(original, 6, "10:00", "Zoë Quillfeather")
        original.audit("visit", "turn", {"filling": "Quillfeather" * 300_000})  # more than SQLite's cache holds
        back_up(original.database, folder / "monday")

    def kill(sections, *words):
        (tmp_path / "settings.yaml").write_text(json.dumps({"practice": PRACTICE, **sections}))
        command = [sys.executable, "-c", KILLED_BEFORE_THE_COMMIT, "bookings", *words]
        environment = os.environ | {"TMPDIR": str(tmp_path), "FRONTDESK_CONFIG": str(tmp_path / "settings.yaml")}
        assert subprocess.run(command, env=environment).returncode == -signal.SIGKILL
        assert [file for file in tmp_path.rglob("*") if file.is_file() and b"Quillfeather" in file.read_bytes()] == []

    kill({}, "backup", tmp_path / "tuesday", "--state-dir", folder)
    kill(sections, "restore", folder / "monday", "--state-dir", tmp_path)
    diary = reopen()
    with diary.transaction() as transaction:  # as a desk does that has started meanwhile
        transaction.mark_published(0)
    restore(diary, read_backup(folder / "monday"))
    assert diary.bookings() == [booking]


def test_a_backup_in_the_first_format_is_restored_and_left_as_it_is(diary, tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("old")
    with monkeypatch.context() as patch:
        patch.setattr(database, "REVISION", "0001")
        with closing(open_diary(settings(), folder)) as old, old.database.writing() as connection:
            row = "1, 1, 0, 1800, 1800, 'check-up', 'Dr Amin', 'Zoë Meyer', '1234', 'booked', NULL, '[]', 'r', NULL"
            connection.execute(text(f"INSERT INTO bookings VALUES ({row})"))
    content = (folder / "diary.sqlite").read_bytes()
    restore(diary, read_backup(folder / "diary.sqlite"))
    assert [(booking.name, booking.code) for booking in diary.bookings()] == [("Zoë Meyer", "1234")]
    assert [file.read_bytes() for file in folder.iterdir()] == [content]
