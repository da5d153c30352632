"""Which task a turn is about, given the one under way, and what carries over from one task to the next."""

from datetime import datetime, timedelta

from frontdesk.core import commands as say
from frontdesk.core.commands import SLOT_DETAILS, Commands, Detail, Start, WhichTask, commands
from frontdesk.core.context import Asking, Task
from frontdesk.core.phrases import line
from frontdesk.core.visit import identity, outcomes
from frontdesk.core.visit.frames import Doing, Identifying, PutAway, Queued
from frontdesk.core.visit.ledger import SLOT_FACTS
from frontdesk.core.visit.state import Visit
from frontdesk.core.visit.step import Step
from frontdesk.core.visit.tasks import TASKS, party, recipe_of
from frontdesk.core.wishes import ANY_DAY, ANY_TIME

ABOUT_NOW = timedelta(hours=1)


def with_task(step: Step, said: Commands) -> Commands:
    """The same commands, with the task spelt out, or else the question of which it is."""
    visit = step.visit
    is_read_back = visit.asking is Asking.CONFIRM and visit.task in (Task.BOOK, Task.MOVE)
    if is_read_back and said.without(say.No, say.Hint).are(Start(Task.MOVE)):
        return commands(say.No())  # "can I change it?"
    if _abandons(visit, said):
        return said.without(say.Wish).plus(say.Drop())
    if _is_in_passing(visit, said):
        said = said.without(*SLOT_DETAILS, say.Reject, say.Unclear, say.Pick, say.Shift, say.Party, WhichTask)
    if not said.has(say.Wish):
        return said
    meant = _stated(step, said) or (Start(visit.task) if visit.task else _implied(step, said))
    return said.without(Start, WhichTask, say.HasOne).plus(meant)


def _abandons(visit: Visit, said: Commands) -> bool:
    # "Cancel it", said of a booking that is only being read back, drops that and no other.
    unmade = said.task is Task.CANCEL and visit.task is Task.BOOK and visit.offer and not said.has(say.HasOne)
    kept = visit.task is Task.CANCEL and visit.asking is Asking.CONFIRM and said.has(say.No) and not said.has(say.Wish)
    dropped = said.has(say.Drop) and said.task in (None, visit.task) and not (said.days or said.has(say.HasOne))
    return bool(unmade or kept or dropped)


def _is_in_passing(visit: Visit, said: Commands) -> bool:
    """A day in a story starts nothing. Once a booking is settled, even a day alone needs a cue such as "make it"."""
    settled = visit.outcome.written and visit.opened and not said.without(Detail.DATE, Detail.TIME)
    is_story = said.has(say.Chatter, say.Alert, say.MayBeUnwell) and not said.has(Start, say.HasOne)
    return bool(settled) or (is_story and visit.task is None)


def _stated(step: Step, said: Commands) -> Start | WhichTask | None:
    """The task that the words ask for, as they are meant in the middle of this one."""
    visit, task, written = step.visit, said.task, step.visit.outcome.written
    if said.has(say.HasOne) and task is None and visit.task in (None, Task.BOOK):
        return _about_old_one(step, said)
    if visit.task is Task.BOOK and (unsure := said.find(WhichTask)) and Task.MOVE in unsure.tasks:
        return unsure  # a wrong guess here would leave them with two appointments
    if {visit.task, task} == {Task.BOOK, Task.MOVE} and _names_a_slot(said) and not said.has(say.HasOne):
        return None  # "move it to three" while booking, or "book me in on Friday" while moving
    if visit.task is Task.CANCEL and visit.offer and task in (None, Task.BOOK) and _names_a_slot(said):
        old = visit.offer.slot.start
        if old.date() not in (said.days or ANY_DAY) or old.time() not in (said.times or ANY_TIME):
            return Start(Task.MOVE)  # "could we do the week after?"
    if task is Task.CHECK_IN and visit.task and visit.opened and visit.opened.slot.start.date() != step.today:
        return None  # "I've got an appointment" is about the one that is open
    if task is Task.CHECK_IN and step.today not in (said.days or ANY_DAY):
        return _among(step, said, (Task.LOOK_UP, *[Task.BOOK] * (not said.has(say.HasOne))))
    if task is Task.MOVE and written and written.task is Task.CANCEL:
        return Start(Task.BOOK)  # "can I rebook?"
    return said.find(Start)


