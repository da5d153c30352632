"""The visit machine. Each event makes a Step: the next visit, the lines to say, and the effects."""

from dataclasses import replace

from frontdesk.core.bookings import DiaryUnavailableError, Reason
from frontdesk.core.context import Asking
from frontdesk.core.events import Settled, Tapped, Tick
from frontdesk.core.meaning import Act
from frontdesk.core.phrases import line
from frontdesk.core.visit import (
    consent,
    details,
    offers,
    presence,
    prompts,
    regrets,
    responses,
    returning,
    staff,
    touch,
)
from frontdesk.core.visit.state import Heard, Turn, Visit
from frontdesk.core.visit.step import Step
from frontdesk.core.world import World

VisitEvent = Turn | Tapped | Heard | Settled | Tick


def advance(visit: Visit, event: VisitEvent, world: World) -> Step:
    step = Step(visit, world)
    try:
        _dispatch(step, event)
    except DiaryUnavailableError:
        if step.visit.id is None:
            presence.begin(step)
        staff.call(step, Reason.FAULT)
    if step.visit.id and step.visit.phase is not visit.phase:
        step.audit("state", phase=step.visit.phase, task=step.visit.task)
    return step


def greet(visit: Visit, world: World) -> Step:
    """A new visit, with somebody known to be at the desk."""
    step = Step(visit, world)
    if visit.id:
        presence.end(step, "next visitor")
    presence.begin(step)
    prompts.carry_on(step)
    return step


def _dispatch(step: Step, event: VisitEvent) -> None:
    visit = step.visit
    match event:
        case Turn():
            _take_turn(step, event)
        case Tapped():
            if turn := touch.press(step, event):
                _take_turn(step, turn)
        case Heard():
            offers.count_heard(step, event)
            if not visit.nudged:
                visit.active_at, visit.quiet_since = max(visit.active_at, event.at), event.at
        case Settled():
            _settle(step, event)
        case Tick() if not visit.writing:
            staff.watch(step)
            if not step.lines:
                presence.watch(step)


def _take_turn(step: Step, turn: Turn) -> None:
    if writing := step.visit.writing:
        if reason := staff.reason_in(turn.meaning):
            staff.call(step, reason)
        elif writing.then is None or _weight(turn) >= _weight(writing.then):
            step.visit.writing = replace(writing, then=turn)
        return
    if not presence.admit(step, turn):
        return
    visit, meaning = step.visit, turn.meaning
    visit.turns += 1
    # The kinds of thing that were given, without their values.
    gave = " ".join(kind for kind in (*details.GIVEN, "reminder") if getattr(meaning, kind) is not None)
    acts = " ".join(sorted(meaning.acts))
    step.audit("turn", asking=visit.asking, by=turn.by, task=meaning.task, acts=acts, gave=gave)
    if visit.put_away:
        if owed := returning.turn_to_answer(step, visit.put_away, turn):
            responses.respond(step, owed)
        return
    if Act.YES in meaning.acts and _weigh_yes(step, turn):
        return
    if visit.untold:
        step.tell(visit.untold)
    responses.respond(step, turn)


def _weight(turn: Turn) -> int:
    """Of what is said during a write, one turn is answered afterwards: an objection before all else."""
    acts = turn.meaning.acts
    return 2 if acts & regrets.OBJECTING else 0 if acts & {Act.BACKCHANNEL, *responses.COURTESIES} else 1


def _weigh_yes(step: Step, yes: Turn) -> bool:
    """Whether the yes has been dealt with. One that is no answer to the offer is a turn like any other."""
    visit, offer = step.visit, step.visit.offer
    if offer is None:
        return False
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


def _settle(step: Step, settled: Settled) -> None:
    visit, writing = step.visit, step.visit.writing
    if writing is None or settled.key != writing.offer.version:
        return
    visit.writing = None
    offers.report(step, writing.offer, settled.outcome)
    if writing.then:
        responses.respond(step, writing.then)
    if visit.question is None and step.visit.id:
        prompts.carry_on(step)
