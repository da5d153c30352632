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
    lobby.say("Cancel my appointment.", "Zoë Meyer.")
    assert lobby.visit.asking == "code"


def test_another_day_gets_the_same_words_as_an_unknown_name(lobby):
    lobby.staff_book("2027-03-02T10:30", "Omar Haddad")
    replies = set()
    for name in ("Omar Haddad.", "Nora Keane."):
        lobby.rehearsal.new_visit()
        replies.add(lobby.say("Check in.", name).replace(name[:-1], ""))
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
    known, unknown = try_code(lobby, "Omar Haddad.", other_than(code)), try_code(lobby, "Nora Keane.", code)
    assert known.replace("Omar Haddad", "Nora Keane") == unknown


def test_three_wrong_codes_lock_the_name_across_visits_and_spellings(lobby):
    code = lobby.staff_book("2027-03-04T11:00", "Zoë Meyer").code
    for _ in range(5):
        try_code(lobby, "Zoë Meyer.", "one two")
    assert "Thursday" in try_code(lobby, "Zoë Meyer.", code)
    for spelling in ("Zoë Meyer.", "Zoey Myer.", "Zoe Meier."):
        try_code(lobby, spelling, other_than(code))
    assert try_code(lobby, "Zoë Meyer.", code) == try_code(lobby, "Zoë Meyer.", other_than(code))
    assert lobby.visit.help.call.reason is Reason.LOCKED


@pytest.mark.parametrize(("guesser", "patient"), [("Tina Ross", "Stan Rae"), ("Ben Carr", "Rebecca Noe")])
def test_names_that_only_share_their_consonants_share_no_lock(lobby, guesser, patient):
    code = lobby.staff_book("2027-03-04T11:00", patient).code
    for _ in range(3):
        try_code(lobby, guesser, other_than(code))
    assert "Thursday" in try_code(lobby, patient, code)


@pytest.mark.parametrize("between", ["the right code", "a month"])
def test_old_mistakes_do_not_add_up_to_a_lock(lobby, between):
    code = lobby.staff_book("2027-06-03T11:00", "Omar Haddad").code
    for _ in range(2):
        try_code(lobby, "Omar Haddad.", other_than(code))
    lobby.wait(30 * 86_400) if between == "a month" else try_code(lobby, "Omar Haddad.", code)
    try_code(lobby, "Omar Haddad.", other_than(code))
    assert "Thursday" in try_code(lobby, "Omar Haddad.", code)


def test_a_booking_of_one_s_own_under_the_same_name_earns_no_more_guesses(lobby):
    code = lobby.staff_book("2027-03-04T11:00", "Omar Haddad").code
    own = lobby.staff_book("2027-03-05T11:00", "Omar Haddad").code
    wrong = next(guess for guess in ("1111", "2222", "3333") if guess not in (code, own))
    for guess in (wrong, wrong, own, wrong, own):
        try_code(lobby, "Omar Haddad.", guess)
    assert "Thursday" not in try_code(lobby, "Omar Haddad.", code)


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
    assert (lobby.booked, lobby.calls[0].reason) == ([], Reason.QUESTION)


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
        assert lobby.visit.help.call.reason is Reason.EMERGENCY


def test_again_slower_and_louder(lobby):
    asked = lobby.say("A check-up on Thursday.")
    assert {lobby.say(plea) for plea in ("Say that again.", "Slower, please.", "Louder, please.")} == {asked}
    reply = lobby.rehearsal.desk.reply
    assert reply.pace < 1 < reply.volume


def test_the_next_in_the_queue_checks_in_under_their_own_name(lobby):
    lobby.staff_book("2027-03-01T10:15", "Nora Keane")
    second = lobby.staff_book("2027-03-01T11:00", "Priya Shah")
    lobby.say("Check in.", "Nora Keane.", "Yes.")
    lobby.tap("Check in")
    lobby.say("Priya Shah.", "Yes.")
    assert lobby.diary.booking(second.id).status is Status.ARRIVED


@pytest.mark.parametrize(("first", "calls"), [("Nora.", 0), ("Laura Bean.", 1)])
def test_a_half_or_misheard_name_gets_another_go(lobby, first, calls):
    lobby.staff_book("2027-03-01T10:15", "Nora Keane")
    assert "10:15" in lobby.say("Check in.", first, "Nora Keane.")
    assert len(lobby.calls) == calls


@pytest.mark.parametrize(
    ("left_at", "seconds"), [("I need to move my appointment.", 40), ("When is my appointment?", 15)]
)
def test_an_opened_booking_closes_when_its_owner_may_have_gone(lobby, left_at, seconds):
    code = lobby.staff_book("2027-03-04T11:00", "Omar Haddad").code
    lobby.say(left_at, "Omar Haddad.", code)
    lobby.wait(seconds)
    said = lobby.say("I need to cancel my appointment.") + lobby.say("What's my code?") + lobby.say("Yes.")
    assert " ".join(code) not in said
    assert "Omar" not in said
    assert len(lobby.booked) == 1


def test_each_request_without_a_code_reaches_staff_whole(lobby):
    lobby.say("I booked by phone and I want to move it to Friday at three.", "Nora Keane.")
    assert "Nora" not in lobby.say("Hello, what's my name?")
    lobby.say("Cancel my appointment.", "Priya Shah.", "I don't have a code.")
    requests = {(call.name, call.wish, call.message) for call in lobby.calls}
    assert requests == {
        ("Nora Keane", "move", "Asked for Friday the 5th of March, 3 pm."),
        ("Priya Shah", "cancel", None),
    }


