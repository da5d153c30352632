"""Visitors who give reasons, start wrongly or may be ill. It is Monday the 1st of March 2027, 10 am."""

from dataclasses import replace

import pytest

from frontdesk.core.bookings import Reason, Status
from frontdesk.core.events import Transcript
from frontdesk.core.gist import Urgency
from tests.rig.lobby import open_lobby
from tests.rig.stage import WHOLE_REQUEST as DETAILS

WHOLE_REQUEST = f"I'd like to book. {DETAILS}"


@pytest.fixture
def lobby():
    with open_lobby(classifier=True) as opened:
        yield opened


@pytest.fixture
def code(lobby):
    return lobby.staff_book("2027-03-05T11:00", "Omar Haddad").code


def say_as_if(lobby, text, **opinion):
    """With part of the classifier's opinion replaced, so that a doubt does not hang on one build of it."""
    gist = lobby.classify(text)
    changes = {key: dict.fromkeys(getattr(gist, key), 0) | value for key, value in opinion.items()}
    before = len(lobby.rehearsal.said)
    lobby.rehearsal.speak(lambda _: Transcript(text, gist=replace(gist, **changes)))
    return " ".join(lobby.rehearsal.said[before:])


def worry(lobby):
    return say_as_if(lobby, "She looks odd.", urgencies={Urgency.ROUTINE: 0.7, Urgency.EMERGENCY: 0.3})


def test_a_reason_for_moving_leaves_one_appointment(lobby, code):
    lobby.say("My shift has changed so Friday is out, could I come another day?", "Omar Haddad.", code)
    lobby.say("Wednesday at three.", "Yes.")
    assert lobby.booked == ["03 Mar 15:00 Omar Haddad"]


def test_the_wrong_task_is_left_in_one_turn_and_the_details_are_kept(lobby, code):
    lobby.say("Book a check-up on Wednesday at three, for Omar Haddad.")
    assert "move your appointment, cancel" in lobby.say("No, I've already got one.")
    assert "Wednesday the 3rd of March at 3 pm" in lobby.say("The first one.", code)
    lobby.say("Yes.")
    assert lobby.booked == ["03 Mar 15:00 Omar Haddad"]


@pytest.mark.parametrize(
    ("answer", "task"), [("A new one.", "book"), ("Move it.", "move"), ("The second.", "move"), (None, "move")]
)
def test_the_desk_asks_whether_an_appointment_is_wanted_or_exists(lobby, answer, task):
    asked = say_as_if(lobby, "It's about Wednesday.", purposes={"book": 0.48, "move": 0.45})
    assert asked == "Would you like to book a new appointment or move your appointment?"
    assert lobby.visit.task is None
    lobby.say(answer) if answer else lobby.tap("Move an appointment")
    assert (lobby.visit.task, lobby.visit.ledger.days.exact.day) == (task, 3)


def test_a_question_that_is_never_settled_leads_to_a_person(lobby):
    for _ in range(5):
        say_as_if(lobby, "It's about my teeth.", purposes={"book": 0.48, "move": 0.45})
    assert [call.reason for call in lobby.calls] == [Reason.MISUNDERSTOOD]


@pytest.mark.parametrize("words", ["Maria Lopez.", "My name is Maria Lopez.", "Hello, Maria Lopez for my check-up."])
def test_a_name_with_no_request_is_first_tried_as_an_arrival(lobby, words):
    booking = lobby.staff_book("2027-03-01T10:30", "Maria Lopez")
    lobby.say(words, "Yes.")
    assert lobby.diary.booking(booking.id).status is Status.ARRIVED


def test_a_name_that_is_not_due_calls_nobody_and_is_kept(lobby, code):
    assert lobby.say("My name is Omar Haddad.") == "What can I do for you?"
    assert (lobby.calls, lobby.visit.ledger.name) == ([], "Omar Haddad")


def test_a_day_that_cannot_be_worked_out_is_asked_for(lobby):
    assert "What's the date?" in lobby.say("Book a check-up on the Tuesday after my birthday.")
    assert "Tuesday the 9th of March" in lobby.say("The ninth.")


@pytest.mark.parametrize("answer", ["Yes.", "I don't know.", "Purple.", "Goodbye.", None])
def test_a_possible_emergency_is_raised_on_anything_but_a_clear_no(lobby, answer):
    assert (worry(lobby), lobby.calls) == ("Is this an emergency?", [])
    assert "emergency services" in (lobby.say(answer) if answer else lobby.wait(8))
    assert [call.reason for call in lobby.calls] == [Reason.EMERGENCY]


@pytest.mark.parametrize("answer", ["No.", "It isn't an emergency.", "Oh no, nothing serious."])
def test_after_a_clear_no_the_task_goes_on(lobby, answer):
    lobby.say(WHOLE_REQUEST)
    worry(lobby)
    assert "Nora Keane" in lobby.say(answer)
    lobby.say("Yes.")
    assert (len(lobby.booked), lobby.calls) == (1, [])


