"""Writing a private file, on a disk that has nameless files and on one that lacks them, as FAT does."""

import errno
import multiprocessing
import os
import signal

import pytest

from frontdesk.files import write_private
from tests.rig.process import eventually


@pytest.fixture(params=["nameless files", "like FAT"], autouse=True)
def disk(request, monkeypatch):
    real_open = os.open

    def open_as_on_fat(path, flags, *rest, **options):
        if flags & os.O_TMPFILE == os.O_TMPFILE:
            raise OSError(errno.EOPNOTSUPP, "Operation not supported")
        return real_open(path, flags, *rest, **options)

    if request.param == "like FAT":
        monkeypatch.setattr(os, "open", open_as_on_fat)
        monkeypatch.delattr(os, "link")


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_file_is_private_and_is_replaced_only_if_asked(tmp_path):
    write_private(tmp_path / "file", [b"one", b"two"])
    with pytest.raises(FileExistsError):
        write_private(tmp_path / "file", [b"three"])
    assert contents(tmp_path) == {"file": b"onetwo"}
    write_private(tmp_path / "file", [b"four"], replace=True)
    assert (contents(tmp_path), (tmp_path / "file").stat().st_mode & 0o777) == ({"file": b"four"}, 0o600)


@pytest.mark.parametrize("name", ["old", "new"])
@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_writer_that_is_killed_leaves_things_as_they_were(tmp_path, name, number):
    def half():
        yield b"Quillfeather" * 10_000
        os.setpgid(0, 0)
        os.killpg(0, number)

    (tmp_path / "old").write_bytes(b"old")
    writer = multiprocessing.get_context("fork").Process(target=write_private, args=(tmp_path / name, half(), True))
    writer.start()
    writer.join()
    assert writer.exitcode == -number
    eventually(lambda: len([*tmp_path.iterdir()]) == 1, "the draft to go", 10)
    assert contents(tmp_path) == {"old": b"old"}


def test_a_draft_from_before_a_power_cut_goes_and_one_in_use_stays(tmp_path):
    def interleaved():
        yield b"first"
        write_private(tmp_path / "second", [b"second"])

    (tmp_path / "frontdesk-0123abcd.partial").write_bytes(b"Quillfeather")
    write_private(tmp_path / "first", interleaved())
    assert contents(tmp_path) == {"first": b"first", "second": b"second"}
