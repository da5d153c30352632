"""What the rest of the visit needs to know of a task."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Generic, TypeVar

from frontdesk.core.bookings import Slot, Write
from frontdesk.core.commands import NOTHING, Commands, Detail, Set, Start, setting, setting_slot
from frontdesk.core.context import Task
from frontdesk.core.phrases import Dated, Line, One, line
from frontdesk.core.visit.frames import Offer
from frontdesk.core.visit.step import Step

YEAR_GOES_UNSAID = timedelta(days=270)  # further off, a day that has just passed may have been meant

Written = TypeVar("Written", bound=Write)


@dataclass(frozen=True, kw_only=True)
class Recipe(Generic[Written]):
    summary: str  # for an LLM to choose it by
    details: tuple[Detail, ...]  # those that the visitor gives, and may change
    # Run afresh after every turn. It asks for the first thing that is missing, or else gives the write.
    plan: Callable[[Step], Written | None]
    is_new: bool = False  # it makes an appointment, where the others are about one that exists
    takes_code: bool = False
    read_back: Callable[[Written, str, date], tuple[Line, ...]] = lambda write, name, today: ()
    afterwards: Callable[[Step], None] = lambda step: None  # once the result has been said
    claims: tuple[str, ...] = ()  # the kinds that the talking model may make once it is written
    undo: Callable[[Written], Commands] = lambda write: NOTHING
    # The request to make after undoing it, if the turn corrects what no other task can change.
    redo: Callable[[Offer, Commands], Commands] = lambda written, said: NOTHING

    @property
    def chooses_slot(self) -> bool:
        return Detail.DATE in self.details


def describe(key: str, slot: Slot, today: date, **more: object) -> Line:
    day, start = slot.start.date(), slot.start.time()
    said = Dated(day, "with_year") if day - today > YEAR_GOES_UNSAID else day
    return line(key, service=One(slot.service), practitioner=slot.practitioner, day=said, time=start, **more)


def request(task: Task, slot: Slot, name: str | None = None) -> Commands:
    """All that a visitor would say to ask for that very slot."""
    who = Set(Detail.SERVICE, slot.service), Set(Detail.PRACTITIONER, slot.practitioner), setting(Detail.NAME, name)
    return setting_slot(slot.start.date(), slot.start.time()).plus(Start(task), *who)