def test_a_yes_to_the_question_of_an_emergency_is_no_consent(lobby):
    lobby.say(WHOLE_REQUEST)
    worry(lobby)
    lobby.tap("Yes")
    assert (lobby.booked, lobby.calls[0].reason) == ([], Reason.EMERGENCY)


@pytest.mark.parametrize("words", ["Je ne comprends pas, je voudrais un rendez-vous.", "Nie mówię po angielsku."])
def test_a_language_that_the_practice_lacks_gets_a_person(lobby, words):
    lobby.say(words)
    assert [call.reason for call in lobby.calls] == [Reason.LANGUAGE]


def test_the_cancellation_list_is_a_message_for_staff(lobby):
    words = "Could you let me know if somebody cancels this week?"
    lobby.say(words)
    assert ([call.message for call in lobby.calls], lobby.visit.task) == ([words], None)


@pytest.mark.parametrize("words", ["What do you charge for a cleaning?", "How much is a check-up these days?"])
def test_a_price_starts_no_booking(lobby, words):
    assert "member of staff" in lobby.say(words)
    assert lobby.visit.task is None


def test_a_service_that_is_matched_by_meaning_is_only_suggested(lobby):
    words = "Book me in to have them scraped."
    lobby.rehearsal.speak(lambda _: Transcript(words, gist=replace(lobby.classify(words), service="cleaning")))
    assert lobby.rehearsal.said[-1] == "Would a cleaning do?"
    assert lobby.visit.ledger.service is None
    lobby.say("Yes.")
    assert lobby.visit.ledger.service == "cleaning"


@pytest.mark.parametrize(
    "words",
    [
        "No, I meant to move my Friday appointment.",
        "Wait, I don't need a new one, I want to change the one I have.",
    ],
)
def test_the_old_appointment_s_day_is_no_wish(lobby, code, words):
    lobby.say("Book a check-up on Wednesday at three, for Omar Haddad.", words, code, "Yes.")
    assert lobby.booked == ["03 Mar 15:00 Omar Haddad"]


def test_an_answer_that_sounds_like_a_move_is_asked_about(lobby):
    lobby.say("Book a check-up, please.")
    asked = say_as_if(lobby, "Wednesday, to replace what the girl gave me.", purposes={"move": 0.95})
    assert asked == "Would you like to move your appointment or book a new appointment?"
    assert "on Wednesday" in lobby.say("A new one.")


@pytest.mark.parametrize("purpose", ["health", "reply", "other"])
def test_a_not_among_other_words_sends_nobody_away(lobby, purpose):
    say_as_if(lobby, "I don't feel good.", purposes={purpose: 1}, urgencies={Urgency.ROUTINE: 1})
    assert lobby.visit.id


def test_a_day_in_the_story_of_a_pain_is_no_request(lobby):
    lobby.say("My tooth has been agony since Saturday morning.")
    assert [(call.reason, call.wish, call.message) for call in lobby.calls] == [(Reason.PAIN, None, None)]


@pytest.mark.parametrize("words", ["Never mind.", "I haven't got a phone.", "Skip.", "No number."])
def test_a_number_can_be_declined_in_several_ways(lobby, words):
    assert lobby.say("Can I leave a message?", "The gate is open.", words).startswith("I'll pass that on.")
    assert [call.message for call in lobby.calls] == ["The gate is open."]


def test_a_move_says_that_it_keeps_the_service(lobby, code):
    assert "only change when" in lobby.say("Move my appointment.", "Omar Haddad.", code, "A cleaning instead.")


def test_a_day_turned_down_with_a_reason_stays_in_the_booking(lobby):
    lobby.say("Book a check-up, please.")
    words = "I can't do Tuesday, the plumber is coming, how about Wednesday?"
    assert "on Wednesday" in say_as_if(lobby, words, purposes={"move": 0.95})


def test_instead_of_the_one_they_have_makes_it_a_move(lobby):
    lobby.say("Book a check-up, please.")
    say_as_if(lobby, "Wednesday, instead of the one I've got.", purposes={"move": 0.95})
    assert (lobby.visit.task, lobby.visit.ledger.days.exact.day) == ("move", 3)


def test_what_may_be_illness_is_offered_a_person_at_once(lobby):
    lobby.say("Book a check-up.")
    offer = say_as_if(lobby, "I have got a bit of a cold.", purposes={"health": 1}, urgencies={Urgency.ROUTINE: 1})
    assert offer.endswith("call a member of staff?")
    lobby.say("Yes.")
    assert [call.reason for call in lobby.calls] == [Reason.PAIN]
    assert "emergency" in lobby.wait(65)
