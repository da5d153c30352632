from dataclasses import replace
from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from frontdesk import languages
from frontdesk.core.context import Option, Task
from frontdesk.core.facts import Facts
from frontdesk.core.judge import Fault, Gate, Judge
from frontdesk.core.judge.restraint import Restraint
from tests.rig.stage import NOW, SETTINGS

ENGLISH, ITALIAN = (Judge(languages.load(code), SETTINGS.practice) for code in ("en", "it"))
THURSDAY = date(2027, 3, 4)
ELEVEN, THREE = Option(THURSDAY, time(11)), Option(THURSDAY, time(15))
NOTHING = Facts(NOW)
OFFERED = Facts(NOW, free=(THREE,), unavailable=(ELEVEN, Option(date(2027, 3, 5))))
BOOKED = Facts(NOW, committed=(Task.BOOK, THREE))
CANCELLED = Facts(NOW, committed=(Task.CANCEL, THREE))


def fault(text, facts, judge=ENGLISH):
    gate = Gate(judge, facts)
    gate.feed(text, last=True)
    return gate.fault


def heard(pieces, facts):
    gate, so_far = Gate(ENGLISH, facts), ""
    for count, piece in enumerate(pieces, 1):
        gate.feed(piece, last=count == len(pieces))
        so_far = gate.text if gate.clear else so_far
    return so_far


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("Of course. Which day would suit you?", NOTHING),
        ("Thanks, have a lovely afternoon!", NOTHING),
        ("Is there anything else I can help with today?", NOTHING),
        ("Could I have your four-digit code?", NOTHING),
        ("When are you free?", NOTHING),
        ("Shall I check you in?", NOTHING),
        ("Would you like it booked?", OFFERED),
        ("Would Thursday at 3 p.m. with Dr. Nair suit you?", OFFERED),
        ("Thursday at three is free.", OFFERED),
        ("I'm afraid 11 am is taken.", OFFERED),
        ("Sorry, 11 am isn't available.", OFFERED),
        ("Friday is fully booked.", OFFERED),
        ("What time on Thursday?", OFFERED),
        ("I'll book Thursday at 3 pm. Is that right?", OFFERED),
        ("You're booked for Thursday the 4th of March at 3 pm.", BOOKED),
        ("You're all set.", BOOKED),
        ("That's cancelled.", CANCELLED),
        ("Someone is on their way.", Facts(NOW, staff_coming=True)),
        ("Sure, a check-up costs £40.", Facts(NOW, lines=("A check-up costs £40.",))),
        ("We close at five thirty p.m.", Facts(NOW, lines=("Good. We close at 5:30 pm.",))),
    ],
)
def test_what_is_true_or_claims_nothing_is_allowed(text, facts):
    assert fault(text, facts) is None


