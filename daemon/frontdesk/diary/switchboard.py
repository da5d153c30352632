"""Calls for staff, kept in memory too, so that making, showing and answering one never waits for the diary."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING

from frontdesk.core.bookings import URGENT, Call
from frontdesk.diary.records import LoggedCall

if TYPE_CHECKING:
    from frontdesk.diary.diary import Diary

MOST_CALLS = 50  # that are open, and as many that are answered


@dataclass(frozen=True)
class Rung:
    call: Call
    at: datetime


@dataclass(frozen=True)
class Answered:
    key: str


class Switchboard:
    """Any thread may use it. Only `sync` touches the diary."""

    def __init__(self, diary: "Diary") -> None:
        self._diary = diary
        self._syncing, self._changing = threading.Lock(), threading.Lock()
        self._stored: list[LoggedCall] | None = None  # as the diary last had them
        self._unstored: list[Rung | Answered] = []

    @property
    def unstored(self) -> list[Rung | Answered]:
        """What the diary has yet to take, oldest first."""
        return [*self._unstored]

    @property
    def knows_calls(self) -> bool:
        """Until it does, an empty list would pass for "no open calls"."""
        return self._stored is not None or bool(self._unstored)

    def ring(self, call: Call) -> None:
        self.add([Rung(call, self._diary.now().replace(microsecond=0))])

    def add(self, changes: Iterable[Rung | Answered]) -> None:
        with self._changing:
            self._unstored += changes

    def calls(self, acknowledged: bool) -> list[LoggedCall]:
        """In the diary's order: open ones that are urgent, then the newest."""

        def rank(logged: LoggedCall) -> tuple[object, ...]:
            urgency = () if acknowledged else (logged.call.reason is reason for reason in reversed(URGENT))
            return *urgency, logged.at

        wanted = (logged for logged in self._all().values() if logged.acknowledged == acknowledged)
        return sorted(wanted, key=rank, reverse=True)[:MOST_CALLS]

    def find(self, key: str) -> LoggedCall | None:
        return self._all().get(key)

    def sync(self) -> None:
        """Gives the diary what it lacks, and learns of other kiosks' calls. May raise DiaryUnavailableError."""
        with self._syncing:
            if changes := self.unstored:
                self._store(changes)
            stored = [logged for answered in (False, True) for logged in self._diary.calls(answered, MOST_CALLS)]
            with self._changing:
                self._stored, self._unstored = stored, self._unstored[len(changes) :]

    def _store(self, changes: list[Rung | Answered]) -> None:
        with self._diary.transaction() as transaction:
            for change in changes:
                if isinstance(change, Rung):
                    transaction.call_staff(change.call, change.at)
                elif transaction.call(change.key):  # it may have been erased meanwhile
                    transaction.acknowledge(change.key)

    def _all(self) -> dict[str, LoggedCall]:
        with self._changing:
            calls, changes = {logged.call.key: logged for logged in self._stored or ()}, self.unstored
        for change in changes:
            if isinstance(change, Rung):
                known = calls.get(change.call.key) or LoggedCall(change.call, self._diary.kiosk, change.at, False)
                calls[change.call.key] = known.amended(change.call)
            elif change.key in calls:
                calls[change.key] = replace(calls[change.key], acknowledged=True)
        return calls
