"""Whoever speaks after a silence may be somebody new, so what is personal is put away until its name is given again."""

from dataclasses import replace

from frontdesk.core.effects import Forget
from frontdesk.core.meaning import Act, Meaning
from frontdesk.core.names import same_person
from frontdesk.core.phrases import line
from frontdesk.core.visit import staff
from frontdesk.core.visit.ledger import Ledger
from frontdesk.core.visit.state import Done, Job, PutAway, Visit, just
from frontdesk.core.visit.step import Step

PERSONAL_BLANKS = {"name", "phone", "value"}  # of a line


def hide(step: Step) -> None:
    """From the screen, the talking model and the ledger. A wish with no name to it is nobody's secret, and stays."""
    visit = step.visit
    visit.unattended, visit.entry = True, ""
    step.effects.append(Forget())
    staff.lose_caller(step)
    if names := _names(visit):
        _put_away(step, names)
    else:
        step.forget("phone", "phone_start", "code", "reminders")
        visit.job = replace(visit.job, doubted_name=None, failed=None)
        visit.said = tuple(said for said in visit.said if PERSONAL_BLANKS.isdisjoint(said.values))


def is_back(visit: Visit, meaning: Meaning) -> bool:
    """A near name is not enough: it may be the next visitor's own."""
    names = visit.put_away.names if visit.put_away else ()
    return any(same_person(meaning.name or "", name) for name in names)


def give_back(step: Step, put_away: PutAway) -> None:
    """A booking that took a code to open takes it again."""
    visit, before = step.visit, put_away.visit
    visit.ledger, visit.job, visit.queue, visit.done = before.ledger, before.job, before.queue, before.done
    visit.made, visit.question, visit.put_away = before.made, before.question, None
    if visit.help and visit.help.call.name in put_away.names:
        visit.help = replace(visit.help, orphaned=False)
    visit.opened = before.opened if before.opened in before.made else None


def _names(visit: Visit) -> tuple[str, ...]:
    written = visit.done and visit.done.written
    made = () if visit.put_away else visit.made
    named = (holder.name for holder in (visit.ledger, visit.opened, written, *made) if holder)
    return tuple(filter(None, named))


def _put_away(step: Step, names: tuple[str, ...]) -> None:
    visit = step.visit
    if visit.task and not visit.nudged:
        step.interject()  # as the nudge does: whoever comes back is asked afresh
    visit.put_away = PutAway(replace(visit, put_away=None), names)
    visit.ledger, visit.job, visit.queue = Ledger(), Job(), ()
    visit.opened = visit.offer = visit.untold = None
    # A new code stays up to be noted. It opens nothing without its name.
    visit.done, visit.made = (Done(), visit.made) if visit.done else (None, ())
    visit.said = tuple(said for said in visit.said if not said.values or said.key == "verbatim")
    if visit.nudged and visit.question:
        visit.question = replace(visit.question, options=(), behind=None)
    else:
        step.interject(on_no=just(Act.GOODBYE) if visit.done else None)
        if visit.task_put_away and not visit.calling_staff:
            visit.said = (line("ask_name_back"),)  # shown, in place of a question that nobody can answer now
