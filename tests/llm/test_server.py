import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic import ValidationError

from frontdesk.core.bookings import Reason
from frontdesk.core.commands import NOTHING, GetStaff
from frontdesk.core.facts import Facts
from frontdesk.errors import InputError
from frontdesk.llm.advisor import LONGEST_SENTENCE
from frontdesk.llm.server import LONGEST_REST, USUAL_REST, rest_after
from frontdesk.settings.llm import LlmSettings
from tests.rig.llm import BLANK, advising, consult, fills, says, serving
from tests.rig.process import eventually
from tests.rig.stage import NOW

QUESTION = consult("I came to clear my balance.")
PAYMENT = {GetStaff(Reason.PAYMENT)}


@pytest.mark.parametrize("ending", ["", "/", "/chat/completions"])
def test_the_request_is_a_chat_completion_with_a_strict_schema(ending):
    with serving(fills(wants="pay")) as server, advising(server.url + ending) as advisor:
        assert advisor.propose(QUESTION) == PAYMENT
    (request,) = server.requests
    body = json.loads(request.body)
    asked = body["response_format"]["json_schema"]
    assert (request.path, body["model"], asked["strict"]) == ("/v1/chat/completions", "mock", True)
    assert (asked["schema"]["required"], asked["schema"]["additionalProperties"]) == (list(BLANK), False)
    assert "Authorization" not in request.headers


@pytest.mark.parametrize("as_credential", [False, True])
def test_the_key_comes_from_a_file_or_a_credential(tmp_path, monkeypatch, as_credential):
    (tmp_path / "llm-key").write_bytes(b"\xef\xbb\xbfsk-test \r\n")
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path) if as_credential else "")
    key_file = None if as_credential else tmp_path / "llm-key"
    with serving(fills()) as server, advising(server.url, key_file=key_file) as advisor:
        advisor.propose(QUESTION)
    assert server.requests[0].headers["Authorization"] == "Bearer sk-test"


@pytest.mark.parametrize("content", [None, b"", b"key: sk-test", "sk-test".encode("utf-16")])
def test_a_bad_key_file_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "key").write_bytes(content)
    with serving(fills()) as server, pytest.raises(InputError, match=r"llm\.key_file") as raised:
        advising(server.url, key_file=tmp_path / "key")
    assert "sk-test" not in str(raised.value)


@pytest.mark.parametrize(("retry_after", "second"), [("300", NOTHING), ("0", PAYMENT)])
def test_a_busy_server_is_left_alone_for_as_long_as_it_asks(retry_after, second):
    def busy(request):
        request.reply(status=429, headers=[("Retry-After", retry_after)])

    with serving(busy) as server, advising(server.url) as advisor:
        assert advisor.propose(QUESTION) == NOTHING
        assert advisor.fault
        server.behave = fills(wants="pay")
        assert advisor.propose(QUESTION) == second
        assert (advisor.fault is None) == (second == PAYMENT) == (len(server.requests) == 2)


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("7", 7),
        ("Thu, 01 Jan 1970 00:01:00 GMT", 50),
        ("-1", 0),
        ("nan", 0),
        ("1e99", LONGEST_REST),
        ("soon", USUAL_REST),
        ("", USUAL_REST),
    ],
)
def test_retry_after(header, seconds):
    assert rest_after(header, now=10) == seconds


@pytest.mark.parametrize(("subject", "drifted"), [("same", False), ("different", True), ("who knows", False)])
def test_drift(subject, drifted):
    with serving(says(json.dumps({"subject": subject}))) as server, advising(server.url) as advisor:
        assert advisor.drifted("I like boats.", Facts(NOW, lines=("How can I help?",))) is drifted
    assert "Script: How can I help?\\nSaid: I like boats." in server.requests[0].body


def test_a_sentence_past_the_limit_is_not_sent():
    text = "la " * LONGEST_SENTENCE
    with serving(fills(wants="pay")) as server, advising(server.url) as advisor:
        assert advisor.propose(consult(text)) == NOTHING
        assert not advisor.drifted(text, Facts(NOW))
    assert not server.requests


def test_closing_ends_a_question_under_way():
    with serving(lambda request: request.rfile.read()) as server, advising(server.url) as advisor:
        with ThreadPoolExecutor() as pool:
            answer = pool.submit(advisor.propose, QUESTION)
            eventually(lambda: server.requests, "the request")
            advisor.close()
        assert answer.result() == advisor.propose(QUESTION) == NOTHING
        assert server.hung_up.wait(30)


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        ({"url": "http://127.0.0.1:8080/v1"}, r"model\n +Field required"),
        ({"url": "127.0.0.1:8080", "model": "m"}, "URL"),
        ({"url": "http://me:secret@127.0.0.1/v1", "model": "m"}, "use `key_file`"),
        ({"key_file": "key"}, r"url\n +Field required"),
        ({"timeout_seconds": "0"}, "greater than 0"),
    ],
)
def test_mistakes_in_the_settings(written, complaint):
    with pytest.raises(ValidationError, match=complaint):
        LlmSettings.model_validate(written)
