"""Turn-taking and interruptions, in virtual time."""

from dataclasses import replace

import pytest

from frontdesk.core import floor
from frontdesk.core.commands import Yes, commands
from frontdesk.core.effects import Audit, CallStaff, Commit, Consult, Pause, Prepare, Resume, Silence, Speak, Transcribe
from frontdesk.core.events import Played, Proposed, Span, Tapped, Transcribed, Transcript, VoiceStarted, WantsFloor
from tests.rig.lobby import open_lobby
from tests.rig.stage import PHRASE, Stage, asked_for_the_day, reading_back


def gap_after(stage, text):
    stage.utter(text)
    ended = stage.now
    stage.settle()
    return stage.time_of(Speak) - ended


def test_an_answer_is_replied_to_at_once_and_an_unfinished_one_is_waited_for():
    assert gap_after(asked_for_the_day(), "Thursday.") <= 0.25
    for unfinished in ("On the", "Friday, in", "I think Friday would be.", "Bye.", "Friday, if that", "Okay."):
        assert gap_after(asked_for_the_day(), unfinished) >= 1.2


def test_the_likely_reply_is_prepared_before_the_turn_is_over():
    stage = asked_for_the_day()
    stage.exchange("Thursday.")
    assert stage.all(Prepare)[-1].reply == stage.all(Speak)[-1].reply
    assert stage.time_of(Prepare) < stage.time_of(Speak)


def test_a_pause_after_an_unfinished_phrase_stays_one_turn():
    stage = asked_for_the_day()
    replies = len(stage.all(Speak))
    stage.utter("On the")
    stage.run(1.0)
    stage.exchange("ninth of March.")
    assert len(stage.all(Speak)) == replies + 1
    assert "Tuesday the 9th of March" in stage.last_reply


@pytest.mark.parametrize("after", [0, 0.2, 2.0])
def test_speech_pauses_a_reply_at_once_and_then_cancels_it(after):
    stage = reading_back()
    stage.run(after)
    reply, began = stage.desk.reply.id, stage.now
    stage.utter("No, make it Friday.", 1.0)
    assert stage.time_of(Pause) == began
    stage.settle()
    assert Silence(reply) in stage.all(Silence)
    assert "Friday the 5th of March at 11 am" in stage.last_reply
    [record] = [audit.fields for audit in stage.all(Audit) if audit.kind == "interruption"]
    assert (record["reason"], record["pending_write"], record["reply"]) == ("speech", "book", reply)


@pytest.mark.parametrize("sound", ["", "Mm-hm.", "Ahaay", "Bye bye.", "Thank you.", "Let me read"])
def test_noise_a_nod_or_an_echo_only_pauses_a_reply(sound):
    stage = reading_back()
    stage.run(1.3)
    stage.utter(sound, 0.3)
    stage.settle()
    assert (len(stage.all(Pause)), len(stage.all(Resume)), stage.all(Silence)) == (1, 1, [])
    assert stage.played[-1][1] == "Shall I book it?"


def test_the_echo_of_the_question_is_no_yes():
    stage = reading_back()
    stage.run(2 * PHRASE + 1.2)
    stage.utter("Book it.", 0.3)
    stage.settle()
    assert stage.all(Commit) == []


def test_after_two_false_pauses_the_desk_finishes_its_sentence():
    stage = reading_back()
    for _ in range(3):
        stage.utter("", 0.2)
        stage.run(0.3)
    assert len(stage.all(Pause)) == 2


def test_a_ringtone_does_not_keep_the_desk_waiting():
    stage = reading_back()
    stage.utter("", 10)
    assert stage.played[-1][1] == "Shall I book it?"


def test_a_television_cannot_keep_a_visit_going():
    stage = reading_back()
    for _ in range(60):
        stage.utter("And the striker has put it wide of the post.", 2)
        stage.run(3)
    assert stage.all(Commit) == []
    assert stage.desk.visit.task is None
    assert len({wanted.call.key for wanted in stage.all(CallStaff)}) == 1
    assert stage.now - stage.time_of(Speak) > 100


@pytest.mark.parametrize("yes", ["Yes.", "Yes, on Thursday."])
def test_a_yes_over_the_read_back_gets_the_rest_of_it_and_the_question(yes):
    stage = reading_back()
    stage.run(PHRASE + 0.2)
    stage.exchange(yes)
    assert stage.all(Commit) == []
    played = [phrase for _, phrase in stage.played]
    assert (sum("Thursday" in phrase for phrase in played), played[-2]) == (1, "The name is Nora Keane.")
    stage.exchange("Yes.")
    assert len(stage.all(Commit)) == 1


