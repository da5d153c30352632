"""Booking, in text. It is Monday the 1st of March 2027, 10 am."""

from itertools import permutations

import pytest

from frontdesk.core.bookings import DiaryUnavailableError, Reason
from tests.rig.lobby import open_lobby
from tests.rig.stage import WHOLE_REQUEST

DETAILS = ["A check-up, please.", "On Thursday.", "At eleven.", "My name is Nora Keane."]
NORA = "04 Mar 11:00 Nora Keane"


def test_details_come_in_any_order(lobby):
    for order in permutations(DETAILS):
        lobby.rehearsal.new_visit()
        read_back = lobby.say(*order)
        assert "a check-up with Dr Nair, on Thursday the 4th of March at 11 am. The name is Nora Keane." in read_back


def test_the_code_is_shown_and_spoken_only_on_request(lobby):
    said = lobby.say(WHOLE_REQUEST, "Yes.")
    code = lobby.view.code.value
    assert lobby.booked == [NORA]
    assert " ".join(code) not in said + " ".join(lobby.view.lines)
    assert " ".join(code) in lobby.say("What's my code?")


@pytest.mark.parametrize(
    ("correction", "booked"),
    [
        (["No, Friday."], "05 Mar 11:00 Nora Keane"),
        (["Yes, but at three."], "04 Mar 15:00 Nora Keane"),
        (["Can I move it to three?"], "04 Mar 15:00 Nora Keane"),
        (["No.", "Half past nine."], "04 Mar 09:30 Nora Keane"),
        (["The name is wrong.", "Norah Kean."], "04 Mar 11:00 Norah Kean"),
        (["That's not how you spell it.", "K E E N E."], "04 Mar 11:00 Nora Keene"),
        (["Later, please.", "Yes."], "04 Mar 11:30 Nora Keane"),
        (["Something earlier.", "Yes."], "04 Mar 10:30 Nora Keane"),
    ],
)
def test_any_detail_can_be_corrected(lobby, correction, booked):
    lobby.say(WHOLE_REQUEST, *correction)
    assert lobby.booked == []
    lobby.say("Yes.")
    assert lobby.booked == [booked]


@pytest.mark.parametrize(
    ("wish", "said"),
    [
        ("Thursday at eleven", "11 am is taken. On Thursday the 4th of March, would 10:30 am or 11:30 am suit you?"),
        ("Thursday at one", "1 pm doesn't fit our opening hours. On Thursday the 4th of March, would 12 pm or 1:30 pm"),
        ("Sunday at ten", "closed on Sunday the 7th of March. Would Monday the 8th of March at 10 am or Tuesday"),
        ("today at nine", "already passed"),
        ("Saturday afternoon", "nothing free then"),
        ("Friday the fourth of March", "The 4th of March is a Thursday."),
        ("the thirty-first of April", "doesn't exist"),
    ],
)
def test_a_slot_that_cannot_be_had_gets_its_reason_and_the_nearest_free_ones(lobby, wish, said):
    lobby.staff_book("2027-03-04T11:00", "Omar Haddad")
    assert said in lobby.say(f"A check-up {wish}.")


def test_a_weekday_is_taken_within_the_week_under_discussion(lobby):
    assert "Wednesday the 10th" in lobby.say("A check-up next week.", "Wednesday.")


def test_a_hint_can_be_chosen_by_its_place(lobby):
    assert "9 am or 10 am" in lobby.say("A check-up on Thursday morning.")
    assert "Thursday the 4th of March at 10 am" in lobby.say("The second one.", "Nora Keane.")


def test_the_desk_picks_by_a_standing_preference(lobby):
    assert "Thursday the 4th of March at 12 pm" in lobby.say("I prefer afternoons.", "A check-up Thursday, you pick.")


@pytest.mark.parametrize("words", ["Never mind.", "Cancel it.", "Goodbye."])
def test_giving_up_leaves_nothing_to_say_yes_to(lobby, words):
    lobby.say(WHOLE_REQUEST, words, "Yes.", "Yes.")
    assert lobby.booked == []


def test_the_booking_just_made_can_be_moved_and_undone_without_its_code(lobby):
    lobby.say(WHOLE_REQUEST, "Yes.", "Actually, make it 3 pm.", "Yes.")
    assert lobby.booked == ["04 Mar 15:00 Nora Keane"]
    lobby.say("Please cancel that appointment.", "Yes.")
    assert (lobby.booked, lobby.view.code) == ([], None)


def test_a_slot_taken_during_the_read_back_is_not_announced(lobby):
    lobby.say(WHOLE_REQUEST)
    lobby.staff_book("2027-03-04T11:00", "Omar Haddad")
    assert "booked" not in lobby.say("Yes.")
    assert lobby.visit.asking == "choice"


@pytest.mark.parametrize("method", ["commit", "busy"])
def test_a_diary_that_fails_is_never_announced_as_success(lobby, monkeypatch, method):
    def fail(*_):
        raise DiaryUnavailableError

    monkeypatch.setattr(lobby.diary, method, fail)
    lobby.say(WHOLE_REQUEST, "Yes, and where can I park?")
    said = " ".join(lobby.rehearsal.said)
    assert "can't reach the diary" in said
    assert "booked" not in said
    assert lobby.visit.help.call.reason is Reason.FAULT


def test_no_wording_comes_twice_running_and_repeated_misses_fetch_a_person(lobby):
    lobby.say("A check-up.")
    replies = [lobby.say("Purple monkey dishwasher.") for _ in range(4)]
    assert len(set(replies)) == 4
    assert "screen" in replies[1]
    assert lobby.visit.help.call.reason is Reason.MISUNDERSTOOD


