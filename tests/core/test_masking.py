import pytest
from hypothesis import given
from hypothesis import strategies as st

from frontdesk import languages
from frontdesk.core.context import Context
from frontdesk.core.masking import MASK, Masker
from frontdesk.core.understanding import Grammar
from tests.rig.stage import NOW, SETTINGS

FILES = {code: languages.load(code) for code in languages.available()}
GRAMMARS = {code: Grammar(file, SETTINGS.practice) for code, file in FILES.items()}
MASKER = Masker(FILES.values())


def masked(text, name=None, language="en"):
    return MASKER(text, GRAMMARS[language], Context(NOW, name=name)).replace(MASK, "#")


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("I'm with Priya Raman.", "I'm with #."),
        ("Siobhán is outside.", "# is outside."),
        ("Will is outside.", "# is outside."),
        ("Ask Mr. Still.", "Ask #."),
        ("It was Mary-Jane O'Brien, we think.", "It was #, we think."),
        ("It was Piet van der Berg.", "It was #."),
        ("It was Jose\u0301.", "It was #."),
        ("It was 李明.", "It was #."),
        ("it was priya raman", "it was #"),
        ("IT WAS PRIYA RAMAN", "it was #"),
        ("Priya raman is outside.", "# is outside."),
        ("My wife priya is outside.", "My wife # is outside."),
        ("It goes r-o-s-s-i.", "It goes #."),
        ("It goes A, N, N, A.", "It goes #."),
        ("It was 4821.", "It was #."),
        ("It was four eight oh two.", "It was #."),
        ("It was oh seven double four, twenty-one.", "It was #."),
        ("Try +44 (0)7700 900123.", "Try #."),
        ("Try nora.k@example.org, then.", "Try #, then."),
        ("Try norak at quayside dot com.", "Try # at #."),
        ("I was born on 03/05/1984.", "I was born on #."),
        ("It was the third of may nineteen eighty-four.", "It was the # of #."),
    ],
)
def test_personal_details_go(text, left):
    assert masked(text) == left


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Sono con Niccolò Dell'Orto.", "Sono con #."),
        ("Era il tre maggio millenovecentottanta.", "Era il #."),
        ("Era quattromiladuecento.", "Era #."),
        ("Prova mrossi chiocciola esempio punto it.", "Prova # punto #."),
    ],
)
def test_they_go_in_italian_too(text, left):
    assert masked(text, language="it") == left


def test_the_known_name_goes_even_as_a_common_word_or_misspelt():
    assert masked("They said still, not keene.", name="Nora Keane Still") == "They said #, not #."


@pytest.mark.parametrize(
    "text", ["My gnashers need a sparkle.", "That's grand. The molar I'd mentioned is wobbly!", "", "?"]
)
def test_the_words_that_a_model_is_there_for_stay(text):
    assert masked(text) == text


@given(st.text(max_size=60))
def test_no_figure_or_address_survives_anywhere(text):
    assert not any(letter.isdecimal() or letter == "@" for letter in masked(text))
