from datetime import time

import pytest

from frontdesk.core.understanding import Mention
from frontdesk.core.wishes import Days, Times
from tests.rig.grammar import NOW, OFFER, at, grammar, hear, on

MORNING = Times(latest=time(11, 59))
ENGLISH = {
    "Nine.": at(9),
    "seven": at(19),
    "seven in the morning": at(7),
    "tomorrow morning, say at seven": at(7),
    "ten at night": at(22),
    "half three": at(15, 30),
    "three forty-five": at(15, 45),
    "3.45": at(15, 45),
    "345": at(15, 45),
    "nine oh five": at(9, 5),
    "8 p.m.": at(20),
    "a quarter to one": at(12, 45),
    "twenty past nine": at(9, 20),
    "ten to twelve": at(11, 50),
    "midday": at(12),
    "half past noon": at(12, 30),
    "07:30": at(7, 30),
    "at to thirty": at(14, 30),
    "For.": at(16),
    "make it for 12 pm": at(12),
    "in an hour and a half": at(10, 30),
    "16:20": at(16, 20),
    "nine, no, ten": at(10),
    "not nine, ten": at(10),
    "5 pm for 2": at(17),
    "change it from ten to twelve": at(12),
    "from ten to twelve": Times(time(10), time(12)),
    "between two and half past four": Times(time(14), time(16, 30)),
    "after three": Times(earliest=time(15)),
    "I can't come before three": Times(earliest=time(15)),
    "before noon": MORNING,
    "in the morning": MORNING,
    "one moment": None,
    "for three people": None,
}
ITALIAN = {
    "Nove.": at(9),
    "all'una": at(13),
    "alle tre e mezza": at(15, 30),
    "alle dieci meno un quarto": at(9, 45),
    "le otto e venti di sera": at(20, 20),
    "domani mattina alle sette": at(7),
    "verso l'una e un quarto": at(13, 15),
    "alle undici avete posto?": at(11),
    "tra venti minuti": at(9, 20),
    "alle 15.45": at(15, 45),
    "mezzogiorno e mezzo": at(12, 30),
    "dalle due alle quattro": Times(time(14), time(16)),
    "dopo le tre": Times(earliest=time(15)),
    "di mattina": MORNING,
    "un attimo": None,
}


@pytest.mark.parametrize(("language", "cases"), [("en", ENGLISH), ("it", ITALIAN)])
def test_times_as_people_say_them(language, cases):
    assert {text: hear(text, "time", language).times for text in cases} == cases


@pytest.mark.parametrize(
    "text", ["I have two children", "That one is fine", "I'm in room 12", "at least 3 teeth", "for pm"]
)
def test_other_numbers_are_not_times(text):
    assert hear(text).times is None


def test_a_time_is_read_against_the_one_under_discussion():
    cases = {"half an hour earlier": at(10, 30), "same time on Friday": at(11), "I'd prefer four": at(16)}
    assert {text: hear(text, "confirm", **OFFER).times for text in cases} == cases
    assert hear("Same day, but at three", "date", **OFFER).days == on(10)
    assert hear("Same day, but at three").days is None


def test_a_standing_preference_is_not_this_bookings_time():
    assert (hear("Mornings suit me best").preference, hear("Mornings suit me best").times) == (MORNING, None)
    assert hear("Preferisco la mattina", language="it").preference == MORNING
    assert hear("Friday morning").preference is None


def test_mentions_keep_every_day_and_time_in_order():
    assert grammar().mentions("Not Monday the ninth at 2:30, sorry, but Friday at ten.", NOW) == [
        Mention(on(9)),
        Mention(times=at(14, 30)),
        Mention(Days(weekdays=frozenset({4}))),
        Mention(times=at(10)),
    ]
    assert grammar().mentions("Good morning! One moment. Is the first one all right?", NOW) == []


@pytest.mark.parametrize("text", ["Monday the tenth of March", "the thirtieth of February", "well " * 500])
def test_a_mention_that_cannot_be_vouched_for_is_marked(text):
    assert grammar().mentions(text, NOW) == [Mention(impossible=True)]
