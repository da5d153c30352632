import json
from datetime import date, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from frontdesk.core import advice
from frontdesk.core import commands as say
from frontdesk.core.commands import Detail, Set
from frontdesk.core.context import Asking, Context, Task
from frontdesk.core.wishes import Days, Times
from tests.rig.llm import BLANK
from tests.rig.stage import NOW, SETTINGS

PRACTICE = SETTINGS.practice
FORM = advice.wishes_form(PRACTICE)


def meaning(now=NOW, **choices):
    return advice.commands_of(FORM.read(json.dumps(BLANK | choices)), PRACTICE, Context(now))


def test_a_filled_form_becomes_commands():
    friday = date(2027, 3, 5)
    assert meaning(wants="book an appointment", service="cleaning", practitioner="Jo Quinn", day="friday") == {
        say.Start(Task.BOOK),
        Set(Detail.SERVICE, "cleaning"),
        Set(Detail.PRACTITIONER, "Jo Quinn"),
        Set(Detail.DATE, Days(friday, friday)),
    }
    assert meaning(wants="ask about toilet") == {say.AskPractice(1)}
    assert meaning(day="next week").days == Days(date(2027, 3, 8), date(2027, 3, 14))
    assert not meaning()


@given(st.fixed_dictionaries({key: st.sampled_from(listed) for key, listed in FORM.options.items()}), st.integers(0, 6))
def test_no_form_gives_consent_a_person_or_a_wild_day(choices, ahead):
    now = NOW + timedelta(days=ahead)
    found = meaning(now, **choices)
    assert not found.has(say.Yes, say.No, say.Drop, say.Leave)
    assert not found.without(Detail.SERVICE, Detail.PRACTITIONER, Detail.DATE, Detail.TIME).has(Set)
    assert not found.days or now.date() <= found.days.first <= found.days.last <= now.date() + timedelta(days=13)


@pytest.mark.parametrize(
    "answer",
    [
        *("", "Certainly!", "null", "[]", "{}", '{"wants": "pay"}'),
        pytest.param("[" * 100_000, id="deep"),
        *(
            json.dumps(BLANK | stray)
            for stray in (
                {"wants": "yes"},
                {"wants": ["pay"]},
                {"wants": "pay", "name": "Nora Keane"},
                {"service": "whitening"},
                {"day": "1999-01-01"},
                {"time": None},
            )
        ),
    ],
)
def test_an_answer_that_strays_is_refused_whole(answer):
    assert FORM.read(answer) is None


@pytest.mark.parametrize("form", [FORM, advice.SUBJECT_FORM])
def test_the_examples_fit_their_form(form):
    answers = [turn["content"] for turn in form.chat("") if turn["role"] == "assistant"]
    assert answers
    assert all(map(form.read, answers))


def test_the_ledger_is_put_in_words():
    known = {"task": Task.BOOK, "days": Days(date(2027, 3, 8), weekdays=frozenset({1})), "times": Times(time(16))}
    assert advice.visitor_said("Soonish.", Asking.SERVICE, known).splitlines() == [
        "Known: task book; days tuesday from 2027-03-08; times 16:00 to 23:59",
        "Desk: Which service would you like?",
        "Visitor: Soonish.",
    ]
