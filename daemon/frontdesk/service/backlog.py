"""What the diary has yet to take, kept in a file so that it outlasts a restart or a power cut."""

import logging
from collections.abc import Sequence
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from frontdesk.core.effects import Audit, ClearWrongCodes, CountWrongCode
from frontdesk.diary.switchboard import Answered, Rung
from frontdesk.files import write_private

log = logging.getLogger(__name__)

Entry = Rung | Answered | CountWrongCode | ClearWrongCodes | Audit
_ENTRIES = TypeAdapter(list[Entry])


class Backlog:
    def __init__(self, folder: Path, kiosk: str) -> None:
        self._file = folder / f"waiting-{kiosk}.json"
        self._kept: Sequence[Entry] = []

    @classmethod
    def of_every_kiosk(cls, folder: Path) -> dict[str, Sequence[Entry]]:
        kiosks = (file.stem.removeprefix("waiting-") for file in sorted(folder.glob("waiting-*.json")))
        return {kiosk: cls(folder, kiosk).load() for kiosk in kiosks}

    def load(self) -> Sequence[Entry]:
        try:
            self._kept = _ENTRIES.validate_json(self._file.read_bytes())
        except FileNotFoundError:
            pass
        except (OSError, ValidationError):  # no reason to keep the desk from starting
            log.warning("%s cannot be read", self._file, extra={"EVENT": "loss"})
        return self._kept

    def keep(self, entries: Sequence[Entry]) -> bool:
        """In place of those before. Whether the disk took them."""
        if entries == self._kept:
            return True
        try:
            if entries:
                write_private(self._file, [_ENTRIES.dump_json([*entries], fallback=str)], replace=True)
            else:
                self._file.unlink(missing_ok=True)
        except OSError:
            return False
        self._kept = entries
        return True
