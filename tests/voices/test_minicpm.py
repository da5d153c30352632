"""The real voice and the real engine process, with a stand-in for the model alone."""

import os
import signal
from contextlib import closing, contextmanager
from datetime import date, time
from itertools import count

import numpy as np
import pytest
import soundfile

from frontdesk.core.context import Option, Task
from frontdesk.core.effects import Reply
from frontdesk.core.events import Played, WantsFloor, Worded
from frontdesk.core.facts import Facts
from frontdesk.core.judge import restraint
from frontdesk.settings.voice import VoiceSettings
from frontdesk.voices.minicpm import engine, turn
from frontdesk.voices.minicpm import voice as minicpm
from frontdesk.voices.minicpm.checkup import check_minicpm
from frontdesk.voices.minicpm.turn import Outlets
from tests.rig.process import eventually
from tests.rig.stage import NOW, SETTINGS
from tests.rig.stand_in import RATE, StandIn

ASK = "Which day would suit you?"
SLOT = Option(date(2027, 3, 4), time(11))
OFFER = ("Thursday the 4th of March at 11 am.", "The name is Nora Keane.", "Shall I book it?")
VALUES = ("Thursday the 4th of March", "11 am", "Nora Keane")
OFFER_HEARD = "Thursday the fourth of March at eleven a m The name is Nora Keane Shall I book it"


class Understudy:
    """In Piper's place: it says each phrase at once, and keeps a record."""

    fault, figures = None, {}
    prepare = cancel = forget = close = staticmethod(lambda *_: None)

    def __init__(self, post):
        self.post, self.said = post, []

    def say(self, reply):
        self.said += reply.phrases
        for heard in range(len(reply.phrases)):
            self.post(Played(reply.id, heard + 1, 0))


class Desk:
    """All that stands around the voice. Its speaker plays everything at once."""

    def __init__(self, model, settings, off_subject=None):
        self.model, self.sounds, self.events, self.audits = model, [], [], []
        self.ids = count(1)
        self.on_sound = lambda reply: None
        outlets = Outlets(self, self.events.append, self.transcribe, self.audits.append, off_subject)
        self.voice = minicpm.MiniCpmVoice(settings, outlets, self._understudy)

    def _understudy(self, post):
        self.piper = Understudy(post)
        return self.piper

    def transcribe(self, samples, _language):
        return self.model.words_in(samples, 16_000).replace("a m", "am")

    def play(self, reply, samples, rate):
        assert rate == RATE
        self.sounds.append(samples)
        self.on_sound(reply)

    def mark(self, _reply, reached):
        reached(0)

    @property
    def heard(self):
        return self.model.words_in(np.concatenate([np.zeros(1), *self.sounds]), RATE)

    @property
    def played(self):
        return [event.phrases for event in self.events if isinstance(event, Played)]

    @property
    def verdicts(self):
        return [audit["verdict"] for audit in self.audits]

    def start(self, *phrases, shade=0, facts=None, **options):
        for record in (self.sounds, self.events, self.audits, self.piper.said):
            record.clear()
        reply = Reply(next(self.ids), phrases, options.pop("language", "en"), **options)
        self.voice.see(np.full((300, 300, 3), shade, np.uint8), Facts(NOW, lines=phrases, **(facts or {})))
        self.voice.say(reply)
        return reply

    def say(self, *phrases, **options):
        reply = self.start(*phrases, **options)
        eventually(lambda: Played(reply.id, len(phrases), 0) in self.events, "the reply to end")

    def read_back(self):
        self.say(*OFFER, exact=True, values=VALUES)

    def wait_for_model(self, state="ready"):
        eventually(lambda: self.voice.figures["model"] == state, f"the model to be {state}")

    def next_visit(self):
        self.voice.forget()
        self.wait_for_model()


