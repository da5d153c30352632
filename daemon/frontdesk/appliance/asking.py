"""Questions at the terminal, and the answers as YAML."""

import sys
from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeVar

import typer
import yaml
from pydantic import Field, TypeAdapter, ValidationError

Answer = TypeVar("Answer")


def ask(question: str, read: Callable[[str], Answer], default: str | None = None) -> Answer:
    """Asks until `read` raises no ValueError."""
    while True:
        try:
            return read(typer.prompt(question, default, show_default=bool(default)).strip())
        except ValidationError as error:
            print(f"  {error.errors()[0]['msg'].removeprefix('Value error, ')}")
        except ValueError as error:
            print(f"  {error}")


def checked(kind: Any) -> Callable[[str], str]:
    """Keeps an answer as it was typed, if the settings would take it as that type."""

    def read(text: str) -> str:
        TypeAdapter(kind).validate_python(text)
        return text

    return read


def number(question: str, least: int, most: int, default: int) -> int:
    read: Callable[[str], int] = TypeAdapter(Annotated[int, Field(ge=least, le=most)]).validate_python
    return ask(question, read, str(default))


def choose(question: str, choices: Sequence[str], default: int = 0) -> int:
    for place, choice in enumerate(choices, 1):
        print(f"  {place}. {choice}")
    return number(question, 1, len(choices), default + 1) - 1


def some_of(known: Sequence[str]) -> Callable[[str], list[str]]:
    def read(text: str) -> list[str]:
        spelling = {name.casefold(): name for name in known}
        given = [word.strip().casefold() for word in text.split(",")]
        if not spelling.keys() >= set(given):
            raise ValueError(f"Choose from these, with commas between: {', '.join(known)}")
        return [spelling[word] for word in dict.fromkeys(given)]

    return read


def inline(value: object) -> str:
    """On one line, quoted wherever YAML would misread it."""
    listed = yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=sys.maxsize)
    return listed.strip()[1:-1]
