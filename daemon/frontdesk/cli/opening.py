"""Opens the diary for a command."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING

from frontdesk.errors import InputError

if TYPE_CHECKING:
    from frontdesk.diary import Diary


class IfMissing(Enum):
    """What a command does where there is no diary, as after a mistyped --state-dir."""

    REFUSE = auto()
    CREATE = auto()  # for those that can begin one
    SHOW_EMPTY = auto()  # an empty one in memory stands in, for those that write nothing


@contextmanager
def opened(config: Path | None, folder: Path | None, now: str | None = None) -> Iterator["Diary"]:
    """For a desk, which does not start while the settings lack somebody who has bookings to come."""
    from frontdesk.diary.reassign import refuse_strays

    with opened_for_staff(config, folder, now, IfMissing.CREATE) as diary:
        refuse_strays(diary)
        yield diary


@contextmanager
def opened_for_staff(
    config: Path | None, folder: Path | None, now: str | None = None, if_missing: IfMissing = IfMissing.REFUSE
) -> Iterator["Diary"]:
    from frontdesk.diary.database import NoDiaryError
    from frontdesk.diary.diary import Diary, open_diary, real_time
    from frontdesk.diary.sqlite import InMemory
    from frontdesk.diary.staff import read_instant
    from frontdesk.settings.file import load_settings, state_dir, state_path

    settings = load_settings(config)
    pretended = read_instant(now, settings.practice) if now else None
    clock = (lambda: pretended) if pretended else real_time
    create = if_missing is IfMissing.CREATE
    try:
        diary = open_diary(settings, state_dir(folder) if create else state_path(folder), clock, create)
    except NoDiaryError as error:
        if if_missing is not IfMissing.SHOW_EMPTY:
            raise
        print(error, file=sys.stderr)
        diary = Diary(settings, InMemory(), clock)
    with closing(diary), explaining_faults():
        yield diary


@contextmanager
def explaining_faults() -> Iterator[None]:
    from frontdesk.core.bookings import DiaryUnavailableError

    try:
        yield
    except DiaryUnavailableError as error:
        raise InputError(f"The diary cannot be used: {error}.") from None
