import pytest
from hypothesis import given
from hypothesis import strategies as st

from frontdesk.core.names import could_be, initials, same_person, sound_of

ALIKE = """Zoey Myer/Zoë Meyer, Jon Smyth/John Smith, Katherine Clarke/Catherine Clark, Steven Reed/Stephen Reid,
Shawn O'Neil/Sean O Neill, Sara Thomson/Sarah Thompson, Jeff Grey/Geoff Gray, Clare Lee/Claire Leigh,
Rossi Mario/Mario Rossi, Anna Deluca/Anna De Luca, Annmarie Stuart/Ann-Marie Stewart, Mr Alan Browne/Allen Brown,
Ian Mac Donald/Ian McDonald, Muhammad Kahn/Mohammed Khan, Kiara Nicolo/Chiara Niccolò, Pria Sharma/Priya Sharma,
Alex Morgen/Alex Morgan, Łukasz Bjørn/Lukasz Bjorn, Jayne Tailor/Jane Taylor,
Kathryn Anne Lo/Catherine Ann Lo, Michele Bell/Michelle Bell, Elayne Ford/Elaine Ford, 王 芳/王 芳"""
STRANGERS = """Maria Rossi/Mario Rossi, Joan Smith/John Smith, Tim Jones/Tom Jones, Anna Lee/Ann Lee, Zoe/Zoë Meyer,
Meyer/Zoë Meyer, Alex Morton/Alex Morgan, Alice Morgan/Alex Morgan, Alexa Morgan/Alex Morgan, Danielle Cox/Daniel Cox,
Jan Hill/Jane Hill, Jane Hall/Jane Hill, Mario Deluca/Maria De Luca, Mr Smith/Mrs Smith, Chloe Meyer/Zoë Meyer,
Paul Russo/Paul Rossi, Tina Cole/Nita Cole, Jean Wood/Joan Wood, Zoe Moore/Zoë Meyer, 王 伟/王 芳, ?/!,
Martine Fox/Martin Fox, Leone Fox/Leon Fox, Colleen Fox/Colin Fox, Louise Fox/Louis Fox, Joanne Fox/Joan Fox,
Julianne Fox/Julian Fox, Denise Fox/Dennis Fox, Jesse Fox/Jess Fox, Suzanne Fox/Susan Fox"""


def pairs(text):
    return [pair.strip().split("/") for pair in text.split(",")]


@pytest.mark.parametrize(("heard", "written"), pairs(ALIKE))
def test_two_spellings_of_one_name(heard, written):
    assert same_person(heard, written)
    assert sound_of(heard) == sound_of(written)


@pytest.mark.parametrize(("heard", "written"), pairs(STRANGERS))
def test_a_near_name_is_somebody_else(heard, written):
    assert not same_person(heard, written)


@given(st.text("aeychsm -'", max_size=12), st.integers(0, 12), st.sampled_from("aeychsm -'"))
def test_no_accepted_respelling_escapes_the_sieve(name, place, letter):
    respelt = name[:place] + letter + name[place:]
    assert same_person(respelt, name) == same_person(name, respelt)
    assert not same_person(respelt, name) or sound_of(respelt) == sound_of(name)


def test_initials():
    assert [initials(name) for name in ("zoë meyer", "E\u0301mile  (Zola)", "<b> 7")] == ["Z.M.", "É.Z.", "B."]


def test_a_misheard_name_could_be_its_owner_but_a_relative_or_half_a_name_could_not():
    misheard = "So We Meyer/Zoë Meyer, Omar Had Dad/Omar Haddad, Asia Equal/Aisha Iqbal, Neoflecher/Neil Fletcher"
    others = "Sam Morgan/Alex Morgan, Ann Garcia/Ann Novak, Haddad/Omar Haddad, Zoe/Zoë Meyer, ?/!"
    assert [pair for pair in pairs(ALIKE) + pairs(misheard) if not could_be(*pair)] == []
    assert [pair for pair in pairs(others) if could_be(*pair)] == []
