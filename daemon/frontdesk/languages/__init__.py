"""The folders in `configs/languages`: all that the desk understands, says and shows."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from pydantic import TypeAdapter, ValidationError

from frontdesk.core.understanding.patterns import MACRO
from frontdesk.errors import InputError
from frontdesk.languages import schema

FOLDER = files("frontdesk_configs") / "languages"
FIRST = "en"  # every other language has the same lines


def available() -> list[str]:
    return sorted(folder.name for folder in FOLDER.iterdir() if folder.is_dir())


@cache
def load(code: str) -> Mapping[str, Any]:
    """A table for each file, and under `patterns` the entries of every topic, in the order in which they win a tie."""
    folder = FOLDER / code
    tables = {name: read(folder / f"{name}.toml", shape) for name, shape in schema.FILES.items()}
    topics = [read(folder / "patterns" / f"{topic}.toml", schema.Patterns) for topic in schema.TOPICS]
    language = tables | {"patterns": [entry for topic in topics for entry in topic.items()]}
    if lacking := _lacking(language, language if code == FIRST else load(FIRST)):
        raise InputError(f"{folder} lacks {', '.join(lacking)}.")
    return language


def _lacking(language: Mapping[str, Any], first: Mapping[str, Any]) -> list[str]:
    """What the desk would otherwise miss in the middle of a visit."""
    lines = first["phrases"]["lines"].keys() - language["phrases"]["lines"].keys()
    macros = {*MACRO.findall(str([language["words"], language["patterns"]]))} - language["words"]["macros"].keys()
    return [*(f"the line {line}" for line in sorted(lines)), *(f"the macro {macro}" for macro in sorted(macros))]


def read(file: Traversable, shape: Any) -> Any:
    try:
        return _checker(shape).validate_python(tomllib.loads(file.read_text("utf-8")))
    except (OSError, ValueError) as error:
        raise InputError(f"{file}: {_mistakes(error) if isinstance(error, ValidationError) else error}") from None


@cache
def _checker(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _mistakes(error: ValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, mistake['loc']))}: {mistake['msg']}" for mistake in error.errors())
