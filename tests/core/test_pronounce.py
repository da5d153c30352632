import pytest
from hypothesis import given
from hypothesis import strategies as st

from frontdesk import languages
from frontdesk.core.pronounce import pronounce


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("en", "Tuesday the 12th of January at 10:30 am", "Tuesday the twelfth of January at ten thirty a.m"),
        ("en", "the 21st at 9:05 am.", "the twenty-first at nine oh five a.m."),
        ("en", "from 9 am to 1 pm", "from nine a.m to one p.m"),
        ("en", "at 10:00, or 2:00 pm", "at ten o'clock, or two p.m"),
        ("en", "the 3rd of May 2028", "the third of May twenty twenty-eight"),
        ("en", "Dr Patel or Dr. Drake", "Doctor Patel or Doctor Drake"),
        ("en", "It is 4 8 0 1.", "It is four, eight, zero, one."),
        ("en", "Z-O-Ë", "Z, O, Ë"),
        ("en", "I am Anne-Marie, for a check-up and an X-ray", "I am Anne-Marie, for a check-up and an X-ray"),
        ("en", "Call 999.", "Call nine nine nine."),
        ("en", "Call 020 7946 0123.", "Call zero two zero seven nine four six zero one two three."),
        ("en", "£27.50 or £1,200", "twenty-seven pounds fifty or 1,200 pounds"),
        ("en", "$49.95, €45 or £45.00", "forty-nine dollars ninety-five, forty-five euros or forty-five pounds"),
        ("en", "£1, $0.50 or 30 €.", "one pound, fifty cents or thirty euros."),
        ("en", "Call 202-555-0142.", "Call two zero two, five five five, zero one four two."),
        ("en", "(202) 555-0142", "two zero two, five five five, zero one four two"),
        ("en", "+44 20 7946 0123", "plus four four two zero seven nine four six zero one two three"),
        ("en", "9.30am to 5.00 PM", "nine thirty a.m to five p.m"),
        ("en", "Elm Dr", "Elm Drive"),
        ("en", "At 12 Elm Dr. Ask for Dr. Drake", "At twelve Elm Drive. Ask for Doctor Drake"),
        ("en", "On Monday Dr Patel, on 3 March Dr Drake", "On Monday Doctor Patel, on three March Doctor Drake"),
        ("en", "High St.", "High Street."),
        ("en", "It is on High St. Park by St. Mary's", "It is on High Street. Park by Saint Mary's"),
        ("en", "Off Mill Rd. in St Albans", "Off Mill Road in Saint Albans"),
        ("en", "Sam Cole Jr. is in", "Sam Cole Junior is in"),
        ("it", "€45, 49,95 € o €45,00", "quarantacinque euro, quarantanove euro e novantacinque o quarantacinque euro"),
        ("it", "alle 9.30 in P.za Dante", "alle nove e trenta in piazza Dante"),
        ("it", "06-555-0142", "zero sei cinque cinque cinque zero uno quattro due"),
        ("it", "martedì 12 gennaio alle 10:30", "martedì dodici gennaio alle dieci e trenta"),
        ("it", "il 1º marzo alle 9", "il primo marzo alle nove"),
        ("it", "l'8 marzo all'1:15", "l'otto marzo all'una e quindici"),
        ("it", "dalle 9:00 all'1", "dalle nove all'una"),
        ("it", "Dott. Rossi e la Dott.ssa Neri", "dottor Rossi e la dottoressa Neri"),
        ("it", "È 4 8 2 1.", "È quattro, otto, due, uno."),
        ("it", "Chiami il 112.", "Chiami il uno uno due."),
    ],
)
def test_the_screens_text_becomes_words(language, text, words):
    assert pronounce(text, languages.load(language)) == words


@given(st.sampled_from(languages.available()), st.text("0123456789٣²:.,- {}£$€+ºapmth", max_size=40))
def test_no_text_breaks_a_rule_or_loses_its_braces(language, text):
    assert pronounce(text, languages.load(language)).count("{") == text.count("{")
