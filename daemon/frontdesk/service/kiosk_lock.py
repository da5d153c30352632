"""One desk to a kiosk id and state folder. Two would share a microphone, and throw each other off the broker."""

import fcntl
import logging
import os
from contextlib import suppress
from pathlib import Path

from frontdesk.errors import BusyError

log = logging.getLogger(__name__)


class KioskLock:
    """A POSIX lock. It lasts when the daemon executes itself anew, no child inherits it, and it ends with the pid."""

    def __init__(self) -> None:
        self._kiosk: str | None = None
        self._descriptor: int | None = None

    def take(self, folder: Path, kiosk: str) -> None:
        """Lets go of the id that it held, once it has the new one."""
        if kiosk == self._kiosk:
            return
        try:
            descriptor = _lock(folder, kiosk)
        except OSError as error:  # a failing disk is no reason to turn visitors away
            log.warning("Nothing keeps a second desk out of %s: %s", folder, error.strerror)
            return
        if self._descriptor is not None:
            os.close(self._descriptor)
        self._kiosk, self._descriptor = kiosk, descriptor


def _lock(folder: Path, kiosk: str) -> int:
    descriptor = os.open(folder / f"kiosk-{kiosk}.lock", os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600)
    try:
        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        holder = os.read(descriptor, 20).decode(errors="replace").strip() or "unknown"
        os.close(descriptor)
        raise BusyError(
            f"The desk {kiosk} is already running on {folder} (process {holder}). "
            "Stop it first, or give this one another kiosk.id."
        ) from None
    os.set_inheritable(descriptor, True)
    with suppress(OSError):
        os.fchown(descriptor, folder.stat().st_uid, -1)  # so that the service can open one that root has made
    with suppress(OSError):
        os.write(descriptor, f"{os.getpid():<10}\n".encode())
    return descriptor
