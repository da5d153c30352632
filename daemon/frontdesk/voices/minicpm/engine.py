"""The daemon's handle on the model's process. A hung CUDA call cannot be ended from a thread, but a process can."""

import pickle
import socket
import subprocess
import sys
import time
from collections import deque
from contextlib import suppress
from statistics import median

from frontdesk.voices.minicpm.messages import Failure, Load, Outcome, Request, Reset, Unit

LOAD_SECONDS = 1200
RESET_SECONDS = 60
UNIT_SECONDS = 1.0
TIMED_UNITS = 5
STDERR = 2


class EngineError(Exception):
    """The model has crashed, hung or run out of memory, and its process is of no more use."""


class Engine:
    """Each call blocks until the model answers. Only `figures` and `kill` are for other threads."""

    def __init__(self, hang_seconds: float) -> None:
        self._hang_seconds = hang_seconds
        self._line, theirs = socket.socketpair()
        with theirs:
            command = [sys.executable, "-P", "-m", "frontdesk.voices.minicpm.duplex", str(theirs.fileno())]
            self._process = subprocess.Popen(
                command, pass_fds=[theirs.fileno()], stdin=subprocess.DEVNULL, stdout=STDERR
            )
        self._answers = self._line.makefile("rb")
        self._unit_seconds: deque[float] = deque(maxlen=TIMED_UNITS)
        self.turn_open = False
        self.figures: dict[str, float] = {"pid": self._process.pid}

    @property
    def behind(self) -> bool:
        """Whether a unit takes more than its second to compute, and not just once."""
        return len(self._unit_seconds) == TIMED_UNITS and median(self._unit_seconds) > UNIT_SECONDS

    def load(self, load: Load) -> Outcome:
        return self._ask(load, LOAD_SECONDS)

    def reset(self) -> Outcome:
        self._unit_seconds.clear()
        return self._ask(Reset(), RESET_SECONDS)

    def run(self, unit: Unit) -> Outcome:
        began = time.monotonic()
        outcome = self._ask(unit, self._hang_seconds)
        self._unit_seconds.append(time.monotonic() - began)
        self.figures = self.figures | {"unit_ms": round(1000 * median(self._unit_seconds))}
        return outcome

    def check(self) -> None:
        if self._process.poll() is not None:
            raise EngineError("its process died")

    def kill(self) -> None:
        """Makes the call in progress fail at once."""
        self._process.kill()
        with suppress(OSError):  # closed already
            self._line.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.kill()
        self._answers.close()
        self._line.close()
        with suppress(subprocess.TimeoutExpired):  # stuck in the driver
            self._process.wait(5)

    def _ask(self, request: Request, seconds: float) -> Outcome:
        try:
            self._line.settimeout(seconds)
            self._line.sendall(pickle.dumps(request))
            answer: Outcome | Failure = pickle.load(self._answers)
        except TimeoutError as error:
            raise EngineError(f"it hung for {seconds:g} s") from error
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise EngineError("its process died") from error
        if isinstance(answer, Failure):
            raise EngineError(answer.reason)
        self.turn_open = answer.turn_open
        self.figures = self.figures | {"window_tokens": answer.window_tokens, "gpu_megabytes": answer.gpu_megabytes}
        return answer
