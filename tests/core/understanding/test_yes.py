import pytest
from hypothesis import given
from hypothesis import strategies as st

from frontdesk.core.commands import Detail, Unclear
from frontdesk.core.context import Task
from tests.rig.grammar import OFFER, at, hear, sentences

YES = {
    "en": """Yes. | Yeah, go on then | Okay | That's spot on. | Lovely, thanks | Um, yes please | Book it. | Correct.
        | Yes, Tuesday at eleven. | Yes, Tuesday morning is perfect | Yes, Nora Meier. | Yes, but where can I park?
        | That suits me. Is there wheelchair access? | Yes, should I bring anything? | Yes, can I pay by card?
        | Yes, and one for my son too | Yes, remind me to bring my X-rays. | Yes, right. | Perfcet, thnaks
        | All of that is a hundred percent correct | Yes, I'll take that one | Yes. What is the form for?
        | Yes, my wife will be delighted | Yes, I'd need the postal address | Yes. Are you open on Saturday?
        | Yes, how long does a cleaning take? | Fine, do it | Yes, dear
        | Good, stick me down | Yes, we can manage that | I said yes | Yes, and a cleaning too
        | Everything you said is extremely accurate | That ought to work | You got it all down correctly
        | That meets my needs | Yes, the date and time are both right | Correct, eleven is the right time
        | Yes, thanks a whole lot for setting it up | Sure, sign me up | Yes, couldn't be better | Uh huh, that's right
        | Yes, I would like the average rating as well | Yes, please provide the street address | Yes. Rating, please
        | Yes, I'm interested in knowing the rent | Yes, what other facilities are there? | Yes, do they only take cash?
        | Yes, is there anything I need to bring? | Yes, and how about pets? | Yes,,that's it.Has it got a ramp??
        | That is accurrate | Yes, the detials are acceptible | Yes, 12 June 1990""",
    "it": """Sì. | Sì, va bene, grazie | Sono d'accordo | Perfetto | Confermo | Sì, martedì alle undici
        | Sì. Dov'è il bagno? | Prenoti pure""",
}
NOT_YES = {
    "en": """Right. | Go. | Mm-hm. | Thanks. | Yes? | Is that all right? | Yeah, no. | Of course not | I'm fine.
        | Yes, um | Yes, but | Yes, wait | Yes, I think so | Yes, unless it rains | Yes, once I've been paid
        | Yes, when my husband agrees | Yes, I need to be sure | Okay, I'll confirm with you | Yes, at twelve
        | Yes, Friday | Yes, eleven pm | Yes, Monday to Friday | Yes, after eleven | Yes, Nora Miller | Yes, for her
        | Yes, in the summer | Yes. In the summer? | Yes, for a whitening | Yes, can I have a whitening?
        | Yes, is that right? | Yes, is it on Tuesday? | Yes, can you make it longer? | Yes, is there another slot?
        | Yes, have you anything sooner? | Yes, how much is it, only joking | Yes, what does it cost, if I come?
        | Yes. I take that back. | You said yes | I wish it was okay | I doubt that's right | Okay, what?
        | Okay, what does that mean? | Yes, is it with Dr Jones? | Yes, see if Jane agrees | Yes, give me a while
        | Yes, at eleven for four | Okay, book another slot | Yes, remind me to bring my card, no, wait
        | Yes, remind me to bring my card but make it Friday | Yes, what about whitening? | yes how about veneers
        | Yes, what if it snows? | Yes. I'm on holiday then | Yes, it's tight | Yes, that derails it
        | Incorect | Yes, price permitting | Yes, depending on the price | Okay, thanks for trying | I'm sure it's wrong
        | Yes, my wife will be furious | That would have been perfect | It was correct before | I want it correct
        | Yes, is there room before? | Yes, is it not Wednesdy? | Almost correct | Yes, the price decides
        | Okay, I'll be working then | Yes, I'm at work | Okay, I have a better idea | Okay, I need to verify that
        | Okay, I have a few questions | Good for you | Okay, clear it | Yeah right | Yes, why is it so late?
        | Yes, are you open on Saturday instead? | Yes. Are you open on Saturday? That would be better.
        | Yes, Friday. Are you open on Tuesday? | Yes, a cleaning. How long does a check-up take?
        | Yes, Tuesday is the problem | Yes, the price is too high | Yes, their prices are outrageous | Yes, fix it
        | Yes, they overcharge | Yes, what a disaster | Yes, I want a lower price | Yes, I want a better rating
        | Yes, I need their approval | Yes, I have to ask my wife | Yes, can I call you back? | Yes, can she come too?
        | Okay, I need to know more before I agree | Okay, I'll check the reviews | Okay, thanks all the same
        | Okay, thanks for the offer | Yes, what other days do they have? | Yes, is that the only time?
        | Yes, for both of us | You have my details | I understand perfectly | That is partly right
        | Yes, that's lonely | Okay, I want the options | Yes, that's unacceptible | Yes, Nora Stella
        | Yes, give me the price before booking | Yes, is that definite? | Yes, can I ask my husband?
        | Great, now I'll miss work | Yes, give me more choices | Okay, do they have a closer branch?""",
    "it": """Grazie | Sì? | Certo che no | Non va bene | Sì, ma alle dieci | Sì, forse | Sì, se non piove
        | Sì, aspetti | Si può spostare? | Sì, anzi no | Sì, per mia moglie | Sì, è giusto? | Sì, e se piove?""",
}


