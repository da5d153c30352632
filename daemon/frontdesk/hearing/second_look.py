"""Whether a yes really was one. In babble, one model alone will hear "yeah" in "no", and "all right" in "left"."""

import re
from collections.abc import Mapping

from frontdesk.hearing.question import Question
from frontdesk.hearing.whisper import Reading, Whisper

LEAST_PLAIN = 0.15  # the chance that each model must give a plain yes,
LEAST_OTHER = 0.7  # or else the first word of another way of agreeing
LEAST_ODDS = 1000  # against a no, from both models together


def flattened(text: str, question: Question) -> str:
    """Whisper often puts a question mark on a lone, level yes, so one model's is not believed."""
    return text.replace("?", ".") if text.strip("?").lower() in question.speech["plain_yes"] else text


def borne_out(question: Question, readings: Mapping[Whisper, Reading]) -> bool:
    texts = [reading.text for reading in readings.values()]
    if not any(map(question.affirmed_by, texts)):
        return False
    odds = 1.0
    for whisper, reading in readings.items():
        if not reading.ended or not question.affirmed_by(flattened(reading.text, question)):
            return False
        odds *= _odds(question, whisper, reading)
    return odds >= LEAST_ODDS


def _odds(question: Question, whisper: Whisper, reading: Reading) -> float:
    """Of a yes against a no, at the word that decides."""
    trust = question.speech["plain_yes"]
    place = whisper.place_of(trust, reading) or 0
    chances = {word: whisper.chance(word, reading, place) for word in trust}
    if sum(chances.values()) >= LEAST_PLAIN:
        yes = sum(chance * trust[word] for word, chance in chances.items())
    elif (yes := whisper.chance(re.findall(r"\w+", reading.text)[0], reading, 0)) < LEAST_OTHER:
        return 0
    return float(yes / max(whisper.chance(question.speech["plain_no"], reading, place), 1e-4))
