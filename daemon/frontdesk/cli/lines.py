"""The line-by-line protocol of `chat`, `understand` and `judge`: one line in, exactly one line out."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from frontdesk.errors import InputError

LONGEST_LINE = 65_536

Request = TypeVar("Request", bound=BaseModel)
Response = Mapping[str, object]


def serve_json(model: type[Request], respond: Callable[[Request], Response]) -> None:
    _serve(
        lambda line: json.dumps(respond(model.model_validate_json(line))),
        lambda mistake: json.dumps({"error": mistake}),
    )


def serve_text(respond: Callable[[str], str]) -> None:
    _serve(lambda line: respond(line.strip()), lambda mistake: f"Error: {mistake}")


def _serve(respond: Callable[[str], str], complain: Callable[[str], str]) -> None:
    for line in _lines():
        try:
            if len(line) > LONGEST_LINE:
                raise InputError(f"the line is longer than {LONGEST_LINE} bytes")
            answer = respond(line.decode("utf-8-sig"))
        except ValidationError as error:
            answer = complain("; ".join(": ".join([*map(str, e["loc"]), e["msg"]]) for e in error.errors()))
        except (InputError, UnicodeDecodeError) as error:
            answer = complain(str(error))
        print(answer, flush=True)


def _lines() -> Iterator[bytes]:
    """Standard input's lines. One that is too long is cut, and the rest of it is skipped without being kept."""
    while line := sys.stdin.buffer.readline(LONGEST_LINE + 1):
        rest = line
        while len(rest) > LONGEST_LINE and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(LONGEST_LINE + 1)
        yield line


def warn(fault: str | None) -> None:
    """On standard error, so that the answers stay one to a line."""
    if fault:
        print(f"Warning: {fault}.", file=sys.stderr)