def _about_old_one(step: Step, said: Commands) -> Start | WhichTask:
    if _is_arriving(step, said) or _is_about_now(step, said):
        return Start(Task.CHECK_IN)
    if unsure := said.find(WhichTask):
        return _among(step, said, unsure.tasks)
    if step.visit.task and say.Reject(Detail.DATE) in said:
        return Start(Task.MOVE)  # they were after a slot, and the one they have will not do
    changes = Task.MOVE, Task.CANCEL
    return _among(step, said, (*changes, Task.CHECK_IN) if step.visit.task else (Task.CHECK_IN, *changes))


def _among(step: Step, said: Commands, tasks: tuple[Task, ...]) -> Start | WhichTask:
    """Nobody checks in for another day."""
    possible = tuple(task for task in tasks if task is not Task.CHECK_IN or step.today in (said.days or ANY_DAY))
    return WhichTask(possible) if possible[1:] else Start(possible[0])


def _implied(step: Step, said: Commands) -> Start | WhichTask | None:
    """Where nothing is under way, and the words name no task."""
    unsure = said.find(WhichTask)
    may_arrive = unsure is None or Task.CHECK_IN in (unsure.tasks or Task)
    if may_arrive and (_is_arriving(step, said) or (said.name and _is_about_now(step, said))):
        return Start(Task.CHECK_IN)
    if unsure:
        return _among(step, said, unsure.tasks or (Task.BOOK, Task.MOVE, Task.CHECK_IN))
    if (asked := step.visit.awaited) and asked.tasks:
        return WhichTask(asked.tasks)  # a detail does not answer the question
    if said.service or said.party.is_another_visit or said.party.count:
        return Start(Task.BOOK)
    if _names_a_slot(said) and all(wrong.detail in (Detail.DATE, Detail.TIME) for wrong in said.every(say.Reject)):
        return Start(Task.MOVE if step.visit.opened else Task.BOOK)
    return Start(Task.BOOK) if said.value(Detail.PRACTITIONER) or said.has(say.Pick) else None


def _is_arriving(step: Step, said: Commands) -> bool:
    """A name with no request is first tried as an arrival."""
    elsewhen = step.today not in (said.days or ANY_DAY) or (said.times and not _is_about_now(step, said))
    return bool(said.name and not (elsewhen or step.visit.calling_staff) and identity.is_expected(step, said.name))


def _is_about_now(step: Step, said: Commands) -> bool:
    now, start = step.world.now, said.times and said.times.exact
    if not start or now.date() not in (said.days or ANY_DAY):
        return False
    return abs(datetime.combine(now.date(), start, now.tzinfo) - now) <= ABOUT_NOW


def _names_a_slot(said: Commands) -> bool:
    return bool(said.days or said.times) or said.has(say.Unclear, say.Reject, say.Shift)


def begin(step: Step, said: Commands) -> None:
    """Leave the task under way for the one that is asked for, or for the question of which that is."""
    visit, task, ledger = step.visit, said.task, step.visit.ledger
    if not said.has(WhichTask) and task in (None, visit.task):
        return
    over, before = visit.outcome.over, recipe_of(visit)
    # The slot just booked is kept for "make it eleven", and one that was being chosen for whatever task they meant.
    if (over and not (task is Task.MOVE and _names_a_slot(said))) or (before and not before.chooses_slot):
        step.forget(*SLOT_FACTS)
    if visit.put_away or (over and ledger.name is None):  # it may be somebody else by now
        outcomes.disown(step)
    same_patient = party.is_same_patient(said)
    if over and (task is Task.CHECK_IN or (task is Task.BOOK and ledger.for_other and not same_patient)):
        identity.forget_person(step)
    if over and not same_patient:
        step.forget("for_other")
    _keep_or_close_booking(step, said)
    step.forget("doubted_name")
    step.close(Doing, PutAway, Identifying, *[Queued] * bool(before))
    outcomes.move_on(step)
    if task:
        step.open(Doing(task))
        if TASKS[task].is_new and visit.outcome.made:
            party.follow_last(step, said.party)


def _keep_or_close_booking(step: Step, said: Commands) -> None:
    opened, task = step.visit.opened, said.task
    if opened is None or task is None:
        return
    if task is Task.BOOK and said.service and not said.party.is_another_visit:
        step.tell(line("first_stands"))  # they may have meant this one in its place
    about_another = task is not Task.MOVE and opened.slot.start.date() not in (said.days or ANY_DAY)
    if about_another or not TASKS[task].takes_code:
        identity.close_booking(step)
