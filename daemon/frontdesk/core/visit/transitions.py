"""Every transition of the visit: what each event does, and which frame or command answers a turn."""

from collections.abc import Callable
from dataclasses import replace

from frontdesk.core import commands as say
from frontdesk.core.events import Settled, Tick
from frontdesk.core.visit import (
    answers,
    asides,
    clarifying,
    details,
    manner,
    messages,
    offers,
    presence,
    prompts,
    replies,
    returning,
    staff,
    triage,
    undoing,
)
from frontdesk.core.visit.frames import Triaging, Writing
from frontdesk.core.visit.replies import Said
from frontdesk.core.visit.step import Step
from frontdesk.core.visit.tasks import switching
from frontdesk.core.visit.turns import Busy, Heard, Touch, Turn

VisitEvent = Turn | Busy | Heard | Settled | Tick

# Once a turn's details are in the ledger, the first row that it has a command for, and that accepts it, answers it.
ANSWERS: tuple[tuple[type[say.Command], Callable[[Step, Said], bool]], ...] = (
    (say.MayBeEmergency, replies.ask_if_emergency),
    (say.Alert, replies.call_staff),
    (say.MayBeUnwell, replies.offer_staff),
    (say.Leave, replies.leave),
    (say.Drop, replies.drop),
    (say.No, replies.ask_what_to_change),
    (say.Wait, replies.wait),
    (say.WhichTask, clarifying.which_task),
    (say.Unclear, clarifying.which_value),
    (say.Enquiry, replies.digress),
    (say.MayMean, clarifying.which_service),
    (say.Wish, replies.go_on_with_task),
    (say.Doubt, clarifying.help_to_choose),
    (say.Manner, replies.say_again),
    (say.Command, replies.pick_up),
)


def take(step: Step, event: VisitEvent) -> None:
    visit = step.visit
    match event:
        case Turn() if visit.writing:
            undoing.hold_for_result(step, visit.writing, event)
        case Turn():
            _turn(step, event)
        case Busy(wants_time):
            if wants_time and visit.presence.nudged:
                _turn(step, Turn(say.commands(say.CarryOn()), Touch(0)))
            presence.stay(step, wants_time)
        case Heard(_, at):
            offers.count_heard(step, event)
            presence.count_silence_from(step, at)
        case Settled(key, outcome) if visit.writing and key == visit.writing.offer.version:
            writing = visit.writing
            step.close(Writing)
            offers.report(step, writing.offer, outcome)
            if writing.then:
                _answer(step, writing.then)
            if step.visit.id and step.visit.question is None:
                prompts.go_on(step)
        case Tick() if visit.frames.find(Triaging):
            triage.watch(step)
        case Tick() if not visit.writing:
            staff.watch(step)
            if not step.lines:
                presence.watch(step)


def _turn(step: Step, turn: Turn) -> None:
    """The frames that wait for something in particular hear the turn first."""
    manner.speak_in(step, turn.language)
    if step.visit.frames.find(Triaging):
        turn = replace(turn, said=triage.answer(step, turn.said))
    if not presence.admit(step, turn):
        return
    visit = step.visit
    if visit.put_away:
        if owed := returning.turn_to_answer(step, visit.put_away, turn):
            _answer(step, owed)
    elif not (visit.offer and turn.said.has(say.Yes) and replies.weigh_yes(step, visit.offer, turn)):
        if visit.outcome.untold:
            step.tell(visit.outcome.untold)
        _answer(step, turn)


def _answer(step: Step, turn: Turn) -> None:
    if messages.take(step, turn):
        replies.follow_message(step, turn.said)
        return
    if undoing.offer_undo(step, turn):
        return
    commands = switching.with_task(step, asides.with_topic(step, answers.in_place_of(step, turn)))
    said = Said(turn, commands, is_news=commands.has(say.Wish) and details.take(step, commands))
    if not any(commands.has(kind) and answer(step, said) for kind, answer in ANSWERS):
        replies.apologise(step, commands)
