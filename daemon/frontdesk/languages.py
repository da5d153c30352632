"""The language files in `configs/languages`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

FOLDER = files("frontdesk_configs") / "languages"


def available() -> list[str]:
    return sorted({file.name.partition(".")[0] for file in FOLDER.iterdir()})


@cache
def load(code: str) -> dict[str, Any]:
    parts = (file for file in FOLDER.iterdir() if file.name.startswith(f"{code}."))
    return {key: value for file in parts for key, value in tomllib.loads(file.read_text("utf-8")).items()}
