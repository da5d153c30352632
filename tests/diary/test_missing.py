"""Commands that are pointed at a place with no diary, or are given settings with a mistake in them."""

import json

import pytest
import yaml

from frontdesk.diary import open_diary
from frontdesk.diary.database import NoDiaryError
from frontdesk.doctor import records
from tests.docs.shell import frontdesk
from tests.rig.diary import PRACTICE, book, settings

NEEDING_A_DIARY = [
    ["forget", "Zoë Meyer", "--yes"],
    ["audit", "1"],
    ["bookings", "backup", "copy"],
    ["bookings", "export", "copy.csv"],
    ["bookings", "day"],
    ["bookings", "move", "1", "--start", "2026-03-06T10:00"],
    ["bookings", "cancel", "1"],
    ["bookings", "reassign", "Dr Cole", "Dr Amin"],
    ["bookings", "unfollow", "Dr Amin"],
]
MISTAKES = ["kiosk: {id: no spaces}\n", "voice:\n\tengine: piper\n", "practise: [\n"]


@pytest.fixture(autouse=True)
def config(sections, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "frontdesk.yaml").write_text(yaml.safe_dump({"practice": PRACTICE, **sections}))
    return file


def assert_nothing_was_made(sections, folder):
    assert [file.name for file in folder.iterdir()] == ["frontdesk.yaml"]
    with pytest.raises(NoDiaryError):
        open_diary(settings(**sections), folder, create=False)


@pytest.mark.parametrize("folder", [".", "mistyped/state"])
def test_a_command_that_needs_a_diary_makes_none(sections, tmp_path, folder):
    for words in NEEDING_A_DIARY:
        status, printed = frontdesk([*words, "--state-dir", folder])
        assert (status, printed[:20]) == (2, "There is no diary in"), words
    assert_nothing_was_made(sections, tmp_path)


def test_looking_before_the_desk_has_started_makes_no_diary(sections, tmp_path):
    status, printed = frontdesk(["bookings", "list", "--json", "--state-dir", "."])
    assert (status, printed.splitlines()[-1]) == (0, "[]")
    assert frontdesk(["bookings", "list", "--state-dir", "mistyped"])[0] == 2
    assert frontdesk(["bookings", "backup", "copy", "--missing-ok", "--state-dir", "."])[0] == 0
    assert frontdesk(["bookings", "restore", "frontdesk.yaml", "--state-dir", "new"])[0] == 2
    assert records.check(settings(**sections), tmp_path)[0].ok
    assert_nothing_was_made(sections, tmp_path)


def test_an_empty_file_is_no_diary(tmp_path):
    (tmp_path / "diary.sqlite").touch()
    assert frontdesk(["bookings", "backup", "copy", "--state-dir", "."])[0] == 2


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_in_the_settings_stops_no_backup(diary, config, mistake):
    book(diary, 6, "10:00")
    config.write_text(mistake + config.read_text())
    status, printed = frontdesk(["bookings", "backup", "copy", "--state-dir", ".", "--json"])
    assert (status, json.loads(printed.splitlines()[-1])) == (0, {"bookings": 1})
    assert "frontdesk.yaml" in printed


@pytest.mark.parametrize("sections", [{}])
@pytest.mark.parametrize("section", ["dairy:\n  url: postgresql", "diary:\nurl: postgresql", "diary:\n  url: psql"])
def test_a_file_left_from_before_a_move_to_a_server_is_not_backed_up_in_its_place(diary, config, tmp_path, section):
    config.write_text(f"{config.read_text()}{section}://frontdesk@127.0.0.1/frontdesk\n")
    assert frontdesk(["bookings", "backup", "copy", "--state-dir", "."])[0] == 2
    assert not (tmp_path / "copy").exists()
