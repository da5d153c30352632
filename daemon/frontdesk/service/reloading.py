"""The settings file as a part of the desk: at fault while it holds settings that were refused."""

import logging
from collections.abc import Mapping
from pathlib import Path

from frontdesk.errors import InputError
from frontdesk.service.validation import validate
from frontdesk.service.workers import Newest
from frontdesk.settings.schema import Settings

log = logging.getLogger(__name__)


class SettingsFile:
    def __init__(self, config: Path | None, folder: Path, refusal: str | None) -> None:
        self._folder, self.refusal = folder, refusal
        self.accepted: Settings | None = None  # and waiting for the visit to end
        self._checker = Newest[bool]("reload", lambda _: self._check(config))

    @property
    def fault(self) -> str | None:
        return self.refusal and f"refused, so the old ones stay in use: {self.refusal}"

    @property
    def figures(self) -> Mapping[str, object]:
        return {"reload_waiting": self.accepted is not None}

    def reload(self) -> None:
        self._checker.request(True)

    def _check(self, config: Path | None) -> None:
        log.info("Checking the settings", extra={"EVENT": "reload"})
        self.accepted = self.refusal = None
        try:
            self.accepted = validate(config, self._folder)
        except InputError as error:
            self.refusal = str(error)
        else:
            log.info("The settings are good, and apply between visits", extra={"EVENT": "reload"})
