"""Where the words could be taken more than one way, the desk asks instead of guessing."""

from frontdesk.core import commands as say
from frontdesk.core.bookings import Reason
from frontdesk.core.commands import Commands, Detail, commands
from frontdesk.core.context import Asking, Option
from frontdesk.core.phrases import Dated, One, Series, Weekday, line
from frontdesk.core.visit import details, presence, prompts
from frontdesk.core.visit.frames import Clarifying
from frontdesk.core.visit.replies import Said
from frontdesk.core.visit.step import Step
from frontdesk.core.visit.tasks import needs, recipe_of


def which_task(step: Step, said: Said) -> bool:
    unsure = said.commands.find(say.WhichTask)
    if unsure is None or step.visit.presence.desk_paused:
        return False
    if _may_ask(step):
        asked = line("ask_which_task", tasks=Series([line(f"task_{task}") for task in unsure.tasks]))
        step.ask(Asking.CHOICE, asked, Clarifying, tasks=unsure.tasks, on_no=commands(say.Drop()))
    return True


def which_value(step: Step, said: Said) -> bool:
    unclear, recipe = said.commands.find(say.Unclear), recipe_of(step.visit)
    if unclear is None or recipe is None or unclear.detail not in recipe.details:
        return False
    if not _may_ask(step):
        return True
    if readings := unclear.readings:
        step.tell(line("date_falls_on", day=Dated(readings[-1], "date"), weekday=Weekday(readings[-1].weekday())))
        options = tuple(map(Option, readings))
        step.ask(Asking.CHOICE, line("ask_reading", days=Series(readings)), Clarifying, options=options)
    elif unclear.impossible:
        step.tell(line("no_such_day"))
        step.ask(Asking.DATE, line("ask_other_day"), Clarifying)
    else:
        step.ask(Asking(unclear.detail), line(f"ask_exact_{unclear.detail}"), Clarifying)
    return True


def which_service(step: Step, said: Said) -> bool:
    likely, recipe = said.commands.find(say.MayMean), recipe_of(step.visit)
    if not (likely and recipe and Detail.SERVICE in recipe.details) or step.visit.ledger.service:
        return False
    if step.visit.presence.desk_paused or len(step.world.practice.services) == 1:
        return False
    if _may_ask(step):
        _suggest(step, likely.service, on_no=commands(say.Reject(Detail.SERVICE)))
    return True


def help_to_choose(step: Step, said: Said) -> bool:
    """Whoever does not know what to book is offered the first service, and whoever is unsure when, the first slot."""
    asking, recipe = step.visit.asking, recipe_of(step.visit)
    if recipe is None or not recipe.chooses_slot:
        return False
    if asking is Asking.SERVICE:
        _suggest(step, needs.bookable(step.world.practice)[0], on_no=commands(say.GetStaff(Reason.PERSON)))
    elif asking in (Asking.DATE, Asking.TIME):
        details.take(step, commands(say.Pick()))
        prompts.go_on(step)
    else:
        return False
    presence.stay(step)
    return True


def _suggest(step: Step, service: str, on_no: Commands) -> None:
    on_yes = commands(say.Set(Detail.SERVICE, service))
    step.ask(Asking.SERVICE, line("offer_service", service=One(service)), Clarifying, on_yes=on_yes, on_no=on_no)


def _may_ask(step: Step) -> bool:
    """An answer that needs clarifying in its turn counts as a miss, so that it leads to a person in the end."""
    if step.visit.frames.find(Clarifying):
        return not prompts.gives_up(step, reply_owed=True)
    presence.stay(step)
    return True
