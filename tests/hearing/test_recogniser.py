"""The real Whisper models, listening to synthetic voices."""

from dataclasses import replace
from datetime import date, datetime, time
from functools import cache
from pathlib import Path

import numpy as np
import piper
import pytest
import soundfile
import soxr

from frontdesk import languages, models
from frontdesk.core.bookings import Reason
from frontdesk.core.commands import Detail, GetStaff, Yes
from frontdesk.core.context import Asking, Context
from frontdesk.core.understanding import Grammar, interpret
from frontdesk.errors import InputError
from frontdesk.hearing.question import Question
from frontdesk.hearing.recogniser import Recogniser, read_audio
from frontdesk.hearing.second_look import borne_out, in_place_of
from frontdesk.hearing.whisper import RATE, Reading, Whisper
from frontdesk.settings.file import load_settings
from frontdesk.settings.recogniser import RecogniserSettings
from frontdesk.voices.synthesis import Espeak
from tests.rig.grammar import CLASSIFIER

PRACTICE = load_settings(Path(__file__).parents[1] / "desk.yaml").practice
GRAMMARS = {code: Grammar(languages.load(code), PRACTICE) for code in ("en", "it")}
ON_CPU = RecogniserSettings(device="cpu", threads=1)


def asked(asking):
    return Context(datetime(2027, 1, 7, 10, tzinfo=PRACTICE.timezone), asking)


@cache
def john():
    return piper.PiperVoice.load(models.voice_file("en_US-john-medium"))


