import pytest

from tests.rig.grammar import OFFER, hear, sentences

CUT_SHORT = {
    "en": """I would like. | I need to move. | I'd like to | Could you make it? | Half. | At quarter | Twenty past.
        | Ten to | My name. | My name is? | Next. | It's for my | On Friday at | Friday and | Tuesday or | How about?
        | I think I | Could I | Is there a | Can I have | I was wondering if | It's | I have | I've got | I'm here for
        | I'm here to see | Friday would be | The appointment is | Some time in | Any time after | Round about
        | With Dr. | No, make it | Have you got anything on? | Friday, um... | I can't come because | The twenty
        | I'd like to come on the. | My code is | Actually, | Sorry, | I need a check-up for | On this | She""",
    "it": """Vorrei | Vorrei venire il. | Mi chiamo | Venerdì, ehm | Domani alle | Alle dieci e | Devo spostare
        | È per mio | Giovedì oppure | Il prossimo | Con la | Ho bisogno di | Io ho | Verso le""",
}
WHOLE = {
    "en": """I'd like to check in. | Can you fit me in? | Hang on. | Next Friday. Oh. | Next Friday. Um. | Yes, I am.
        | Yes, it is. | That will do. | Friday will do | Tomorrow, if you can. | The earliest you have. | I think so.
        | Whatever you've got. | What is it for? | What do you have? | The week after. | The week after next.
        | I can't make it. | Leave it as it is. | I need to cancel. | I need to move it. | Can I come in? | Sorry?
        | Is Dr Nair in? | Whenever you like. | That's all I need. | Ten or so. | What's my name? | No, I don't.
        | Who am I booked with? | I'd like to book. | Half past ten. | Thank you. | It's for her. | Go on.
        | I'm not late, am I? | Can I move it? | Later on. | Here I am. | When am I due? | How are you?""",
    "it": """Venerdì. | All'una. | Non posso. | Non ce l'ho. | La settimana prossima. | Il giorno dopo. | Ci sono.
        | Alle dieci e mezza. | Vorrei prenotare. | Dov'è? | Domani. Ah. | Scusi? | Sì.""",
}


@pytest.mark.parametrize("language", WHOLE)
def test_the_desk_waits_for_more_only_after_words_that_cannot_end_a_sentence(language):
    assert [text for text in sentences(CUT_SHORT[language]) if not hear(text, language=language).unfinished] == []
    assert [text for text in sentences(WHOLE[language]) if hear(text, language=language).unfinished] == []


def test_a_dictated_word_is_no_grammar():
    assert not any(hear(text, "name").unfinished for text in ("Nora Will", "Minh Do"))


def test_a_spelling_or_a_correction_of_the_name_may_go_on():
    for text in ("N-O-R", "It's Nora Meyer, spelled M.", "No, it's Nora Meyer.", "K, E, A, and"):
        assert hear(text, "confirm", **OFFER).unfinished, text
    assert not any(hear(text, "confirm", **OFFER).unfinished for text in ("With a Y.", "No H.", "At 10 a.m."))


def test_a_hesitation_after_a_yes_withholds_it():
    assert "yes" not in hear("Yes. Um.", "confirm", **OFFER).acts


@pytest.mark.parametrize("asking", ["open", "name", "confirm"])
def test_a_nod_is_told_from_a_plea_to_repeat(asking):
    nods = "Mm-hmm. | Mhm. | Uh-huh. | Aha. | Ah ha. | Hmm. | Huh. | Huh? | Hm | Mm. | Uh. | Ah. | Oh. | Ha! | Mm, hmm."
    pleas = "Sorry? | Sorry, | Sorry. | Pardon? | Excuse me | Excuse me? | I'm sorry? | I beg your pardon?"
    for texts, act in ((nods, "backchannel"), (pleas, "repeat")):
        meanings = {text: hear(text, asking, **OFFER) for text in sentences(texts)}
        assert [text for text, meaning in meanings.items() if meaning.acts != {act} or meaning.name] == []
