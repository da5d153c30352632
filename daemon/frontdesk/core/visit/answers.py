"""What a bare yes, no or "the second one" stands for, given the question that it answers."""

from frontdesk.core import commands as say
from frontdesk.core.commands import Commands, Detail, commands, setting_slot
from frontdesk.core.context import Asking
from frontdesk.core.visit.frames import Question
from frontdesk.core.visit.step import Step
from frontdesk.core.visit.turns import Turn


def in_place_of(step: Step, turn: Turn) -> Commands:
    visit, question, said = step.visit, step.visit.question, turn.said
    if question is None or visit.awaited is None:
        return said
    if visit.ledger.phone_start and said.has(say.Drop):  # "start again" is about the number
        return commands(say.PartOfPhone(""))
    if question.asking is Asking.PRACTITIONER and said.has(say.Pick):
        return said.without(say.Pick, Detail.PRACTITIONER).plus(say.Set(Detail.PRACTITIONER, ""))
    if not said.has(say.Wish, say.Enquiry, say.Alert, say.MayBeUnwell):
        if question.on_no and _declines(turn, question):
            said = question.on_no
        elif question.on_yes and said.has(say.Yes):
            said = question.on_yes.plus(*said.of(say.Thank))
            step.set_queue(*step.queue, *filter(None, [question.after_yes]))
        elif question.options and said.has(say.Yes) and visit.presence.misses:
            said = commands(say.Choose(0))  # either will do, it seems; the read-back will tell
    return _chosen(said, visit.awaited)


def _declines(turn: Turn, question: Question) -> bool:
    said = turn.said
    if question.asking is Asking.PHONE and said.has(say.Drop):  # "never mind" is about the number
        return True
    # A "not" among words that nobody could place must not send the visitor away.
    ends_visit = question.on_no is not None and question.on_no.has(say.Leave)
    return said.has(say.No) and not (said.has(say.Drop, say.Leave, say.Wait) or (ends_visit and turn.has_other_words))


def _chosen(said: Commands, question: Question) -> Commands:
    if (choice := said.find(say.Choose)) is None:
        return said
    if choice.index < len(question.tasks):
        task = said.task or question.tasks[choice.index]
        return said.without(say.Choose, say.WhichTask).plus(say.Start(task))
    if choice.index >= len(question.options):
        return said.without(say.Choose)
    option = question.options[choice.index]
    rest = said.without(Detail.DATE, Detail.TIME) if option.time else said.without(Detail.DATE)
    return rest.plus(*setting_slot(option.day, option.time))
