"""The box's clock and disk, as parts of the desk."""

import shutil
import time
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from math import inf
from pathlib import Path

JUMP = 60  # seconds; smaller corrections change nothing that the desk says
JUMP_STANDS = 60  # seconds
FULL_MEGABYTES = 16  # a few visits' worth is left, so that the warning comes before a write fails


class Clock:
    """Visits are timed on the monotonic clock, so a jump can only change which day and hour the desk takes it to be."""

    def __init__(self, now: Callable[[], datetime]) -> None:
        self._now = now
        self._offset = now().timestamp() - time.monotonic()
        self._jumped_at, self._jump, self._jumps = -inf, 0.0, 0

    @property
    def fault(self) -> str | None:
        if time.monotonic() - self._jumped_at > JUMP_STANDS:
            return None
        size = timedelta(seconds=round(abs(self._jump)))
        return f"the clock jumped {'forward' if self._jump > 0 else 'back'} by {size}"

    @property
    def figures(self) -> Mapping[str, object]:
        return {"jumps": self._jumps}

    def read(self) -> datetime:
        now, seconds = self._now(), time.monotonic()
        before, self._offset = self._offset, now.timestamp() - seconds
        if abs(self._offset - before) > JUMP:
            self._jumped_at, self._jump, self._jumps = seconds, self._offset - before, self._jumps + 1
        return now


class Disk:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @property
    def fault(self) -> str | None:
        return f"the disk that holds {self._folder} is full" if self.free_megabytes < FULL_MEGABYTES else None

    @property
    def figures(self) -> Mapping[str, object]:
        return {"free_mb": self.free_megabytes}

    @property
    def free_megabytes(self) -> int:
        try:
            return shutil.disk_usage(self._folder).free >> 20
        except OSError:  # a folder that has gone has no room either
            return 0
