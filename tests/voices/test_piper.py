import queue
import threading

import numpy as np
import pytest

from frontdesk.core.effects import Reply
from frontdesk.errors import InputError
from frontdesk.settings.voice import VoiceSettings
from frontdesk.voices.piper import Piper, PiperVoice
from frontdesk.voices.synthesis import Espeak, Synthesiser

PATIENCE = 60
RATE = 1000


@pytest.fixture(scope="module", params=["piper", "espeak"])
def piper(request):
    return Espeak("en") if request.param == "espeak" else Piper.speaking("en", VoiceSettings())


def test_speech_starts_and_ends_with_no_silence(piper):
    sound = np.abs(piper.render("Which day would suit you?"))
    edge = piper.rate // 50
    assert min(sound[:edge].max(), sound[-edge:].max()) > 0.01 * sound.max()
    assert sound.max() <= 1


def test_a_lower_pace_is_slower(piper):
    text = "Which day would suit you?"
    assert len(piper.render(text, 0.6)) > 1.15 * len(piper.render(text))


def test_no_words_make_no_sound(piper):
    assert len(piper.render("")) == 0


def test_italian_is_spoken_without_its_piper_voice_unless_the_settings_name_one(monkeypatch, tmp_path):
    monkeypatch.setenv("FRONTDESK_MODELS", str(tmp_path))
    assert Piper.speaking("it", VoiceSettings()).render("-w è martedì").any()
    with pytest.raises(InputError, match="it_IT-paola-medium"):
        Piper.speaking("it", VoiceSettings(piper={"it": "it_IT-paola-medium"}))


def test_a_missing_voice_says_what_to_run():
    with pytest.raises(InputError, match="frontdesk models"):
        Piper("en_GB-nobody-low")


def test_a_file_that_is_not_a_voice_is_named(tmp_path):
    for name in ("voice.onnx", "voice.onnx.json"):
        (tmp_path / name).write_text("<html>")
    with pytest.raises(InputError, match=r"voice\.onnx is not a Piper voice"):
        Piper(str(tmp_path / "voice.onnx"))


class Studio(Synthesiser):
    """A PiperVoice between a synthesiser that can be held up and a speaker that only keeps a record."""

    name, rate = "stand-in", RATE

    def __init__(self, monkeypatch):
        monkeypatch.setattr(Piper, "speaking", lambda *_: self)
        self.rendered, self.output, self.held = [], [], {}
        self.started, self.events = queue.Queue(), queue.Queue()
        self.voice = PiperVoice(VoiceSettings(), ["en"], self, self.events.put)

    def _sentences(self, text, pace):
        self.rendered.append(text)
        self.started.put(text)
        if text in self.held:
            assert self.held[text].wait(PATIENCE)
        if text == "Broken.":
            raise RuntimeError(text)
        return [np.resize(np.float32([1, -1]), RATE)]

    def play(self, reply, samples, rate):
        self.output.append((reply, round(float(samples.max()), 1)))

    def mark(self, reply, reached):
        self.output.append((reply, "mark"))
        reached(1.5)

    def hold(self, text):
        self.held[text] = threading.Event()
        return self.held[text]

    def reach(self, text):
        while self.started.get(timeout=PATIENCE) != text:
            pass

    def say(self, reply, *phrases, **manner):
        self.voice.say(Reply(reply, phrases, "en", **manner))
        return [self.events.get(timeout=PATIENCE) for _ in phrases]


@pytest.fixture
def studio(monkeypatch):
    studio = Studio(monkeypatch)
    yield studio
    studio.voice.close()


def test_each_phrase_is_marked_before_the_pause_that_follows_it(studio):
    events = studio.say(1, "Hello.", "Which day?", volume=2)
    assert [(event.reply, event.phrases, event.at) for event in events] == [(1, 1, 1.5), (1, 2, 1.5)]
    assert [what for _, what in studio.output] == [0.2, "mark", 0, 0.2, "mark"]


def test_a_long_phrase_is_rendered_a_clause_at_a_time_but_marked_once(studio):
    studio.say(1, "So, a check-up with Dr Patel, at 10:30 am for Alex Morgan, yes?")
    assert studio.rendered == ["So, a check-up with Doctor Patel,", "at ten thirty a.m for Alex Morgan, yes?"]
    assert [what for _, what in studio.output] == [0.1, 0.1, "mark"]


def test_a_cancelled_reply_is_neither_played_nor_rendered_further(studio):
    release = studio.hold("One.")
    studio.voice.say(Reply(1, ("One.", "Two."), "en"))
    studio.reach("One.")
    studio.voice.cancel(1)
    release.set()
    studio.say(2, "Three.")
    assert studio.rendered == ["One.", "Three."]
    assert {reply for reply, _ in studio.output} == {2}


def test_a_reply_does_not_wait_for_a_wrong_guess_and_reuses_a_right_one(studio):
    release = studio.hold("Guess.")
    studio.voice.prepare(Reply(1, ("Guess.",), "en"))
    studio.reach("Guess.")
    studio.say(1, "Other.")
    release.set()
    studio.say(2, "Guess.")
    assert studio.rendered == ["Guess.", "Other."]


def test_only_the_fixed_phrases_outlive_a_visit(studio):
    studio.voice.warm(["Hello."], "en")
    studio.say(1, "Hello.", "Alex Morgan.")
    release = studio.hold("Sam Reid.")
    studio.voice.prepare(Reply(2, ("Sam Reid.",), "en"))
    studio.reach("Sam Reid.")
    studio.voice.forget()
    release.set()
    studio.say(3, "Hello.", "Alex Morgan.", "Sam Reid.")
    assert [studio.rendered.count(text) for text in ("Hello.", "Alex Morgan.", "Sam Reid.")] == [1, 2, 2]


def test_a_long_visit_does_not_grow_the_cache_without_end(studio):
    studio.say(1, *(f"Number {number}." for number in range(200)))
    assert 0 < studio.voice.figures["clauses_rendered"] < 100


def test_a_failure_is_a_fault_and_counts_as_unheard_until_the_next_reply_works(studio):
    studio.voice.say(Reply(1, ("Broken.",), "en"))
    release = studio.hold("Fine.")
    studio.voice.say(Reply(2, ("Fine.",), "en"))
    studio.reach("Fine.")
    assert "RuntimeError" in studio.voice.fault
    release.set()
    assert studio.events.get(timeout=PATIENCE).reply == 2
    assert studio.voice.fault is None
