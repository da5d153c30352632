import pytest

from frontdesk.core.commands import Detail, PartOfPhone, Set, Wait
from tests.rig.grammar import OFFER, at, hear, on


@pytest.mark.parametrize(
    "name",
    ["Nora Meier", "April Day", "May", "Will Payne", "Bill Page", "Jo Quinn", "Nair", "Tom Price", "Zoë O'Neill-Díaz",
     "Anne-Marie van der Berg", "J. R. Okoro"],
)  # fmt: skip
def test_a_name_is_taken_when_asked_for_or_introduced(name):
    assert hear(f"{name}.", "name").commands == {Set(Detail.NAME, name)}
    assert hear(f"My name is {name}.").commands == {Set(Detail.NAME, name)}


def test_unasked_only_a_whole_name_stands_alone():
    assert [hear(text).name for text in ("Nora Meier.", "Nair.", "May.", "April Day.")] == ["Nora Meier", *[None] * 3]


@pytest.mark.parametrize(
    "text",
    ["Oh dear.", "No.", "Thanks a lot.", "October.", "Will you wait?", "Where is the toilet?", "Dr Nair, please",
     "Why do you need that?", "Apples are tasty", "<b>Nora</b>", "R2D2", "Na" * 41],
)  # fmt: skip
def test_a_sentence_is_no_name(text):
    assert hear(text, "name").name is None


def test_a_name_is_introduced_anywhere():
    cases = {
        "hi, i'm nora meier and i need a checkup": "Nora Meier",
        "It's for my son Tom May, on Friday": "Tom May",
        "The name's Meier, Nora Meier": "Nora Meier",
        "This is Rene\N{COMBINING ACUTE ACCENT} Roux": "René Roux",
        "My name is Nora Meier When is my appointment?": "Nora Meier",
        "I'm here": None,
        "I'm free on Friday": None,
        "i'm starving": None,
        "My name is not Nora": None,
    }
    assert {text: hear(text).name for text in cases} == cases
    assert hear("It's for my son Tom May, on Friday").days == on(6)


def test_italian_names():
    assert hear("Mi chiamo Anna D'Amico e vorrei un controllo", language="it").name == "Anna D'Amico"
    assert hear("Luca De Santis.", "name", "it").name == "Luca De Santis"
    assert hear("Sono stanca", language="it").name is None
    assert hear("Si scrive M come Milano, A, Y, E, R", "confirm", "it", **OFFER).name == "Nora Mayer"


def test_a_name_is_mended_in_the_right_place():
    cases = {
        "No, it's spelt M E Y E R": "Nora Meyer",
        "N-O-R-A-H.": "Norah Meier",
        "N O R A H M E Y E R": "Norah Meyer",
        "M as in Mike, A, Y, E, R": "Nora Mayer",
        "N, double O, R, A": "Noora Meier",
        "Meyer with a Y": "Nora Meyer",
        "with a Y": "Nora Meyer",
        "Nora with a double R": "Norra Meier",
        "No, it's Maier.": "Nora Maier",
        "My surname is Stone": "Nora Stone",
        "No, Nora Miller.": "Nora Miller",
        "It starts with a D": "Nora Deier",
        "Nora has an H on the end": "Norah Meier",
        "Meier without the I": "Nora Meer",
        "K-E-A and E.": "Nora Keane",
        "M, E, why, E, or": "Nora Meyer",
        "M E Y E R and that is all": "Nora Meyer",
        "It's Nora Meier. NOR-A-H": "Norah Meier",
        "Jun, J, U, N, Zhang, Z, H, A, N, G": "Jun Zhang",
        "It's Nora Sharma, S-H-A-R-M": "Nora Sharma",
        "It's Nora Clarke, C-L-A-R-K": "Nora Clark",
        "Nora Nark and O-W-A-K": "Nora Nowak",
        "Keith Barlow B, A-R-L-O-W": "Keith Barlow",
        "The surname is Shama SH.": "Nora Shama",
        "I-P-N.": "Nora Meier",
        "Y, not I": "Nora Meyer",
        "Double R": "Norra Meier",
        "My first name is spelt L for Lima, E, A for Alpha": "Lea Meier",
        "First name E V A, surname R O T H": "Eva Roth",
    }
    assert {text: hear(text, "confirm", **OFFER).name for text in cases} == cases


def test_a_name_that_came_out_as_everyday_words_is_kept_and_can_be_mended():
    assert hear("Shiv on Murphy.", "name").name == "Shiv On Murphy"
    assert hear("You can put it down as Nora Keane", "name").name == "Nora Keane"
    for mend in ("No, it's Siobhan.", "S-I-O-B-H-A-N", "S I O B H A N M U R P H Y"):
        assert hear(mend, "confirm", name="Shiv On Murphy").name == "Siobhan Murphy"


