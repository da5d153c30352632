"""A closer look at a word or two on which much hangs: the answer to a read-back, or a sound over the desk's voice.

In babble, one model alone will hear "yeah" in "no".
"""

import math
import re
from collections.abc import Callable, Mapping

from frontdesk.hearing.question import Question
from frontdesk.hearing.whisper import Reading, Whisper

LEAST_PLAIN = 0.15  # the chance that each model must give a plain yes,
LEAST_OTHER = 0.55  # or else the first word of another way of agreeing,
LEAST_SECOND = 0.9  # and the second of only two words, which may be one word misheard
OTHER_TRUST = 0.03  # beside the trust in a plain yes, which the language's file gives
LEAST_ODDS = 500  # against a no, from both models together
GARBLED_WORDS = 3
LEAST_OBJECTION = 0.003
CLOSE_CALL = 8  # odds, either way
LEAST_WORD = 0.25  # the chance of a first word that is to end a reply

SecondOpinion = Callable[[], tuple[Whisper, Reading]]


def flattened(text: str, question: Question) -> str:
    """Whisper often puts a question mark on a lone, level yes, so one model's is not believed."""
    return text.replace("?", ".") if text.strip("?").lower() in question.speech["plain_yes"] else text


def objection_in(question: Question, whisper: Whisper, reading: Reading, second: SecondOpinion) -> str | None:
    """The objection that a garbled word or two may be: "so" for "no", "stuff" for "stop"."""
    if len(reading.text.split()) > GARBLED_WORDS or question.said(reading.text):
        return None
    return _objection(question, whisper, reading, second)


def in_place_of(question: Question, whisper: Whisper, reading: Reading, second: SecondOpinion) -> str | None:
    """What to take for a short sound over a reply, unless its words are clear: an objection, or nothing.

    Whisper makes "bye" of a nod and "two" of a clatter, but is not sure of them.
    """
    if question.places(reading.text) and whisper.first_chance(reading) > max(
        LEAST_WORD, _nod(question, whisper, reading)
    ):
        return None
    return _objection(question, whisper, reading, second) or ""


def _objection(question: Question, whisper: Whisper, reading: Reading, second: SecondOpinion) -> str | None:
    """The word "no" or "stop", if that is likelier than a nod. A close call takes both models."""
    chances = {word: whisper.chance(word, reading, 0) for word in question.speech["objections"]}
    word = max(chances, key=chances.__getitem__)
    odds = chances[word] / _nod(question, whisper, reading)
    if chances[word] < LEAST_OBJECTION or odds < 1 / CLOSE_CALL:
        return None
    if odds < CLOSE_CALL:
        other, its_reading = second()
        odds *= other.chance(word, its_reading, 0) / _nod(question, other, its_reading) if its_reading.tokens else 0
    return f"{word.capitalize()}." if odds > 1 else None


def _nod(question: Question, whisper: Whisper, reading: Reading) -> float:
    return max(sum(whisper.chance(word, reading, 0) for word in question.speech["nods"]), 1e-6)


def borne_out(question: Question, readings: Mapping[Whisper, Reading]) -> bool:
    return (
        any(question.affirmed_by(reading.text) for reading in readings.values())
        and math.prod(_odds(question, whisper, reading) for whisper, reading in readings.items()) >= LEAST_ODDS
    )


def _odds(question: Question, whisper: Whisper, reading: Reading) -> float:
    """Of a yes against a no, at the word that decides. Nil if this model heard something else."""
    trust = question.speech["plain_yes"]
    words = re.findall(r"\w+", reading.text.lower())
    if not words or not reading.ended:
        return 0
    garbled_yes = words[0] in trust and not question.places(reading.text)
    if not garbled_yes and not question.affirmed_by(flattened(reading.text, question)):
        return 0
    place = whisper.place_of(trust, reading) or 0
    no = max(whisper.chance(question.speech["plain_no"], reading, place), 1e-4)
    chances = {word: whisper.chance(word, reading, place) for word in trust}
    if sum(chances.values()) >= LEAST_PLAIN:
        return float(sum(chance * trust[word] for word, chance in chances.items())) / no
    distinct = words[0] in question.speech["distinct_yes"] or _is_a_phrase(whisper, reading, words)
    other = whisper.chance(words[0], reading, 0)
    return other * OTHER_TRUST / no if distinct and other >= LEAST_OTHER else 0


def _is_a_phrase(whisper: Whisper, reading: Reading, words: list[str]) -> bool:
    if len(words) != 2 or "," in reading.text:
        return len(words) > 1
    place = whisper.place_of(words[1:], reading)
    return place is not None and whisper.chance(words[1], reading, place) >= LEAST_SECOND
