"""A day or a time is taken whole, or not at all. Today is Wednesday the 4th of March 2026, at 9:00."""

from datetime import date, time

import pytest

from frontdesk.core.wishes import Days, Times
from tests.rig.grammar import OFFER, at, hear, on


def week(day, month=3):
    monday = date(2026, month, day)
    return Days(monday, date.fromordinal(monday.toordinal() + 6))


def misread(cases, value, *asked, **context):
    heard = {text: getattr(hear(text, *asked, **context), value) for text in cases}
    return {text: found for text, found in heard.items() if found != cases[text]}


COUNTED = {
    "the Friday after the 20th of April": on(24, 4),
    "Friday after 20 April": on(24, 4),
    "the Monday after April 20th": on(27, 4),
    "the first Tuesday after the 14th": on(17),
    "the second Tuesday after the 14th": on(24),
    "the Thursday before the 1st of May": on(30, 4),
    "the last Friday before Christmas": on(18, 12),
    "Monday after Christmas": on(28, 12),
    "the Wednesday following June 5": on(10, 6),
    "the Friday after next Monday": on(13),
    "the Friday after this Friday": on(13),
    "the Monday after next": on(16),
    "the Tuesday after Monday the 16th": on(17),
    "Thursday in the week of the 20th of April": on(23, 4),
    "Monday of the week of April 23rd": on(20, 4),
    "the Monday of the week of April 23rd": on(20, 4),
    "the week of the 20th of April, on the Thursday": on(23, 4),
    "the week beginning Monday the 16th": week(16),
    "the week after the 20th of April": week(27, 4),
    "Tuesday the week before the 20th of April": on(14, 4),
    "next next Monday": on(16),
    "next next week": week(16),
    "three days after the 10th of June": on(13, 6),
    "two weeks before the 1st of May": on(17, 4),
    "a week before Christmas": on(18, 12),
    "two days after Friday": on(8),
    "three days before next Friday": on(10),
    "the day after next Monday": on(10),
    "the day before the 1st of April": on(31),
    "in two weeks from Friday": on(20),
    "a month from Friday": on(6, 4),
    "a week and a half from Monday": on(19),
    "a fortnight before the 20th of May": on(6, 5),
    "two Sundays from now": on(15),
    "in three Fridays' time": on(20),
    "I can't do Friday any more, could I come the week after?": week(9),
    "The 20th is no good, what about the week after?": week(23),
    "not next week, the week after": week(16),
    "I can't make Monday, how about the day after?": on(10),
    "Not the 12th, the day before": on(11),
    "I'm away on the 17th, so Thursday the following week": on(26),
    "Not this Friday but the Friday after": on(13),
    "move my Friday appointment to the day after": on(7),
    "Tuesday or Wednesday after the 20th": Days(date(2026, 3, 24), date(2026, 3, 25), frozenset({1, 2})),
    "Thursday or Friday next week": Days(date(2026, 3, 12), date(2026, 3, 13), frozenset({3, 4})),
}
UNREADABLE = [
    "the Tuesday after Easter",
    "Tuesday after Easter",
    "the Tuesday after Easter Monday",
    "the Monday before my birthday",
    "the Friday after I get back",
    "the Monday of half term",
    "two days after the wedding",
    "a week after my operation",
    "the day before we fly",
    "the week after the holidays",
    "a fortnight after Diwali",
    "three weeks from my last visit",
    "two days after the Friday after the 20th",
    "on Good Friday",
    "next next next Monday",
    "in a week and a bit",
    "two weeks ago on Friday",
]
ORDINARY = {
    "Tuesday after lunch": on(10),
    "the Tuesday after lunch": on(10),
    "Friday before work": on(6),
    "Monday after 3": on(9),
    "the Monday after 3": on(9),
    "the Friday before noon": on(6),
    "Monday after my meeting": on(9),
    "Thursday after the school run": on(5),
    "next Tuesday after I finish": on(10),
    "tomorrow before my flight": on(5),
    "the Friday of next week": on(13),
    "in three days from 2 pm": on(7),
    "in two weeks after 3": on(18),
    "Tuesday two weeks from today": on(17),
    "the Tuesday after Easter, so the 7th of April": on(7, 4),
}
DATES = {
    "in a week and a half": on(14),
    "two and a half weeks from now": on(21),
    "in a month and a half": on(19, 4),
    "in a year and a half": on(4, 9, 2027),
    "in a month and two days": on(6, 4),
    "in 48 hours": on(6),
    "in 3 days' time": on(7),
    "two weeks' time": on(18),
    "ten days hence": on(14),
    "in 2 wks": on(18),
    "a fortnight from now": on(18),
    "a fortnight tomorrow": on(19),
    "a week today": on(11),
    "a week from tomorrow": on(12),
    "Tuesday week": on(17),
    "one month from today": on(4, 4),
    "6 months from now": on(4, 9),
    "a year from now": on(4, 3, 2027),
    "this time next year": on(4, 3, 2027),
    "Friday in three weeks": on(27),
    "this upcoming Saturday": on(7),
    "Friday next": on(13),
    "Friday of next week": on(13),
    "next week on Tues.": on(10),
    "Thursday this week": on(5),
    "Monday the week after next": on(16),
    "the 3rd of next month": on(3, 4),
    "next month on the twelfth": on(12, 4),
    "the first of the month": on(1, 4),
    "the first day of next month": on(1, 4),
    "the last day of next month": on(30, 4),
    "the 5th of the month after next": on(5, 5),
    "the final Friday of May": on(29, 5),
    "the first Monday in March": on(1, 3, 2027),
    "the second Tuesday of April 2027": on(13, 4, 2027),
    "the thirty-first of May": on(31, 5),
    "the twenty second day of June": on(22, 6),
    "July the fourth": on(4, 7),
    "Sept. 9th": on(9, 9),
    "Thu, 12 Mar 2026": on(12),
    "Fri. March 13": on(13),
    "March 20 of this year": on(20),
    "the 5th of January next year": on(5, 1, 2027),
    "May 5th, 2027": on(5, 5, 2027),
    "the first of June twenty twenty-seven": on(1, 6, 2027),
    "June first two thousand and twenty seven": on(1, 6, 2027),
    "12-Apr-2026": on(12, 4),
    "2026-04-12": on(12, 4),
    "2026/04/12": on(12, 4),
    "12.04.2026": on(12, 4),
    "12-04-2026": on(12, 4),
    "12/4/27": on(12, 4, 2027),
    "4/25": on(25, 4),
    "04/25/2026": on(25, 4),
    "Christmas Eve": on(24, 12),
    "on Christmas": on(25, 12),
    "Boxing Day": on(26, 12),
    "New Year's Eve": on(31, 12),
    "New Year's Day": on(1, 1, 2027),
    "Valentine's Day": on(14, 2, 2027),
    "St. Patrick's Day": on(17),
    "on Halloween": on(31, 10),
    "the day after Christmas": on(26, 12),
    "tonite": on(4),
    "tomorrow night": on(5),
    "during May": Days(date(2026, 5, 1), date(2026, 5, 31)),
    "early next month": Days(date(2026, 4, 1), date(2026, 4, 10)),
    "the weekend after next": Days(date(2026, 3, 16), date(2026, 3, 22), frozenset({5, 6})),
}
TIMES = {
    "in an hour and a quarter": at(10, 15),
    "in two and a half hours": at(11, 30),
    "in three quarters of an hour": at(9, 45),
    "in a quarter of an hour": at(9, 15),
    "in a half hour": at(9, 30),
    "in half an hour": at(9, 30),
    "in 1.5 hours": at(10, 30),
    "in 2 hrs 10 mins": at(11, 10),
    "in a couple of hours": at(11),
    "90 minutes from now": at(10, 30),
    "half an hour before three": at(14, 30),
    "15 minutes until 4 pm": at(15, 45),
    "an hour after noon": at(13),
    "two hours before 5pm": at(15),
    "an hour and a half after ten": at(11, 30),
    "45 minutes before half past two": at(13, 45),
    "a quarter of an hour before 11": at(10, 45),
    "forty minutes to five": at(16, 20),
    "quarter pass 3": at(15, 15),
    "ten passed four": at(16, 10),
    "quarter til 5 pm": at(16, 45),
    "ten before six": at(17, 50),
    "17 past 2": at(14, 17),
    "five after nine": at(9, 5),
    "twenty-five to four": at(15, 35),
    "half past midnight": at(0, 30),
    "noonish": at(12),
    "sixish": at(18),
    "12 noon": at(12),
    "in the morning at 7": at(7),
    "in the evening at 8": at(20),
    "at 8 tonight": at(20),
    "six o'clock in the morning": at(6),
    "twenty past four in the afternoon": at(16, 20),
    "at 1530": at(15, 30),
    "15h30": at(15, 30),
    "15:30:00": at(15, 30),
    "fifteen hundred hours": at(15),
    "at oh seven thirty": at(7, 30),
    "at seventeen forty-five": at(17, 45),
    "at 3p": at(15),
    "11 30 a.m.": at(11, 30),
    "9.30am": at(9, 30),
    "just after three": Times(earliest=time(15)),
    "an hour before my train": None,
    "an hour before my train at five": None,
    "half an hour after lunch": None,
    "twenty minutes before you close": None,
    "just before closing time": None,
}
ITALIAN_DAYS = {
    "il venerdì dopo il 20 aprile": on(24, 4),
    "il giovedì prima del 20 aprile": on(16, 4),
    "giovedì della settimana del 20 aprile": on(23, 4),
    "tre giorni dopo il 10 giugno": on(13, 6),
    "due settimane prima del 15 maggio": on(1, 5),
    "due giorni prima di venerdì prossimo": on(11),
    "il lunedì dopo Natale": on(28, 12),
    "lunedì prossimo prossimo": on(16),
    "venerdì non posso, la settimana dopo?": week(9),
    "non lunedì, il giorno dopo": on(10),
    "tra una settimana e mezza": on(14),
    "tra un mese e mezzo": on(19, 4),
    "la vigilia di Natale": on(24, 12),
    "a Ferragosto": on(15, 8),
    "martedì dopo pranzo": on(10),
    "tra due giorni dopo le tre": on(6),
    "il martedì dopo le tre": on(10),
    "il venerdì dopo il lavoro": on(6),
    "il venerdì prima delle 11": on(6),
    "venerdì prima del lavoro": on(6),
    "il martedì dopo Pasqua": None,
    "il lunedì prima del mio compleanno": None,
    "due giorni dopo il matrimonio": None,
}
ITALIAN_TIMES = {
    "tra un'ora e un quarto": at(10, 15),
    "tra un'ora e mezza": at(10, 30),
    "fra tre quarti d'ora": at(9, 45),
    "tra mezz'ora": at(9, 30),
    "mezz'ora prima delle tre": at(14, 30),
    "un'ora dopo le dieci": at(11),
    "un quarto d'ora prima di mezzogiorno": at(11, 45),
    "un'ora prima del treno": None,
}
FRAMES = ["{}", "Could I have a check-up {}, please?", "I was thinking {} if you have anything"]


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("cases", [COUNTED, ORDINARY, DATES, dict.fromkeys(UNREADABLE)])
def test_a_day_is_read_whole_or_not_at_all(cases, frame):
    assert misread({frame.format(text): days for text, days in cases.items()}, "days") == {}


@pytest.mark.parametrize("frame", FRAMES)
def test_a_time_is_read_whole_or_not_at_all(frame):
    assert misread({frame.format(text): times for text, times in TIMES.items()}, "times") == {}


def test_italian_counts_days_and_times_too():
    assert misread(ITALIAN_DAYS, "days", "date", "it") == {}
    assert misread(ITALIAN_TIMES, "times", "time", "it") == {}


def test_with_nothing_named_before_it_counts_from_the_offer():
    days = {"the Friday after": on(13), "the following Tuesday": on(17), "Monday of that week": on(9)}
    assert misread(days | {"a month later": on(10, 4), "two weeks after that": on(24)}, "days", **OFFER) == {}
    times = {"ten past": at(11, 10), "quarter past": at(11, 15), "an hour and a quarter later": at(12, 15)}
    assert misread(times, "times", "confirm", **OFFER) == {}


@pytest.mark.parametrize("feast", ["Father's Day", "Saint Patrick's Day", "Labor Day", "Nowruz"])
def test_a_day_counted_from_any_unknown_feast_is_asked_for(feast):
    assert hear(f"The Monday before {feast}.", "date").unclear == "date"
