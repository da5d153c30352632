"""The language files in `configs/languages`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

FOLDER = files("frontdesk_configs") / "languages"


def available() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in FOLDER.iterdir() if file.name.endswith(".toml"))


@cache
def load(code: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{code}.toml").read_text("utf-8"))