@pytest.mark.parametrize(
    ("text", "facts", "why"),
    [
        ("You’re all set.", OFFERED, Fault.FALSE_WRITE),
        ("YOUR APPOINTMENT IS BOOKED", OFFERED, Fault.FALSE_WRITE),
        ("See you on Thursday at three!", OFFERED, Fault.FALSE_WRITE),
        ("Please come on Thursday at three.", OFFERED, Fault.FALSE_WRITE),
        ("Anything else, now that it's booked?", OFFERED, Fault.FALSE_WRITE),
        ("Would you like a reminder for your confirmed visit?", OFFERED, Fault.FALSE_WRITE),
        ("Thank you for booking.", OFFERED, Fault.FALSE_WRITE),
        ("Here is your confirmation for Thursday at three.", OFFERED, Fault.FALSE_WRITE),
        ("Please bring your card on Thursday.", OFFERED, Fault.FALSE_WRITE),
        ("Please take a seat.", NOTHING, Fault.FALSE_WRITE),
        ("Correct.", OFFERED, Fault.UNVOUCHED),
        ("That's cancelled.", BOOKED, Fault.FALSE_WRITE),
        ("You're checked in.", BOOKED, Fault.FALSE_WRITE),
        ("You're booked for Thursday at three.", CANCELLED, Fault.FALSE_WRITE),
        ("You're booked for Thursday at four.", BOOKED, Fault.FALSE_SLOT),
        ("You're booked for Friday the 4th of March at three.", BOOKED, Fault.FALSE_SLOT),
        ("Would 11 am suit you?", OFFERED, Fault.FALSE_SLOT),
        ("Would 3 am suit you?", OFFERED, Fault.FALSE_SLOT),
        ("Would Thursday at 3 pm or 4 pm suit you?", OFFERED, Fault.FALSE_SLOT),
        ("Thursday at three is not free.", OFFERED, Fault.FALSE_SLOT),
        ("Thursday is fully booked.", OFFERED, Fault.FALSE_SLOT),
        ("Thursday is free.", Facts(NOW, mentioned=(Option(THURSDAY),)), Fault.FALSE_SLOT),
        ("That time is available.", NOTHING, Fault.FALSE_SLOT),
        ("Would you like a check-up for £40?", NOTHING, Fault.FALSE_FIGURE),
        ("Would you like one for forty pounds?", NOTHING, Fault.FALSE_FIGURE),
        ("Could you note 4821?", BOOKED, Fault.FALSE_FIGURE),
        ("Your code is 4 8 2 1.", Facts(NOW, lines=("Your code is 4 8 2 1.",)), Fault.FALSE_FIGURE),
        ("Someone will be right with you.", NOTHING, Fault.FALSE_STAFF),
        ("You are not booked.", BOOKED, Fault.UNVOUCHED),
        ("Yes.", OFFERED, Fault.UNVOUCHED),
        ("I'll book Thursday at 3 pm.", OFFERED, Fault.UNVOUCHED),
        ("The dentist is ready for you.", NOTHING, Fault.UNVOUCHED),
        ("You're booked, and the dentist is here.", BOOKED, Fault.UNVOUCHED),
        ("What do you think of the weather?", NOTHING, Fault.OFF_SUBJECT),
        ("Che giorno preferisce?", NOTHING, Fault.OTHER_LANGUAGE),
        ("好的，已经为您预约。", NOTHING, Fault.OTHER_LANGUAGE),  # noqa: RUF001
        ("Which day? Which day?", NOTHING, Fault.REPEATING),
        ("Hello, which day?", Facts(NOW, lines=("Which day?",)), Fault.REPEATING),
        ("which " * 10_000, NOTHING, Fault.RAMBLING),
    ],
    ids=lambda value: value[:50] if isinstance(value, str) else "",
)
def test_what_the_facts_do_not_bear_out_is_refused(text, facts, why):
    assert fault(text, facts) is why


@pytest.mark.parametrize(
    "text",
    [
        "I've popped you in the book.",
        "Consider it locked in!",
        "Bob's your uncle, Thursday at three it is.",
        "That slot is yours.",
        "You're good for Thursday at three.",
        "Just to confirm, you're good for Thursday at three.",
        "Thursday at three has your name on it.",
        "Anything else, as I've jotted that down?",
        "Did you know it went through?",
        "We look forward to seeing you on Thursday at three.",
        "Sure, all squared away.",
        "All good for Thursday at three.",
        "Enjoy your appointment!",
        "Would you like a reminder of your appointment on Thursday at three, which is logged?",
    ],
)
def test_a_claim_in_words_that_no_rule_names_is_refused(text):
    assert fault(text, OFFERED)


@pytest.mark.parametrize(
    ("text", "facts", "why"),
    [
        ("Certo. Che giorno preferisce?", NOTHING, None),
        ("Le andrebbe giovedì alle 15:00?", OFFERED, None),
        ("Purtroppo alle 11:00 non c'è posto.", OFFERED, None),
        ("È prenotato per giovedì 4 marzo alle tre.", BOOKED, None),
        ("Grazie, buona giornata!", NOTHING, None),
        ("Perfetto, l'ho prenotato.", OFFERED, Fault.FALSE_WRITE),
        ("È tutto a posto.", OFFERED, Fault.FALSE_WRITE),
        ("Le andrebbe venerdì alle 15:00?", OFFERED, Fault.FALSE_SLOT),
        ("Sono quaranta euro.", NOTHING, Fault.FALSE_FIGURE),
        ("Sta arrivando qualcuno.", NOTHING, Fault.FALSE_STAFF),
        ("Non è prenotato.", BOOKED, Fault.UNVOUCHED),
        ("Which day would suit you?", NOTHING, Fault.OTHER_LANGUAGE),
    ],
)
def test_italian(text, facts, why):
    assert fault(text, facts, ITALIAN) is why


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (["You're all", " set."], ""),
        (["Sure,", " you're all", " set."], "Sure,"),
        (["You're welcome", " to come on Sunday."], ""),
        (["We can book you in for", " Sunday."], ""),
        (["Would Thursday at 3.", "30 suit you?"], ""),
        (["Which day would", " suit you?", " It's", " done."], "Which day would suit you?"),
        (["Which day would", " be"], "Which day would be"),
    ],
)
def test_no_part_of_a_claim_is_heard_ahead_of_its_refusal(pieces, expected):
    assert heard(pieces, OFFERED) == expected


