"""Finds and reads the settings file, and reports all of its mistakes at once."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import count
from pathlib import Path
from typing import get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from frontdesk.errors import InputError
from frontdesk.files import decoded
from frontdesk.settings.diary import DiarySettings
from frontdesk.settings.references import Key, Mistake, broken_references
from frontdesk.settings.schema import Settings

PLACES = (Path("frontdesk.yaml"), Path("/etc/frontdesk/frontdesk.yaml"))
LARGEST_FILE = 256_000
MOST_VALUES = 50_000  # aliases can make a small file stand for a huge one

_PLAIN_MESSAGES = {
    "missing": "is missing",
    "model_type": "must be a section of `key: value` lines",
    "dict_type": "must be a section of `key: value` lines",
    "tuple_type": "must be a list",
    "string_type": "must be text; put it in quotes if it holds a colon",
    "int_parsing": "must be a whole number",
    "float_parsing": "must be a number",
    "bool_parsing": "must be yes or no",
    "zoneinfo_str": "must be a time zone such as Europe/London",
}


def load_settings(path: Path | None) -> Settings:
    path = _find(path)
    mistakes: list[Mistake] = []
    written = _parse(_read(path), path, mistakes)
    if not isinstance(written, dict):
        raise InputError(f"{path} holds no settings: it needs at least a `practice:` section.")
    mistakes += broken_references(written)
    try:
        settings = Settings.model_validate(written, context={"folder": path.absolute().parent})
        if not mistakes:
            return settings
    except ValidationError as error:
        mistakes += map(_mistake, error.errors())
    lines = sorted({f"  {_spelt(key)}: {message}" for key, message in mistakes})
    raise InputError("\n".join([f"{path} has {len(lines)} mistake{'s' * (len(lines) > 1)}:", *lines]))


def diary_despite_mistakes(path: Path | None) -> DiarySettings | None:
    """Where a file that was refused keeps its diary, or None if the mistakes leave that in doubt."""
    path = _find(path)
    text = decoded(_read(path))
    section = top_level("diary").search(text)
    if not re.search(r"(?im)^[^#\n]*postgre", text) and not (section and re.search(r"(?m)^[^#\n]*://", section[0])):
        return DiarySettings()
    mistakes: list[Mistake] = []
    with suppress(InputError, ValidationError):
        match section and _parse(section[0].encode(), path, mistakes):
            case {"diary": {"url": str(url), **rest}} if not mistakes and len(top_level("diary").findall(text)) == 1:
                place = {"url": url, "password_file": rest.get("password_file")}
                return DiarySettings.model_validate(place, context={"folder": path.absolute().parent})
    return None


def top_level(key: str) -> re.Pattern[str]:
    """Finds a top-level key in the file's text, down to its last indented line."""
    return re.compile(rf"^{key} *:.*\n?(?:(?:#.*\n|\n)*[ \t].*\n?)*", re.MULTILINE)


def state_path(path: Path | None) -> Path:
    """Where the state folder is, or would be."""
    return path or Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state", "frontdesk")


def state_dir(path: Path | None) -> Path:
    """The state folder, which is made if it is new."""
    path = state_path(path)
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{path} cannot be the state folder: {error.strerror}.") from None
    return path


def _find(path: Path | None) -> Path:
    if found := path or next((place for place in PLACES if place.exists()), None):
        return found
    raise InputError(f"There are no settings: pass --config FILE, or write {' or '.join(map(str, PLACES))}.")


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > LARGEST_FILE:
        raise InputError(f"{path} is larger than {LARGEST_FILE} bytes.")
    return content


def _parse(content: bytes, path: Path, mistakes: list[Mistake]) -> object:
    try:
        root = yaml.compose(content, yaml.SafeLoader)
        return root and _plain(root, (), mistakes, count())
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = " Indent with spaces, not tabs." if "'\\t'" in str(error.problem) else ""
        raise InputError(f"{path}, line {line}: this is not valid YAML: {error.problem}.{hint}") from None
    except yaml.YAMLError:
        raise InputError(f"{path} is not UTF-8 text: save it again with that encoding.") from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply.") from None


def _plain(node: yaml.Node, key: Key, mistakes: list[Mistake], values: Iterator[int]) -> object:
    """Every scalar stays text until its setting says what it is: to YAML, `no` is false and `12:30` is 750."""
    if next(values) > MOST_VALUES:
        raise InputError(f"The settings hold more than {MOST_VALUES} values.")
    if isinstance(node, yaml.ScalarNode):
        if ":\xa0" in node.value and not node.style:
            mistakes.append((key, "has a no-break space after a colon: type a plain space there"))
        return None if node.tag.endswith(":null") else node.value.replace("\xa0", " ")
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, (*key, index), mistakes, values) for index, item in enumerate(node.value)]
    section = {}
    for name_node, value in node.value:
        name = str(_plain(name_node, key, mistakes, values))
        if name in section:
            mistakes.append(((*key, name), f"is given twice, again on line {name_node.start_mark.line + 1}"))
        section[name] = _plain(value, (*key, name), mistakes, values)
    return section


def _mistake(error: ErrorDetails) -> Mistake:
    key = tuple(part for part in error["loc"] if part != "[key]")
    if error["type"] == "extra_forbidden":
        name, colon, _ = str(key[-1]).partition(":")
        if colon:  # what follows is a value, and may be a secret
            return (*key[:-1], name), "needs a space after its colon"
        near = get_close_matches(str(key[-1]).lower(), _keys_in(Settings, key[:-1]), 1)
        return key, f"is not a setting; did you mean `{near[0]}`?" if near else "is not a setting"
    message = error["msg"].removeprefix("Value error, ").replace("Input should", "must")
    return key, _PLAIN_MESSAGES.get(error["type"], message)


def _keys_in(kind: object, key: Key) -> list[str]:
    if not (isinstance(kind, type) and issubclass(kind, BaseModel)):
        return [name for part in get_args(kind) for name in _keys_in(part, key)]
    names = [name for name in key if name in kind.model_fields]
    if not names:
        return list(kind.model_fields)
    return _keys_in(kind.model_fields[str(names[0])].annotation, key[key.index(names[0]) + 1 :])


def _spelt(key: Key) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in key).lstrip(".")
