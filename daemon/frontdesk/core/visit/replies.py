"""The desk's reply to each kind of command, whatever the task. One that gives False leaves the turn to the next."""

from dataclasses import dataclass

from frontdesk.core import commands as say
from frontdesk.core.bookings import Reason
from frontdesk.core.commands import UNANSWERABLE, Commands, Detail, Topic, commands
from frontdesk.core.context import Asking
from frontdesk.core.phrases import line
from frontdesk.core.visit import (
    asides,
    consent,
    details,
    identity,
    manner,
    offers,
    outcomes,
    presence,
    prompts,
    staff,
    triage,
)
from frontdesk.core.visit.frames import Doing, Offer
from frontdesk.core.visit.state import Visit
from frontdesk.core.visit.step import Step
from frontdesk.core.visit.tasks import recipe_of
from frontdesk.core.visit.turns import Turn


@dataclass(frozen=True)
class Said:
    turn: Turn
    commands: Commands  # as an answer to the open question
    is_news: bool  # its details, which have been taken in, changed something

    @property
    def informs(self) -> bool:
        return self.commands.has(say.Wish)


def weigh_yes(step: Step, offer: Offer, yes: Turn) -> bool:
    """Whether the yes has been dealt with. One that is no answer to the offer is a turn like any other."""
    visit = step.visit
    rule = consent.broken_rule(offer, visit.question, yes)
    step.audit("consent", given=rule is None, broken=rule.__name__ if rule else None)
    match rule:
        case None:
            presence.stay(step)
            offers.commit(step, offer, yes)
        case consent.asked | consent.heard if visit.asking is Asking.CONFIRM and consent.unqualified(offer, None, yes):
            if offer.unheard:
                step.say(line("let_me_finish"))
            prompts.ask_again(step)
        case consent.own | consent.settled:
            prompts.miss(step, "not_sure", offer_touch=True)
        case _:
            return False
    return True


def follow_message(step: Step, said: Commands) -> None:
    presence.stay(step)
    details.take_phone(step, said)
    if not (said.has(say.MayBeEmergency) and triage.ask(step)):
        prompts.go_on(step)


def ask_if_emergency(step: Step, said: Said) -> bool:
    presence.stay(step)
    if reason := Reason.EMERGENCY if staff.has_emergency(step.visit) else staff.reason_in(said.commands):
        staff.call(step, reason)
    triage.ask(step)
    return True


def call_staff(step: Step, said: Said) -> bool:
    reason, question, recipe = staff.reason_in(said.commands), step.visit.question, recipe_of(step.visit)
    if reason is None or (reason is Reason.NO_CODE and recipe and not recipe.takes_code):
        return False
    if reason is Reason.PERSON and question and question.line == line("offer_person"):
        reason = Reason.QUESTION
    presence.stay(step)
    (staff.hand_over if reason is Reason.NO_CODE else staff.call)(step, reason)
    staff.follow_up(step)
    return True


def offer_staff(step: Step, said: Said) -> bool:
    if said.informs or not presence.bears_with(step):
        return False
    if step.visit.help and step.visit.calling_staff:
        step.tell(staff.progress(step.visit.help))
        step.interject()
    else:
        step.tell(line("may_be_unwell"))
        prompts.offer_person(step, Reason.PAIN)
    return True


def leave(step: Step, said: Said) -> bool:
    if said.informs:
        return False
    if said.commands.are(say.Leave(), say.Doubt()) and _is_mid_task(step.visit):
        step.interject("ask_carry_on", on_yes=commands(say.CarryOn()), on_no=commands(say.Leave()))
    else:
        presence.say_goodbye(step, said.turn)
    presence.stay(step)
    return True


def drop(step: Step, said: Said) -> bool:
    if said.informs:
        return False
    step.tell(line("nothing_changed"))
    outcomes.drop_task(step)
    identity.close_booking(step)
    prompts.go_on(step)
    presence.stay(step)
    return True


def ask_what_to_change(step: Step, said: Said) -> bool:
    if said.informs or step.visit.asking is not Asking.CONFIRM:
        return False
    step.amend(Doing, offer=None)
    step.ask(Asking.OPEN, line("ask_change"))
    presence.stay(step)
    return True


def wait(step: Step, said: Said) -> bool:
    if said.informs:
        return False
    step.interject("take_your_time")
    presence.stay(step, wants_time=True)
    return True


def digress(step: Step, said: Said) -> bool:
    """Answer the question, and go back to the one that the desk had asked."""
    visit, is_unknown = step.visit, said.commands.of(say.Enquiry).are(UNANSWERABLE)
    if not is_unknown:
        presence.stay(step)
    elif said.informs or not presence.bears_with(step):  # "could I come on Tuesday?"
        return False
    # From somebody who waits for staff, it is most likely "is anybody coming?"
    if visit.help and visit.task is None and (is_unknown or say.Ask(Topic.WAITING) in said.commands):
        step.tell(staff.progress(visit.help))
        step.interject()
    elif asides.answer(step, said.commands):
        (prompts.go_on if said.informs else prompts.ask_again)(step)
    else:
        prompts.offer_person(step)
    return True


def go_on_with_task(step: Step, said: Said) -> bool:
    visit, recipe = step.visit, recipe_of(step.visit)
    manner.adjust(step, said.commands)
    if said.is_news:
        presence.stay(step)
    elif prompts.gives_up(step, reply_owed=True):
        return True
    if said.commands.value(Detail.REMINDER):
        too_late = visit.outcome.made and not (recipe and recipe.is_new)
        step.say(line("reminder_too_late" if too_late else "reminder_noted"))
    elif said.commands.value(Detail.PREFERENCE) and visit.uses:
        step.say(line("preference_noted"))
    prompts.go_on(step)
    return True


def say_again(step: Step, said: Said) -> bool:
    if not manner.adjust(step, said.commands):
        return False
    presence.stay(step)
    (prompts.ask_again if step.lines else prompts.repeat)(step)
    return True


def pick_up(step: Step, said: Said) -> bool:
    """A courtesy, or anything at all that ends an interjection."""
    visit, words = step.visit, said.commands.without(say.Hint)
    nods = words.are(say.Nod()) or (words.are(say.Thank()) and _is_mid_task(visit))
    if nods and not (visit.offer or step.lines):
        return True  # "um" needs no reply
    if words.are(say.Yes()) and visit.help and visit.task is None:
        return True  # nor does "okay", from somebody who is waiting for staff
    resumes = visit.question and visit.question.passing and words.without(UNANSWERABLE, say.MayBeUnwell)
    if not (resumes or words.has(say.Courtesy)):
        return False
    presence.stay(step)
    thanks = words.has(say.Thank) and words.only(say.Thank, say.Yes, say.CarryOn)
    if thanks and visit.task is None and visit.uses and not step.queue:
        step.say(line("welcome"))
        step.interject(on_no=commands(say.Leave()))
    else:
        prompts.ask_again(step)
    return True


def apologise(step: Step, said: Commands) -> None:
    question = step.visit.question
    if said.has(say.Doubt):
        prompts.miss(step, "no_hurry")
    elif said.has(say.Yes) and question and (question.options or question.tasks or question.asking is Asking.SERVICE):
        prompts.miss(step, "which_one")
    else:
        prompts.miss(step, "not_sure" if step.visit.offer and said.has(say.Nod) else "not_caught")


def _is_mid_task(visit: Visit) -> bool:
    return visit.task is not None and visit.question is not None and not visit.question.passing