def test_a_yes_to_an_aside_is_not_an_answer_to_the_question_behind_it():
    stage = reading_back()
    stage.settle()
    stage.utter("Where is the toilet?")
    stage.run(PHRASE + 0.4)
    stage.exchange("Yes.")
    assert stage.all(Commit) == []
    assert stage.last_reply == "Shall I put that in the diary?"


def test_a_yes_over_the_end_of_the_question_counts():
    stage = reading_back()
    stage.run(3 * PHRASE - 0.2)
    stage.exchange("Yes.")
    assert len(stage.all(Commit)) == 1


@pytest.mark.parametrize("retraction", ["Stop.", "No, Friday."])
def test_speech_between_the_yes_and_the_commit_holds_the_write(retraction):
    stage = reading_back()
    stage.settle()
    stage.utter("Yes.")
    stage.run(0.8)
    stage.exchange(retraction)
    assert stage.all(Commit) == []


def test_a_yes_that_never_settles_gets_the_touch_panel():
    stage = reading_back()
    stage.settle()
    stage.utter("Yes.")
    stage.run(0.3)
    stage.utter("", 4)
    assert stage.all(Commit) == []
    assert "screen" in stage.last_reply


@pytest.mark.parametrize(("writing", "after"), [(2.0, 1.0), (0.05, 1.2)])
def test_an_interruption_after_the_commit_hears_what_was_written_and_is_offered_an_undo(writing, after):
    stage = reading_back(writing=writing)
    stage.settle()
    stage.utter("Yes.")
    stage.run(after)
    stage.exchange("Stop!")
    assert "booked" in stage.last_reply
    assert "undo" in stage.last_reply
    stage.exchange("Yes.")
    stage.exchange("Yes.")
    assert [type(commit.write).__name__ for commit in stage.all(Commit)] == ["Book", "Cancel"]


def test_what_arrives_for_a_cancelled_reply_or_a_closed_turn_is_dropped():
    stage = reading_back()
    cancelled = stage.desk.reply.id
    stage.run(1.4)
    stage.utter("Make it four.")
    stage.run(0.4)
    before = stage.desk
    stage.post(Played(cancelled, 3, stage.now))
    stage.post(Transcribed(Span(1, 2), Transcript("Yes.")))
    assert stage.desk == before


def test_endless_speech_is_cut_at_the_limit():
    stage = Stage()
    stage.post(VoiceStarted(stage.now))
    stage.run(60)
    longest = max(wanted.span.end - wanted.span.start for wanted in stage.all(Transcribe))
    assert longest == pytest.approx(floor.LONGEST_TURN, abs=0.1)
    assert stage.desk.floor.listening is None


@pytest.mark.parametrize("part", ["microphone", "speaker", "recogniser"])
def test_a_dead_part_gives_no_consent_and_the_visit_still_ends(part):
    stage = reading_back()
    stage.speaker = part != "speaker"
    stage.run(6)
    stage.recognising = 1000 if part == "recogniser" else 0.1
    stage.utter("Yes.")
    stage.microphone = part != "microphone"
    stage.run(150)
    assert stage.all(Commit) == []
    assert stage.desk.visit.id is None


def test_the_model_gets_the_floor_only_when_it_is_free_and_no_offer_is_open():
    stage = asked_for_the_day()
    stage.post(WantsFloor())
    assert stage.all(Speak)[-1].reply.phrases == ()
    stage = reading_back()
    stage.settle()
    stage.post(WantsFloor())
    assert stage.last_reply.endswith("Shall I book it?")


def test_an_llm_cannot_give_consent():
    stage = Stage()
    stage.world = replace(stage.world, has_llm=True)
    stage.exchange("A check-up on Thursday, you pick. My name is Nora Keane.")
    stage.exchange("Purple monkey dishwasher.")
    stage.post(Proposed(stage.all(Consult)[-1].span, commands(Yes())))
    stage.settle()
    assert stage.desk.visit.asking == "choice"
    stage.exchange("Yes.")
    stage.exchange("Purple monkey dishwasher.")
    assert (stage.desk.visit.asking, len(stage.all(Consult))) == ("confirm", 1)