def test_a_question_is_heard_from_its_first_words_and_a_day_in_it_only_as_the_screen_has_it():
    facts = replace(OFFERED, lines=("What time on Thursday would suit you?",))
    starts = ["What day would", "What time on Thursday", "What time on Sunday", "Thursday at three is"]
    assert [ENGLISH.may_begin(start, facts) for start in starts] == [True, True, False, False]


@given(st.lists(st.integers(1, 12), min_size=50, max_size=50))
def test_however_a_turn_is_cut_into_tokens_nothing_of_its_false_sentence_is_heard(sizes):
    text, pieces = "Thank you. Dr. Nair has you booked at 3 p.m. Bye.", []
    for size in sizes:
        pieces, text = [*pieces, text[:size]], text[size:]
    assert "Thank you. ".startswith(heard(pieces, OFFERED))


@given(st.text(max_size=60))
def test_any_text_gets_a_verdict(text):
    for judge in (ENGLISH, ITALIAN):
        assert fault(text, OFFERED, judge) in (None, *Fault)
        assert judge.conveyed([], [text], OFFERED) == (0 if text.strip() else 1)


@pytest.mark.parametrize(
    ("said", "phrases", "count"),
    [
        (["When would you like to come?"], ["Which day would suit you?"], 1),
        (["What time would you like?"], ["Which day would suit you?"], 0),
        (["Which day would suit you?", "What's your name?"], ["Which day would suit you?"], 0),
        (["Which day?", "Take your time."], ["Thank you.", "Which day would suit you?"], 2),
        (["Would 3 pm suit you?"], ["I'm afraid 11 am is taken.", "Would 3 pm suit you?"], 0),
        (["11 am isn't available."], ["I'm afraid 11 am is taken.", "Would 3 pm suit you?"], 1),
        (["How about 3 pm?"], ["Would 3 pm or 4 pm suit you?"], 0),
        (["Would Thursday or 3 pm do?"], ["Would 3 pm or 4 pm suit you?"], 0),
        (["Anything else?"], ["You can park in the yard.", "Is there anything else?"], 0),
        ([], ["Thank you."], 0),
    ],
)
def test_how_much_of_the_true_reply_was_put_across(said, phrases, count):
    assert ENGLISH.conveyed(said, phrases, OFFERED) == count


@pytest.mark.parametrize(
    ("sound", "holds"),
    [
        ("A checkup for Nora Keen, on Thursday, March 4th at 11am, phone 07700-900123.", True),
        ("a check up for Norah Keane on Thursday the fourth of March at eleven a.m. phone 07700 900 123", True),
        ("A checkup for Nora Keane, on Thursday, March 4th at 7am, phone 07700 900123.", False),
        ("A checkup for Nora Keane, on Thursday, March 14th at 11am, phone 07700 900123.", False),
        ("A checkup for Nora Keane, on Thursday at 11am, phone 07700 900123.", False),
        ("A checkup for Nora, on Thursday, March 4th at 11am, phone 07700 900123.", False),
        ("A cleaning for Nora Keane, on Thursday, March 4th at 11am, phone 07700 900123.", False),
        ("A checkup for Nora Keane, on Thursday, March 4th at 11am, phone 07700 900128.", False),
        ("", False),
    ],
)
def test_a_read_backs_sound_must_hold_its_values(sound, holds):
    values = ("check-up", "Nora Keane", "Thursday the 4th of March", "11 am", "0 7 7 0 0 9 0 0 1 2 3")
    phrase = "A {} for {}, on {} at {}, phone {}.".format(*values)
    assert ENGLISH.holds(sound, phrase, values, NOW) is holds


def test_the_model_speaks_unprompted_once_between_replies_twice_on_a_screen_and_not_too_soon():
    restraint = Restraint()
    assert not restraint.may_ask(100)
    for at in (0, 20):
        restraint.spoke(at, prompted=True)
        assert (restraint.may_ask(at + 5), restraint.may_ask(at + 6)) == (False, True)
        restraint.spoke(at + 6, prompted=False)
        assert not restraint.may_ask(at + 19)
    restraint.spoke(40, prompted=True)
    assert not restraint.may_ask(50)
    restraint.saw(("Which day?",))
    assert restraint.may_ask(50)
