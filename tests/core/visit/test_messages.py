"""Calls that nobody answers or that cannot go out, messages, and phone numbers."""

import pytest

from frontdesk.core.bookings import Reason
from tests.rig.lobby import open_lobby
from tests.rig.stage import WHOLE_REQUEST, reading_back

NUMBER = "07700900456"


@pytest.fixture
def unanswered(lobby):
    lobby.say("Can I talk to a person?")
    lobby.wait(65)
    return lobby


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("My tooth hurts, so please phone me.", Reason.PAIN),
        ("Tell her my chest hurts and I can't breathe.", Reason.EMERGENCY),
        ("Call me.", Reason.PERSON),
        ("No car today.", Reason.PERSON),
        ("Cancel Friday.", Reason.PERSON),
        ("Wait for Paolo.", Reason.PERSON),
        ("Hello, the parcel is outside, bye.", Reason.PERSON),
        ("It is a long story. " * 60 + "The end.", Reason.PERSON),
    ],
    ids=lambda value: value[:20],
)
def test_a_message_is_kept_word_for_word_whatever_else_it_raises(unanswered, message, reason):
    unanswered.say(message, NUMBER)
    assert [(call.reason, call.message, call.phone) for call in unanswered.calls] == [(reason, message, NUMBER)]


def test_a_message_that_goes_on_after_a_pause_or_a_nudge_is_kept_whole(unanswered):
    unanswered.wait(35)
    unanswered.say("It is about my bill.", "The one from January.", f"{NUMBER}, after five.")
    [call] = unanswered.calls
    assert (call.message, call.phone) == (f"It is about my bill. The one from January. {NUMBER}, after five.", NUMBER)


def test_a_message_does_not_replace_what_the_visitor_came_for(lobby):
    lobby.say("I booked by phone and I want to move it to Friday at three.", "Nora Keane.")
    lobby.wait(70)
    lobby.say("My name is Nora Keane. Mornings are fine too.")
    [call] = lobby.calls
    assert call.message == "Asked for Friday the 5th of March, 3 pm. My name is Nora Keane. Mornings are fine too."


def test_a_message_after_a_silence_is_not_filed_under_the_last_visitor_s_name_and_number(lobby):
    lobby.say("My name is Nora Keane, my number is 07700 900111, and I need a person.")
    lobby.wait(80)
    lobby.say("It is about my bill.", NUMBER)
    assert {(call.name, call.phone, call.message) for call in lobby.calls} == {
        ("Nora Keane", "07700900111", None),
        (None, NUMBER, "It is about my bill."),
    }


@pytest.mark.parametrize(
    "words",
    [
        ["Can I leave a message?", "I will come back at four about the refund."],
        ["I need a person.", "Could I leave a message?", "I will come back at four about the refund."],
        ["Please tell them I will come back at four about the refund."],
    ],
)
def test_a_message_can_be_left_without_waiting(lobby, words):
    lobby.say(*words, NUMBER)
    assert [(call.wish, call.message, call.phone) for call in lobby.calls] == [(None, words[-1], NUMBER)]


def test_an_afterthought_joins_the_message_and_a_request_does_not(unanswered):
    unanswered.say("It is about my bill.", NUMBER, "Only after five, please.", "My name is Bob Stone.")
    unanswered.say("I'd like a cleaning on Friday at nine.", "Bob Stone.", "Yes.")
    assert [call.message for call in unanswered.calls] == [
        "It is about my bill. Only after five, please. My name is Bob Stone."
    ]
    assert len(unanswered.booked) == 1


@pytest.mark.parametrize(
    ("words", "kept"),
    [
        (["07700 9004."], "077009004"),
        (["07700 900111 or 020 7946 0018."], "07700 900111"),
        (["07700 900111.", "No, the last digit is five."], "the last digit is five"),
    ],
)
def test_staff_get_all_that_was_said_of_a_number(unanswered, words, kept):
    unanswered.say("It is about my bill.", *words)
    assert kept in repr(unanswered.calls)


def test_words_to_the_desk_and_its_buttons_are_no_message(unanswered):
    unanswered.say("Wait a moment.", "I'm back.", "Could you say that again, please?")
    assert unanswered.tap("Finished") == "Goodbye."
    assert [call.message for call in unanswered.calls] == [None]


def test_a_number_can_be_put_right_when_it_is_read_out(unanswered):
    unanswered.say("It is about my bill.", "07700 900455.", "No, it's 07700 900456.")
    assert unanswered.calls[0].phone == NUMBER


@pytest.mark.parametrize(("words", "instead"), [("He's not breathing.", "shout"), ("I need a person.", "go and find")])
def test_the_desk_says_when_it_cannot_reach_staff_and_when_it_can_again(lobby, words, instead):
    lobby.cut_off()
    said = lobby.say(words) + lobby.say("Is anyone on their way?") + repr(lobby.view)
    assert instead in said
    assert not any(claim in said for claim in ("I'm calling", "I've called", "Calling"))
    assert len(lobby.calls) == 1
    lobby.cut_off(reaches_staff=True)
    assert lobby.wait(1) == "I'm calling a member of staff."
    lobby.cut_off()
    assert instead in lobby.wait(1)


def test_a_message_that_cannot_go_out_is_not_said_to_have(unanswered):
    unanswered.cut_off()
    assert "can't tell when they'll see it" in unanswered.say("It is about my bill.", "No.")


@pytest.mark.parametrize(
    "words",
    [
        ["07700 900.", "Four five six."],
        ["Oh seven seven.", "Double oh, nine hundred.", "Four fifty-six."],
        ["07700 90045.", "07700 900456."],
        ["07700 800.", "Sorry, 900.", "07700 900456."],
        ["07700 800.", "Start again.", "07700 900456."],
        ["07700 9004567.", "07700 900456."],
    ],
)
def test_a_number_that_is_not_whole_is_asked_for_again_and_changes_no_time(words):
    with open_lobby(ask_phone=True) as lobby:
        lobby.say(WHOLE_REQUEST, words[0])
        assert lobby.visit.asking == "phone"
        lobby.say(*words[1:], "Yes.")
        assert (lobby.booked, lobby.diary.booking(1).phone) == (["04 Mar 11:00 Nora Keane"], NUMBER)


@pytest.mark.parametrize("words", ["No, the last digit is four.", "No, it ends in 124."])
def test_putting_a_digit_right_changes_no_time(lobby, words):
    lobby.say(WHOLE_REQUEST, "My number is 07700 900123.", words)
    assert lobby.visit.asking == "phone"
    assert "at 11 am" in lobby.say(NUMBER)


def test_a_typed_number_is_judged_by_the_practice_s_region():
    with open_lobby(ask_phone=True, region="us") as lobby:
        lobby.say(WHOLE_REQUEST)
        assert "too short" in lobby.type("5550147")
        assert "2 0 2 5 5 5 0 1 4 7" in lobby.type("2025550147")


def test_the_rest_of_a_number_may_come_over_the_desk_s_reply():
    stage = reading_back()
    stage.settle()
    stage.utter("My number is 07700 900")
    stage.run(2)
    stage.exchange("four five six")
    assert "at 11 am" in stage.last_reply
    assert " ".join(NUMBER) in stage.last_reply