def said(text, language="en"):
    """The same sound every time."""
    if language == "en":
        chunks = john().synthesize(text, piper.SynthesisConfig(noise_scale=0, noise_w_scale=0))
        sound = np.concatenate([chunk.audio_float_array for chunk in chunks])
    else:
        sound = Espeak(language).render(text)
    return np.pad(soxr.resample(sound, 22_050, RATE), RATE // 5)


@pytest.fixture(scope="module")
def english():
    return Recogniser(ON_CPU, {"en": GRAMMARS["en"]}, PRACTICE)


@pytest.fixture(scope="module")
def bilingual():
    return Recogniser(ON_CPU, GRAMMARS, PRACTICE)


def test_a_language_that_the_practice_lacks_is_noticed_by_its_sound():
    recogniser = Recogniser(ON_CPU, {"en": GRAMMARS["en"]}, PRACTICE, CLASSIFIER)

    def calls_a_person(text, language):
        transcript = recogniser.transcribe(said(text, language), asked(Asking.OPEN), ("en",))
        plain = GRAMMARS["en"].understand(transcript.text, asked(Asking.OPEN))
        return GetStaff(Reason.LANGUAGE) in interpret(plain, transcript.gist, asked(Asking.OPEN), ["en"]).commands

    assert calls_a_person("Guten Morgen, ich möchte bitte einen Termin beim Zahnarzt machen.", "de")
    assert not calls_a_person("Good morning, Siobhan Wojciechowska for Doctor Ng.", "en")


def understood(recogniser, text, asking, language="en"):
    transcript = recogniser.transcribe(said(text, language), asked(asking), (language,))
    return GRAMMARS[language].understand(transcript.text, asked(asking)).commands


def test_answers_are_heard(english):
    assert understood(english, "Next Tuesday, the twelfth.", Asking.DATE).days.exact == date(2027, 1, 12)
    assert understood(english, "Half past ten.", Asking.TIME).times.exact == time(10, 30)
    assert understood(english, "Four, eight, four, eight.", Asking.CODE).value(Detail.CODE) == "4848"


def test_a_hint_does_not_make_an_answer_of_other_words(english):
    assert understood(english, "The weather is lovely.", Asking.CODE).value(Detail.CODE) is None
    assert GetStaff(Reason.NO_CODE) in understood(english, "I don't have a code.", Asking.CODE)


@pytest.mark.parametrize(("first", "heard"), [("Fine.", "5"), ("Five.", "Five.")])
def test_only_a_reading_that_answers_nothing_gives_way_to_a_hinted_one(english, monkeypatch, first, heard):
    def read(whisper, encoded, language, most_tokens, prompt=""):
        return Reading("5" if prompt else first, -1, phantom=False, ended=True, tokens=[], logits=[])

    monkeypatch.setattr(Whisper, "read", read)
    monkeypatch.setattr(Whisper, "likelihood", lambda *_: -2)
    assert english.transcribe(said("Five."), asked(Asking.CODE), ("en",)).text == heard


@pytest.mark.parametrize("stutter", ["Ten ten", "Ten ten please", "At ten. At", "half past ten half past"])
def test_a_quick_reading_that_starts_over_is_read_again(english, monkeypatch, stutter):
    texts, read = [stutter], Whisper.read
    monkeypatch.setattr(
        Whisper, "read", lambda *given: replace(read(*given), text=texts.pop()) if texts else read(*given)
    )
    assert understood(english, "Half past eleven.", Asking.TIME).times.exact == time(11, 30)


@pytest.mark.parametrize("astray", [{"text": "4 4 4 4 4 4 4 4", "ended": False}, {"text": "4049", "confidence": -4}])
def test_a_careful_reading_that_loops_or_guesses_is_read_again(english, monkeypatch, astray):
    first, read = [astray], Whisper.read
    monkeypatch.setattr(Whisper, "read", lambda *given: replace(read(*given), **(first.pop() if first else {})))
    monkeypatch.setattr(Question, "hint", "")
    assert understood(english, "Four, eight, four, eight.", Asking.CODE).value(Detail.CODE) == "4848"


def test_a_long_story_is_heard_to_its_end(english):
    clip = said(
        "Good morning, I was here last spring with my daughter. We moved house in the summer and I lost your letter. "
        "My sister said that I should come in person, because the phone is always busy. So I would like a cleaning."
    )
    assert "cleaning" in english.transcribe(clip, asked(Asking.OPEN), ("en",)).text


@pytest.mark.parametrize("asking", [Asking.CODE, Asking.TIME, Asking.CONFIRM])
def test_noise_has_no_words(english, asking):
    hiss = np.random.default_rng(0).normal(0, 0.02, RATE).astype(np.float32)
    for clip in (hiss, hiss * 0, hiss[:0]):
        assert english.transcribe(clip, asked(asking), ("en",)).text == ""


@pytest.mark.parametrize("text", ["Yes, please.", "That's right.", "Go ahead."])
def test_a_clear_yes_is_sure_but_never_in_a_caption(english, text):
    final, caption = (english.transcribe(said(text), asked(Asking.CONFIRM), ("en",), final) for final in (True, False))
    assert Yes() in GRAMMARS["en"].understand(final.text, asked(Asking.CONFIRM)).commands
    assert (final.sure, caption.sure) == (True, False)


def test_a_no_that_the_first_model_writes_as_yes_is_not_sure(english, monkeypatch):
    read = Whisper.read
    monkeypatch.setattr(Whisper, "read", lambda *given: replace(read(*given), text="Yes."))
    transcript = english.transcribe(said("No, thank you."), asked(Asking.CONFIRM), ("en",))
    assert (transcript.text, transcript.sure) == ("Yes.", False)


class Opinion:
    """A model's reading, with the chances that it gave to the first word."""

    def __init__(self, text, **chances):
        self.reading, self.chances = Reading(text, -1, False, True, [0], []), {"no": 0.001} | chances

    def first_chance(self, reading):
        return self.chances[reading.text.split()[0].strip(".").lower()]

    def place_of(self, words, reading):
        return 0

    def chance(self, word, reading, place):
        return self.chances.get(word, 0)


@pytest.mark.parametrize(
    ("first", "second", "sure"),
    [
        (Opinion("Yes.", yes=0.5), Opinion("Yes.", yes=0.5), True),
        (Opinion("Yes.", yes=0.5, no=0.05), Opinion("Yes.", yes=0.5, no=0.05), False),
        (Opinion("Yes.", yes=0.9), Opinion("Left.", yes=0.3), False),
        (Opinion("Yes.", yes=0.9), Opinion("Yes.", yes=0.1), False),
        (Opinion("Yes.", yes=0.9), Opinion("Yes, but on Friday.", yes=0.9), False),
        (Opinion("Yes.", yes=0.9), Opinion("", yes=0.3), False),
        (Opinion("Yes?", yes=0.9), Opinion("Yes.", yes=0.9), True),
        (Opinion("Yes?", yes=0.9), Opinion("Yes?", yes=0.9), False),
        (Opinion("Yeah.", yeah=0.7), Opinion("Yeah.", yeah=0.8), False),
        (Opinion("Yeah.", yeah=0.9, no=0), Opinion("Yeah.", yeah=0.9, no=0), True),
        (Opinion("Okay.", okay=0.9, no=0), Opinion("Okay.", okay=0.9, no=0), True),
        (Opinion("Good.", good=0.9, no=0), Opinion("Good.", good=0.9, no=0), False),
        (Opinion("Go ahead.", go=0.8, ahead=0.98, no=0), Opinion("Go ahead.", go=0.8, ahead=0.98, no=0), True),
        (Opinion("Go ahead.", go=0.8, ahead=0.7, no=0), Opinion("Go ahead.", go=0.8, ahead=0.98, no=0), False),
        (Opinion("All right.", all=0.3, no=0), Opinion("All right.", all=0.3, no=0), False),
    ],
)
def test_both_models_must_bear_out_a_yes(first, second, sure):
    question = Question(asked(Asking.CONFIRM), "en", GRAMMARS["en"], None)
    assert borne_out(question, {each: each.reading for each in (first, second)}) is sure


def test_the_language_is_chosen_from_those_offered(bilingual):
    italian = bilingual.transcribe(said("Alle dieci e mezza del mattino.", "it"), asked(Asking.TIME), ("en", "it"))
    assert italian.language == "it"
    assert GRAMMARS["it"].understand(italian.text, asked(Asking.TIME)).commands.times.exact == time(10, 30)
    english = bilingual.transcribe(said("I would like to book an appointment."), asked(Asking.OPEN), ("it", "en"))
    assert english.language == "en"


def test_an_italian_yes_is_sure(bilingual):
    transcript = bilingual.transcribe(said("Sì, confermo.", "it"), asked(Asking.CONFIRM), ("it",))
    assert Yes() in GRAMMARS["it"].understand(transcript.text, asked(Asking.CONFIRM)).commands
    assert (transcript.sure, transcript.language) == (True, None)


@pytest.mark.parametrize(("model", "message"), [("nothing", "frontdesk models"), ("base.en", "English only")])
def test_a_model_that_will_not_do_is_explained(model, message):
    with pytest.raises(InputError, match=message):
        Recogniser(RecogniserSettings(model=model, device="cpu"), GRAMMARS)


@pytest.mark.parametrize(("rate", "channels", "subtype"), [(8000, 1, "ULAW"), (44_100, 2, "PCM_24")])
def test_any_wav_is_read_as_16_khz_mono(tmp_path, rate, channels, subtype):
    tone = np.sin(2 * np.pi * 440 * np.arange(rate) / rate) / 2
    soundfile.write(tmp_path / "tone.wav", np.tile(tone[:, None], channels), rate, subtype)
    samples = read_audio(tmp_path / "tone.wav")
    assert (samples.shape, samples.dtype) == ((RATE,), np.float32)
    assert np.abs(np.fft.rfft(samples)).argmax() == 440


def test_bad_files_are_refused_with_the_reason(tmp_path):
    (tmp_path / "text.wav").write_text("hello")
    soundfile.write(tmp_path / "long.wav", np.zeros(21 * 8000), 8000)
    for name, reason in {
        "text.wav": "not a sound file",
        "long.wav": "longer than 20 seconds",
        "absent.wav": "no such file",
        ".": "no such file",
        "nul\0": "no such file",
    }.items():
        with pytest.raises(InputError, match=reason):
            read_audio(tmp_path / name)


@pytest.mark.parametrize(
    ("first", "second", "taken"),
    [
        (Opinion("Friday.", friday=0.8), None, None),
        (Opinion("Two", two=0.03), None, ""),
        (Opinion("Hello", hello=0.2, aha=0.4), None, ""),
        (Opinion("Tim", tim=0.4), None, ""),
        (Opinion("Stuff!", stuff=0.4, stop=0.2, uh=0.01), None, "Stop."),
        (Opinion("Mm.", mm=0.3, no=0.1), Opinion("No.", no=0.4, mm=0.01), "No."),
        (Opinion("Man", man=0.1, mm=0.05, no=0.1), Opinion("Moo.", no=0.02, mm=0.2), ""),
    ],
)
def test_an_unclear_sound_over_a_reply_is_an_objection_or_nothing(first, second, taken):
    question = Question(asked(Asking.DATE), "en", GRAMMARS["en"], PRACTICE)
    assert in_place_of(question, first, first.reading, lambda: (second, second.reading)) == taken


@pytest.mark.parametrize(("text", "heard"), [("Friday.", "friday"), ("Stop.", "stop"), ("Uh huh.", "")])
def test_a_clear_word_over_a_reply_stands(english, text, heard):
    assert english.transcribe(said(text), asked(Asking.DATE), ("en",), cut_in=True).text.lower().strip(".!") == heard


def test_seconds_of_noise_at_a_read_back_are_never_taken_for_an_objection(english, monkeypatch):
    read = Whisper.read
    monkeypatch.setattr(Whisper, "read", lambda *given: replace(read(*given), text="Dough."))
    brief, long = (np.pad(said("No.")[: RATE * 5 // 4], (0, seconds * RATE)) for seconds in (0, 3))
    assert [english.transcribe(clip, asked(Asking.CONFIRM), ("en",)).text for clip in (brief, long)] == [
        "No.",
        "Dough.",
    ]
