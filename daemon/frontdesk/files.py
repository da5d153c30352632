"""The files that a practice brings: their limit, their text, and remarks on their lines."""

from pathlib import Path
from typing import NamedTuple

from frontdesk.errors import InputError

LARGEST_FILE = 50_000_000  # bytes
TOO_LARGE = f"it is larger than {LARGEST_FILE // 1_000_000} MB"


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
