"""Every task by touch alone."""

import pytest

from frontdesk.core.bookings import Status
from frontdesk.core.events import Tapped
from tests.rig.stage import WHOLE_REQUEST


@pytest.fixture(autouse=True)
def _idle(lobby):
    lobby.wait(200)


def test_booking_with_a_correction(lobby):
    lobby.tap("Book an appointment", "Cleaning", "More", "Tue 16 Mar", "9:15 am")
    lobby.type("zoë o'neil-day")
    lobby.tap("No", "Another time", "More", "3 pm", "Yes, book it")
    assert lobby.booked == ["16 Mar 15:00 Zoë O'Neil-Day"]


def test_checking_in_among_namesakes(lobby):
    lobby.staff_book("2027-03-01T10:15", "Omar Haddad")
    second = lobby.staff_book("2027-03-01T11:00", "Omar Haddad")
    assert lobby.view.buttons[0].style == "hero"
    lobby.tap("Check in")
    lobby.type("omar haddad")
    lobby.type("1100")
    lobby.tap("Yes, check in")
    assert lobby.diary.booking(second.id).status is Status.ARRIVED


def test_looking_up_moving_and_cancelling(lobby):
    code = lobby.staff_book("2027-03-04T11:00", "Omar Haddad").code
    lobby.tap("Find my appointment")
    lobby.type("omar haddad")
    assert "Thursday the 4th of March at 11 am" in lobby.type(code)
    lobby.tap("Move an appointment", "Fri 5 Mar", "9 am", "Yes, move it")
    assert lobby.booked == ["05 Mar 09:00 Omar Haddad"]
    lobby.tap("Cancel an appointment", "Yes, cancel it")
    assert lobby.booked == []


def test_leaving_a_message(lobby):
    lobby.tap("Get a person")
    lobby.wait(65)
    lobby.type("ring me")
    lobby.type("07700900123")
    [call] = lobby.calls
    assert (call.message, call.phone) == ("Ring me", "07700900123")


def test_a_tap_counts_only_for_the_version_shown(lobby):
    lobby.say(WHOLE_REQUEST)
    stale = lobby.button("Yes, book it").id
    lobby.say("Make it three.")
    lobby.rehearsal.post(Tapped(stale, 5))
    assert lobby.booked == []
