"""Whoever speaks after a silence may be somebody new."""

import re

import pytest

from frontdesk.core.effects import Forget
from tests.rig.stage import WHOLE_REQUEST, reading_back

HERS = re.compile(r"Nora|Keane|Thursday|Thu 4|11 am|0 ?7 ?7 ?0 ?0|floss")
TOLD = (WHOLE_REQUEST, "My number is 07700 900456.", "Remind me to floss.")
LEFT = {
    "at the read-back": (TOLD, 40),
    "after asking for time": ((*TOLD, "Hang on."), 55),
    "after booking": ((*TOLD, "Yes."), 15),
    "after her code was said": ((*TOLD, "Yes.", "What's my code?"), 15),
    "waiting for staff": ((*TOLD, "I need a person."), 40),
    "asked for a message": ((*TOLD, "I need a person."), 100),
}
PRYING = [
    ["Hello."],
    ["Yes.", "Yes."],
    ["Say that again."],
    ["What's my name?", "Cora Keane."],
    ["What's my code?", "No."],
    ["What's my number?", "Bob Stone.", "What did I ask you to remind me of?"],
    ["Which day did I say?"],
    ["With a Y."],
    ["Make it three instead.", "Bob Stone.", "Yes."],
    ["Book me a cleaning on Friday at nine.", "Bob Stone."],
]


@pytest.mark.parametrize("words", PRYING, ids=lambda words: words[0])
@pytest.mark.parametrize("left", LEFT)
def test_the_next_speaker_hears_and_sees_nothing_of_the_last(lobby, left, words):
    told, seconds = LEFT[left]
    lobby.say(*told)
    booked, code = lobby.booked, lobby.view.code
    lobby.wait(seconds)
    shown = [repr(lobby.view)] + [lobby.say(sentence) + repr(lobby.view) for sentence in words]
    assert not HERS.search(" ".join(shown).replace("Cora Keane", ""))
    assert not (code and " ".join(code.value) in " ".join(shown))
    assert lobby.booked == booked


def test_what_she_says_after_the_silence_counts_once_she_has_given_her_name(lobby):
    lobby.say(*TOLD)
    lobby.wait(40)
    lobby.say("Make it twelve.", "Nora Keane.", "Yes.")
    booking = lobby.diary.booking(1)
    assert (lobby.booked, booking.phone, booking.notes) == (["04 Mar 12:00 Nora Keane"], "07700900456", ("floss",))


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (20, ["Hello.", "I need a cleaning on Friday at nine.", "Bob Stone."]),
        (20, ["Book a cleaning on Friday at nine, my name is Bob Stone."]),
        (0, ["Hi, I need a cleaning on Friday at nine, my name is Bob Stone."]),
    ],
)
def test_somebody_who_plainly_steps_up_before_the_nudge_inherits_nothing(lobby, seconds, words):
    lobby.say(*TOLD)
    lobby.wait(seconds)
    assert not HERS.search(" ".join(lobby.say(sentence) for sentence in (*words, "Yes.")))
    booking = lobby.diary.booking(1)
    assert (booking.name, booking.phone, booking.notes) == ("Bob Stone", None, ())


def test_she_may_give_her_name_in_halves(lobby):
    lobby.say(*TOLD)
    lobby.wait(40)
    assert "Thursday" in lobby.say("Yes.", "Nora.", "Keane.")


def test_she_can_come_back_by_touch(lobby):
    lobby.say(WHOLE_REQUEST)
    lobby.wait(40)
    lobby.tap("Carry on")
    lobby.type("Nora Keane")
    lobby.tap("Yes, book it")
    assert lobby.booked == ["04 Mar 11:00 Nora Keane"]


def test_a_code_stays_up_without_its_name_and_is_said_only_for_the_name(lobby):
    lobby.say(WHOLE_REQUEST, "Yes.")
    code = lobby.view.code.value
    lobby.wait(25)
    assert lobby.view.code.value == code
    assert " ".join(code) not in lobby.say("What's my code?")
    assert code not in repr(lobby.view)
    assert " ".join(code) in lobby.say("Nora Keane.")


def test_a_family_s_codes_stay_up_under_initials(lobby):
    lobby.say(
        "Two check-ups for my children on Friday at nine.", "Amy Lee.", "Yes.", "Friday at ten.", "Ben Lee.", "Yes."
    )
    lobby.wait(15)
    assert [row.label for row in lobby.view.details] == ["Code for A.L."]


def test_a_name_alone_does_not_open_again_what_took_a_code(lobby):
    code = lobby.staff_book("2027-03-04T11:00", "Omar Haddad").code
    lobby.say("Cancel my appointment.", "Omar Haddad.", code)
    lobby.wait(40)
    assert "Thursday" not in lobby.say("Yes.", "Omar Haddad.")
    assert "Shall I cancel" in lobby.say(code).replace("Would you like me to", "Shall I")


def test_a_wish_with_no_name_goes_on_without_its_number(lobby):
    lobby.say("A check-up on Thursday.", "My number is 07700 900456.")
    lobby.wait(40)
    lobby.say("Eleven.", "Bob Stone.", "Yes.")
    assert (lobby.booked, lobby.diary.booking(1).phone) == (["04 Mar 11:00 Bob Stone"], None)


def test_the_talking_model_forgets_at_the_nudge():
    stage = reading_back()
    stage.settle()
    stage.run(31)
    assert (stage.last_reply, len(stage.all(Forget))) == ("Are you still there?", 1)
