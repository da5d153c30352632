import json

import pytest
from typer.testing import CliRunner

from frontdesk.cli.understand import app
from frontdesk.core.events import Transcript
from frontdesk.core.understanding import LONGEST_SENTENCE
from tests.rig.grammar import SETTINGS

NOW = {"now": "2026-03-04T09:00"}
CONFIRMING = NOW | {"asking": "confirm", "offer": {"date": "2026-03-10", "time": "11:00"}}


def run(text, *options):
    return CliRunner().invoke(app, ["--config", str(SETTINGS), *options], input=text, catch_exceptions=False).stdout


def ask(*requests):
    return [json.loads(line) for line in run("".join(f"{json.dumps(r)}\n" for r in requests), "--json").splitlines()]


def test_each_line_gets_its_event_day_and_time():
    replies = ask(
        NOW | {"text": "Friday at half two"},
        NOW | {"text": "Venerdì alle tre", "language": "it"},
        {"text": "tomorrow", "now": "2026-03-04T23:30-05:00"},
        CONFIRMING | {"text": "Yes, at eleven."},
        CONFIRMING | {"text": "Yes, at twelve."},
        CONFIRMING | {"text": "No."},
        CONFIRMING | {"text": "Never mind."},
        NOW | {"text": ""},
    )
    assert [(reply["event"], reply["date"], reply["time"]) for reply in replies] == [
        ("set", "2026-03-06", "14:30"),
        ("set", "2026-03-06", "15:00"),
        ("set", "2026-03-06", None),
        ("yes", None, "11:00"),
        ("set", None, "12:00"),
        ("no", None, None),
        ("cancel", None, None),
        ("none", None, None),
    ]


@pytest.mark.parametrize(
    "bad",
    [{}, [], {"text": "a" * (LONGEST_SENTENCE + 1)}, {"text": "ja", "language": "xx"}, {"text": "hi", "asking": "why"},
     {"text": "tomorrow", "now": "9999-12-31T10:00"}, {"audio": "missing.wav"}],
)  # fmt: skip
def test_a_bad_line_gets_an_error_and_the_next_is_served(bad):
    error, served = ask(bad, {"text": "yes"})
    assert (list(error), served["event"]) == (["error"], "yes")


@pytest.mark.parametrize(("sure", "event"), [(True, "yes"), (False, "none")])
def test_a_yes_that_the_recogniser_doubts_is_no_yes(monkeypatch, sure, event):
    class Recogniser:
        def __init__(self, *_):
            pass

        def transcribe(self, *_):
            return Transcript("Yes.", sure=sure)

    monkeypatch.setattr("frontdesk.hearing.recogniser.Recogniser", Recogniser)
    monkeypatch.setattr("frontdesk.hearing.recogniser.read_audio", lambda _: [])
    assert ask(CONFIRMING | {"audio": "yes.wav"})[0]["event"] == event


def test_without_json_it_prints_for_a_person():
    assert run("Nora Meier\n", "--asking", "name") == "event: set; name: Nora Meier\n"
