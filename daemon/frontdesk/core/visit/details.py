"""Takes in a turn's task and details, in whatever order they come. A correction is a detail given again."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta

from frontdesk.core import commands as say
from frontdesk.core.commands import Commands, Detail
from frontdesk.core.visit import identity
from frontdesk.core.visit.frames import Doing, Question
from frontdesk.core.visit.ledger import FACT_OF
from frontdesk.core.visit.step import Step
from frontdesk.core.visit.tasks import party, switching
from frontdesk.core.wishes import Days, Times

NOTICEABLY = timedelta(minutes=30)
ANY_DATE = date(2000, 1, 2)  # for arithmetic on times of day


def take(step: Step, said: Commands) -> bool:
    """Whether any of it was news."""
    before, question = _standing(step), step.visit.awaited
    if not party.defers(step, said):
        switching.begin(step, said)
        party.take(step, said)
        _steer(step, said, question)
        _note(step, said)
        identity.follow_name(step)
        step.amend(Doing, offer=None)
    return _standing(step) != before


def take_phone(step: Step, said: Commands) -> None:
    """A number, whole or not, takes the place of the one before."""
    part = said.find(say.PartOfPhone)
    if said.phone is not None or part:
        step.forget("phone", "phone_start")
        step.note(phone=said.phone, phone_start=part and part.digits)


def _note(step: Step, said: Commands) -> None:
    if say.Reject(Detail.NAME) in said:
        step.note(doubted_name=step.visit.ledger.name)
    step.forget(*(FACT_OF[wrong.detail] for wrong in said.every(say.Reject)))
    step.forget(*(FACT_OF[unclear.detail] for unclear in said.every(say.Unclear)))
    take_phone(step, said)
    step.remind(said.value(Detail.REMINDER))
    step.note(**{FACT_OF[each.detail]: each.value for each in said.without(Detail.REMINDER).every(say.Set)})


def _standing(step: Step) -> object:
    """All that details can change."""
    doing = step.visit.doing
    return replace(step.visit.ledger, turns={}), doing and replace(doing, offer=None, question=None), step.queue


def _steer(step: Step, said: Commands, question: Question | None) -> None:
    """Follow "you pick", "later" and "earlier", and the wish to choose again."""
    if said.has(say.Reject, say.Choose):
        step.amend(Doing, picking=None)
    if say.Reject(Detail.PRACTITIONER) in said:
        step.amend(Doing, choosy=True)
    if said.has(say.Pick):
        step.amend(Doing, picking="first")
        if question and (refused := question.refused):
            step.forget("days" if refused.time is None else "times")
    options, (day, chosen) = question.options if question else (), step.visit.slot_in_mind
    starts = [option.time for option in options if option.time] or ([chosen] if chosen else [])
    if (shift := said.find(say.Shift)) and starts and not (said.days or said.times):
        day = options[-1].day if options else day
        later, earlier = _shifted(max(starts), NOTICEABLY), _shifted(min(starts), -NOTICEABLY)
        step.amend(Doing, picking="first" if shift.later else "last")
        step.note(times=Times(earliest=later) if shift.later else Times(latest=earlier), days=day and Days(day, day))


def _shifted(start: time, by: timedelta) -> time:
    moved = datetime.combine(ANY_DATE, start) + by
    return moved.time() if moved.date() == ANY_DATE else start
