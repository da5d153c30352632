"""Whoever speaks after a silence may be somebody new, so what is personal is put away until its name is given again."""

from copy import copy

from frontdesk.core.commands import Commands, Leave, commands
from frontdesk.core.effects import Forget
from frontdesk.core.names import same_person
from frontdesk.core.phrases import line
from frontdesk.core.visit import identity, outcomes, staff
from frontdesk.core.visit.frames import Doing, Identifying, Open, PutAway, Stack
from frontdesk.core.visit.ledger import Ledger
from frontdesk.core.visit.state import Visit
from frontdesk.core.visit.step import Step

PERSONAL_BLANKS = {"name", "phone", "value"}  # of a line


def hide(step: Step) -> None:
    """From the screen, the talking model and the ledger. A wish with no name to it is nobody's secret, and stays."""
    visit = step.visit
    step.effects.append(Forget())
    staff.lose_caller(step)
    if names := _names(visit):
        _put_away(step, names)
    else:
        step.forget("phone", "phone_start", "code", "reminders", "doubted_name")
        step.amend(Identifying, failed=None)
        step.show(*(said for said in visit.said if PERSONAL_BLANKS.isdisjoint(said.values)))


def is_back(visit: Visit, said: Commands) -> bool:
    """A near name is not enough: it may be the next visitor's own."""
    names = visit.put_away.names if visit.put_away else ()
    return any(same_person(said.name or "", name) for name in names)


def give_back(step: Step, put_away: PutAway) -> None:
    """A booking that took a code to open takes it again, and an offer is made anew."""
    before = put_away.visit
    step.reset(before.ledger, before.frames.amending(Doing, offer=None))
    outcomes.restore(step, before.outcome)
    staff.find_caller(step, put_away.names)
    if before.opened and before.opened in before.outcome.made:
        identity.open_booking(step, before.opened)


def _names(visit: Visit) -> tuple[str, ...]:
    made = () if visit.put_away else visit.outcome.made
    named = (holder.name for holder in (visit.ledger, visit.opened, visit.outcome.written, *made) if holder)
    return tuple(filter(None, named))


def _put_away(step: Step, names: tuple[str, ...]) -> None:
    visit = step.visit
    nudge = visit.frames[-1:] if visit.presence.nudged and visit.question and visit.question.passing else ()
    if visit.task and not nudge:
        step.interject()  # as the nudge does: whoever comes back is asked afresh
    step.close(PutAway)
    step.reset(Ledger(), Stack([Open(), PutAway(copy(visit), names), *nudge]))
    identity.close_booking(step)
    outcomes.hide(step)
    step.show(*(said for said in visit.said if not said.values or said.key == "verbatim"))
    if not nudge:
        step.interject(on_no=commands(Leave()) if visit.outcome.over else None)
        if visit.task_put_away and not visit.calling_staff:
            step.show(line("ask_name_back"))  # in place of a question that nobody can answer now
