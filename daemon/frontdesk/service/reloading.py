"""The settings file as a part of the desk: at fault while it holds settings that were refused."""

import logging
from collections.abc import Mapping
from pathlib import Path

from frontdesk.errors import InputError
from frontdesk.service.newest import Newest
from frontdesk.service.validation import validate
from frontdesk.settings.schema import Settings

log = logging.getLogger(__name__)


class SettingsFile:
    def __init__(self, config: Path | None, folder: Path, refusal: str | None) -> None:
        self._config, self._folder, self.refusal = config, folder, refusal
        self.accepted: Settings | None = None  # and waiting for the visit to end
        self._asked = self._answered = 0
        self._checker = Newest[int]("reload", self._check)

    @property
    def fault(self) -> str | None:
        return self.refusal and f"refused, so the old ones stay in use: {self.refusal}"

    @property
    def figures(self) -> Mapping[str, object]:
        return {"reload_waiting": self.accepted is not None}

    @property
    def is_unchecked(self) -> bool:
        return self._answered < self._asked

    def reload(self) -> None:
        self._asked += 1
        self._checker.request(self._asked)

    def _check(self, asked: int) -> None:
        try:
            self.accepted, self.refusal = validate(self._config, self._folder, create=True), None
            log.info("The settings are good, and apply between visits", extra={"EVENT": "reload"})
        except InputError as error:
            self.accepted, self.refusal = None, str(error)
            log.info("The settings were refused", extra={"EVENT": "reload"})
        self._answered = asked
