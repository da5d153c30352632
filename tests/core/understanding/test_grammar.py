import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from frontdesk import languages
from frontdesk.core.commands import Alert, Detail, Recall
from frontdesk.core.context import Asking, Task
from frontdesk.core.understanding import LONGEST_SENTENCE
from tests.rig.grammar import NOW, OFFER, at, grammar, hear

# Each with an English sentence, then an Italian one.
TASKS = [
    (Task.BOOK, "Could I get an appointment?", "Vorrei un appuntamento"),
    (Task.MOVE, "I need to change my appointment", "Devo spostare l'appuntamento"),
    (Task.MOVE, "I want to cancel, no, move it", "Vorrei disdire, anzi, spostarlo"),
    (Task.CANCEL, "I have a booking that I want to cancel", "Vorrei disdire"),
    (Task.CHECK_IN, "Hi, I'm here for my check-up", "Sono qui per il mio controllo"),
    (Task.LOOK_UP, "What time is my appointment?", "Quando ho l'appuntamento?"),
    (None, "I don't want to cancel", "Non voglio disdire"),
    (None, "Make it three", "Facciamo alle tre"),
]
ACTS = [
    ("has_one", "I've already got one", "Ho già un appuntamento"),
    ("no", "That doesn't suit me", "Non mi va bene"),
    ("doubt", "I'm not sure", "Non sono sicura"),
    ("give_up", "Cancel that.", "Lasci stare"),
    ("pick", "The soonest you have", "Scelga lei"),
    ("later", "A bit later?", "Più tardi"),
    ("earlier", "Anything sooner?", "Un po' prima"),
    ("another", "And another appointment", "Un altro appuntamento"),
    ("in_a_row", "Back to back", "Uno dopo l'altro"),
    ("for_someone_else", "It's for my mother", "È per mia madre"),
    ("no_code", "I've lost my code", "Non ho il codice"),
    ("repeat", "Sorry?", "Può ripetere?"),
    ("slower", "More slowly, please", "Più lentamente"),
    ("louder", "I can't hear you", "Non sento"),
    ("wait", "Hang on", "Un attimo"),
    ("present", "Still here", "Sono ancora qui"),
    ("greeting", "Good afternoon", "Buonasera"),
    ("thanks", "Thanks very much", "Grazie mille"),
    ("goodbye", "That's all", "Arrivederci"),
    ("backchannel", "Uh-huh.", "Mhm"),
    ("person", "I want to talk to someone", "Vorrei parlare con qualcuno"),
    ("delivery", "I've a parcel for you", "Ho un pacco"),
    ("payment", "I'd like to pay my bill", "Devo pagare"),
    ("pain", "I can't stand the pain", "Mi fa molto male"),
    ("emergency", "It won't stop bleeding", "Non riesco a respirare"),
    ("asks_hours", "When do you close?", "A che ora chiudete?"),
    ("asks_services", "Which treatments are there?", "Quali servizi offrite?"),
    ("asks_length", "How long does a cleaning take?", "Quanto dura una pulizia?"),
    ("asks_desk", "Are you a real person?", "Sei un robot?"),
    ("likewise", "And on Saturday?", "E il sabato?"),
    ("asks_unknown", "How much is a check-up?", "Fate lo sbiancamento?"),
    ("no_such_day", "The 31st of June", "Il 31 giugno"),
]
FIELDS = [
    ("service", "check-up", "a checkup", "un controllo"),
    ("service", "cleaning", "I need my teeth cleaned", "l'igiene"),
    ("service", "cleaning", "a cleaning, not a check up", "una pulizia, non un controllo"),
    ("further", ("cleaning",), "I need a check-up and a cleaning", "un controllo e una pulizia"),
    ("further", (), "A check-up, no, a cleaning", "un controllo, anzi una pulizia"),
    ("practitioner", "Dr Nair", "with Doctor Naire", "con la dottoressa Nair"),
    ("practitioner", "Jo Quinn", "Is Joe Quinn in?", "con Quinn"),
    ("answer", 0, "Where do I park?", "Dove si può parcheggiare?"),
    ("answer", 1, "I can't find the loo", "Dov'è il bagno?"),
    ("count", 2, "both children", "entrambi i bambini"),
    ("count", 3, "three check-ups", "tre appuntamenti"),
    ("wrong", Detail.NAME, "The name is wrong", "Il nome è sbagliato"),
    ("wrong", Detail.DATE, "A different day", "Un altro giorno"),
    ("recall", Detail.NAME, "Do you know who I am?", "Come mi chiamo?"),
    ("recall", Detail.DATE, "Do you remember which day I asked for?", "Che giorno ho chiesto?"),
    ("recall", Detail.PREFERENCE, "What's my preference?", "Che orario preferisco?"),
    ("recall", Detail.REMINDER, "What was I meant to bring?", "Cosa ti ho chiesto di ricordarmi?"),
    ("recall", Detail.CODE, "Tell me my code", "Qual è il mio codice?"),
    ("language", "it", "In italiano, per favore", "Italiano"),
    ("language", "en", "In English", "English, please"),
]


