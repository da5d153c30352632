"""The files that a practice brings or takes away: reading them, remarks on their lines, and writing them safely."""

import errno
import fcntl
import os
import secrets
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from frontdesk.errors import InputError

LARGEST_FILE = 50_000_000  # bytes
TOO_LARGE = f"it is larger than {LARGEST_FILE // 1_000_000} MB"
DRAFTS = "frontdesk-*.partial"
PRIVATE = 0o600


class Remark(NamedTuple):
    line: int
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}") from None
    if len(content) > LARGEST_FILE:
        raise InputError(TOO_LARGE)
    return content


def decoded(content: bytes, encoding: str | None = None) -> str:
    """With every kind of line ending made one."""
    from bs4.dammit import UnicodeDammit

    read = UnicodeDammit(content, [encoding] if encoding else [], user_encodings=["utf-8", "windows-1252"])
    return (read.unicode_markup or "").replace("\r\n", "\n").replace("\r", "\n")


def write_private(file: Path, content: Iterable[bytes | bytearray], replace: bool = False, mode: int = PRIVATE) -> None:
    """Whole or not at all, even if the process is killed or the power is cut. Raises only OSError."""
    with ExitStack() as stack:
        folder = os.open(file.parent, os.O_RDONLY | os.O_DIRECTORY)
        stack.callback(os.close, folder)
        _remove_abandoned_drafts(file.parent)
        draft = None
        try:
            descriptor = os.open(file.parent, os.O_WRONLY | os.O_TMPFILE, PRIVATE)  # nameless, so it dies with us
        except OSError as error:
            if error.errno != errno.EOPNOTSUPP:  # as on FAT, exFAT and network drives
                raise
            draft = stack.enter_context(_draft_name(file.parent))
            descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, PRIVATE)
        with os.fdopen(descriptor, "wb") as out:
            with suppress(OSError):  # some network drives have no locks
                fcntl.flock(out, fcntl.LOCK_EX)  # tells other writers that it is not abandoned
            if mode != PRIVATE:
                os.fchmod(descriptor, mode)
            out.writelines(content)
            out.flush()
            os.fsync(descriptor)
            if os.path.lexists(file):
                if not replace:
                    raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(file))
                draft = draft or stack.enter_context(_draft_name(file.parent))  # a link cannot replace a file
            if not (draft and draft.exists()):
                os.link(f"/proc/self/fd/{descriptor}", (draft or file).name, dst_dir_fd=folder)
            if draft:
                draft.replace(file)
        with suppress(OSError):  # not every drive can sync a folder
            os.fsync(folder)


@contextmanager
def _draft_name(folder: Path) -> Iterator[Path]:
    """Whatever is left under the name is removed by another process, which outlives even a SIGKILL of this one."""
    draft = folder / DRAFTS.replace("*", secrets.token_hex(4))
    remove_when_input_ends = ["/bin/sh", "-c", 'trap "" HUP INT TERM; read -r _; /bin/rm -f -- "$0"', str(draft)]
    with subprocess.Popen(remove_when_input_ends, stdin=subprocess.PIPE, start_new_session=True):
        yield draft


def _remove_abandoned_drafts(folder: Path) -> None:
    """Those that a power cut has left."""
    for draft in folder.glob(DRAFTS):
        with suppress(OSError), draft.open("r+b") as opened:
            fcntl.flock(opened, fcntl.LOCK_EX | fcntl.LOCK_NB)
            draft.unlink()