def test_two_children_one_after_the_other(lobby):
    lobby.say("My name is Nora Keane.", "Two check-ups for my children, one after the other.", "Friday at three.")
    lobby.say("Tom Keane.", "Yes.", "Yes.", "Ella Keane.", "Yes.")
    assert lobby.booked == ["05 Mar 15:00 Tom Keane", "05 Mar 15:30 Ella Keane"]
    assert lobby.view.details[-1].label == "Code for Tom"


def test_one_visit_cannot_fill_the_diary():
    with open_lobby(bookings_per_visit=2) as lobby:
        for day in ("Tuesday", "Wednesday", "Thursday"):
            lobby.say(f"Book a check-up on {day} at ten, my name is Nora Keane.", "Yes.")
        assert len(lobby.booked) == 2
        assert lobby.visit.help.call.reason is Reason.LIMIT


def test_a_practitioner_and_a_phone_number_are_asked_for_where_the_settings_say_so():
    team = [{"name": name, "services": ["check-up", "cleaning", "extraction"]} for name in ("Dr Nair", "Dr Wolfe")]
    with open_lobby(practitioners=team, ask_practitioner=True, ask_phone=True) as lobby:
        assert "Dr Nair or Dr Wolfe" in lobby.say(WHOLE_REQUEST)
        read_back = lobby.say("Doctor Wolfe.", "07700 900123")
        assert "Dr Wolfe" in read_back
        assert "0 7 7 0 0 9 0 0 1 2 3" in read_back
        lobby.say("Yes.")
        assert lobby.visit.outcome.made[0].phone == "07700900123"
        lobby.rehearsal.new_visit()
        lobby.say(WHOLE_REQUEST, "Anyone.", "No.", "Yes.")
        assert lobby.booked == [NORA, NORA]


def test_a_staff_only_service_goes_to_staff(lobby):
    lobby.say("I need to book an extraction.")
    assert lobby.visit.help.call.reason is Reason.STAFF_ONLY


def test_a_visitor_chooses_italian_by_speaking_and_the_next_one_starts_in_english():
    with open_lobby(language=["en", "it"]) as lobby:
        read_back = lobby.say("Vorrei prenotare un controllo.", "Giovedì alle undici.", "Mi chiamo Niccolò Rossi.")
        assert "giovedì 4 marzo alle 11:00. Il nome è Niccolò Rossi." in read_back
        lobby.say("Sì.")
        assert lobby.booked == ["04 Mar 11:00 Niccolò Rossi"]
        assert lobby.tap("Ho finito") == "Arrivederci."
        assert lobby.view.lines[0].startswith("Welcome")


def test_a_second_request_waits_for_the_first_and_takes_none_of_its_person_s_details(lobby):
    lobby.say("Remind me to floss.", WHOLE_REQUEST, "My phone number is 07700 900123.")
    lobby.say("Yes, and one for my son on Friday at ten.", "Yes.", "Tom Keane.", "Yes.")
    assert lobby.booked == [NORA, "05 Mar 10:00 Tom Keane"]
    assert [(made.phone, made.notes) for made in lobby.visit.outcome.made] == [("07700900123", ("floss",)), (None, ())]


@pytest.mark.parametrize(
    ("correction", "name", "service"),
    [("Sorry, my name is Nora Kearns.", "Nora Kearns", "check-up"), ("No, a cleaning.", "Nora Keane", "cleaning")],
)
def test_a_name_or_service_is_corrected_after_booking_by_booking_anew(lobby, correction, name, service):
    lobby.say(WHOLE_REQUEST, "Yes.", correction, "Yes.", "Yes.", "Yes.")
    assert lobby.booked == [f"04 Mar 11:00 {name}"]
    assert lobby.visit.outcome.made[-1].slot.service == service


def test_a_retraction_after_booking_is_no_goodbye(lobby):
    assert "undo" in lobby.say(WHOLE_REQUEST, "Yes.", "No, wait, that's wrong.")


def test_a_reminder_after_booking_is_not_promised_to_staff(lobby):
    assert "without that" in lobby.say(WHOLE_REQUEST, "Yes.", "Remind me to floss.")


def test_a_day_nearly_a_year_off_is_read_back_with_its_year(lobby):
    assert "24th of February 2028" in lobby.say("A check-up on the 24th of February at ten.", "Nora Keane.")


def test_a_day_with_two_readings_can_be_dropped_for_another(lobby):
    lobby.say("A check-up on Friday the fourth of March.", "Another day.")
    assert lobby.visit.asking == "date"


def test_details_that_change_nothing_lead_to_a_person_in_the_end(lobby):
    lobby.say("A check-up.", *["Later."] * 4)
    assert lobby.visit.help.call.reason is Reason.MISUNDERSTOOD


def test_a_practice_with_nothing_for_visitors_to_book_calls_staff():
    team = [{"name": "Dr Nair", "services": ["extraction"]}]
    with open_lobby(services=[{"name": "extraction", "minutes": 60, "staff_only": True}], practitioners=team) as lobby:
        lobby.say("I'd like to book an appointment on Thursday.")
        assert lobby.visit.help.call.reason is Reason.STAFF_ONLY


def test_a_second_service_is_booked_after_the_first(lobby):
    lobby.say(WHOLE_REQUEST, "Yes, and I'd also like a cleaning.", "Yes.", "Friday at nine.", "Yes.")
    assert [made.slot.service for made in lobby.visit.outcome.made] == ["check-up", "cleaning"]


def test_another_service_after_a_look_up_is_said_to_be_a_second_booking(lobby):
    code = lobby.staff_book("2027-03-04T11:00", "Omar Haddad").code
    assert "the first stays" in lobby.say(
        "When is my appointment?", "Omar Haddad.", code, "Book me a cleaning instead."
    )
