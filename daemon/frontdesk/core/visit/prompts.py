"""Which question comes next: that of the frame which goes on, the same one again, or a plea to be understood."""

from dataclasses import replace

from frontdesk.core import commands as say
from frontdesk.core.bookings import Reason
from frontdesk.core.commands import Detail, commands
from frontdesk.core.context import Asking
from frontdesk.core.phrases import line
from frontdesk.core.visit import details, offers, outcomes, presence, staff
from frontdesk.core.visit.frames import Clarifying
from frontdesk.core.visit.state import Phase
from frontdesk.core.visit.step import Step
from frontdesk.core.visit.tasks import TASKS

MISSES_BEFORE_TOUCH = 2
MISSES_BEFORE_STAFF = 4


def go_on(step: Step) -> None:
    """From the top of the stack down, until a frame has something to ask."""
    visit = step.visit
    step.drop_question()
    has_news = staff.note_details(step)
    if (start := visit.ledger.phone_start) is not None:
        asked = line("ask_phone_rest" if start else "ask_phone_again")
        step.ask(Asking.PHONE, asked, Clarifying, on_no=commands(say.Set(Detail.PHONE, "")))
    elif staff.follow_up(step, has_news):
        pass
    elif visit.task_put_away and not visit.ledger.name:
        step.ask(Asking.NAME, line("ask_name_back"), on_no=commands(say.Drop()))
    else:
        _go_on_with_task(step)
        if visit.question is None:
            _ask_for_task(step)


def _go_on_with_task(step: Step) -> None:
    visit = step.visit
    if visit.task is None and step.queue:
        request, *rest = step.queue
        step.set_queue(*rest)
        details.take(step, request)
        step.say(line("next_booking"))
    if visit.task and visit.presence.desk_paused:
        step.tell(line("paused"))
        outcomes.drop_task(step)
    if (task := visit.task) and (write := TASKS[task].plan(step)):
        offers.make(step, task, write)


def _ask_for_task(step: Step) -> None:
    visit = step.visit
    if not visit.uses:
        step.say(line("greeting", practice=step.world.practice.name))
    is_lost = visit.presence.misses and visit.presence.engaged
    asked = line("ask_more" if step.has_told else "ask_task" if is_lost else "ask_open")
    step.ask(Asking.OPEN, asked, on_no=commands(say.Leave()), on_yes=commands(say.CarryOn()) if step.has_told else None)


def ask_again(step: Step) -> None:
    question, offer = step.visit.question, step.visit.offer
    if question is None or question.passing or (step.visit.task is None and question.asking is Asking.OPEN):
        go_on(step)
    elif offer:
        offers.ask(step, offer)
    else:
        step.pose(question)


def repeat(step: Step) -> None:
    """Say the last thing again, in the same words. A read-back is given whole."""
    visit = step.visit
    if visit.question is None:
        go_on(step)
    elif visit.offer and visit.question.offer:
        step.tell(*visit.offer.values)
        step.pose(visit.question)
    else:
        step.has_told, step.lines, step.language = True, list(visit.said), visit.language


def miss(step: Step, apology: str = "not_caught", offer_touch: bool = False) -> None:
    visit = step.visit
    if gives_up(step):
        return
    if visit.uses:
        step.say(line(apology))
    again = visit.presence.misses == MISSES_BEFORE_TOUCH
    if offer_touch or again:
        step.say(line("use_touch"))
    if again and visit.presence.engaged and visit.task is None and visit.help is None:
        offer_person(step)  # their errand may be none that the desk knows
    elif (question := visit.question) and question.asking is Asking.NAME:
        step.pose(replace(question, line=line("ask_spelling")))
    else:
        ask_again(step)


def offer_person(step: Step, reason: Reason = Reason.PERSON) -> None:
    step.interject("offer_person", on_yes=commands(say.GetStaff(reason)), on_no=commands(say.CarryOn()))


def gives_up(step: Step, reply_owed: bool = False) -> bool:
    """Count a turn that got nowhere. Whether the desk has stopped asking, and has called staff or fallen silent."""
    visit = step.visit
    misses = presence.count_miss(step)
    # Where nothing is under way, it is more likely talk in the lobby than a visitor who is stuck.
    stuck = visit.presence.engaged and visit.phase is not Phase.DONE
    if misses > (MISSES_BEFORE_STAFF if stuck else MISSES_BEFORE_TOUCH) and not (reply_owed or step.lines):
        return True
    presence.wait_afresh(step)
    if calls := misses == MISSES_BEFORE_STAFF and stuck and not visit.calling_staff:
        staff.call(step, Reason.MISUNDERSTOOD)
    return calls
