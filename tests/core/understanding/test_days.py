from datetime import date, time

import pytest

from frontdesk.core.commands import Detail
from frontdesk.core.context import Option
from frontdesk.core.wishes import Days
from tests.rig.grammar import OFFER, at, hear, on


def march(first, last, weekdays=range(7)):
    return Days(date(2026, 3, first), date(2026, 3, last), frozenset(weekdays))


ENGLISH = {
    "today": on(4),
    "the day after tomorrow": on(6),
    "Friday": on(6),
    "Wednesday": on(11),
    "this Wednesday": on(4),
    "next Friday": on(13),
    "Monday of next week": on(9),
    "a week on Friday": on(13),
    "in a fortnight's time": on(18),
    "in two weeks on Monday": on(16),
    "in three working days": on(9),
    "a couple of days from now": on(6),
    "two weeks tomorrow": on(19),
    "two days before the 20th": on(18),
    "the last day of the month": on(31),
    "the third Friday of this month": on(20),
    "June 2nd next year": on(2, 6, 2027),
    "is the 10th free?": on(10),
    "the one on Monday": on(9),
    "Thursday's better": on(5),
    "the twenty-third": on(23),
    "the 2nd": on(2, 4),
    "Monday the, um, ninth": on(9),
    "Apr. 14": on(14, 4),
    "May twenty one": on(21, 5),
    "14/04": on(14, 4),
    "the third of February": on(3, 2, 2027),
    "the first Monday of June": on(1, 6),
    "the last Friday in April": on(24, 4),
    "Monday, no sorry, Thursday": on(5),
    "the ninth of April, no, the tenth": on(10, 4),
    "Thursday instead of Monday": on(5),
    "Monday's no good. Friday?": on(6),
    "I can't make it on Monday, how about Friday": on(6),
    "next week, maybe Thursday": on(12),
    "move my Monday appointment to Friday": on(6),
    "next week": march(9, 15),
    "early next week": march(9, 15, (0, 1, 2)),
    "the end of the month": march(21, 31),
    "between Monday and Wednesday": march(9, 11),
    "Monday or Tuesday": march(9, 10, (0, 1)),
    "after the twentieth": Days(first=date(2026, 3, 21)),
    "I can't come until the twentieth": Days(first=date(2026, 3, 20)),
    "any day but Friday": Days(weekdays=frozenset({0, 1, 2, 3, 5, 6})),
    "any day except Monday or Friday": Days(weekdays=frozenset({1, 2, 3, 5, 6})),
    "April": Days(date(2026, 4, 1), date(2026, 4, 30)),
    "May I ask something?": None,
    "I'd like a second opinion": None,
    "It has hurt since Monday": None,
    "Good morning": None,
}
ITALIAN = {
    "l'ultimo giorno di aprile": on(30, 4),
    "tra un paio di settimane": on(18),
    "tra due settimane di martedì": on(17),
    "il 20 ci sono": on(20),
    "dopodomani": on(6),
    "venerdì prossimo": on(13),
    "martedì dieci": on(10),
    "il ventotto aprile": on(28, 4),
    "l'8 maggio": on(8, 5),
    "il primo aprile": on(1, 4),
    "fra tre giorni": on(7),
    "lunedì, anzi, giovedì": on(5),
    "la settimana prossima": march(9, 15),
    "dal 9 al 12": march(9, 12),
    "qualsiasi giorno tranne venerdì": Days(weekdays=frozenset({0, 1, 2, 3, 5, 6})),
    "non lunedì": None,
}


@pytest.mark.parametrize(("language", "cases"), [("en", ENGLISH), ("it", ITALIAN)])
def test_days_as_people_say_them(language, cases):
    assert {text: hear(text, language=language).days for text in cases} == cases


def test_a_bare_number_is_a_day_only_when_one_was_asked_for():
    assert hear("Twelve.", "date").days == on(12)
    assert hear("Twelve.").days is None
    assert (hear("At twelve.", "date").days, hear("At twelve.", "date").times) == (None, at(12))


def test_a_day_is_read_against_the_one_under_discussion():
    far = date(2026, 5, 12)
    assert hear("April.", **OFFER).days == on(10, 4)
    assert hear("March.", "name", **OFFER).days == on(10)
    assert hear("Tuesday", day=far).days == on(12, 5)
    assert hear("Thursday", day=far).days == on(14, 5)
    assert hear("the 20th", day=far).days == on(20, 5)
    assert hear("the week after", **OFFER).days == on(17)


def test_a_weekday_that_disagrees_with_its_date_gives_both_readings():
    meaning = hear("Monday the tenth")
    assert (meaning.days, meaning.day_readings) == (None, (date(2026, 3, 9), date(2026, 3, 10)))


@pytest.mark.parametrize("text", ["the 31st of April", "February the thirtieth", "the 45th"])
def test_a_day_that_does_not_exist_is_said_to_be_so(text):
    assert (hear(text).acts, hear(text).days) == ({"no_such_day"}, None)


def test_a_denied_day_is_no_value():
    meaning = hear("Not Tuesday.", "confirm", **OFFER)
    assert (meaning.days, meaning.wrong, meaning.acts) == (None, Detail.DATE, {"no"})


def test_options_are_chosen_by_position_day_or_time():
    monday, tuesday = date(2026, 3, 9), date(2026, 3, 10)
    options = (Option(monday, time(9, 30)), Option(monday, time(14)), Option(tuesday, time(11)))
    cases = {"The second.": 1, "the last one": 2, "number one": 0, "Tuesday": 2, "half nine": 0, "eleven": 2}
    cases |= {"the afternoon one": 1, "the tenth": 2, "Monday": None, "Friday": None, "neither": None}
    assert {text: hear(text, "choice", options=options).option for text in cases} == cases
    chosen = hear("Eleven, please.", "choice", options=options)
    assert (chosen.days, chosen.times) == (on(10), at(11))
    assert hear("la seconda", "choice", "it", options=options).option == 1
    assert hear("The second.", "date").days == on(2, 4)


def test_a_day_is_sought_in_the_range_under_discussion():
    april = Days(date(2026, 4, 1), date(2026, 4, 30))
    assert hear("Friday", "date", among=march(9, 15)).days == on(13)
    assert hear("the ninth", "date", among=april).days == on(9, 4)
    assert hear("the twentieth", "date", among=march(9, 15)).days == on(20)
    assert hear("Friday", "date", among=Days(first=date(2026, 3, 21))).days == on(27)


@pytest.mark.parametrize("asking", ["date", "time", "choice"])
def test_an_option_is_named_by_its_place_whatever_was_asked(asking):
    options = (Option(date(2026, 3, 9), time(14)), Option(date(2026, 3, 10), time(15)))
    cases = {"The first one": 0, "the second one please": 1, "The later one.": 1, "at two": 0}
    assert {text: hear(text, asking, options=options).option for text in cases} == cases
    assert hear("la seconda", asking, "it", options=options).option == 1
