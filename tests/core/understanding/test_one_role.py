"""Words that are a name, a date of birth, a phone number or a reason are no wish for a day or a time."""

from datetime import date, time

import pytest

from frontdesk.core.context import Option
from tests.rig.grammar import OFFER, at, hear, on

TWENTY_PAST_THREE = OFFER | {"time": time(15, 20)}


@pytest.mark.parametrize("asking", ["open", "name"])
@pytest.mark.parametrize(
    ("language", "text", "name"),
    [
        ("en", "My name is June Friday", "June Friday"),
        ("en", "my name is april march", "April March"),
        ("en", "I'm May Sunday.", "May Sunday"),
        ("en", "David Jones, date of birth 25th of January 1951", "David Jones"),
        ("en", "David Jones born on 12 June 1990", "David Jones"),
        ("en", "It's Ana Silva, DOB 4/3/80", "Ana Silva"),
        ("en", "Ana Silva 04.03.1980", "Ana Silva"),
        ("en", "Ana Silva, 4/3/80", "Ana Silva"),
        ("en", "Ana Silva, the third of May nineteen sixty-two", "Ana Silva"),
        ("en", "My name is Ana Silva and I was born on the 3rd of May", "Ana Silva"),
        ("en", "For my son Leo Silva, March 9th, 2019", "Leo Silva"),
        ("en", "That would be Maria Lopez", "Maria Lopez"),
        ("en", "Maria Lopez.", "Maria Lopez"),
        ("en", "My name is let me think", None),
        ("en", "My name is, Let me think.", None),
        ("en", "My name is Hang on", None),
        ("en", "That would be lovely", None),
        ("it", "Mi chiamo Domenica Agosto", "Domenica Agosto"),
        ("it", "Paolo Neri, nato il 12 giugno 1990", "Paolo Neri"),
        ("it", "Anna Neri data di nascita 4/3/80", "Anna Neri"),
        ("it", "Sono Anna Neri, 25 gennaio del 1951", "Anna Neri"),
        ("it", "Sarebbe Anna Neri", "Anna Neri"),
    ],
)
def test_a_name_and_a_birth_hold_no_day(language, text, name, asking):
    heard = hear(text, asking, language)
    assert (heard.name, heard.days, heard.times) == (name, None, None)


def test_a_wish_stands_beside_a_birth():
    heard = hear("I'm Ana Silva, born 12 June 1990, and I'd like Friday at ten")
    assert (heard.name, heard.days, heard.times) == ("Ana Silva", on(6), at(10))


@pytest.mark.parametrize("asking", ["open", "date", "time", "choice", "confirm", "name", "code"])
@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "It's 0 7 7 0 0 9 0 0 1 2 3"),
        ("en", "07700 900123"),
        ("en", "oh double seven double oh, nine hundred, one two three"),
        ("it", "è zero sette sette zero zero nove zero zero uno due tre"),
    ],
)
def test_a_phone_number_needs_no_cue(language, text, asking):
    heard = hear(text, asking, language, **OFFER)
    assert (heard.phone, heard.days, heard.times) == ("07700900123", None, None)


def test_a_phone_number_leaves_its_neighbours_alone():
    heard = hear("At ten, 07700 900123, for Friday")
    assert (heard.phone, heard.days, heard.times) == ("07700900123", on(6), at(10))
    assert hear("It's 0 7 7 0 0 9 0", "confirm", **OFFER).times is None
    assert hear("9, 10, 11, 12, 1 or 2", "time").phone is None


@pytest.mark.parametrize("asking", ["confirm", "choice", "time"])
@pytest.mark.parametrize(
    ("language", "text", "wish"),
    [
        ("en", "No, they finish at 3:15, so it'd have to be about four", at(16)),
        ("en", "No, they finish at 3:15 so it would have to be four", at(16)),
        ("en", "School ends at 3:20, so four", at(16)),
        ("en", "Four o'clock, because the boiler man comes at 3:20", at(16)),
        ("en", "Half four please, I've got a meeting at 3:20", at(16, 30)),
        ("en", "I pick the kids up at 3:15, so an hour after that", at(16, 15)),
        ("en", "No, I finish work at 3:20", None),
        ("en", "No, because I can only do five o'clock", at(17)),
        ("en", "Can we start at two?", at(14)),
        ("it", "No, escono alle 15:20, quindi verso le quattro", at(16)),
        ("it", "Alle cinque, perché ho un impegno alle 15:20", at(17)),
    ],
)
def test_a_time_given_as_a_reason_is_not_the_wish(language, text, wish, asking):
    options = (Option(date(2026, 3, 10), time(15, 20)), Option(date(2026, 3, 10), time(9)))
    assert hear(text, asking, language, options=options, **TWENTY_PAST_THREE).times == wish


def test_a_day_given_as_a_reason_is_not_the_wish():
    assert hear("Monday, because I fly on Friday").days == on(9)
