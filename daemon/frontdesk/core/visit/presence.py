"""How a visit begins and ends."""

from dataclasses import replace

from frontdesk.core.context import Asking
from frontdesk.core.effects import Forget
from frontdesk.core.meaning import Act, Meaning
from frontdesk.core.names import could_be
from frontdesk.core.phrases import line
from frontdesk.core.practice import Patience
from frontdesk.core.visit import messages, privacy, staff
from frontdesk.core.visit.ledger import Ledger
from frontdesk.core.visit.state import Phase, Speech, Staff, Touch, Turn, Visit, just
from frontdesk.core.visit.step import Step

WARY_SECONDS = 300
TRUST_SECONDS = 12  # of silence, after which somebody who finds a task done, or says hello, may be new
ADDRESSING = {Act.GREETING, Act.ASKS_HOURS, Act.ASKS_SERVICES, Act.ASKS_DESK, *staff.REASONS}
IDLE_REMARKS = {Act.YES, Act.NO, Act.THANKS, Act.GOODBYE, Act.BACKCHANNEL, Act.GIVE_UP, Act.WAIT}


def addresses_desk(meaning: Meaning) -> bool:
    return bool(meaning.task or meaning.service or meaning.language or meaning.acts & ADDRESSING) or (
        meaning.answer is not None
    )


def admit(step: Step, turn: Turn) -> bool:
    """Whether the turn is part of a visit, which it may itself begin."""
    meaning, world = turn.meaning, step.world
    addressed = addresses_desk(meaning) or isinstance(turn.source, Touch)
    if step.visit.parted and not addressed:
        return False
    if step.visit.id and _may_have_stepped_up(step.visit, turn):
        privacy.hide(step)
    if _is_somebody_new(step.visit, meaning):
        _start_afresh(step, turn)
    step.visit.unattended, step.visit.quiet_since = False, world.seconds
    if step.visit.id is None:
        wary, barred = world.seconds < step.visit.wary_until, world.notices().paused
        heeded = staff.reason_in(meaning) if barred else addressed or not (wary or meaning.acts & IDLE_REMARKS)
        if not heeded:
            if wary:  # the talk goes on, and so does the wariness
                step.visit.wary_until = world.seconds + WARY_SECONDS
            return False
        begin(step, engaged=addressed)
        step.visit.barred = barred
    return True


def _may_have_stepped_up(visit: Visit, turn: Turn) -> bool:
    """Sooner than silence alone would tell: two of a pause, a greeting, and a request under another name."""
    meaning, known = turn.meaning, visit.ledger.name
    paused = isinstance(turn.source, Speech) and turn.source.began - visit.quiet_since >= TRUST_SECONDS
    renames = bool(meaning.task and meaning.name and known and not could_be(meaning.name, known))
    return not visit.unattended and paused + (Act.GREETING in meaning.acts) + renames >= 2


def _is_somebody_new(visit: Visit, meaning: Meaning) -> bool:
    greets = Act.GREETING in meaning.acts
    has_own_errand = meaning.task is not None and (greets or meaning.task is not (visit.task or visit.task_put_away))
    after_silence = visit.unattended or visit.put_away is not None
    is_new = (visit.phase is Phase.DONE and greets) or (after_silence and has_own_errand)
    is_message = messages.is_being_left(visit) and not (visit.nudged or (greets and has_own_errand))
    return visit.parted or (is_new and not is_message and not privacy.is_back(visit, meaning))


def _start_afresh(step: Step, turn: Turn) -> None:
    """They inherit no name or open booking. Staff who have been called are still awaited."""
    visit = step.visit
    if not (visit.help and visit.calling_staff):
        end(step, "next visitor")
        step.visit.language = visit.language if turn.text else step.visit.language
        return
    step.drop_task()
    step.forget_person()
    staff.lose_caller(step)
    visit.made = ()
    # The request may be the message or the next visitor's errand, so it is taken for both.
    if turn.meaning.task and messages.is_being_left(visit) and messages.take(step, turn):
        visit.help = replace(visit.help, staff=Staff.NOTIFIED)


def begin(step: Step, engaged: bool = True) -> None:
    visit = step.visit
    visit.id, visit.engaged = step.new_key(), engaged
    visit.active_at = visit.quiet_since = step.world.seconds


def end(step: Step, reason: str) -> None:
    visit, world = step.visit, step.world
    step.audit("state", phase=Phase.IDLE, reason=reason)
    wary_until = 0 if visit.engaged and not visit.misses else world.seconds + WARY_SECONDS
    step.visit = Visit(world.practice.languages[0], serial=visit.serial, wary_until=wary_until)
    step.effects.append(Forget())


def say_goodbye(step: Step, turn: Turn) -> None:
    visit = step.visit
    if task := visit.task or visit.task_put_away:  # "okay, bye" may have been meant as a yes
        step.tell(line(f"not_done_{task}" if visit.offer else "nothing_changed"))
    step.tell(line("goodbye"))
    if isinstance(turn.source, Touch) or not visit.made:
        end(step, "goodbye")
        return
    # The code stays up a little longer, to be noted or scanned, but it opens nothing for the next person.
    step.drop_task()
    visit.ledger, visit.opened, visit.help, visit.parted = Ledger(), None, None, True
    step.interject()


def stay(step: Step, engaged: bool = True) -> None:
    """The visitor is there, and the visit is getting somewhere."""
    visit = step.visit
    if visit.id:
        visit.misses, visit.engaged = 0, visit.engaged or engaged
        visit.nudged = visit.unattended = False
        visit.active_at, visit.quiet_since = max(visit.active_at, step.world.seconds), step.world.seconds


def give_time(step: Step) -> None:
    step.visit.active_at = step.world.seconds + step.world.patience.nudge_seconds


def seconds_left(visit: Visit, patience: Patience, seconds: float) -> float | None:
    """Until the visit ends by itself; None while it will not."""
    awaiting_staff = (
        visit.help and visit.help.staff is Staff.CALLED and seconds - visit.help.since < patience.staff_seconds
    )
    if visit.id is None or visit.writing or awaiting_staff:
        return None
    # With nothing under way there is nothing to lose, and a name on the screen to clear.
    brief = visit.phase is Phase.DONE or not visit.engaged
    lasts = patience.nudge_seconds if brief and not visit.calling_staff else patience.end_seconds
    return visit.active_at + lasts - seconds


def watch(step: Step) -> None:
    visit, world = step.visit, step.world
    if visit.id is None:
        return
    left, quiet = seconds_left(visit, world.patience, world.seconds), world.seconds - visit.active_at
    if left is not None and left <= 0:
        end(step, "silence")
        return
    if nudges := left is not None and not visit.nudged and quiet >= world.patience.nudge_seconds:
        visit.nudged = True
        step.interject("still_there", on_yes=just(Act.PRESENT))
    finished = visit.phase is Phase.DONE and visit.asking is Asking.OPEN
    trusted_for = TRUST_SECONDS if finished else world.patience.nudge_seconds
    if not visit.unattended and (nudges or world.seconds - visit.quiet_since >= trusted_for):
        privacy.hide(step)
