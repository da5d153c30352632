"""Which question comes next: the task's, the same one again, or a plea to be understood."""

from dataclasses import replace

from frontdesk.core.bookings import Reason
from frontdesk.core.context import Asking
from frontdesk.core.meaning import Act, Meaning
from frontdesk.core.phrases import line
from frontdesk.core.visit import details, offers, staff, tasks
from frontdesk.core.visit.state import Phase, just
from frontdesk.core.visit.step import Step

MISSES_BEFORE_TOUCH = 2
MISSES_BEFORE_STAFF = 4


def carry_on(step: Step) -> None:
    """Ask for the next thing that the task needs, or read it back."""
    visit = step.visit
    visit.question = visit.offer = None
    has_news = staff.note_details(step)
    if (start := visit.ledger.phone_start) is not None:
        step.ask(Asking.PHONE, line("ask_phone_rest" if start else "ask_phone_again"), on_no=Meaning(phone=""))
        return
    if staff.follow_up(step, has_news):
        return
    if visit.task_put_away and not visit.ledger.name:
        step.ask(Asking.NAME, line("ask_name_back"), on_no=just(Act.GIVE_UP))
        return
    if visit.task is None and visit.queue:
        request, visit.queue = visit.queue[0], visit.queue[1:]
        details.take(step, request)
        step.say(line("next_booking"))
    if visit.task and visit.barred:
        step.tell(line("paused"))
        step.drop_task()
    if visit.task and (write := tasks.TASKS[visit.task].plan(step)):
        offers.make(step, write)
    elif visit.question is None:
        if not visit.uses:
            step.say(line("greeting", practice=step.world.practice.name))
        asked = line("ask_more" if step.has_told else "ask_task" if visit.misses and visit.engaged else "ask_open")
        step.ask(Asking.OPEN, asked, on_no=just(Act.GOODBYE), on_yes=just(Act.PRESENT) if step.has_told else None)


def ask_again(step: Step) -> None:
    question, offer = step.visit.question, step.visit.offer
    if question is None or question.passing or (step.visit.task is None and question.asking is Asking.OPEN):
        carry_on(step)
    elif offer:
        offers.ask(step, offer)
    else:
        step.pose(question)


def repeat(step: Step) -> None:
    """Say the last thing again, in the same words. A read-back is given whole."""
    visit = step.visit
    if visit.question is None:
        carry_on(step)
    elif visit.offer and visit.question.offer:
        step.tell(*visit.offer.values)
        step.pose(visit.question)
    else:
        step.has_told, step.lines, step.language = True, list(visit.said), visit.language


def miss(step: Step, apology: str = "not_caught", offer_touch: bool = False) -> None:
    if gives_up(step):
        return
    if step.visit.uses:
        step.say(line(apology))
    again = step.visit.misses == MISSES_BEFORE_TOUCH
    if offer_touch or again:
        step.say(line("use_touch"))
    if again and step.visit.engaged and step.visit.task is None and step.visit.help is None:
        offer_person(step)  # their errand may be none that the desk knows
    elif (question := step.visit.question) and question.asking is Asking.NAME:
        step.pose(replace(question, line=line("ask_spelling")))
    else:
        ask_again(step)


def offer_person(step: Step, on_yes: Act = Act.PERSON) -> None:
    step.interject("offer_person", on_yes=just(on_yes), on_no=just(Act.PRESENT))


def gives_up(step: Step, reply_owed: bool = False) -> bool:
    """Count a turn that got nowhere. Whether the desk has stopped asking, and has called staff or fallen silent."""
    visit = step.visit
    visit.misses += 1
    # Where nothing is under way, it is more likely talk in the lobby than a visitor who is stuck.
    stuck = visit.engaged and visit.phase is not Phase.DONE
    if visit.misses > (MISSES_BEFORE_STAFF if stuck else MISSES_BEFORE_TOUCH) and not (reply_owed or step.lines):
        return True
    visit.nudged, visit.active_at = False, step.world.seconds
    if calls := visit.misses == MISSES_BEFORE_STAFF and stuck and not visit.calling_staff:
        staff.call(step, Reason.MISUNDERSTOOD)
    return calls
