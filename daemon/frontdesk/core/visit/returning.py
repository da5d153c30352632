"""The turns that come while a visitor's details are put away: is it they, or somebody else?"""

from dataclasses import replace

from frontdesk.core import commands as say
from frontdesk.core.commands import Commands, Detail, commands
from frontdesk.core.context import Asking, Context
from frontdesk.core.phrases import line
from frontdesk.core.visit import asides, messages, outcomes, presence, privacy
from frontdesk.core.visit.frames import PutAway
from frontdesk.core.visit.step import Step
from frontdesk.core.visit.turns import Turn


def turn_to_answer(step: Step, put_away: PutAway, turn: Turn) -> Turn | None:
    """None if it has to wait for the name, which has then been asked for."""
    visit, said = step.visit, turn.said
    if is_back := privacy.is_back(visit, said):
        privacy.give_back(step, put_away)
    if said.has(say.Alert) or messages.is_being_left(visit):
        return turn
    if is_back:
        rest = said.without(Detail.NAME)
        says_more = rest.has(say.Wish, say.Enquiry)
        return replace(turn, said=rest) if says_more else put_away.turn or replace(turn, said=commands(say.CarryOn()))
    if not (said.has(say.Recall) or asides.without_subject(said).has(say.Wish)):
        return turn
    outcomes.disown(step)
    if said.name and " " not in said.name and not visit.ledger.doubted_name:
        step.note(doubted_name=said.name)
        step.ask(Asking.NAME, line("ask_whole_name"), on_no=commands(say.Drop()))
        return None
    if said.name:
        return replace(turn, said=_of_somebody_else(step, put_away, said))
    if visit.ledger.name or (visit.outcome.over and said.service):
        return turn
    presence.stay(step)
    step.amend(PutAway, turn=turn)
    step.ask(Asking.NAME, line("ask_name_first"), on_no=commands(say.Drop()))
    return None


def _of_somebody_else(step: Step, put_away: PutAway, said: Commands) -> Commands:
    """A request that waited for the name is then their own, and is read afresh, with nothing of the last visitor's."""
    if said.without(Detail.NAME).has(say.Wish):
        return said
    world, name, waited = step.world, said.of(say.Set), put_away.turn
    if waited and (waited.said.task or waited.said.service):
        request = world.grammars[step.visit.language].understand(waited.text, Context(world.now)).commands
        return request.without(Detail.NAME, say.Start).plus(*name, *waited.said.of(say.Start))
    step.say(line("nothing_under_way", name=said.name))
    return name
