"""What a transcript means in this visit, and how likely it is that more will follow."""

import re
from dataclasses import replace
from datetime import datetime

from frontdesk.core import commands as say
from frontdesk.core.bookings import Reason
from frontdesk.core.commands import Commands, Detail, Understood
from frontdesk.core.context import Asking, Context
from frontdesk.core.echoes import DeskVoice, as_noise, is_no_turn
from frontdesk.core.effects import Consult
from frontdesk.core.events import Span, Transcript
from frontdesk.core.floor import Sort, Words
from frontdesk.core.understanding import interpret
from frontdesk.core.visit.ledger import SLOT_FACTS
from frontdesk.core.visit.presence import addresses_desk
from frontdesk.core.visit.state import Visit
from frontdesk.core.visit.tasks import TASKS
from frontdesk.core.world import World

FAMILIAR = 0.5  # the share of a sentence's words that a language's grammar knows
PERSONAL = (Asking.NAME, Asking.PHONE, Asking.CODE, Asking.MESSAGE)
SPELT = re.compile(r"\b[A-Z]+\W*$")  # ends in letters, as Whisper writes them


def context(visit: Visit, now: datetime) -> Context:
    ledger, question = visit.ledger, visit.awaited
    if visit.put_away and visit.task_put_away and question and question.passing:
        # The answer to their last question may still come.
        return replace(context(visit.put_away.visit, now), name=None)
    asking = question.mends or question.asking if question else Asking.OPEN
    options, tasks = (question.options, question.tasks) if question else ((), ())
    name = visit.offer.name if visit.offer else ledger.name or ledger.doubted_name
    so_far = ledger.phone if asking is Asking.PHONE else None  # where lengths vary, a whole number may go on
    among, phone_start = None if visit.offer else ledger.days, ledger.phone_start or so_far or ""
    return Context(now, asking, *visit.slot_in_mind, name, options, among, phone_start, visit.task, tasks)


def languages(visit: Visit, world: World) -> tuple[str, ...]:
    """Only an opening sentence is long enough to tell its language by."""
    if visit.task or visit.task_put_away or visit.asking not in (None, Asking.OPEN):
        return (visit.language,)
    return visit.language, *(code for code in world.practice.languages if code != visit.language)


def sort(span: Span, transcript: Transcript, visit: Visit, world: World, desk: DeskVoice) -> Words:
    words = read(span, transcript, visit, world)
    return as_noise(words) if is_no_turn(words, visit, desk) else words


def read(span: Span, transcript: Transcript, visit: Visit, world: World) -> Words:
    language, understood = _understand(transcript, visit, world)
    return Words(span, transcript, understood, language, _how_complete(understood, transcript.text, visit))


def for_llm(words: Words, visit: Visit, world: World) -> Consult | None:
    """What the other readers could not place. Not while an offer is open, which would stay so during the wait."""
    asked, text = context(visit, world.now), words.transcript.text
    unsure = words.said.only(say.Hint) or words.said.has(say.WhichTask)
    if not (world.has_llm and visit.id and text and unsure) or asked.asking in PERSONAL or visit.offer:
        return None
    known = {"task": visit.task} | {kind: getattr(visit.ledger, kind) for kind in (*SLOT_FACTS, "preference")}
    return Consult(words.span, text, asked, words.language or visit.language, known)


def with_proposal(words: Words, proposal: Commands) -> Words:
    """The LLM settles which task is meant, or places what nobody else could. It can never give consent."""
    said = words.said
    if said.has(say.WhichTask):
        said = said.without(say.WhichTask).plus(*proposal.of(say.Start)) if proposal.task else said
    else:
        said = proposal.without(say.Yes) or said
    return replace(words, understood=replace(words.understood, commands=said))


def _understand(transcript: Transcript, visit: Visit, world: World) -> tuple[str, Understood]:
    """In the visit's language, unless the words open a visit in another, or are plainly in another."""
    asked, text, grammars = context(visit, world.now), transcript.text, world.grammars

    def read_in(code: str) -> Understood:
        return interpret(grammars[code].understand(text, asked), transcript.gist, asked, grammars.keys())

    own = read_in(visit.language)
    if len(grammars) == 1:
        return visit.language, own
    known = {code: grammars[code].familiarity(text) for code in (visit.language, *grammars)}
    other = transcript.language or visit.language
    other = max(known, key=known.__getitem__) if other == visit.language else other
    understood = read_in(other)
    said = understood.commands
    opens = other in languages(visit, world) and addresses_desk(said) and say.GetStaff(Reason.LANGUAGE) not in said
    # Never for a yes, whose second look was taken in the visit's language.
    plainly = known[other] >= FAMILIAR > known[visit.language] and not said.has(say.Yes)
    is_other = opens or (plainly and said != own.commands and not said.only(say.Hint))
    return (other, understood) if is_other else (visit.language, own)


def _how_complete(understood: Understood, text: str, visit: Visit) -> Sort:
    said = understood.commands.without(say.Hint)
    if understood.unfinished:
        return Sort.UNFINISHED
    if said.has(say.Yes) and visit.offer:
        return Sort.CONSENT
    # Waiting costs little where the reply would be an apology, and haste costs much where it would drop the task.
    unplaced = not said or said.are(say.UNANSWERABLE) or said.are(say.Doubt())
    unplaced |= said.are(say.Yes()) and not (visit.question and visit.question.on_yes)
    leaving = said.has(say.Leave) and visit.task is not None
    if unplaced or leaving or _may_go_on_with_name(said, text, visit) or visit.asking is Asking.MESSAGE:
        return Sort.UNFINISHED
    return Sort.OPENING if _leads_on(said, visit) else Sort.ANSWER


def _may_go_on_with_name(said: Commands, text: str, visit: Visit) -> bool:
    """Half a name, a spelling, or a name given again, which is usually spelt next."""
    if said.name is None:
        return False
    half = visit.asking is Asking.NAME and " " not in said.name
    spelling = SPELT.search(text) is not None
    return half or spelling or bool(visit.ledger.name or visit.ledger.doubted_name)


def _leads_on(said: Commands, visit: Visit) -> bool:
    """A "hello" leads to the request, a "no" to the correction, and "a booking" to what for and when."""
    rest = said.without(say.Courtesy, say.Nod)
    if not rest or rest.without(say.Reject).are(say.No()):
        return True
    is_half_said = rest.only(say.Start, say.Set, say.Reject, say.MayMean, say.HasOne, say.WhichTask)
    is_new = said.task is None or TASKS[said.task].is_new
    return visit.task is None and is_half_said and is_new and not said.value(Detail.DATE)