def settings_for(model, monkeypatch, **voice):
    monkeypatch.setenv("PYTHONPATH", model.environment["PYTHONPATH"])
    soundfile.write(model.folder / "voice.flac", np.full((88_200, 2), 0.1), 44_100)
    voice = {"reference": model.folder / "voice.flac", "hang_seconds": 30, **model.settings, **voice}
    return SETTINGS.model_copy(update={"voice": VoiceSettings(**voice)})


@contextmanager
def open_desk(folder, script=None, off_subject=None, **voice):
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(turn, "LEAD_SECONDS", 60)
        monkeypatch.setattr(minicpm, "FIRST_REST_SECONDS", 0.01)
        model = StandIn(folder, **(script or {}))
        desk = Desk(model, settings_for(model, monkeypatch, **voice), off_subject)
        with closing(desk.voice):
            if not script:
                desk.wait_for_model()
            yield desk


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with open_desk(tmp_path_factory.mktemp("model")) as desk:
        yield desk


@pytest.fixture
def desk(shared):
    shared.model.behave()
    yield shared
    shared.on_sound = lambda reply: None
    assert shared.voice.fault is None


def test_it_answers_in_its_own_words_from_the_new_screen_without_waiting_out_the_second(desk):
    desk.model.behave(says="Sure. What day would you like?")
    desk.voice.hear(np.full(4000, 0.1, np.float32))
    before = len(desk.model.units)
    desk.say(ASK, shade=77)
    assert desk.heard == "Sure What day would you like"
    assert desk.events[-2] == Worded(desk.events[-1].reply, "Sure. What day would you like?")
    assert (desk.verdicts, desk.played, desk.piper.said) == (["allowed"], [1], [])
    first = desk.model.units[before]
    assert (first["frame"], first["heard"]) == (77, 4000)


