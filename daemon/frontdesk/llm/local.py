"""A model on this box, as the daemon sees it. It runs in a process of its own, which keeps torch out of this one."""

import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from queue import Empty, SimpleQueue

from frontdesk import models
from frontdesk.core.advice import Form
from frontdesk.llm.model import NoAnswerError
from frontdesk.llm.weights import has_model, model_folder

CHILD = "frontdesk.llm.child"
LOADING = "the model is loading"
LONGEST_LOAD, STUCK_AFTER = 600.0, 30.0  # seconds, like those below; the second counts from a question's deadline
FIRST_RETRY, SLOWEST_RETRY = 1.0, 300.0
GLANCE = 0.1


class LocalModel:
    def __init__(self, name: str, forms: Sequence[Form]) -> None:
        self._name, self._forms = name, forms
        self.fault: str | None = LOADING
        self._questions: SimpleQueue[tuple[Form, str, float, Future[str]]] = SimpleQueue()
        self._closed = threading.Event()
        self._retry = FIRST_RETRY
        self._keeper = threading.Thread(target=self._keep_running, name="llm", daemon=True)
        self._keeper.start()

    def ask(self, form: Form, message: str, deadline: float) -> Future[str]:
        answer: Future[str] = Future()
        self._questions.put((form, message, deadline, answer))
        return answer

    def close(self) -> None:
        self._closed.set()
        self._keeper.join()

    def _keep_running(self) -> None:
        while not self._closed.is_set():
            try:
                self._run_process()
            except (EOFError, OSError):
                self.fault = "the model's process ended"
            except NoAnswerError as error:
                self.fault = str(error)
            self._closed.wait(self._retry)
            self._retry = min(2 * self._retry, SLOWEST_RETRY)

    def _run_process(self) -> None:
        if not has_model(self._name):
            raise NoAnswerError(str(models.missing(self._name)))
        ours, theirs = Pipe()
        command = [sys.executable, "-P", "-m", CHILD, str(theirs.fileno())]
        with ours:
            with theirs:
                # Its own session keeps a terminal's Ctrl-C for the parent to handle.
                quiet = subprocess.DEVNULL
                process = subprocess.Popen(
                    command, stdin=quiet, stdout=quiet, pass_fds=[theirs.fileno()], start_new_session=True
                )
            try:
                self._converse(ours)
            finally:
                process.kill()
                process.wait()

    def _converse(self, child: Connection) -> None:
        child.send((model_folder(self._name), self._forms))
        if problem := self._receive(child, time.monotonic() + LONGEST_LOAD):
            raise NoAnswerError(f"the model cannot be loaded: {problem}")
        self.fault = None
        while not (self._closed.is_set() or child.poll()):  # unasked, it can only be telling of its end
            try:
                form, message, deadline, answer = self._questions.get(timeout=GLANCE)
            except Empty:
                continue
            child.send((self._forms.index(form), message, deadline))
            if text := self._receive(child, deadline + STUCK_AFTER):
                answer.set_result(text)
                self._retry = FIRST_RETRY
        raise EOFError

    def _receive(self, child: Connection, until: float) -> str:
        while not child.poll(GLANCE):
            if self._closed.is_set() or time.monotonic() > until:
                raise NoAnswerError("the model stopped answering")
        return str(child.recv())
