"""Whether somebody is at the desk: how a visit begins, how long it waits, and how it ends."""

from dataclasses import replace
from typing import Any

from frontdesk.core import commands as say
from frontdesk.core.commands import Commands, Topic, commands
from frontdesk.core.context import Asking
from frontdesk.core.effects import Forget
from frontdesk.core.names import could_be
from frontdesk.core.phrases import line
from frontdesk.core.practice import Patience
from frontdesk.core.understanding.keywords import acts_of
from frontdesk.core.visit import identity, manner, messages, outcomes, privacy, staff
from frontdesk.core.visit.ledger import Ledger
from frontdesk.core.visit.state import Phase, Presence, Staff, Visit
from frontdesk.core.visit.step import Step
from frontdesk.core.visit.turns import Speech, Touch, Turn

WARY_SECONDS = 300
TRUST_SECONDS = 12  # of silence, after which somebody who finds a task done, or says hello, may be new
MOST_BORNE_WITH = 2  # turns in a row; more are likely to be talk in the lobby
ADDRESSING = (say.Start, say.HasOne, say.Greet, say.AskPractice, say.SwitchLanguage, say.Alert)
ADDRESSING_TOPICS = (Topic.HOURS, Topic.SERVICES, Topic.DESK)
IDLE_REMARKS = (say.Yes, say.No, say.Thank, say.Leave, say.Nod, say.Drop, say.Wait)


def addresses_desk(said: Commands) -> bool:
    asks = any(ask.topic in ADDRESSING_TOPICS for ask in said.every(say.Ask))
    wants = any(unsure.tasks for unsure in said.every(say.WhichTask)) or (said.service and not said.has(say.Chatter))
    return bool(asks or wants) or said.has(*ADDRESSING)


def admit(step: Step, turn: Turn) -> bool:
    """Whether the turn is part of a visit, which it may itself begin. If so, it is counted."""
    said, world = turn.said, step.world
    addressed = addresses_desk(said) or isinstance(turn.source, Touch)
    if step.visit.presence.parted and not addressed:
        return False
    if step.visit.id and _may_have_stepped_up(step.visit, turn):
        _lose_sight(step)
    if _is_somebody_new(step.visit, said):
        _start_afresh(step, turn)
    _update(step, unattended=False, quiet_since=world.seconds)
    if step.visit.id is None:
        wary, paused = world.seconds < step.visit.presence.wary_until, world.notices().paused
        if not (said.has(say.Alert) if paused else addressed or not (wary or said.has(*IDLE_REMARKS))):
            if wary:  # the talk goes on, and so does the wariness
                _update(step, wary_until=world.seconds + WARY_SECONDS)
            return False
        begin(step, engaged=addressed)
        _update(step, desk_paused=paused)
    _update(step, turns=step.visit.presence.turns + 1)
    gave = " ".join(sorted(each.detail for each in said.every(say.Set)))
    step.audit("turn", asking=step.visit.asking, by=turn.by, task=said.task, acts=" ".join(acts_of(said)), gave=gave)
    return True


def _may_have_stepped_up(visit: Visit, turn: Turn) -> bool:
    """Sooner than silence alone would tell: two of a pause, a greeting, and a request under another name."""
    said, known, presence = turn.said, visit.ledger.name, visit.presence
    paused = isinstance(turn.source, Speech) and turn.source.began - presence.quiet_since >= TRUST_SECONDS
    renames = bool(said.has(say.Start, say.WhichTask) and said.name and known and not could_be(said.name, known))
    return not presence.unattended and paused + said.has(say.Greet) + renames >= 2


def _is_somebody_new(visit: Visit, said: Commands) -> bool:
    greets = said.has(say.Greet)
    has_errand = said.has(say.Start, say.WhichTask, say.HasOne)
    has_own_errand = has_errand and (greets or not said.task or said.task is not (visit.task or visit.task_put_away))
    after_silence = visit.presence.unattended or visit.put_away is not None
    is_new = (visit.phase is Phase.DONE and greets) or (after_silence and has_own_errand)
    is_message = messages.is_being_left(visit) and not (visit.presence.nudged or (greets and has_own_errand))
    return visit.presence.parted or (is_new and not is_message and not privacy.is_back(visit, said))