def agrees(text, language="en"):
    return "yes" in hear(text, "confirm", language, **OFFER).acts


@pytest.mark.parametrize("language", YES)
def test_only_an_unqualified_yes_is_a_yes(language):
    assert [text for text in sentences(YES[language]) if not agrees(text, language)] == []
    assert [text for text in sentences(NOT_YES[language]) if agrees(text, language)] == []


@pytest.mark.parametrize(
    "thought", ["no", "hang on", "but not yet", "make it four", "on Friday", "maybe", "forget it", "or later"]
)
def test_no_yes_survives_a_second_thought(thought):
    texts = [f"{yes}{pause}{thought}" for yes in sentences(YES["en"]) for pause in (" ", ", ", ". ")]
    assert [text for text in texts if agrees(text)] == []


@given(st.from_regex(r"[bgkz][aou][bgkz]{2}[aou][xz]", fullmatch=True))
def test_no_yes_survives_a_word_that_is_not_known(word):
    assert not any(agrees(shape.format(word)) for shape in ("yes {}", "{}, yes", "Yes. It is {}.", "Yes, with {}?"))


@pytest.mark.parametrize("shape", ["Yes, {}.", "{} is perfect, yes.", "Yes. Are you open {}?"])
@pytest.mark.parametrize(
    ("value", "detail"), [("two days after the wedding", Detail.DATE), ("an hour before my train", Detail.TIME)]
)
def test_no_yes_stands_beside_an_unclear_day_or_time(shape, value, detail):
    heard = hear(shape.format(value), "confirm", **OFFER)
    assert Unclear(detail) in heard.commands
    assert "yes" not in heard.acts


def test_a_qualified_yes_still_gives_what_it_says():
    assert hear("Yes, but at twelve.", "confirm", **OFFER).times == at(12)
    assert hear("Yes, if I'm free.", "confirm", **OFFER).acts == {"doubt"}


def test_a_yes_keeps_what_the_visit_machine_must_check():
    assert hear("Yes, I'm still here.", "confirm", **OFFER).acts == {"yes", "present"}
    cancelling = hear("Yes, cancel it.", "confirm", **OFFER)
    assert (cancelling.acts, cancelling.task) == ({"yes"}, Task.CANCEL)
    assert hear("Yes, a cleaning, how much is it?", "confirm", **OFFER).service == "cleaning"
    assert hear("Yes, a cleaning.", "confirm", **OFFER).service == "cleaning"
