"""What a transcript means in this visit, and how likely it is that more will follow."""

import re
from dataclasses import replace
from datetime import datetime

from frontdesk.core.context import Asking, Context
from frontdesk.core.effects import Consult
from frontdesk.core.events import Span, Transcript
from frontdesk.core.floor import Sort, Words
from frontdesk.core.meaning import Act, Meaning, Task
from frontdesk.core.strays import DeskVoice, as_noise, is_stray
from frontdesk.core.visit.presence import addresses_desk
from frontdesk.core.visit.state import Visit, just
from frontdesk.core.visit.step import SLOT_FACTS
from frontdesk.core.world import World

FAMILIAR = 0.5  # the share of a sentence's words that a language's grammar knows
PERSONAL = (Asking.NAME, Asking.PHONE, Asking.CODE, Asking.MESSAGE)
PREAMBLES = {Act.GREETING, Act.BACKCHANNEL, Act.PRESENT, Act.THANKS}
SPELT = re.compile(r"\b[A-Z]+\W*$")  # ends in letters, as Whisper writes them


def context(visit: Visit, now: datetime) -> Context:
    ledger, question = visit.ledger, visit.question
    if visit.put_away and visit.task_put_away and question and question.passing:
        # The answer to their last question may still come.
        return replace(context(visit.put_away.visit, now), name=None)
    asking, options = (question.behind or question.asking, question.options) if question else (Asking.OPEN, ())
    name = visit.offer.name if visit.offer else ledger.name or visit.job.doubted_name
    so_far = ledger.phone if asking is Asking.PHONE else None  # where lengths vary, a whole number may go on
    among = None if visit.offer else ledger.days
    return Context(now, asking, *visit.slot_in_mind, name, options, among, ledger.phone_start or so_far or "")


def languages(visit: Visit, world: World) -> tuple[str, ...]:
    """Only an opening sentence is long enough to tell its language by."""
    if visit.task or visit.task_put_away or visit.asking not in (None, Asking.OPEN):
        return (visit.language,)
    return visit.language, *(code for code in world.practice.languages if code != visit.language)


def sort(span: Span, transcript: Transcript, visit: Visit, world: World, desk: DeskVoice) -> Words:
    words = read(span, transcript, visit, world)
    return as_noise(words) if is_stray(words, visit, desk) else words


def read(span: Span, transcript: Transcript, visit: Visit, world: World) -> Words:
    language, meaning = _understand(transcript, visit, world)
    return Words(span, transcript, meaning, language, _how_complete(meaning, transcript.text, visit))


def for_llm(words: Words, visit: Visit, world: World) -> Consult | None:
    """What the grammar could not place. Not while an offer is open, which would stay so during the wait."""
    asked, text = context(visit, world.now), words.transcript.text
    if (
        not (world.has_llm and visit.id and text)
        or words.meaning != Meaning()
        or asked.asking in PERSONAL
        or visit.offer
    ):
        return None
    known = Meaning(task=visit.task, **{kind: getattr(visit.ledger, kind) for kind in (*SLOT_FACTS, "preference")})
    return Consult(words.span, text, asked, words.language or visit.language, known)


def _understand(transcript: Transcript, visit: Visit, world: World) -> tuple[str, Meaning]:
    """In the visit's language, unless the words open a visit in another, or are plainly in another."""
    asked, text, grammars = context(visit, world.now), transcript.text, world.grammars
    own = grammars[visit.language].understand(text, asked)
    if len(grammars) == 1:
        return visit.language, own
    known = {code: grammars[code].familiarity(text) for code in (visit.language, *grammars)}
    other = transcript.language or visit.language
    other = max(known, key=known.__getitem__) if other == visit.language else other
    meaning = grammars[other].understand(text, asked)
    opens = other in languages(visit, world) and addresses_desk(meaning)
    # Never for a yes, whose second look was taken in the visit's language.
    plainly = known[other] >= FAMILIAR > known[visit.language] and Act.YES not in meaning.acts
    return (other, meaning) if opens or (plainly and meaning not in (own, Meaning())) else (visit.language, own)


def _how_complete(meaning: Meaning, text: str, visit: Visit) -> Sort:
    if meaning.unfinished:
        return Sort.UNFINISHED
    if Act.YES in meaning.acts and visit.offer:
        return Sort.CONSENT
    # Waiting costs little where the reply would be an apology, and haste costs much where it would drop the task.
    unplaced = meaning in (Meaning(), just(Act.ASKS_UNKNOWN), just(Act.DOUBT))
    unplaced |= meaning == just(Act.YES) and not (visit.question and visit.question.on_yes)
    leaving = Act.GOODBYE in meaning.acts and visit.task is not None
    if unplaced or leaving or _may_go_on_with_name(meaning, text, visit) or visit.asking is Asking.MESSAGE:
        return Sort.UNFINISHED
    return Sort.OPENING if _leads_on(meaning, visit) else Sort.ANSWER


def _may_go_on_with_name(meaning: Meaning, text: str, visit: Visit) -> bool:
    """Half a name, a spelling, or a name given again, which is usually spelt next."""
    if meaning.name is None:
        return False
    half = visit.asking is Asking.NAME and " " not in meaning.name
    spelling = SPELT.search(text) is not None
    return half or spelling or bool(visit.ledger.name or visit.job.doubted_name)


def _leads_on(meaning: Meaning, visit: Visit) -> bool:
    """A "hello" leads to the request, a "no" to the correction, and "a booking" to what for and when."""
    rest = replace(meaning, acts=meaning.acts - PREAMBLES)
    if rest == Meaning() or replace(rest, wrong=None) == just(Act.NO):
        return True
    asks_nothing = not rest.acts and rest.answer is None
    return visit.task is None and asks_nothing and meaning.task in (None, Task.BOOK) and not meaning.days
