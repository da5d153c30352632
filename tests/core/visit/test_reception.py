"""Checking in, changing a booking, questions and calls for staff. It is Monday the 1st of March 2027, 10 am."""

import pytest

from frontdesk.core.bookings import Reason, Status
from tests.rig.lobby import open_lobby
from tests.rig.stage import WHOLE_REQUEST


def other_than(code):
    return f"{(int(code) + 1) % 10_000:04}"


def try_code(lobby, name, code):
    lobby.rehearsal.new_visit()
    return lobby.say("When is my appointment?", name, code)


def test_checking_in_repeats_the_name_as_given_and_not_the_treatment(lobby):
    booking = lobby.staff_book("2027-03-01T10:30", "Zoë Meyer")
    read_back = lobby.say("I'm here for my appointment.", "Zoey Myer.")
    assert read_back == "I have Zoey Myer, for 10:30 am today. Shall I check you in?"
    assert "take a seat" in lobby.say("Yes.")
    assert lobby.diary.booking(booking.id).status is Status.ARRIVED


def test_checking_in_opens_nothing_else(lobby):
    booking = lobby.staff_book("2027-03-01T10:30", "Zoë Meyer")
    lobby.say("Check in.", "Zoë Meyer.", "Yes.")
    assert lobby.view.code is None
    assert " ".join(booking.code) not in lobby.say("What's my code?")
    lobby.say("Cancel my appointment.")
    assert lobby.visit.asking == "code"


def test_another_day_gets_the_same_words_as_an_unknown_name(lobby):
    lobby.staff_book("2027-03-02T10:30", "Omar Haddad")
    replies = set()
    for name in ("Omar Haddad.", "Nora Keane."):
        lobby.rehearsal.new_visit()
        replies.add(lobby.say("Check in.", name))
        assert lobby.visit.help.call.reason is Reason.NOT_FOUND
    assert len(replies) == 1


def test_namesakes_are_told_apart_by_their_time(lobby):
    lobby.staff_book("2027-03-01T10:15", "Omar Haddad")
    second = lobby.staff_book("2027-03-01T11:00", "Omar Haddad")
    assert lobby.say("Check in.", "Omar Haddad.") == "What time is your appointment?"
    lobby.say("Eleven.", "Yes.")
    assert lobby.diary.booking(second.id).status is Status.ARRIVED


def test_somebody_late_goes_to_staff(lobby):
    lobby.staff_book("2027-03-01T10:15", "Omar Haddad")
    lobby.wait(30 * 60)
    lobby.say("I'd like to check in.", "Omar Haddad.")
    assert lobby.visit.help.call.reason is Reason.LATE


def test_a_move_keeps_the_old_slot_until_the_yes(lobby):
    code = lobby.staff_book("2027-03-04T11:00", "Omar Haddad").code
    lobby.say("I need to move my appointment.", "Omar Haddad.", code, "Thursday.", "Quarter past eleven.")
    assert lobby.booked == ["04 Mar 11:00 Omar Haddad"]
    lobby.say("Yes.")
    assert lobby.booked == ["04 Mar 11:15 Omar Haddad"]


def test_a_cancellation_and_then_a_booking(lobby):
    code = lobby.staff_book("2027-03-04T11:00", "Omar Haddad").code
    lobby.say("Cancel my appointment.", "Omar Haddad.", code, "Yes.", "Book a cleaning on Friday at nine.", "Yes.")
    assert lobby.booked == ["05 Mar 09:00 Omar Haddad"]


def test_a_wrong_code_tells_nothing_about_the_name(lobby):
    code = lobby.staff_book("2027-03-04T11:00", "Omar Haddad").code
    assert try_code(lobby, "Omar Haddad.", other_than(code)) == try_code(lobby, "Nora Keane.", code)


def test_three_wrong_codes_lock_the_name_across_visits_and_spellings(lobby):
    code = lobby.staff_book("2027-03-04T11:00", "Zoë Meyer").code
    for _ in range(5):
        try_code(lobby, "Zoë Meyer.", "one two")
    assert "Thursday" in try_code(lobby, "Zoë Meyer.", code)
    for spelling in ("Zoë Meyer.", "Zoey Myer.", "Zoe Meier."):
        try_code(lobby, spelling, other_than(code))
    assert try_code(lobby, "Zoë Meyer.", code) == try_code(lobby, "Zoë Meyer.", other_than(code))
    assert lobby.visit.help.call.reason is Reason.LOCKED


def test_somebody_with_no_code_goes_to_staff_with_name_and_wish(lobby):
    lobby.say("I need to move my appointment.", "Omar Haddad.", "I booked by phone.")
    [call] = lobby.calls
    assert (call.reason, call.name, call.wish) == (Reason.NO_CODE, "Omar Haddad", "move")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Where can I park?", "You can park in the yard."),
        ("Are you open on Sunday?", "We're closed on Sunday the 7th of March."),
        ("What are your opening hours?", "From Monday to Friday, we're open from 9 am to 12:30 pm and from 1:30 pm"),
    ],
)
def test_a_question_is_answered_and_the_booking_goes_on(lobby, question, answer):
    said = lobby.say("A check-up on Thursday.", question)
    assert said.startswith(answer)
    assert said.endswith("on Thursday the 4th of March?")


@pytest.mark.parametrize("question", ["How much is a crown?", "Should I take antibiotics?"])
def test_a_yes_to_the_offer_of_a_person_is_no_consent(lobby, question):
    assert "member of staff" in lobby.say(WHOLE_REQUEST, question)
    lobby.say("Yes.")
    assert (lobby.booked, lobby.visit.calling_staff) == ([], True)


def test_someone_is_coming_is_said_only_once_staff_have_answered(lobby):
    assert "coming" not in lobby.say("Can I talk to a person?") + lobby.wait(40)
    with lobby.diary.transaction() as transaction:
        transaction.acknowledge(lobby.visit.help.call.key)
    assert "Someone is coming" in lobby.wait(1)
    assert not lobby.visit.calling_staff


def test_when_nobody_answers_the_desk_takes_a_message_and_a_number(lobby):
    lobby.say("I have a parcel to deliver.")
    assert "message" in lobby.wait(65)
    lobby.say("I'll be back on Tuesday at ten.", "07700 900123")
    [call] = lobby.calls
    assert (call.reason, call.message, call.phone) == (
        Reason.DELIVERY,
        "I'll be back on Tuesday at ten.",
        "07700900123",
    )
    assert lobby.visit.task is None


def test_an_emergency_gets_the_practice_s_own_words_even_at_a_paused_desk():
    with open_lobby(emergency_text="Ring 999 at once.") as lobby:
        lobby.wait(200)
        with lobby.diary.transaction() as transaction:
            transaction.pause(True)
        assert lobby.say("I'd like to book an appointment.") == ""
        assert lobby.say("I can't breathe.").startswith("Ring 999 at once.")
        lobby.say("Can I talk to a person?")
        assert [call.reason for call in lobby.calls] == [Reason.EMERGENCY]


def test_again_slower_and_louder(lobby):
    asked = lobby.say("A check-up on Thursday.")
    assert {lobby.say(plea) for plea in ("Say that again.", "Slower, please.", "Louder, please.")} == {asked}
    reply = lobby.rehearsal.desk.reply
    assert reply.pace < 1 < reply.volume
