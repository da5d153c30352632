"""The nightly backup and that before an upgrade, with the real program."""

import os
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from frontdesk.appliance import places
from frontdesk.appliance.steps import Box, Step, installing, perform
from frontdesk.diary import open_diary
from frontdesk.diary.backup import read_backup, restore
from tests.rig.daemon import FRONTDESK, SETTINGS
from tests.rig.diary import NOW, book, settings

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture
def box(tmp_path, monkeypatch):
    """Its state folder and its backups."""
    for name in ("state", "backups"):
        (tmp_path / name).mkdir()
    monkeypatch.setenv("PATH", f"{FRONTDESK.parent}:{os.defpath}")
    monkeypatch.setenv("FRONTDESK_CONFIG", str(SETTINGS))
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path / "state"))
    return tmp_path / "state", tmp_path / "backups"


def install_only(purpose, there, state, backups):
    [step] = [step for step in installing(CHECKOUT, there) if step.purpose == purpose]
    [command] = step.commands
    for place, here in ((places.STATE, state), (places.BACKUPS, backups), (places.COMMAND, FRONTDESK)):
        command = command.replace(str(place), str(here))
    perform([Step(purpose, (command,))])


def test_a_diary_that_never_was_is_no_failure_but_one_that_has_gone_is(box):
    state, backups = box

    def nightly():
        return subprocess.run(["sh", CHECKOUT / "systemd/backup.sh"], cwd=backups).returncode

    for purpose in ("Back up the shared diary", "Migrate the diary"):
        install_only(purpose, Box(program=True, settings=True, shared_diary=True), state, backups)
    assert (nightly(), [*state.iterdir(), *backups.iterdir()]) == (0, [])
    (backups / "nightly-2020.sqlite").touch()
    assert (nightly(), len([*backups.iterdir()])) == (2, 1)


def test_the_copy_before_an_upgrade_is_private_and_has_what_was_only_in_the_log(box, tmp_path):
    state, backups = box
    with closing(open_diary(settings(), state, lambda: NOW)) as diary:
        booking = book(diary, 6, "10:00")
        install_only("Back up the diary", Box(diary_file=True), state, backups)
    [copy] = backups.iterdir()
    assert copy.stat().st_mode & 0o077 == 0
    with closing(open_diary(settings(), tmp_path, lambda: NOW)) as new:
        restore(new, read_backup(copy))
        assert new.bookings() == [booking]
