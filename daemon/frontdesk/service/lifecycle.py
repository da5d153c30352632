"""From start to stop. To take new settings or shed a broken part, the daemon executes itself anew under its pid."""

import os
import pickle
import signal
import sys
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from frontdesk.diary import open_diary
from frontdesk.diary.reassign import refuse_strays
from frontdesk.errors import InputError
from frontdesk.service import manager
from frontdesk.service.kiosk_lock import KioskLock
from frontdesk.service.loop import Ending, Loop
from frontdesk.service.reloading import SettingsFile
from frontdesk.settings.file import load_settings, state_dir
from frontdesk.settings.schema import Settings

HANDOVER = "FRONTDESK_HANDOVER"  # names the descriptor from which the next execution reads its Start
RELAPSE = 60  # seconds; a second internal error within them is left to systemd


@dataclass(frozen=True)
class Start:
    """The settings are handed over, since the file may hold a mistake by the time that they are needed."""

    settings: Settings
    lock: KioskLock
    fallback: Settings | None = None  # should the desk not start on them
    refusal: str | None = None  # of the settings in the file
    crashed_at: float = -RELAPSE
    reload: bool = False  # one was asked for too late for the execution before


def serve(config: Path | None, folder: Path | None) -> int:
    """Gives the exit status."""
    try:
        start, folder = _handed_over() or Start(load_settings(config), KioskLock()), state_dir(folder)
        file = SettingsFile(config, folder, start.refusal)
        signal.signal(signal.SIGHUP, lambda *_: file.reload())
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGHUP])
        if start.reload:
            file.reload()
        ending = _run(start, folder, file)
    except InputError as error:
        manager.status(f"Cannot start: {error}")
        raise
    if ending is Ending.STOP:
        return 0
    crashed_at = time.monotonic() if ending is Ending.CRASH else start.crashed_at
    if not 0 < crashed_at - start.crashed_at < RELAPSE:
        again, accepted = file.is_unchecked, file.accepted
        settings, fallback = accepted or start.settings, accepted and start.settings
        _execute(Start(settings, start.lock, fallback, file.refusal, crashed_at, again))
    manager.status("Stopped after a second internal error; see the journal")
    return 1


def _run(start: Start, folder: Path, file: SettingsFile) -> Ending:
    loop = None
    try:
        start.lock.take(folder, start.settings.kiosk.id)
        with closing(open_diary(start.settings, folder)) as diary, ExitStack() as parts:
            refuse_strays(diary)
            loop = Loop(diary, folder, file, parts)
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, lambda *_: loop.stop())
            loop.run()
    except Exception as error:  # the libraries that load models fail in ways of their own
        if start.fallback and not loop:
            refusal = str(error) or type(error).__name__
            again = file.is_unchecked or bool(file.accepted)
            _execute(Start(start.fallback, start.lock, refusal=refusal, reload=again))
        raise
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)  # nothing is left to finish, and a late stop must not be swallowed
    assert loop.ending
    return loop.ending


def _execute(start: Start) -> NoReturn:
    manager.loading()
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])  # it would be fatal until its handler is back
    with os.fdopen(os.memfd_create("handover", flags=0), "w+b") as file:
        pickle.dump(start, file)
        file.seek(0)
        os.execve(sys.argv[0], sys.argv, os.environ | {HANDOVER: str(file.fileno())})


def _handed_over() -> Start | None:
    if HANDOVER not in os.environ:
        return None
    with os.fdopen(int(os.environ.pop(HANDOVER)), "rb") as file:
        start: Start = pickle.load(file)
    return start
