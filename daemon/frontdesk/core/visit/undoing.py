"""Second thoughts about a write that has just been made. Undoing it is a write too, with its own read-back."""

from frontdesk.core import commands as say
from frontdesk.core.bookings import Reason
from frontdesk.core.commands import Commands, commands
from frontdesk.core.visit import staff
from frontdesk.core.visit.frames import Writing
from frontdesk.core.visit.state import Visit
from frontdesk.core.visit.step import Step
from frontdesk.core.visit.tasks import TASKS
from frontdesk.core.visit.turns import Speech, Turn


def hold_for_result(step: Step, writing: Writing, turn: Turn) -> None:
    """Of what is said during a write, one turn is answered afterwards. A call for help does not wait."""
    if reason := Reason.EMERGENCY if turn.said.has(say.MayBeEmergency) else staff.reason_in(turn.said):
        staff.call(step, reason)
    elif writing.then is None or _weight(turn.said) >= _weight(writing.then.said):
        step.amend(Writing, then=turn)


def _weight(said: Commands) -> int:
    return 2 if said.has(say.Objection) else 0 if said.has(say.Nod, say.Courtesy) else 1


def offer_undo(step: Step, turn: Turn) -> bool:
    """Whether the visitor may regret the last write, and so has been asked."""
    visit, said, written = step.visit, turn.said, step.visit.outcome.written
    if written is None or said.has(say.Alert) or said.party.is_another_visit:
        return False
    recipe, carry_on = TASKS[written.task], commands(say.CarryOn())
    if visit.opened and (again := recipe.redo(written, said)):
        step.interject("offer_redo", on_yes=recipe.undo(written.write), after_yes=again, on_no=carry_on)
    elif _objects(turn, visit):
        step.interject("offer_undo", on_yes=recipe.undo(written.write), on_no=carry_on)
    else:
        return False
    return True


def _objects(turn: Turn, visit: Visit) -> bool:
    said, question = turn.said, visit.question
    asks_for_more = said.days or said.times or said.has(say.Start, say.WhichTask, say.Reject)
    if asks_for_more or (question and question.passing and question.line):
        return False
    # Until "anything else?" has been asked, a no can only be about what was just done.
    cut_in = isinstance(turn.source, Speech) and (question is None or turn.source.began < question.put_at)
    objections = said.of(say.Objection)
    if cut_in and (objections or said.only(say.Hint)) and not said.has(say.Thank):
        return True
    return objections.has(say.Drop) or len(objections) > 1
