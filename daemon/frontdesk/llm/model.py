"""What the advisor needs of a model, wherever that runs."""

from concurrent.futures import Future
from typing import Protocol

from frontdesk.core.advice import Form


class NoAnswerError(Exception):
    """Its message is for a technician, and holds nothing that a visitor or a server said."""


class Model(Protocol):
    @property
    def fault(self) -> str | None:
        """Why it is no use asking just now."""

    def ask(self, form: Form, message: str, deadline: float) -> Future[str]:
        """Returns at once. Work on the answer stops at `deadline`, on the monotonic clock."""

    def close(self) -> None: ...
