"""The classifier that set-up has built, on sentences that are not among its examples."""

import json
import os
import subprocess
import sys
from collections import Counter

import pytest

from frontdesk.classifier import Classifier, building, examples
from frontdesk.classifier.network import Network
from frontdesk.core.understanding.interpreter import PURPOSES
from frontdesk.doctor.speech import check_classifier
from frontdesk.errors import InputError
from tests.rig.grammar import CLASSIFIER, PRACTICE, SETTINGS, sentences, understand
from tests.rig.stage import SETTINGS as LOADED

KEPT_BACK = [example for example in examples.load() if example.kept_back]


@pytest.mark.parametrize(
    ("act", "language", "texts"),
    [
        ("emergency", "en", "my lips are swelling up fast | he's not responding | my throat feels like it's closing"),
        ("emergency", "en", "the bleeding just isn't stopping | he's turned blue | she took all the pills"),
        ("emergency", "it", "mio padre non si sveglia | mi si sta chiudendo la gola | il sangue non smette"),
        ("pain", "en", "this back tooth is giving me hell | it's throbbing all night | I can't chew for the ache"),
        ("pain", "it", "mi si è spezzato un dente | il dente mi sta facendo impazzire | ho delle fitte al molare"),
        ("asks_team", "en", "Which dentists are there? | Who are the dentists here? | Who works at this practice?"),
        ("asks_waiting", "it", "Quanto devo aspettare? | C'è molta attesa? | Dove mi siedo ad aspettare?"),
        ("asks_advice", "en", "Should I take aspirin? | Is mouthwash any good? | How often should I floss?"),
    ],
)
def test_it_hears_what_no_list_holds(act, language, texts):
    """Another processor trains a slightly different classifier, so in these tests one miss in a list is forgiven."""
    assert len([text for text in sentences(texts) if act not in understand(text, language=language).acts]) <= 1


def test_alarming_words_and_mild_complaints_call_nobody():
    texts = """I have bad breath | I'm on blood thinners | Off the top of my head, Friday | My car broke down
        | My name is Ed Burns | I ran all the way so I'm puffed, I've come for my ten o'clock
        | A cleaning please, my gums are a bit sensitive | Could I come just before closing time?"""
    assert len([text for text in sentences(texts) if understand(text).acts & {"pain", "emergency"}]) <= 1


def test_the_practice_s_own_entries_are_matched_by_meaning():
    meant = {
        "Is there anywhere to put my van?": (0, "answer"),
        "Where might I leave the motor?": (0, "answer"),
        "My daughter needs a wee.": (1, "answer"),
        "Is there a chemist's near here?": (None, "answer"),
        "Do you take my insurance?": (None, "answer"),
        "I want this molar pulled out.": ("extraction", "service"),
        "I'd like an appointment next week.": (None, "service"),
    }
    assert len([text for text, (entry, kind) in meant.items() if getattr(CLASSIFIER(text), kind) != entry]) <= 1


def test_every_example_has_a_purpose_that_the_desk_knows_and_only_one():
    listed = examples.load()
    assert {example.purpose for example in listed} == PURPOSES.keys()
    labels = {(examples.plain(example.text), example.purpose, example.urgency) for example in listed}
    assert [text for text, count in Counter(text for text, *_ in labels).items() if count > 1] == []


def test_one_that_fails_its_kept_back_examples_is_refused():
    network = Network(building.folder())
    assert min(building.examine(network, KEPT_BACK[::5]).values()) >= min(building.PASS_MARKS.values())
    with pytest.raises(InputError, match=r"not kept.*purpose"):
        building.examine(network, [example._replace(purpose="book") for example in KEPT_BACK[::20]])


def test_a_changed_example_calls_for_another_build(monkeypatch, tmp_path):
    changed = tmp_path / examples.FOREIGN_FILE.name
    changed.write_bytes(examples.FOREIGN_FILE.read_bytes())
    monkeypatch.setattr(examples, "FOREIGN_FILE", changed)
    assert building.folder.__wrapped__() == building.folder()
    changed.write_bytes(changed.read_bytes().replace(b"a", b"e", 1))
    assert building.folder.__wrapped__() != building.folder()


def test_it_runs_without_torch():
    program = "import sys; from tests.rig.grammar import CLASSIFIER; assert CLASSIFIER('Hello'); print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert {"torch", "transformers"}.isdisjoint(imported.split())


def test_without_it_the_plainest_commands_work_and_chat_says_what_to_run(tmp_path):
    lines = ["I'd like to book a check-up.", "Tomorrow at ten.", "Nora Keane.", "Yes.", "He's not breathing."]
    options = ["--config", SETTINGS, "--state-dir", tmp_path / "state", "--now", "2027-03-01T10:00"]
    chat = subprocess.run(
        [f"{sys.prefix}/bin/frontdesk", "chat", "--json", *options],
        input="".join(json.dumps({"say": line}) + "\n" for line in lines),
        env=os.environ | {"FRONTDESK_MODELS": str(tmp_path / "none")},
        capture_output=True,
        text=True,
        check=True,
    )
    *_, booked, raised = map(json.loads, chat.stdout.splitlines())
    assert ("That's booked" in booked["said"], raised["help"]) == (True, True)
    assert "run `make setup`" in chat.stderr


def test_health_and_the_doctor_say_what_to_run(monkeypatch, tmp_path):
    assert check_classifier(LOADED).remedy is None
    monkeypatch.setattr(building, "folder", lambda: tmp_path)
    assert "make setup" in Classifier(PRACTICE).fault
    assert "make setup" in check_classifier(LOADED).remedy
    for name in ("model.bin", building.HEADS_FILE, building.PIECES_FILE, building.SUBJECTS_FILE):
        (tmp_path / name).write_text("damaged")
    assert "damaged" in check_classifier(LOADED).found
