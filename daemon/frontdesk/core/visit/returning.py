"""The turns that come while a visitor's details are put away: is it they, or somebody else?"""

from dataclasses import replace

from frontdesk.core.context import Asking, Context
from frontdesk.core.meaning import Act, Meaning
from frontdesk.core.phrases import line
from frontdesk.core.visit import asides, details, messages, presence, privacy, staff
from frontdesk.core.visit.state import PutAway, Turn, just
from frontdesk.core.visit.step import Step


def turn_to_answer(step: Step, put_away: PutAway, turn: Turn) -> Turn | None:
    """None if it has to wait for the name, which has then been asked for."""
    visit, meaning = step.visit, turn.meaning
    if is_back := privacy.is_back(visit, meaning):
        privacy.give_back(step, put_away)
    if staff.reason_in(meaning) or messages.is_being_left(visit):
        return turn
    if is_back:
        rest = replace(meaning, name=None, unfinished=False)
        says_more = details.has_details(rest) or asides.is_question(rest)
        return replace(turn, meaning=rest) if says_more else put_away.turn or replace(turn, meaning=just(Act.PRESENT))
    if not (meaning.recall or details.has_details(asides.without_topic(meaning))):
        return turn
    visit.made = ()
    if meaning.name and " " not in meaning.name and not visit.job.doubted_name:
        visit.job = replace(visit.job, doubted_name=meaning.name)
        step.ask(Asking.NAME, line("ask_whole_name"), on_no=just(Act.GIVE_UP))
        return None
    if meaning.name:
        return _of_somebody_else(step, put_away, turn)
    if visit.ledger.name or (visit.done and meaning.service):
        return turn
    presence.stay(step)
    visit.put_away = replace(put_away, turn=turn)
    step.ask(Asking.NAME, line("ask_name_first"), on_no=just(Act.GIVE_UP))
    return None


def _of_somebody_else(step: Step, put_away: PutAway, turn: Turn) -> Turn:
    """A request that waited for the name is then their own, and is read afresh, with nothing of the last visitor's."""
    if details.has_details(replace(turn.meaning, name=None)):
        return turn
    world, earlier = step.world, put_away.turn.text if put_away.turn else ""
    request = world.grammars[step.visit.language].understand(earlier, Context(world.now))
    if request.task or request.service:
        return replace(turn, meaning=replace(request, name=turn.meaning.name))
    step.say(line("nothing_under_way", name=turn.meaning.name))
    return replace(turn, meaning=Meaning(name=turn.meaning.name))
