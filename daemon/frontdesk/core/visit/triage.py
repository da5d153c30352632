"""One short question about what may be an emergency. Only a clear no keeps the call from going out."""

from frontdesk.core import commands as say
from frontdesk.core.bookings import Reason
from frontdesk.core.commands import Commands, Topic, commands
from frontdesk.core.context import Asking
from frontdesk.core.phrases import line
from frontdesk.core.visit import staff
from frontdesk.core.visit.frames import Doing, Triaging
from frontdesk.core.visit.step import Step

ANSWER_SECONDS = 6
RAISE = say.GetStaff(Reason.EMERGENCY)


def ask(step: Step) -> bool:
    """Whether it had to be asked."""
    if staff.has_emergency(step.visit):
        return False
    step.amend(Doing, offer=None)
    asked = line("ask_emergency")
    step.ask(Asking.OPEN, asked, Triaging, on_yes=commands(RAISE), on_no=commands(say.CarryOn()), passing=True)
    return True


def answer(step: Step, said: Commands) -> Commands:
    """The turn's commands, with the call in place of any answer but a clear no."""
    step.close(Triaging)
    step.interject()
    if not said.has(say.No, say.NoEmergency) or said.has(say.Doubt) or RAISE in said:
        return commands(RAISE)
    if step.visit.calling_staff and not said.has(
        say.Start, say.Enquiry, say.LeaveMessage
    ):  # they still wait for somebody
        return commands(say.Ask(Topic.WAITING) if step.visit.task is None else say.CarryOn())
    return said.without(say.No, say.MayBeEmergency, say.MayBeUnwell, say.Thank).plus(say.CarryOn())


def watch(step: Step) -> None:
    if step.world.seconds - step.visit.presence.quiet_since >= ANSWER_SECONDS:
        staff.call(step, Reason.EMERGENCY)
