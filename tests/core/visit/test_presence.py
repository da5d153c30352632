from frontdesk.core.visit.state import Phase
from tests.rig.stage import WHOLE_REQUEST


def test_somebody_who_walks_away_is_asked_once_and_then_everything_is_cleared(lobby):
    lobby.say(WHOLE_REQUEST)
    assert lobby.wait(25) == ""
    assert lobby.wait(10) == "Are you still there?"
    assert "clears in" in lobby.view.notice
    assert lobby.wait(60) == ""
    assert lobby.visit.phase is Phase.IDLE
    assert "Nora" not in repr(lobby.rehearsal.desk)


def test_after_are_you_still_there_the_offer_is_read_again_to_whoever_gives_its_name(lobby):
    lobby.say(WHOLE_REQUEST)
    lobby.wait(35)
    assert "Nora" not in lobby.say("Yes.")
    assert "Thursday the 4th of March at 11 am. The name is Nora Keane." in lobby.say("Norah Keen.")
    assert lobby.booked == []


def test_more_time_puts_off_the_end(lobby):
    lobby.say(WHOLE_REQUEST)
    lobby.wait(25)
    lobby.tap("More time")
    assert lobby.wait(50) == ""
    lobby.say("Yes.", "Nora Keane.", "Yes.")
    assert len(lobby.booked) == 1


def test_chatter_starts_the_desk_once_and_a_visitor_still_can(lobby):
    lobby.wait(200)
    replies = [lobby.say("And then she took the dog to her sister.") + lobby.wait(20) for _ in range(60)]
    assert sum(map(bool, replies)) <= 2
    assert not lobby.calls
    assert lobby.say("Hello.").startswith("Hello, welcome")


def test_the_next_person_inherits_no_booking(lobby):
    lobby.say(WHOLE_REQUEST, "Yes.", "Hello, I'd like to cancel my appointment.")
    assert lobby.visit.asking == "name"
    assert "Nora" not in repr(lobby.view)


def test_after_goodbye_the_code_stays_a_little_but_opens_nothing(lobby):
    lobby.say(WHOLE_REQUEST, "Yes.", "Goodbye.")
    assert lobby.view.code
    lobby.say("Cancel my appointment.")
    assert (lobby.visit.asking, lobby.view.code) == ("name", None)
    assert "Nora" not in repr(lobby.view)


def test_questions_in_the_lobby_get_one_answer(lobby):
    lobby.wait(200)
    replies = [lobby.say("Did you see the match last night?") + lobby.wait(5) for _ in range(20)]
    assert sum(map(bool, replies)) <= 2


def test_a_code_is_not_shown_into_the_next_person_s_task(lobby):
    lobby.say(WHOLE_REQUEST, "Yes.")
    code = lobby.view.code.value
    lobby.wait(15)
    lobby.tap("Book an appointment")
    assert code not in repr(lobby.view)