@pytest.mark.parametrize(
    ("words", "read_back"),
    [
        (["Move my appointment on Thursday at eleven.", "Friday, same time."], "Friday the 5th of March at 11 am"),
        (["Move my appointment.", "Same day, but at three."], "Thursday the 4th of March at 3 pm"),
        (["Move my appointment.", "Thursday at eleven."], "That's when it is now."),
    ],
)
def test_a_move_knows_the_old_slot(lobby, words, read_back):
    code = lobby.staff_book("2027-03-04T11:00", "Omar Haddad").code
    assert read_back in lobby.say(words[0], "Omar Haddad.", code, words[1])


def test_a_paused_desk_still_calls_a_person_and_books_nothing(lobby):
    lobby.wait(200)
    with lobby.diary.transaction() as transaction:
        transaction.pause(True)
    lobby.tap("Get a person")
    assert "closed for the moment" in lobby.say(WHOLE_REQUEST)
    assert [call.reason for call in lobby.calls] == [Reason.PERSON]


def test_the_answer_may_still_come_after_a_plea_to_wait(lobby):
    code = lobby.staff_book("2027-03-04T11:00", "Omar Haddad").code
    assert "Thursday" in lobby.say("When is my appointment?", "Omar Haddad.", "Hang on, let me find it.", code)


@pytest.mark.parametrize("words", [["Hi, I'm Maria Lopez, half past ten."], ["Check in.", "Lopez.", "Maria."]])
def test_other_ways_to_arrive(lobby, words):
    lobby.staff_book("2027-03-01T10:30", "Maria Lopez")
    assert lobby.say(*words).endswith("for 10:30 am today. Shall I check you in?")


def test_the_desk_remembers_that_it_has_called(lobby):
    assert "waiting for their answer" in lobby.say("I need a person.", "Is anyone on their way?")


def test_a_misheard_name_opens_with_its_code_and_earns_no_more_tries(lobby):
    code = lobby.staff_book("2027-03-04T11:00", "Omar Haddad").code
    assert "Thursday" in try_code(lobby, "Homer Had dad.", code)
    assert "Thursday" not in try_code(lobby, "Leila Haddad.", code)
    for misheard in ("Homer Haddad.", "Omar Hadat.", "Oma Haddad."):
        try_code(lobby, misheard, other_than(code))
    assert "Thursday" not in try_code(lobby, "Omar Haddad.", code) + try_code(lobby, "Omar Haddam.", code)


def test_a_name_put_right_is_tried_with_the_same_code_and_costs_no_more_guesses(lobby):
    code = lobby.staff_book("2027-03-04T11:00", "Omar Haddad").code
    assert "spell" in try_code(lobby, "Bill Stone.", code)
    assert "Thursday" not in lobby.say("No.", "Bill Adams.") + lobby.say("The surname is H A D D A D")
    assert "Thursday" in lobby.say("My first name is O M A R")
    try_code(lobby, "Homer Haddad.", other_than(code))
    lobby.say("O M A R")
    assert lobby.diary.wrong_codes_against(1) == 1


def test_wrong_codes_under_a_near_name_do_not_tell_who_is_in_the_diary():
    def replies(patient):
        with open_lobby() as lobby:
            wrong = other_than(lobby.staff_book("2027-03-04T11:00", patient).code)
            said = [try_code(lobby, "Homer Haddad.", wrong), lobby.say("O M A R")]
            return said + [try_code(lobby, name, wrong) for name in ["Oma Hadat."] * 2 + ["Omar Haddad."] * 3]

    assert replies("Omar Haddad") == replies("Nora Keane")


def test_a_locked_name_does_not_lock_its_neighbour_again(lobby):
    code = lobby.staff_book("2027-03-04T11:00", "Mary Jones").code
    for _ in range(2):
        with lobby.diary.transaction() as transaction:
            transaction.clear_lock("Mary Jones")
        for _ in range(3):
            try_code(lobby, "Mark Jones.", other_than(code))
    assert "Thursday" in try_code(lobby, "Mary Jones.", code)


def test_an_open_booking_is_not_taken_for_that_of_a_near_name(lobby):
    code = lobby.staff_book("2027-03-04T11:00", "Maria Lopez").code
    try_code(lobby, "Maria Lopez.", code)
    assert "Maria" not in lobby.say("Cancel the appointment for Mario Lopez.")
    assert lobby.visit.asking == "code"


@pytest.mark.parametrize(
    ("given", "due"), [("Mario Lopez", "Maria Lopez"), ("Homer Haddad", "Omar Haddad"), ("Martine Fox", "Martin Fox")]
)
def test_a_near_name_is_answered_like_one_that_nobody_has(given, due):
    def replies(patient):
        with open_lobby() as lobby:
            booking = lobby.staff_book("2027-03-01T10:30", patient)
            said = [lobby.say(words) for words in ("Check in.", given, "Half past ten.", "Yes.")]
            return said, lobby.diary.booking(booking.id).status

    assert replies(due) == replies("Nora Keane")


def test_a_misheard_name_checks_in_once_it_is_spelt(lobby):
    lobby.staff_book("2027-03-01T10:30", "Omar Haddad")
    assert "Omar Haddad, for 10:30" in lobby.say("Check in.", "Homer Haddad.", "O M A R")
