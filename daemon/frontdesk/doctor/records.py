"""The diary. The one transaction that is begun here is empty."""

from contextlib import closing
from datetime import datetime
from pathlib import Path

from frontdesk.core.bookings import DiaryUnavailableError
from frontdesk.diary import Diary, open_diary
from frontdesk.diary.database import NoDiaryError
from frontdesk.diary.reassign import refuse_strays
from frontdesk.doctor.finding import Finding
from frontdesk.errors import InputError
from frontdesk.settings.schema import Settings

RESTORE = "If it is damaged, stop the desk, move the state folder aside, and run `frontdesk bookings restore`."


def check(settings: Settings, folder: Path) -> tuple[Finding, datetime | None]:
    """Also the time of its last record."""
    try:
        with closing(open_diary(settings, folder, create=False)) as diary:
            last = diary.trail_after(diary.trail_end() - 1)
            return _soundness(diary), last[-1].at if last else None
    except NoDiaryError as error:
        return Finding("diary", f"{error} The desk makes it when it starts."), None
    except InputError as error:
        return Finding("diary", str(error), "Do as that says: the desk does not start until then."), None
    except DiaryUnavailableError as error:
        on_server = "Check that the server runs, and diary.url and diary.password_file."
        in_file = f"End any program that holds it, and run this as the desk's user, who must own {folder}. {RESTORE}"
        return Finding("diary", str(error), on_server if settings.diary.url else in_file), None


def _soundness(diary: Diary) -> Finding:
    kind = diary.database.engine.name
    with diary.transaction():
        pass
    if kind == "sqlite":
        with diary.database.reading() as connection:
            if (damage := connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()) != "ok":
                return Finding("diary", f"it is damaged: {damage}", RESTORE)
    refuse_strays(diary)
    return Finding("diary", f"{kind}; it can be read, and locked for writing")
