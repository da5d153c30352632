"""Tells the journal, systemd and the broker how the desk is. Nothing here names a person."""

import logging
import os
import time
from collections.abc import Mapping

from frontdesk.core.desk import Desk
from frontdesk.health import Part
from frontdesk.mqtt import Broker
from systemd import daemon, journal

log = logging.getLogger(__name__)

HEALTH_EVERY = 10  # seconds, besides whenever a fault comes or goes


def log_to_journal_or_terminal() -> None:
    # With no journald the journal's handler drops records silently, so it is used only where systemd says there is one.
    if "JOURNAL_STREAM" in os.environ:
        logging.basicConfig(format="%(message)s", handlers=[journal.JournalHandler(SYSLOG_IDENTIFIER="frontdesk")])
    else:
        logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("frontdesk").setLevel(logging.INFO)


class Status:
    def __init__(self, parts: Mapping[str, Part], broker: Broker | None) -> None:
        self._parts, self._broker = parts, broker
        self.faults: dict[str, str] = {}
        self._state: dict[str, object] = {}
        self._health_due = 0.0

    def report(self, desk: Desk) -> None:
        visit = desk.visit
        state = {
            "ready": "microphone" not in self.faults and "speaker" not in self.faults,
            "state": visit.phase,
            "asking": visit.asking,
            "speaking": desk.floor.speaking is not None,
            "task": visit.task,
            "language": visit.language,
            "help": visit.calling_staff,
        }
        if state == self._state:
            return
        if visit.phase != self._state.get("state"):
            log.info("%s", visit.phase.capitalize(), extra={"STATE": visit.phase, "VISIT": visit.id or ""})
        self._state = state
        if self._broker:
            self._broker.publish_state(state)

    def check_parts(self, figures: Mapping[str, object]) -> None:
        """Called by the loop, so the watchdog is fed only while that makes progress."""
        faults = {name: fault for name, part in self._parts.items() if (fault := part.fault)}
        for name in self._parts:
            if faults.get(name) != self.faults.get(name):
                level = logging.WARNING if name in faults else logging.INFO
                log.log(level, "%s: %s", name, faults.get(name, "working again"), extra={"PART": name})
        if faults != self.faults or time.monotonic() >= self._health_due:
            self.faults, self._health_due = faults, time.monotonic() + HEALTH_EVERY
            self._publish_health(figures)
        summary = "; ".join(f"{name}: {fault}" for name, fault in faults.items()) or "all parts are working"
        daemon.notify(f"WATCHDOG=1\nSTATUS={str(self._state.get('state', 'ready')).capitalize()}; {summary}")

    def _publish_health(self, figures: Mapping[str, object]) -> None:
        if self._broker:
            parts = {
                name: {"ok": name not in self.faults, "fault": self.faults.get(name), **part.figures}
                for name, part in self._parts.items()
            }
            self._broker.publish_health({"ok": not self.faults, "parts": parts, "floor": figures})
