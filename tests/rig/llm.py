"""A stand-in for an OpenAI-compatible server, on loopback, and an advisor for the tests' practice."""

import json
import threading
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from frontdesk import llm
from frontdesk.core.context import Asking, Context
from frontdesk.core.effects import Consult
from frontdesk.core.events import Span
from frontdesk.rehearsal import Rehearsal
from frontdesk.settings.llm import LlmSettings
from tests.rig.lobby import open_lobby
from tests.rig.stage import NOW, empty_world

BLANK = dict.fromkeys(("wants", "service", "practitioner", "day", "time"), "none")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.requests.append(self)
        with suppress(OSError):
            self.server.behave(self)
        self.server.hung_up.set()

    def reply(self, body=b"", status=200, headers=()):
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def says(content):
    completion = {"choices": [{"index": 0, "message": {"role": "assistant", "content": content}}]}
    return lambda request: request.reply(json.dumps(completion).encode())


def fills(**choices):
    return says(json.dumps(BLANK | choices))


@contextmanager
def serving(behave):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.behave, server.requests, server.hung_up = behave, [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def advising(url, model="mock", timeout_seconds=30, world=None, **more):
    world = world or empty_world()
    settings = LlmSettings(url=url, model=str(model), timeout_seconds=timeout_seconds, **more)
    return closing(llm.Advisor(settings, world.practice, world.grammars))


def consult(text, asking=Asking.OPEN):
    return Consult(Span(0, 1), text, Context(NOW, asking), "en", {})


@contextmanager
def lobby_with(advisor):
    """With no classifier, so that it is certain which sentences reach the LLM."""
    with open_lobby() as lobby:
        lobby.rehearsal = Rehearsal(
            replace(lobby.rehearsal.world, has_llm=True), lobby.diary, lambda _: None, advisor.propose
        )
        lobby.rehearsal.new_visit()
        yield lobby
