"""Opens the diary for a command."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from frontdesk.errors import InputError

if TYPE_CHECKING:
    from frontdesk.diary import Diary


@contextmanager
def opened(config: Path | None, folder: Path | None, now: str | None = None) -> Iterator["Diary"]:
    """For a desk, which does not start while the settings lack somebody who has bookings to come."""
    from frontdesk.diary.reassign import refuse_strays

    with opened_for_staff(config, folder, now) as diary:
        refuse_strays(diary)
        yield diary


@contextmanager
def opened_for_staff(config: Path | None, folder: Path | None, now: str | None = None) -> Iterator["Diary"]:
    from frontdesk.core.bookings import DiaryUnavailableError
    from frontdesk.diary.diary import open_diary, real_time
    from frontdesk.diary.staff import read_instant
    from frontdesk.settings.file import load_settings, state_dir

    settings = load_settings(config)
    pretended = read_instant(now, settings.practice) if now else None
    with closing(open_diary(settings, state_dir(folder), lambda: pretended or real_time())) as diary:
        try:
            yield diary
        except DiaryUnavailableError as error:
            raise InputError(f"The diary cannot be used: {error}.") from None
