"""Words that are no turn of the visitor's: the desk's own echo, and nods over a reply."""

import re
from dataclasses import dataclass
from math import inf

from rapidfuzz.fuzz import partial_ratio

from frontdesk.core import commands as say
from frontdesk.core.commands import Command, Commands, Understood
from frontdesk.core.floor import Sort, Words
from frontdesk.core.visit.state import Visit

ECHO_LIKENESS = 85  # out of 100
NODS: tuple[type[Command], ...] = (say.Nod, say.Thank)  # "thank you" is also what Whisper makes of a dying echo
NOD_SECONDS, SCRAP_SECONDS = 1.0, 0.45
ECHO_LASTS, SCRAP_LASTS = 0.4, 0.2  # seconds after the desk's last sound


@dataclass(frozen=True)
class DeskVoice:
    """The latest reply, as far as it bears on what the microphone hears."""

    said: str = ""
    until: float = -inf  # its last sound
    replying: bool = False  # it is still under way, if only paused


def is_no_turn(words: Words, visit: Visit, desk: DeskVoice) -> bool:
    mumble = says_only(words.said) and words.span.end - words.span.start <= NOD_SECONDS
    return is_void(words, desk) or is_scrap(words, desk) or (desk.replying and (mumble or is_nod(words, visit)))


def as_noise(words: Words) -> Words:
    return Words(words.span, words.transcript, Understood(), None, Sort.NOISE)


def is_nod(words: Words, visit: Visit) -> bool:
    """Whether it is "mm-hm", or a "yeah" that no question is ready for."""
    question = visit.question
    takes_yes = question is not None and (question.put_at < inf if question.offer else bool(question.on_yes))
    nods = NODS if takes_yes and not visit.outcome.untold else (*NODS, say.Yes)
    if words.span.end - words.span.start <= NOD_SECONDS and (visit.task or not visit.id):
        nods = (*nods, say.Leave, say.Greet)  # "bye" and "hi" are what Whisper makes of "uh-huh"
    return words.said.has(*nods) and says_only(words.said, *nods)


def says_only(said: Commands, *kinds: type[Command]) -> bool:
    """Besides what the desk can make nothing of."""
    return not said.without(*kinds, say.Hint, say.UNANSWERABLE)


def is_void(words: Words, desk: DeskVoice) -> bool:
    """Whether it holds no word, or only the desk's own."""
    heard, said = bare(words.transcript.text), bare(desk.said) if words.span.end <= desk.until + ECHO_LASTS else ""
    return not heard or (len(heard) <= len(said) and partial_ratio(f" {heard} ", f" {said} ") >= ECHO_LIKENESS)


def is_scrap(words: Words, desk: DeskVoice) -> bool:
    """A syllable that died away with the desk's voice is its echo, misheard. "No", "yes" and "help" are as brief."""
    span = words.span
    brief = span.end - span.start <= SCRAP_SECONDS and span.end <= desk.until + SCRAP_LASTS
    return brief and not words.said.has(say.Objection, say.Yes, say.Alert)


def bare(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
