"""What the visitor has told the desk: typed facts, each with the turn that gave it. The later one wins."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from frontdesk.core.commands import Detail
from frontdesk.core.wishes import Days, Times

MOST_REMINDERS = 8
FACT_OF = {
    Detail.SERVICE: "service",
    Detail.PRACTITIONER: "practitioner",
    Detail.DATE: "days",
    Detail.TIME: "times",
    Detail.NAME: "name",
    Detail.PHONE: "phone",
    Detail.CODE: "code",
    Detail.PREFERENCE: "preference",
    Detail.REMINDER: "reminders",
}
SLOT_FACTS = ("service", "practitioner", "days", "times")


@dataclass(frozen=True)
class Ledger:
    """None is not known yet. An empty string is an optional detail that the visitor has declined to give."""

    service: str | None = None
    practitioner: str | None = None
    days: Days | None = None
    times: Times | None = None
    name: str | None = None
    doubted_name: str | None = None  # it is being asked for again, and a spelling or a surname may mend it
    for_other: bool = False  # the patient is not the speaker
    phone: str | None = None
    phone_start: str | None = None  # until the number is whole
    code: str | None = None
    preference: Times | None = None
    reminders: tuple[str, ...] = ()
    turns: Mapping[str, int] = field(default_factory=dict)

    def noting(self, turn: int, **facts: Any) -> Self:
        given = {kind: value for kind, value in facts.items() if value is not None}
        return replace(self, **given, turns={**self.turns, **dict.fromkeys(given, turn)})

    def reminded(self, turn: int, reminder: str | None) -> Self:
        if reminder is None or reminder in self.reminders:
            return self
        return self.noting(turn, reminders=(*self.reminders, reminder)[-MOST_REMINDERS:])

    def without(self, *kinds: str) -> Self:
        blanks = {kind: getattr(Ledger, kind) for kind in kinds}
        return replace(self, **blanks, turns={kind: turn for kind, turn in self.turns.items() if kind not in kinds})