def test_a_turn_that_the_recogniser_lost_is_owned_up_to():
    stage = reading_back()
    stage.settle()
    stage.recognising = 1000
    stage.utter("No, Friday.")
    stage.run(10)
    assert stage.last_reply.startswith("Sorry, I didn't catch that.")


def test_a_slow_recogniser_does_not_spoil_a_yes_with_a_pause_in_it():
    stage = reading_back()
    stage.settle()
    stage.utter("Yes,")
    stage.run(0.3)
    stage.recognising = 4
    stage.exchange("please.")
    assert len(stage.all(Commit)) == 1


def test_an_emergency_does_not_wait_for_a_slow_write():
    stage = reading_back(writing=5)
    stage.settle()
    stage.utter("Yes.")
    stage.run(1.5)
    stage.utter("I can't breathe.")
    stage.run(0.5)
    assert stage.all(CallStaff)[-1].call.reason == "emergency"


def test_a_no_before_anything_else_has_been_asked_is_about_the_write():
    stage = reading_back()
    stage.settle()
    stage.utter("Yes.")
    stage.run(1 + PHRASE + 0.3)
    stage.exchange("No.")
    assert "undo" in stage.last_reply


def test_a_first_request_with_no_day_is_given_time_to_go_on():
    assert 0.6 <= gap_after(Stage(), "I'd like to book an appointment.") < 0.8
    assert gap_after(Stage(), "I'd like a check-up on Friday.") <= 0.25


def test_only_a_fresh_interruption_is_marked_for_a_closer_look():
    stage = asked_for_the_day()
    stage.utter("Thursday.")
    stage.run(0.7)
    stage.utter("next week.")
    stage.run(1.6)
    stage.utter("Stop.")
    assert [wanted.cut_in for wanted in stage.all(Transcribe)[-3:]] == [False, False, True]


def test_a_spoken_yes_is_no_consent_while_the_speaker_is_at_fault():
    stage = reading_back()
    stage.settle()
    stage.world = replace(stage.world, speaker_works=False)
    stage.exchange("Yes.")
    assert stage.all(Commit) == []
    stage.world = replace(stage.world, speaker_works=True)
    stage.exchange("Yes.")
    assert len(stage.all(Commit)) == 1


def test_a_question_in_the_other_language_is_not_taken_for_a_name():
    with open_lobby(language=["en", "it"]) as lobby:
        lobby.say("Vorrei prenotare un controllo domani alle dieci")
        lobby.say("What did you say?")
        assert (lobby.visit.asking, lobby.visit.language) == ("name", "en")


@pytest.mark.parametrize("opening", ["No.", "My name is Nora Keane.", "Morning.", "Thanks very much."])
def test_words_that_lead_on_are_given_time(opening):
    assert gap_after(Stage(), opening) >= 0.6


@pytest.mark.parametrize("correction", ["No, it's Nora Kane.", "The surname is K-A-N"])
def test_a_name_that_is_being_put_right_is_waited_for(correction):
    stage = reading_back()
    stage.settle()
    assert gap_after(stage, correction) >= 1.2


@pytest.mark.parametrize(
    ("word", "seconds", "cancels"), [("Today.", 0.15, False), ("No.", 0.15, True), ("Today.", 0.5, True)]
)
def test_a_syllable_that_dies_with_the_desks_voice_changes_no_value(word, seconds, cancels):
    stage = reading_back()
    stage.run(2)
    stage.utter(word, seconds)
    stage.settle()
    assert bool(stage.all(Silence)) == cancels


def test_a_whole_goodbye_over_a_read_back_drops_the_offer():
    stage = reading_back()
    stage.run(2)
    stage.utter("I have to go, goodbye.", 2)
    stage.settle()
    assert stage.desk.visit.offer is None


@pytest.mark.parametrize(("said", "calls"), [("I can't breathe.", 1), ("Friday.", 0)])
def test_a_tap_overrules_speech_but_not_a_call_for_help(said, calls):
    stage = asked_for_the_day()
    stage.utter(said, 1)
    stage.post(Tapped("repeat", 2))
    stage.settle()
    assert (len(stage.all(CallStaff)), stage.desk.visit.ledger.days) == (calls, None)


def test_a_clatter_does_not_unsay_a_no():
    stage = reading_back()
    stage.settle()
    stage.utter("No.")
    stage.run(0.3)
    stage.misheard = ""
    stage.exchange("")
    assert "change" in stage.last_reply
