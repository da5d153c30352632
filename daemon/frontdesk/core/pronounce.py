"""From the screen's text to words that a voice can say, by the rules in a language file's [speech]."""

import re
from collections.abc import Mapping
from functools import partial
from string import Formatter
from typing import Any

from num2words import num2words


def pronounce(text: str, language: Mapping[str, Any]) -> str:
    speech = language["speech"]
    numbers = _Numbers(speech["language"])
    for pattern, template in speech["pronounce"]:
        text = re.sub(pattern, partial(numbers.fill, template), text)
    return text


class _Numbers(Formatter):
    """Fills a template with a match's groups. `{1:digits}`, or any form that num2words has, writes a group out."""

    def __init__(self, language: str) -> None:
        self._language = language

    def fill(self, template: str, match: re.Match[str]) -> str:
        return self.format(template, match[0], *match.groups(""))

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "digits":
            return " ".join(self.format_field(digit, "cardinal") for digit in value if digit.isdecimal())
        return str(num2words(int(value), lang=self._language, to=format_spec) if format_spec else value)
