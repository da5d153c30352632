"""What a good receptionist would have understood. It is Monday the 1st of March 2027, 10 am."""

import pytest

from tests.rig.lobby import open_lobby
from tests.rig.stage import reading_back

REQUEST = "A check-up on Friday at eleven, for Amy Cole."


@pytest.mark.parametrize(
    "words",
    [
        ["A check-up and a cleaning.", "Friday at eleven.", "Amy Cole.", "Yes."],
        [REQUEST, "Yes, and a cleaning too."],
    ],
)
def test_two_services_are_booked_back_to_back_for_one_patient(lobby, words):
    assert "a cleaning" in lobby.say(*words, "Yes.")
    lobby.say("Yes.")
    assert lobby.booked == ["05 Mar 11:00 Amy Cole", "05 Mar 11:30 Amy Cole"]


def test_a_service_is_called_what_the_settings_say_in_each_language():
    services = [{"name": "check-up", "minutes": 30, "called": {"it": "visita di routine"}}]
    team = [{"name": "Dr Nair", "services": ["check-up"]}]
    with open_lobby(language=["en", "it"], services=services, practitioners=team) as lobby:
        assert "visita di routine con" in lobby.say("Vorrei una visita di routine venerdì alle dieci.", "Ugo Neri.")
        assert "a check-up with" in lobby.say("In inglese.")


def test_a_yes_with_a_question_books_and_answers_and_the_question_can_be_followed_up(lobby):
    assert "On Saturday the 6th of March, we're open" in lobby.say(REQUEST, "Yes. Are you open on Saturday?")
    assert lobby.say("And on Sunday?").startswith("We're closed on Sunday")
    assert (lobby.booked, lobby.visit.task) == (["05 Mar 11:00 Amy Cole"], None)
    assert lobby.say("How long is a cleaning?", "And a check-up?").startswith("A check-up takes 30 minutes.")
    assert lobby.say("Okay, thanks.") == "You're welcome."


def test_another_day_in_answer_to_a_cancellation_makes_it_a_move(lobby):
    code = lobby.staff_book("2027-03-04T11:00", "Omar Haddad").code
    lobby.say("Cancel my appointment.", "Omar Haddad.", code, "Could we do the week after?", "Same time.", "Yes.")
    assert lobby.booked == ["11 Mar 11:00 Omar Haddad"]


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        (["An appointment, please.", "I don't know, the usual."], "Would a check-up do?"),
        (["A check-up.", "I'm not sure."], "I can offer Monday"),
        (["Is Dr Nair in on Friday?"], "What time would suit you"),
        (["A cleaning.", "I work Mondays."], "I have Tuesday"),
        (["A cleaning on Friday after work."], "4:30 pm or 4:45 pm"),
        ([REQUEST, "Can I change it?"], "What would you like to change?"),
        ([REQUEST, "Who's it with?"], "It's with Dr Nair."),
        ([REQUEST, "Is that morning or afternoon?"], "11 am"),
        (["A check-up today.", "Now, if possible."], "I can offer Monday"),
        (["Morning."], "What can I do for you?"),
        ([REQUEST, "No.", "The time."], "What time would suit you"),
        (["A check-up on Friday at eleven.", "Raj.", "P A T E L"], "The name is Raj Patel."),
        (["A check-up on Friday at eleven.", "Raj.", "Just Raj."], "The name is Raj."),
        (["I left my umbrella here yesterday.", "It's a blue one."], "Shall I call a member of staff?"),
    ],
)
def test_the_desk_helps_the_visitor_along(lobby, words, reply):
    assert reply in lobby.say(*words)


def test_a_stray_day_after_a_booking_starts_no_move(lobby):
    lobby.say(REQUEST, "Yes.", "Today.", "Great, thanks.")
    assert lobby.booked == ["05 Mar 11:00 Amy Cole"]
    assert "Shall I move it?" in lobby.say("Could we do twelve instead?")


def test_a_lone_bye_in_mid_task_loses_nothing_unless_it_is_meant(lobby):
    assert lobby.say(REQUEST, "Bye.") == "Would you like to carry on?"
    assert "Amy Cole" in lobby.say("Yes.")
    assert lobby.say("Bye.", "No.").endswith("Goodbye.")
    assert lobby.booked == []


def test_gossip_in_the_lobby_does_not_keep_the_desk_talking(lobby):
    lobby.wait(200)
    assert lobby.say(*["She is off to Spain."] * 5) == ""
    assert lobby.calls == []


def test_an_objection_during_a_slow_write_outlasts_what_is_said_after_it():
    stage = reading_back(writing=10)
    stage.settle()
    for words in ("Yes.", "Stop!", "Um.", "Where can I park?"):
        stage.utter(words)
        stage.run(2.5)
    stage.run(5)
    assert "undo" in stage.last_reply


@pytest.mark.parametrize(
    ("words", "cancels"),
    [
        ("Okay, goodbye.", False),
        ("Fine, see you later.", False),
        ("Great, thanks, take care.", False),
        ("Okay, I have to go.", False),
        ("Sure, that's all.", False),
        ("Yes please, goodbye.", True),
        ("Go ahead, thanks, bye.", True),
    ],
)
def test_leaving_is_no_yes_and_the_desk_says_what_it_has_not_done(lobby, words, cancels):
    code = lobby.staff_book("2027-03-04T11:00", "Omar Haddad").code
    said = lobby.say("Cancel my appointment.", "Omar Haddad.", code, words)
    assert (lobby.booked == []) == cancels
    assert ("has not been cancelled" in said) != cancels
    lobby.say("Yes.")
    assert (lobby.booked == []) == cancels
