"""The desk's response to any turn other than a consenting yes."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from frontdesk.core.bookings import Reason
from frontdesk.core.context import Asking
from frontdesk.core.meaning import Act, Meaning, Task
from frontdesk.core.phrases import One, line
from frontdesk.core.visit import asides, details, messages, presence, prompts, regrets, staff, tasks
from frontdesk.core.visit.state import Question, Turn, Visit, just
from frontdesk.core.visit.step import Step

COURTESIES = {Act.GREETING, Act.PRESENT, Act.THANKS}
CARRY_ON = just(Act.PRESENT)
MOST_HUMOURED = 2  # in a row; more are likely to be talk in the lobby


@dataclass(frozen=True)
class Said:
    turn: Turn
    meaning: Meaning  # as an answer to the open question
    informed: bool  # it gave details, which have been taken in
    changed: bool  # and they were news


def respond(step: Step, turn: Turn) -> None:
    visit = step.visit
    if messages.take(step, turn):
        presence.stay(step)
        details.take_phone(step, turn.meaning)
        prompts.carry_on(step)
        return
    if regrets.offer_undo(step, turn):
        return
    meaning = _as_answer(step, visit.question, turn) if visit.question else turn.meaning
    if Act.LIKEWISE in meaning.acts and visit.topic:
        meaning = replace(meaning, acts=meaning.acts | {visit.topic})
    visit.topic = None
    wish, before = asides.without_topic(meaning), details.standing(visit)
    if informed := details.has_details(wish) and not (_abandons(visit, meaning) or _is_stray(visit, wish)):
        details.take(step, wish)
    said = Said(turn, meaning, informed, changed=details.standing(visit) != before)
    if not any(response(step, said) for response in RESPONSES):
        prompts.miss(step, _apology(meaning, visit))


def _as_answer(step: Step, question: Question, turn: Turn) -> Meaning:
    meaning, acts = turn.meaning, turn.meaning.acts
    if (
        question.offer
        and step.visit.task in (Task.BOOK, Task.MOVE)
        and replace(meaning, acts=acts - {Act.NO}) == Meaning(task=Task.MOVE)
    ):
        return just(Act.NO)  # "can I change it?"
    if step.visit.ledger.phone_start and Act.GIVE_UP in acts:  # "start again" is about the number
        return Meaning(phone_start="")
    if question.asking is Asking.PRACTITIONER and Act.PICK in acts:
        return replace(meaning, acts=acts - {Act.PICK}, practitioner="")
    if not (details.has_details(meaning) or asides.is_question(meaning) or staff.reason_in(meaning)):
        if question.on_no and Act.NO in acts and not acts & {Act.GIVE_UP, Act.GOODBYE, Act.WAIT}:
            meaning = question.on_no
        elif question.on_yes and Act.YES in acts:
            meaning = replace(question.on_yes, acts=question.on_yes.acts | acts & {Act.THANKS})
            step.visit.queue += (question.after_yes,) if question.after_yes else ()
        elif question.options and Act.YES in acts and step.visit.misses:
            meaning = Meaning(option=0)  # either will do, it seems; the read-back will tell
    return details.choosing(meaning, question.options)


def _abandons(visit: Visit, meaning: Meaning) -> bool:
    # "Cancel it", said of a booking that is only being read back, drops that and no other.
    unmade = meaning.task is Task.CANCEL and visit.task is Task.BOOK and visit.offer is not None
    return unmade or (Act.GIVE_UP in meaning.acts and meaning.task in (None, visit.task) and not meaning.days)


def _is_stray(visit: Visit, meaning: Meaning) -> bool:
    """A day or a time alone, once a booking is settled, is more likely talk in the lobby than a wish to move it.

    One that is meant comes with a task or an act, Act.INSTEAD at the least.
    """
    settled = visit.done is not None and visit.done.written is not None and visit.opened is not None
    return settled and replace(meaning, days=None, times=None, unfinished=False) == Meaning()


def _is_mid_task(visit: Visit) -> bool:
    return visit.task is not None and visit.question is not None and not visit.question.passing


def _humours(visit: Visit) -> bool:
    """Whether to offer a person once more for words that the desk cannot place. It counts as a miss."""
    if visit.misses >= (MOST_HUMOURED if visit.engaged else 1):
        return False
    visit.misses, visit.nudged = visit.misses + 1, False
    return True


def _needs_staff(step: Step, said: Said) -> bool:
    reason = staff.reason_in(said.meaning)
    if reason is None or (reason is Reason.NO_CODE and step.visit.task in (Task.BOOK, Task.CHECK_IN)):
        return False
    question = step.visit.question
    if reason is Reason.PERSON and question and question.line == line("offer_person"):
        reason = Reason.QUESTION
    presence.stay(step)
    (staff.hand_over if reason is Reason.NO_CODE else staff.call)(step, reason)
    staff.follow_up(step)
    return True


def _may_be_unwell(step: Step, said: Said) -> bool:
    if Act.UNWELL not in said.meaning.acts or not _humours(step.visit):
        return False
    step.tell(line("may_be_unwell"))
    prompts.offer_person(step, Act.PAIN)
    return True


def _names_no_day(step: Step, said: Said) -> bool:
    if Act.NO_SUCH_DAY not in said.meaning.acts:
        return False
    presence.stay(step)
    step.tell(line("no_such_day"))
    step.forget("days")
    step.visit.offer = None
    step.ask(Asking.DATE, line("ask_other_day"))
    return True


def _stops(step: Step, said: Said) -> bool:
    """Goodbye, never mind, no, or wait."""
    visit, acts = step.visit, said.meaning.acts
    refuses = Act.NO in acts and visit.asking is Asking.CONFIRM
    if said.informed:
        return False
    if acts == {Act.GOODBYE, Act.DOUBT} and _is_mid_task(visit):
        step.interject("ask_carry_on", on_yes=CARRY_ON, on_no=just(Act.GOODBYE))
    elif Act.GOODBYE in acts:
        presence.say_goodbye(step, said.turn)
    elif _abandons(visit, said.meaning) or (refuses and visit.task is Task.CANCEL):
        step.tell(line("nothing_changed"))
        step.drop_task()
        visit.opened = None
        prompts.carry_on(step)
    elif refuses:
        visit.offer = None
        step.ask(Asking.OPEN, line("ask_change"))
    elif Act.WAIT in acts:
        presence.give_time(step)
        step.interject("take_your_time")
    else:
        return False
    presence.stay(step)
    return True


def _asks(step: Step, said: Said) -> bool:
    visit = step.visit
    unknown = Act.ASKS_UNKNOWN in said.meaning.acts
    if not asides.is_question(said.meaning) or (unknown and said.informed):  # "could I come on Tuesday?"
        return False
    if not unknown:
        presence.stay(step)
    elif not _humours(visit):
        return False
    if unknown and visit.help and visit.task is None:  # most likely "is anybody coming?"
        step.tell(staff.progress(visit.help))
        step.interject()
    elif asides.answer(step, said.meaning):
        (prompts.carry_on if said.informed else prompts.ask_again)(step)
    else:
        prompts.offer_person(step)
    return True


def _informs(step: Step, said: Said) -> bool:
    visit, meaning = step.visit, said.meaning
    if not said.informed:
        return False
    asides.adjust_manner(step, meaning)
    if said.changed:
        presence.stay(step)
    elif prompts.gives_up(step, reply_owed=True):
        return True
    if meaning.reminder:
        step.say(line("reminder_too_late" if visit.made and visit.task is not Task.BOOK else "reminder_noted"))
    elif meaning.preference and visit.uses:
        step.say(line("preference_noted"))
    prompts.carry_on(step)
    return True


def _cannot_choose(step: Step, said: Said) -> bool:
    """Whoever does not know what to book is offered the first service, and whoever is unsure when, the first slot."""
    visit = step.visit
    if Act.DOUBT not in said.meaning.acts or visit.task not in (Task.BOOK, Task.MOVE):
        return False
    if visit.asking is Asking.SERVICE:
        usual = tasks.bookable(step.world.practice)[0]
        step.ask(
            Asking.SERVICE,
            line("offer_service", service=One(usual)),
            on_yes=Meaning(service=usual),
            on_no=just(Act.PERSON),
        )
    elif visit.asking in (Asking.DATE, Asking.TIME):
        details.take(step, just(Act.PICK))
        prompts.carry_on(step)
    else:
        return False
    presence.stay(step)
    return True


def _wants_it_again(step: Step, said: Said) -> bool:
    if not asides.adjust_manner(step, said.meaning):
        return False
    presence.stay(step)
    (prompts.ask_again if step.lines else prompts.repeat)(step)
    return True


def _is_there(step: Step, said: Said) -> bool:
    """A courtesy, or anything at all that picks the visit up after an interjection."""
    visit, acts = step.visit, said.meaning.acts
    nods = acts == {Act.BACKCHANNEL} or (acts == {Act.THANKS} and _is_mid_task(visit))
    if nods and not (visit.offer or step.lines):
        return True  # "um" needs no reply
    if acts == {Act.YES} and visit.help and visit.task is None:
        return True  # nor does "okay", from somebody who is waiting for staff
    resumes = visit.question is not None and visit.question.passing and bool(acts - {Act.ASKS_UNKNOWN, Act.UNWELL})
    if not (resumes or acts & COURTESIES):
        return False
    presence.stay(step)
    if (
        Act.THANKS in acts <= {Act.THANKS, Act.YES, Act.PRESENT}
        and visit.task is None
        and visit.uses
        and not visit.queue
    ):
        step.say(line("welcome"))
        step.interject(on_no=just(Act.GOODBYE))
    else:
        prompts.ask_again(step)
    return True


# The first that takes the turn answers it.
RESPONSES: tuple[Callable[[Step, Said], bool], ...] = (
    _needs_staff,
    _may_be_unwell,
    _names_no_day,
    _stops,
    _asks,
    _informs,
    _cannot_choose,
    _wants_it_again,
    _is_there,
)


def _apology(meaning: Meaning, visit: Visit) -> str:
    if Act.DOUBT in meaning.acts:
        return "no_hurry"
    if Act.YES in meaning.acts and visit.question and (visit.question.options or visit.asking is Asking.SERVICE):
        return "which_one"
    return "not_sure" if visit.offer and Act.BACKCHANNEL in meaning.acts else "not_caught"