@pytest.mark.parametrize(("field", "value", "english", "italian"), [*FIELDS, *(("task", *row) for row in TASKS)])
def test_each_field_is_filled_in_both_languages(field, value, english, italian):
    assert [getattr(meaning, field) for meaning in (hear(english), hear(italian, language="it"))] == [value, value]


@pytest.mark.parametrize(("act", "english", "italian"), ACTS)
def test_each_act_is_heard_in_both_languages(act, english, italian):
    assert [hear(english).acts, hear(italian, language="it").acts] == [{act}, {act}]


def test_no_way_of_leading_in_hides_a_task():
    leads = ["", "I'd like to", "I want to", "I need to", "I have to", "Can I", "Could I please", "Let me", "I'll"]
    leads += ["I'm here to", "I've come to", "Is it possible to", "I was wondering if I could", "How do I", "I just"]
    tasks = {
        "check in": Task.CHECK_IN,
        "sign in for my appointment": Task.CHECK_IN,
        "check my appointment": Task.LOOK_UP,
        "confirm my booking": Task.LOOK_UP,
        "make an appointment": Task.BOOK,
        "get a check-up": Task.BOOK,
        "book a cleaning": Task.BOOK,
        "cancel my visit": Task.CANCEL,
        "change my appointment": Task.MOVE,
        "reschedule": Task.MOVE,
    }
    meanings = {(lead, words): hear(f"{lead} {words}.") for lead in leads for words in tasks}
    assert [key for key, m in meanings.items() if m.task != tasks[key[1]] or m.acts - {"present"}] == []


@pytest.mark.parametrize("text", ["No pain", "I don't have any pain", "It's not an emergency", "Nothing hurts"])
def test_denied_trouble_calls_nobody(text):
    assert not hear(text).commands.has(Alert)


def test_moving_keeps_only_where_to():
    meaning = hear("Can I move my ten o'clock appointment to 3?")
    assert (meaning.task, meaning.times) == (Task.MOVE, at(15))


def test_text_past_the_limit_means_nothing():
    assert hear("yes".ljust(LONGEST_SENTENCE)).acts == {"yes"}
    assert not hear("yes".ljust(LONGEST_SENTENCE + 1)).commands


@pytest.mark.parametrize("language", languages.available())
def test_no_run_of_words_breaks_the_grammar(language):
    known = sorted(
        set(re.findall(r"[^\W\d_]+", str([languages.load(language)[part] for part in ("words", "patterns")])))
    )
    pieces = st.sampled_from(known) | st.sampled_from([*",.?:/-+'", "0th", "31", "9999", "00"]) | st.text(max_size=3)

    @settings(max_examples=200)
    @given(st.lists(pieces, max_size=12).map(" ".join), st.sampled_from(Asking), st.sampled_from([{}, OFFER]))
    def check(text, asking, context):
        meaning = hear(text, asking, language, **context)
        assert not {"yes", "no"} <= meaning.acts
        assert meaning.name is None or re.fullmatch(r"([^\W\d_]|[ '’.-]){2,80}", meaning.name)
        assert all(m.days or m.times or m.impossible for m in grammar(language).mentions(text, NOW))

    check()


def test_familiarity_tells_the_languages_apart():
    for _, english, italian in TASKS:
        assert grammar("en").familiarity(english) > grammar("it").familiarity(english)
        assert grammar("it").familiarity(italian) > grammar("en").familiarity(italian)
    assert grammar("en").familiarity("4821.") == 0


@pytest.mark.parametrize("text", ["Who did I ask to see?", "which dentist did I want", "Remind me who I asked for"])
def test_the_practitioner_is_recalled(text):
    assert hear(text).commands == {Recall(Detail.PRACTITIONER)}


def test_a_title_and_a_surname_name_a_practitioner():
    assert hear("Doctor Nair.").practitioner == hear("Dottor Nair", language="it").practitioner is not None
