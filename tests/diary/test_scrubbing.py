"""What `forget` leaves in the database's own files, with other programs in its way."""

import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from frontdesk.diary import database, open_diary
from frontdesk.diary.forget import forget, traces
from frontdesk.errors import InputError
from tests.rig.diary import NOW, book, settings
from tests.rig.process import running

NAME = "Zoë Quillfeather"
# SQLite locks this byte of its -shm file while it moves the log into the diary.
CHECKPOINTING = (
    "import fcntl, sys; fcntl.lockf(shm := open(sys.argv[1], 'r+'), fcntl.LOCK_EX, 1, 121); input('held\\n')"
)


@pytest.fixture(params=["sqlite", "postgresql"])
def kept(request, tmp_path):
    """A diary with one booking, and a function that names the files which hold that name."""
    if request.param == "sqlite":
        with closing(open_diary(settings(), tmp_path, lambda: NOW)) as diary:
            book(diary, 6, "10:00", NAME)
            yield diary, lambda: holding_the_name(tmp_path)
        return
    server = request.getfixturevalue("server")
    with server._connect() as admin:
        owner = f"owner{time.time_ns()}"  # of a whole database, as the manual has it
        admin.execute(f"CREATE ROLE {owner} LOGIN")
        admin.execute(f"CREATE DATABASE {owner} OWNER {owner}")
        where = "SELECT current_setting('data_directory') || '/base/' || oid FROM pg_database WHERE datname = %s"
        [folder] = admin.execute(where, [owner]).fetchone()
        shared = settings(diary={"url": f"postgresql://{owner}@127.0.0.1:{server.port}/{owner}"})
        with closing(open_diary(shared, tmp_path, lambda: NOW)) as diary:
            book(diary, 6, "10:00", NAME)
            yield diary, lambda: admin.execute("CHECKPOINT") and holding_the_name(Path(folder))


def holding_the_name(folder):
    """Read by another process, since closing a file here would drop SQLite's locks on it."""
    return subprocess.run(["grep", "-rl", "Quillfeather", folder], capture_output=True, text=True).stdout.split()


@contextmanager
def reading_the_past(diary):
    with diary.database.reading() as reader:
        reader.exec_driver_sql(diary.database.BEGIN_SNAPSHOT)
        reader.exec_driver_sql("SELECT * FROM alembic_version").all()
        yield reader


def in_each_pause(monkeypatch, act):
    monkeypatch.setattr(database, "time", SimpleNamespace(monotonic=time.monotonic, sleep=lambda _: act()))


def test_forgetting_waits_for_a_reader_and_lets_the_desk_book_meanwhile(kept, monkeypatch):
    diary, copies = kept
    assert copies()
    with reading_the_past(diary) as reader:
        in_each_pause(monkeypatch, lambda: (book(diary, 6, "11:00", "Tom Other"), reader.rollback()))
        forget(diary, NAME, traces(diary, NAME))
    assert (copies(), [booking.name for booking in diary.bookings()]) == ([], ["Tom Other"])


@pytest.mark.parametrize("kept", ["sqlite"], indirect=True)
def test_forgetting_waits_for_a_desk_that_is_emptying_the_log(kept, tmp_path, monkeypatch):
    diary, copies = kept
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with running(sys.executable, "-c", CHECKPOINTING, tmp_path / "diary.sqlite-shm", **pipes) as desk:
        assert desk.stdout.readline() == b"held\n"
        in_each_pause(monkeypatch, lambda: (desk.kill(), desk.wait()))
        forget(diary, NAME, traces(diary, NAME))
    assert copies() == []


def test_a_run_that_could_not_finish_says_so_and_the_next_one_does(kept, monkeypatch):
    diary, copies = kept
    with monkeypatch.context() as patch, reading_the_past(diary):
        patch.setattr(database, "SCRUB_PATIENCE", 0)
        with pytest.raises(InputError, match="Run this again"):
            forget(diary, NAME, traces(diary, NAME))
    assert copies()
    forget(diary, NAME, traces(diary, NAME))
    assert copies() == []


@pytest.mark.parametrize("kept", ["postgresql"], indirect=True)
@pytest.mark.parametrize("others", [[], ["Tom Other"]])
def test_the_planners_statistics_keep_no_forgotten_name(kept, others):
    diary, copies = kept
    for name in (NAME, *others):
        book(diary, 9 + (name != NAME), "10:00", name)
    with diary.database.reading() as connection:
        connection.exec_driver_sql("ANALYZE bookings")  # as the server does from time to time
    forget(diary, NAME, traces(diary, NAME))
    assert copies() == []