@pytest.mark.parametrize(
    ("read_back", "text", "name"),
    [
        ("Ida Them Lund", "No, the surname is L-U-N-D", "Ida Lund"),
        ("Ada Of Lunt", "No, first name I-D-A, last name L-U-N-D", "Ida Lund"),
        ("Ida Marie Lunt", "No, it's spelt L-U-N-D", "Ida Marie Lund"),
        ("Ida Marie Lund", "Yes, L-U-N-D", "Ida Marie Lund"),
        ("Ida Marie Lund", "No, Ida Marie Lund, L-U-N-D", "Ida Marie Lund"),
        ("Ida van Lund", "No, the surname is L-U-N-D", "Ida van Lund"),
    ],
)
def test_a_stray_middle_word_goes_when_the_ends_of_a_name_are_right(read_back, text, name):
    assert hear(text, "confirm", name=read_back).name == name


@pytest.mark.parametrize("text", ["Can you do 10, 4 to 5?", "at 10.4-5", "Ten four five a.m."])
def test_forty_five_as_the_recogniser_writes_it(text):
    assert hear(text, "time").times == at(10, 45)


def test_the_letters_of_a_time_spell_nothing():
    meaning = hear("At 10, 30 a.m. a check-up for Al Green")
    assert (meaning.name, meaning.times) == ("Al Green", at(10, 30))


def test_spelling_keeps_accents_and_can_give_a_whole_name():
    assert hear("Z O E", "name", name="Zoë Roux").name == "Zoë Roux"
    assert hear("T-O-M R-O-U-X", "name").name == "Tom Roux"


@pytest.mark.parametrize(
    "text",
    ["7703", "7, 7, 0, 3.", "seventy-seven oh three", "double seven zero three", "Oh, it's 77.03", "7,703",
     "seven thousand seven hundred and three", "7704, no, 7703"],
)  # fmt: skip
def test_a_code_however_it_is_written(text):
    meaning = hear(text, "code")
    assert (meaning.code, meaning.times, meaning.unfinished) == ("7703", None, False)


def test_a_code_is_told_from_other_numbers():
    assert hear("Move it to three, my code is 0912").code == "0912"
    assert hear("settantasette zero tre", "code", "it").code == "7703"
    assert hear("One moment.", "code").commands == {Wait()}
    assert hear("7703").code is None


def test_phone_numbers():
    assert hear("oh seven seven double oh, nine hundred, one two three", "phone").phone == "07700900123"
    assert hear("My number is +44 7700 900123.").phone == "+447700900123"
    assert hear("0770", "phone").commands == {PartOfPhone("0770")}
    assert hear("0770", "phone").unfinished
    assert hear("0 2 0 7 9 4 6 double 0 1 8", "phone").phone == "02079460018"
    assert hear("zero double 700 900 456", "phone").phone == "07700900456"
    for abroad in ("Plus 44, 20 7946 0018", "plus, four four two zero 7946 0018", "+44 (0)20 7946 0018"):
        assert hear(abroad, "phone").phone == "+442079460018"


def test_a_reminder_is_kept_as_said_and_not_read_as_a_wish():
    assert hear("Remind me to pay on Friday, please.").commands == {Set(Detail.REMINDER, "pay on Friday")}
    assert (
        hear("Remind me about my card, my letter and my key, and book it").reminder == "my card, my letter and my key"
    )
    assert hear("Ricordami di portare la tessera", language="it").reminder == "portare la tessera"


@pytest.mark.parametrize("name", ["Sunday Okoro", "Ali Can", "Hope Long", "Minh Do", "Grace Young", "Roger Black"])
def test_a_name_may_hold_an_everyday_word(name):
    for text in (f"{name}.", name.lower(), f"It's {name}, thanks"):
        assert hear(text, "name").name == name
        assert hear(text, "name").days is None


def test_a_lone_surname_joins_a_lone_first_name_unless_it_corrects_it():
    cases = {"Keane.": "Nora Keane", "It's Keane": "Nora Keane", "Norah": "Norah", "No, Maud": "Maud"}
    assert {text: hear(text, "name", name="Nora").name for text in cases} == cases
    assert hear("Nora, Keane", "name").name == "Nora Keane"
    assert hear("Keane.", "confirm", name="Nora").name == "Nora Keane"


def test_a_whole_name_may_be_volunteered_with_a_request():
    assert hear("A check-up on Friday at ten, Ana Silva").name == "Ana Silva"
    assert hear("I'm overdue for a check-up").name is None
    assert hear("I'm gutted about Friday").name is None


def test_words_that_the_recogniser_clips_in_a_lobby():
    assert hear("Have past eight.", "time").times == at(8, 30)
    assert hear("Can I move my pointment?").task == "move"
