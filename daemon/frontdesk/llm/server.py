"""A model behind an OpenAI-compatible URL.

The client's own time-outs count each read, so a trickle of bytes would never trip them. A task can be stopped outright.
"""

import asyncio
import re
import threading
import time
from concurrent.futures import Future
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus

import httpx2
from pydantic import BaseModel, Field, ValidationError

from frontdesk.core.advice import Form
from frontdesk.errors import InputError
from frontdesk.settings.llm import LlmSettings
from frontdesk.settings.paths import read_password

LARGEST_BODY = 256_000  # bytes
USUAL_REST, LONGEST_REST = 20, 600  # seconds, after a server has said that it is busy
_BUSY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
_LIKELY_CAUSES = {
    400: "does it take a JSON schema as `response_format`?",
    401: "check llm.key_file",
    403: "check llm.key_file",
    404: "check llm.url and llm.model",
    429: "a rate limit, or no credit left",
}


class NoAnswerError(Exception):
    """Its message is for a technician, and holds nothing that a visitor or a server said."""


class _Message(BaseModel):
    content: str  # null when the model refuses


class _Choice(BaseModel):
    message: _Message


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class Server:
    def __init__(self, settings: LlmSettings) -> None:
        self._model = settings.model
        base = httpx2.URL(str(settings.url))
        self._url = base.copy_with(path=base.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions")
        # A body is not unpacked, so its size is known. No proxy or redirect takes a sentence anywhere else.
        headers = {"Accept-Encoding": "identity", **_authorization(settings)}
        self._client = httpx2.AsyncClient(headers=headers, timeout=None, trust_env=False)
        self._rests_until = 0.0
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="llm", daemon=True)
        self._thread.start()

    @property
    def fault(self) -> str | None:
        if self._closing.is_set():
            return "closed"
        return "the server is busy, or limits its rate" if time.monotonic() < self._rests_until else None

    def ask(self, form: Form, message: str, deadline: float) -> Future[str]:
        """Returns at once. Work on the answer stops at `deadline`, on the monotonic clock."""
        return asyncio.run_coroutine_threadsafe(self._complete(form, message, deadline), self._loop)

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:  # on leaving, it cancels what is under way
            runner.run(self._closing.wait())
            runner.run(self._client.aclose())

    async def _complete(self, form: Form, message: str, deadline: float) -> str:
        # Servers disagree about `temperature` and the token limit's name, and some refuse a request that has them.
        request = {
            "model": self._model,
            "messages": form.chat(message),
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "form", "strict": True, "schema": form.schema},
            },
        }
        try:
            async with asyncio.timeout_at(deadline), self._client.stream("POST", self._url, json=request) as response:
                self._check(response)
                return _Completion.model_validate_json(await _body(response)).choices[0].message.content
        except httpx2.HTTPError as error:
            raise NoAnswerError(f"the server cannot be reached ({type(error).__name__})") from None
        except ValidationError:
            raise NoAnswerError("the server's reply holds no answer") from None

    def _check(self, response: httpx2.Response) -> None:
        status = response.status_code
        if status in _BUSY:
            self._rests_until = time.monotonic() + rest_after(response.headers.get("Retry-After", ""), time.time())
        if not response.is_success:
            cause = f": {_LIKELY_CAUSES[status]}" if status in _LIKELY_CAUSES else ""
            raise NoAnswerError(f"the server answered {status}{cause}")


def rest_after(retry_after: str, now: float) -> float:
    """The header holds seconds or a date."""
    try:
        moment = parsedate_tz(retry_after)
        seconds = mktime_tz(moment) - now if moment else float(retry_after)
    except (ValueError, OverflowError):
        return USUAL_REST
    return min(max(0, seconds), LONGEST_REST)


async def _body(response: httpx2.Response) -> bytes:
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += chunk
        if len(body) > LARGEST_BODY:
            raise NoAnswerError(f"the server's reply is longer than {LARGEST_BODY} bytes")
    return bytes(body)


def _authorization(settings: LlmSettings) -> dict[str, str]:
    place = settings.key_file or "the credential llm-key"
    try:
        key = read_password(settings.key_file, "llm-key")
    except OSError as error:
        raise InputError(f"llm.key_file: {place} cannot be read: {error.strerror}.") from None
    if key is None:
        return {}
    if not re.fullmatch(r"[!-~]+", key.strip()):
        raise InputError(f"llm.key_file: {place} must hold the key and nothing else.")
    return {"Authorization": f"Bearer {key.strip()}"}
