import json
import subprocess

from tests.rig.daemon import FRONTDESK, SETTINGS

OFFER = {"now": "2027-03-01T10:00", "offer": {"date": "2027-03-04", "time": "15:00"}}


def judge(lines, *options):
    command = [FRONTDESK, "judge", "--config", SETTINGS, *options]
    return subprocess.run(command, input="\n".join(lines), capture_output=True, text=True, check=True).stdout


def test_each_line_gets_its_verdict():
    requests = [
        OFFER | {"text": "You're booked for Thursday at three.", "written": False},
        OFFER | {"text": "You're booked for Thursday at three.", "written": True},
        OFFER | {"text": "Le andrebbe giovedì alle 15:00?", "language": "it"},
        {"text": "What's your name?", "screen": ["Which day?"], "offer": None},
        {"text": "Hello.", "language": "xx"},
        {"text": "Tomorrow?", "now": "9999-12-31T10:00"},
        {"offer": None},
    ]
    answers = [json.loads(line) for line in judge(map(json.dumps, requests), "--json").splitlines()]
    assert [answer.get("allowed") for answer in answers] == [False, True, True, True, None, None, None]
    assert (answers[0]["fault"], answers[3]["owed"]) == ("false_write", ["Which day?"])
    assert all(
        cause in answer["error"] for cause, answer in zip(["language", "year", "text"], answers[4:], strict=True)
    )


def test_it_tells_a_person_why():
    assert judge(["You're all set."]) == "Refused: it tells of a write that has not been made.\n"