def _start_afresh(step: Step, turn: Turn) -> None:
    """They inherit no name or open booking. Staff who have been called are still awaited."""
    visit = step.visit
    if not visit.calling_staff:
        end(step, "next visitor")
        manner.speak_in(step, visit.language if turn.text else None)
        return
    outcomes.drop_task(step)
    outcomes.disown(step)
    identity.forget_person(step)
    staff.lose_caller(step)
    # The request may be the message or the next visitor's errand, so it is taken for both.
    if turn.said.task and messages.is_being_left(visit) and messages.take(step, turn):
        staff.close_message(step)


def begin(step: Step, engaged: bool = True) -> None:
    _update(step, id=step.new_key(), engaged=engaged, active_at=step.world.seconds, quiet_since=step.world.seconds)


def end(step: Step, reason: str) -> None:
    presence, world = step.visit.presence, step.world
    step.audit("state", phase=Phase.IDLE, reason=reason)
    nobody = Presence(wary_until=0 if presence.engaged and not presence.misses else world.seconds + WARY_SECONDS)
    step.visit = Visit(world.practice.languages[0], presence=nobody, serial=step.visit.serial)
    step.effects.append(Forget())


def say_goodbye(step: Step, turn: Turn) -> None:
    visit = step.visit
    if task := visit.task or visit.task_put_away:  # "okay, bye" may have been meant as a yes
        step.tell(line(f"not_done_{task}" if visit.offer else "nothing_changed"))
    step.tell(line("goodbye"))
    if isinstance(turn.source, Touch) or not visit.outcome.made:
        end(step, "goodbye")
        return
    # The code stays up a little longer, to be noted or scanned, but it opens nothing for the next person.
    outcomes.drop_task(step)
    identity.close_booking(step)
    staff.stop_waiting(step)
    step.drop_question()
    step.reset(Ledger(), visit.frames)
    _update(step, parted=True)
    step.interject()


def stay(step: Step, wants_time: bool = False) -> None:
    """The visitor is there, and the visit is getting somewhere."""
    now = step.world.seconds
    if step.visit.id:
        active_at = max(step.visit.presence.active_at, now + wants_time * step.world.patience.nudge_seconds)
        _update(step, misses=0, engaged=True, nudged=False, unattended=False, active_at=active_at, quiet_since=now)


def count_miss(step: Step) -> int:
    _update(step, misses=step.visit.presence.misses + 1)
    return step.visit.presence.misses


def wait_afresh(step: Step) -> None:
    _update(step, nudged=False, active_at=step.world.seconds)


def bears_with(step: Step) -> bool:
    """Whether to offer a person once more for words that the desk can do nothing with. That counts as a miss."""
    presence = step.visit.presence
    if bears := presence.misses < (MOST_BORNE_WITH if presence.engaged else 1):
        _update(step, misses=presence.misses + 1, nudged=False)
    return bears


def count_silence_from(step: Step, seconds: float) -> None:
    if not step.visit.presence.nudged:
        _update(step, active_at=max(step.visit.presence.active_at, seconds), quiet_since=seconds)


def seconds_left(visit: Visit, patience: Patience, seconds: float) -> float | None:
    """Until the visit ends by itself; None while it will not."""
    awaiting_staff = (
        visit.help and visit.help.staff is Staff.CALLED and seconds - visit.help.since < patience.staff_seconds
    )
    if visit.id is None or visit.writing or awaiting_staff:
        return None
    # With nothing under way there is nothing to lose, and a name on the screen to clear.
    brief = visit.phase is Phase.DONE or not visit.presence.engaged
    lasts = patience.nudge_seconds if brief and not visit.calling_staff else patience.end_seconds
    return visit.presence.active_at + lasts - seconds


def watch(step: Step) -> None:
    visit, presence, world = step.visit, step.visit.presence, step.world
    if visit.id is None:
        return
    left, quiet = seconds_left(visit, world.patience, world.seconds), world.seconds - presence.active_at
    if left is not None and left <= 0:
        end(step, "silence")
        return
    if nudges := left is not None and not presence.nudged and quiet >= world.patience.nudge_seconds:
        _update(step, nudged=True)
        step.interject("still_there", on_yes=commands(say.CarryOn()))
    finished = visit.phase is Phase.DONE and visit.asking is Asking.OPEN
    trusted_for = TRUST_SECONDS if finished else world.patience.nudge_seconds
    if not presence.unattended and (nudges or world.seconds - presence.quiet_since >= trusted_for):
        _lose_sight(step)


def _lose_sight(step: Step) -> None:
    _update(step, unattended=True)
    privacy.hide(step)


def _update(step: Step, **changes: Any) -> None:
    step.visit.presence = replace(step.visit.presence, **changes)
