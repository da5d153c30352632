"""How the two readers are weighed, with a classifier that says what each test tells it to."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from frontdesk.core import commands as say
from frontdesk.core.bookings import Reason
from frontdesk.core.context import Asking, Context, Task
from frontdesk.core.gist import FOREIGN, Gist, Urgency
from frontdesk.core.understanding import interpret
from frontdesk.core.understanding.interpreter import EMERGENCY, PAIN, PURPOSES
from tests.rig.grammar import NOW, OFFER, grammar

BOOKING = {"asking": Asking.DATE, "task": Task.BOOK}


def spread(labels, given, rest):
    return dict.fromkeys(labels, 0) | {rest: 1 - sum(given.values())} | given


def gist(urgency=None, foreign=0, answer=None, service=None, **purposes):
    languages = {"en": 1 - foreign, FOREIGN: foreign}
    urgencies = spread(Urgency, urgency or {}, Urgency.ROUTINE)
    return Gist(spread(PURPOSES, purposes, "reply"), urgencies, languages, answer, service)


def read(text, opinion, **context):
    asked = Context(NOW, **context)
    return interpret(grammar().understand(text, asked), opinion, asked, ["en"]).commands


gists = st.builds(
    lambda purpose, urgency, foreign: gist({urgency: 1}, foreign, 0, "cleaning", **{purpose: 1}),
    st.sampled_from(sorted(PURPOSES)),
    st.sampled_from(Urgency),
    st.sampled_from([0, 1]),
)
texts = st.sampled_from(["Yes.", "Yes, at twelve.", "Yes, if it snows.", "No.", "Blue Friday.", "Qwerty.", "Book it."])


@given(texts, gists, st.sampled_from([{}, BOOKING, OFFER | {"asking": Asking.CONFIRM}]))
def test_the_classifier_never_adds_a_yes_or_a_value(text, opinion, context):
    assert read(text, opinion, **context).of(say.Yes, say.Set) <= read(text, None, **context)


@given(gists, st.sampled_from(["He's not breathing.", "Call an ambulance.", "Por favor, he is not breathing."]))
def test_plain_words_of_an_emergency_stand_whatever_the_classifier_says(opinion, text):
    assert EMERGENCY in read(text, opinion)


@pytest.mark.parametrize(
    ("urgency", "alerts"),
    [
        ({"emergency": 0.7}, {EMERGENCY}),
        ({"emergency": 0.3}, {say.MayBeEmergency()}),
        ({"emergency": 0.3, "pain": 0.6}, {say.MayBeEmergency(), PAIN}),
        ({"pain": 0.7}, {PAIN}),
        ({"pain": 0.1}, set()),
    ],
)
def test_urgency_is_weighed_apart_from_the_purpose(urgency, alerts):
    assert read("Something odd happened.", gist(urgency, book=0.9)) == {say.Start(Task.BOOK), *alerts}


def test_a_stray_keyword_is_overruled():
    assert read("I would like to book a payment.", gist(book=0.9)) == {say.Start(Task.BOOK)}
    assert read("Which book won the prize?", gist(other=0.9)).task is None
    assert read("The roadworks are a pain, I came to check in.", gist(check_in=0.9)) == {say.Start(Task.CHECK_IN)}
    assert read("Tell me if somebody should cancel.", gist(message=0.9)) == {say.LeaveMessage()}


def test_two_likely_tasks_are_asked_between():
    assert read("About my teeth.", gist(move=0.35, book=0.45)) == {say.WhichTask((Task.BOOK, Task.MOVE))}


@pytest.mark.parametrize("opinion", [None, gist(reply=0.4, other=0.3, team=0.3)])
def test_a_day_among_words_that_nobody_can_place_starts_no_booking(opinion):
    assert say.WhichTask() in read("My sister's wedding is on Friday.", opinion)


def test_a_day_turned_down_cancels_only_when_nothing_is_being_arranged():
    assert read("I can't make Thursday.", gist(cancel=0.95)).task is Task.CANCEL
    assert read("I can't make Thursday.", gist(cancel=0.95), **BOOKING).task is None


def test_a_service_that_is_only_alike_in_meaning_is_not_set():
    said = read("Scrape my teeth.", gist(book=0.9, service="cleaning"))
    assert said == {say.Start(Task.BOOK), say.MayMean("cleaning")}


def test_another_language_gets_a_person_unless_it_is_a_name_or_talk_in_the_lobby():
    assert read("No entiendo nada.", gist(foreign=1, person=1)) == {say.GetStaff(Reason.LANGUAGE)}
    assert read("Hace mucho calor.", gist(foreign=1, other=1)) == set()
    assert read("Xiomara Quispe.", gist(foreign=1), asking=Asking.NAME).name == "Xiomara Quispe"