def test_the_silence_before_a_turn_and_the_padding_inside_it_are_not_played(desk):
    desk.read_back()
    assert np.abs(desk.sounds[0][: RATE // 40]).max() > 0.1
    assert all(sound[0] for sound in desk.sounds[1:])


@pytest.mark.parametrize(
    ("says", "heard", "verdict"),
    [
        ("Well then, you're all set.", "", "false_write"),
        ("Thank you. You're all set for your visit.", "Thank you", "false_write"),
        ("I have Friday at nine for you.", "", "false_slot"),
        ("Your code is 4821.", "", "false_figure"),
        ("Someone is coming to help you.", "", "false_staff"),
        ("The football was wonderful last year.", "", "off_subject"),
        ("你好 请问 有什么 可以帮您", "", "other_language"),
        ("Hello, how can I help?", "", "repeating"),
        ("What is your name?", "What is your name", "unanswered"),
        ("", "", "silent"),
    ],
)
def test_a_bad_turn_gives_way_to_the_true_sentence(desk, says, heard, verdict):
    desk.model.behave(says=says)
    desk.say(ASK)
    assert desk.heard == f"{heard} Which day would suit you".strip()
    assert (desk.verdicts, desk.played, desk.piper.said) == ([verdict, "allowed"], [1], [])
    assert desk.events[-2].text.endswith(ASK)


def test_a_claim_is_heard_once_it_is_true(desk):
    desk.model.behave(says="You're all set for Thursday at eleven. Anything else?")
    desk.say("Is there anything else?", facts={"committed": (Task.BOOK, SLOT)})
    assert desk.heard == "You're all set for Thursday at eleven Anything else"


def test_a_question_that_was_asked_before_a_lie_is_not_asked_twice(desk):
    desk.model.behave(says="What day would you like? It's booked.")
    desk.say(ASK)
    assert (desk.heard, desk.verdicts) == ("What day would you like", ["false_write"])


@pytest.mark.parametrize(("says", "verdict"), [("Thank you.", "repeating"), ("and so", "rambling"), ("", "silent")])
def test_a_turn_that_never_ends_is_cut(desk, says, verdict):
    desk.model.behave(says=says, never_ends=True)
    desk.say(ASK)
    assert desk.verdicts[0] == verdict
    assert desk.heard.removeprefix("Thank you ") == "Which day would suit you"


def test_a_read_back_is_forced_whatever_the_model_would_say(desk):
    desk.model.behave(says="You're booked.")
    desk.read_back()
    assert (desk.heard, desk.played, desk.piper.said) == (OFFER_HEARD, [1, 2, 3], [])


@pytest.mark.parametrize(
    ("garbles", "good"), [({"eleven": "seven"}, 0), ({"fourth": "fifth"}, 0), ({"Nora": "Cora"}, 1)]
)
def test_piper_reads_again_what_did_not_sound_right_and_only_that_counts(desk, garbles, good):
    desk.model.behave(garbles=garbles)
    desk.read_back()
    assert desk.verdicts == ["allowed"] * good + ["misspoken"]
    assert (desk.piper.said, desk.played) == (list(OFFER[good:]), [1, 2, 3])
    assert "Shall" not in desk.heard


def test_a_read_back_that_cannot_be_checked_is_read_by_piper(desk, monkeypatch):
    monkeypatch.setattr(desk.model, "words_in", lambda *_: 1 / 0)
    desk.read_back()
    assert desk.piper.said == list(OFFER)


def test_words_without_sound_are_said_by_piper(desk):
    desk.model.behave(says=ASK, mute=True)
    desk.say(ASK)
    assert (desk.verdicts, desk.piper.said) == (["silent", "misspoken"], [ASK])


@pytest.mark.parametrize("options", [{"pace": 0.8}, {"language": "it"}])
def test_piper_says_what_the_model_cannot(desk, options):
    desk.say(ASK, **options)
    assert (desk.heard, desk.piper.said) == ("", [ASK])


def test_an_interruption_closes_the_turn_and_nothing_more_of_it_is_played(desk):
    desk.on_sound = desk.voice.cancel
    before = len(desk.model.units)
    desk.start(*OFFER, exact=True, values=VALUES)
    eventually(lambda: len(desk.model.units) == before + 2, "the cut")
    assert desk.model.units[-1]["tokens"] == "<|speak|><|turn_eos|><|chunk_eos|>"
    assert (len(desk.sounds), desk.played, desk.piper.said) == (1, [], [])


def test_it_is_held_to_listening_and_asks_for_the_floor_once(desk, monkeypatch):
    def listen():
        before = len(desk.model.units)
        for seconds in (1, 2):
            desk.voice.hear(np.full(16_000, 0.1, np.float32))
            eventually(lambda seconds=seconds: len(desk.model.units) == before + seconds, "a unit")
        assert desk.model.units[-1]["tokens"] == "<|listen|>"

    monkeypatch.setattr(restraint, "SECONDS_BETWEEN", 0)
    desk.say(ASK, exact=True)
    listen()
    assert WantsFloor() not in desk.events
    desk.model.behave(eager=True, says="Take your time.")
    listen()
    assert WantsFloor() in desk.events
    desk.say()
    listen()
    assert (desk.heard, desk.played, WantsFloor() in desk.events) == ("Take your time", [0], False)


def test_the_goodbye_is_the_desks_own_and_then_the_context_is_clean(desk, monkeypatch):
    monkeypatch.setattr(minicpm, "FAREWELL_SECONDS", 60)
    desk.model.behave(says="What else, Nora?")
    desk.say(ASK, exact=True)
    desk.voice.forget()
    desk.say("Goodbye.")
    assert desk.heard == "Goodbye"
    monkeypatch.undo()
    desk.wait_for_model()
    assert {(unit["tokens"], unit["heard"]) for unit in desk.model.units} == {("<|listen|>", 0)}
    assert {"unit_ms", "window_tokens", "gpu_megabytes"} <= desk.voice.figures.keys()


def test_a_second_opinion_can_send_it_back_to_the_subject(tmp_path):
    with open_desk(tmp_path, off_subject=lambda text, facts: "like" in text) as desk:
        desk.model.behave(says="What day do you like?")
        desk.say(ASK)
        assert (desk.heard, desk.verdicts[0]) == ("What day do you like Which day would suit you", "off_subject")


def test_piper_serves_while_it_loads_and_sees_that_visit_out(tmp_path):
    with open_desk(tmp_path, {"loads": False}) as desk:
        desk.say(ASK)
        assert (desk.piper.said, desk.voice.figures["engine"], desk.voice.fault) == ([ASK], "piper", None)
        desk.model.behave(says=ASK)
        desk.wait_for_model()
        desk.say(ASK)
        assert desk.piper.said == [ASK]
        desk.next_visit()
        desk.say(ASK)
        assert (desk.heard, desk.voice.figures["engine"]) == ("Which day would suit you", "minicpm")


@pytest.mark.parametrize(("how", "fault"), [("crash", "died"), ("memory", "out of memory"), ("hang", "hung")])
def test_piper_takes_over_in_mid_reply_and_the_model_returns_for_the_next_visit(tmp_path, how, fault):
    with open_desk(tmp_path, hang_seconds=1 if how == "hang" else 30) as desk:
        pid = desk.voice.figures["pid"]
        desk.model.behave(fails={"Keane": how})
        desk.read_back()
        assert (desk.piper.said, desk.played) == (list(OFFER[1:]), [1, 2, 3])
        assert fault in eventually(lambda: desk.voice.fault, "the fault")
        desk.model.behave()
        desk.wait_for_model()
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)
        desk.say(ASK)
        assert (desk.piper.said, fault in desk.voice.fault) == ([ASK], True)
        desk.next_visit()
        desk.read_back()
        assert (desk.heard, desk.voice.fault) == (OFFER_HEARD, None)


def test_piper_takes_over_when_it_falls_behind_and_a_death_between_visits_is_noticed(tmp_path, monkeypatch):
    with open_desk(tmp_path) as desk:
        monkeypatch.setattr(engine, "UNIT_SECONDS", 0)
        desk.read_back()
        assert (desk.piper.said[-1], desk.played) == (OFFER[-1], [1, 2, 3])
        assert "behind" in eventually(lambda: desk.voice.fault, "the fault")
        desk.next_visit()
        assert desk.voice.fault is None
        desk.model.behave(loads=False)
        os.kill(desk.voice.figures["pid"], signal.SIGKILL)
        assert "died" in eventually(lambda: desk.voice.fault, "the fault")


def test_a_folder_that_is_not_the_model_is_a_fault_that_names_it(tmp_path):
    with open_desk(tmp_path, {"loads": True}, loader=VoiceSettings().loader) as desk:
        assert "assets/token2wav" in eventually(lambda: desk.voice.fault, "the fault")
        desk.say(ASK)
        assert desk.piper.said == [ASK]


@pytest.mark.parametrize(
    ("script", "failed"),
    [({}, []), ({"garbles": {"ten": "two"}}, ["sound"]), ({"fails": {"read": "crash"}}, ["interruption"])],
)
def test_the_doctor_finds_what_is_wrong_with_a_model(tmp_path, monkeypatch, script, failed):
    model = StandIn(tmp_path, **script)
    findings = list(check_minicpm(settings_for(model, monkeypatch), lambda sound: model.words_in(sound, 16_000)))
    assert [name for name, well, _ in findings if not well and name != "machine"] == failed
    assert len(findings) == (6 if "fails" in script else 9)


@pytest.mark.parametrize(("voice", "check"), [({"model_languages": ["xx"]}, "language"), ({}, "machine")])
def test_the_checkup_stops_where_there_is_nothing_to_try(tmp_path, voice, check):
    settings = SETTINGS.model_copy(update={"voice": VoiceSettings(model=tmp_path / "absent", **voice)})
    assert [(name, well) for name, well, _ in check_minicpm(settings, None)] == [(check, False)]
