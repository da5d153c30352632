"""The desk's response to any turn other than a consenting yes."""

from dataclasses import replace

from frontdesk.core.bookings import Reason
from frontdesk.core.meaning import Act, Asking, Detail, Meaning, Task
from frontdesk.core.phrases import line
from frontdesk.core.visit import asides, details, presence, prompts, staff, tasks
from frontdesk.core.visit.state import Phase, Question, Turn, Visit, just
from frontdesk.core.visit.step import Step

OBJECTING = {Act.NO, Act.WAIT, Act.DOUBT, Act.GIVE_UP}
COURTESIES = {Act.GREETING, Act.PRESENT, Act.THANKS}
CARRY_ON = just(Act.PRESENT)


def respond(step: Step, turn: Turn, cut_in: bool) -> None:
    """`cut_in`: the visitor spoke between a yes and the end of its result."""
    visit = step.visit
    if visit.done and visit.done.written and _regrets(turn.meaning, cut_in):
        step.interject("offer_undo", on_yes=tasks.undoing(visit.done.written.write), on_no=CARRY_ON)
        return
    meaning = _as_answer(step, visit.question, turn) if visit.question else turn.meaning
    wish = asides.without_topic(meaning)
    again = asides.adjust_manner(step, meaning)
    informed = details.has_details(wish) and not _abandons(visit, meaning)
    if informed:
        details.take(step, wish)
    resumes = visit.question is not None and visit.question.passing and meaning != Meaning()
    if _break_off(step, replace(turn, meaning=meaning), informed):
        presence.stay(step)
    elif informed or again or resumes or asides.is_question(meaning) or meaning.acts & COURTESIES:
        presence.stay(step, engaged=informed or meaning.acts != {Act.ASKS_UNKNOWN})
        _reply(step, meaning, informed, again)
    elif meaning.acts != {Act.BACKCHANNEL} or visit.offer or step.lines:
        prompts.miss(step, _apology(meaning, visit.question))


def _regrets(meaning: Meaning, cut_in: bool) -> bool:
    """Whether the visitor may want the write that was just made undone."""
    if meaning.task or meaning.days or meaning.times or staff.reason_in(meaning):
        return False
    objects = meaning == Meaning() or bool(meaning.acts & OBJECTING)
    return (cut_in and objects) or Act.GIVE_UP in meaning.acts or meaning.wrong is Detail.NAME


def _as_answer(step: Step, question: Question, turn: Turn) -> Meaning:
    """What the turn means as an answer to the open question."""
    meaning, acts = turn.meaning, turn.meaning.acts
    if question.asking is Asking.MESSAGE and not acts & {Act.EMERGENCY, Act.REPEAT} and not meaning.language:
        staff.note_message(step, turn)
        return CARRY_ON
    if question.asking is Asking.PRACTITIONER and Act.PICK in acts:
        return replace(meaning, acts=acts - {Act.PICK}, practitioner="")
    if not (details.has_details(meaning) or asides.is_question(meaning) or staff.reason_in(meaning)):
        if question.on_no and Act.NO in acts and not acts & {Act.GIVE_UP, Act.GOODBYE}:
            meaning = question.on_no
        elif question.on_yes and Act.YES in acts:
            meaning = question.on_yes
        elif question.options and Act.YES in acts and step.visit.misses:
            meaning = Meaning(option=0)  # either will do, it seems; the read-back will tell
    return details.choosing(meaning, question.options)


def _abandons(visit: Visit, meaning: Meaning) -> bool:
    # "Cancel it", said of a booking that is only being read back, drops that and no other.
    unmade = meaning.task is Task.CANCEL and visit.task is Task.BOOK and visit.offer is not None
    return unmade or (Act.GIVE_UP in meaning.acts and meaning.task in (None, visit.task) and not meaning.days)


def _break_off(step: Step, turn: Turn, informed: bool) -> bool:
    """Deal with whatever takes the visit off its course. Whether there was any such thing."""
    visit, meaning = step.visit, turn.meaning
    refuses = Act.NO in meaning.acts and visit.asking is Asking.CONFIRM
    if reason := staff.reason_in(meaning):
        (staff.hand_over if reason is Reason.NO_CODE else staff.call)(step, reason)
    elif Act.NO_SUCH_DAY in meaning.acts:
        step.tell(line("no_such_day"))
        step.forget("days")
        visit.offer = None
        step.ask(Asking.DATE, line("ask_other_day"))
    elif informed:
        return False
    elif Act.GOODBYE in meaning.acts:
        presence.say_goodbye(step, turn)
    elif _abandons(visit, meaning) or (refuses and visit.task is Task.CANCEL):
        step.tell(line("nothing_changed"))
        step.drop_task()
        visit.opened = None
        prompts.carry_on(step)
    elif refuses:
        visit.offer = None
        step.ask(Asking.OPEN, line("ask_change"))
    elif Act.WAIT in meaning.acts:
        presence.give_time(step)
        step.interject("take_your_time")
    else:
        return False
    return True


def _reply(step: Step, meaning: Meaning, informed: bool, again: bool) -> None:
    rhetorical = informed and Act.ASKS_UNKNOWN in meaning.acts  # "could I come on Tuesday?"
    if asides.is_question(meaning) and not rhetorical and not asides.answer(step, meaning):
        step.interject("offer_person", on_yes=just(Act.PERSON), on_no=CARRY_ON)
    elif informed:
        if step.visit.uses and (meaning.reminder or meaning.preference):
            step.say(line("reminder_noted" if meaning.reminder else "preference_noted"))
        prompts.carry_on(step)
    elif again and not step.lines:
        prompts.repeat(step)
    elif meaning.acts == {Act.THANKS} and step.visit.phase is Phase.DONE:
        step.say(line("welcome"))
        step.interject(on_no=just(Act.GOODBYE))
    else:
        prompts.ask_again(step)


def _apology(meaning: Meaning, question: Question | None) -> str:
    if Act.DOUBT in meaning.acts:
        return "no_hurry"
    if Act.YES in meaning.acts and question and question.options:
        return "which_one"
    return "not_caught"
