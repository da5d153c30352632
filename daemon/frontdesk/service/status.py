"""Tells the journal, systemd and the broker how the desk is. Nothing here names a visitor."""

import logging
import time
from collections.abc import Mapping

from frontdesk.core.desk import Desk
from frontdesk.core.visit.state import Phase
from frontdesk.health import Part
from frontdesk.mqtt import Broker
from frontdesk.service import manager

log = logging.getLogger(__name__)

HEALTH_EVERY = 10  # seconds, besides whenever a fault comes or goes
DOING = {
    Phase.IDLE: "Waiting for a visitor",
    Phase.COLLECTING: "With a visitor",
    Phase.CONFIRM: "Waiting for a visitor's yes",
    Phase.DONE: "Finishing with a visitor",
}


class Status:
    def __init__(self, parts: Mapping[str, Part], broker: Broker | None) -> None:
        self._parts, self._broker = parts, broker
        self.faults: dict[str, str] = {}
        self._state: dict[str, object] = {}
        self._health_due = 0.0
        self._visit: str | None = None
        self._visits = 0

    def report(self, desk: Desk) -> None:
        visit = desk.visit
        self._visits += visit.id not in (None, self._visit)
        self._visit = visit.id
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
            log.info(DOING[visit.phase], extra={"EVENT": "state", "STATE": visit.phase.value, "VISIT": visit.id or ""})
        self._state = state
        if self._broker:
            self._broker.publish_state(state)

    def check_parts(self, desk: Desk) -> None:
        faults = {name: " ".join(fault.split()) for name, part in self._parts.items() if (fault := part.fault)}
        for name in self._parts:
            if faults.get(name) != self.faults.get(name):
                level, event = (logging.WARNING, "fault") if name in faults else (logging.INFO, "recovery")
                log.log(level, "%s: %s", name, faults.get(name, "working again"), extra={"EVENT": event, "PART": name})
        if faults != self.faults or time.monotonic() >= self._health_due:
            self.faults, self._health_due = faults, time.monotonic() + HEALTH_EVERY
            self._publish_health(desk)

    def tell_systemd(self, desk: Desk, stalled: str | None, restart: str | None) -> None:
        """Called by the loop, so the watchdog is fed only while that, and the threads it relies on, make progress."""
        clauses = [
            f"Stalled: {stalled} makes no progress" if stalled else DOING[desk.visit.phase],
            *([f"{name}: {fault}" for name, fault in self.faults.items()] or ["all parts are working"]),
            *([f"restarts after this visit {restart}"] if restart else []),
            f"visits since starting: {self._visits}",
        ]
        manager.status("; ".join(clauses), alive=not stalled)

    def _publish_health(self, desk: Desk) -> None:
        if self._broker:
            parts = {
                name: {"ok": name not in self.faults, "fault": self.faults.get(name), **part.figures}
                for name, part in self._parts.items()
            }
            self._broker.publish_health({"ok": not self.faults, "parts": parts, "floor": desk.tally.figures()})
