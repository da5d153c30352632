"""The sentences that the classifier learns from, each with its purpose, urgency and language."""

import re
import unicodedata
import zlib
from collections.abc import Iterator, Mapping
from importlib.resources.abc import Traversable
from typing import NamedTuple

from frontdesk import languages
from frontdesk.core.gist import FOREIGN, Urgency
from frontdesk.core.understanding.interpreter import PURPOSES
from frontdesk.errors import InputError

KEEP_BACK_ONE_IN = 16
FOREIGN_FILE = languages.FOLDER / f"{FOREIGN}.toml"

Sentences = dict[Urgency, str]  # one a line


class Example(NamedTuple):
    text: str
    purpose: str
    urgency: str
    language: str

    @property
    def kept_back(self) -> bool:
        """To test the classifier on. It goes by the words, so adding examples moves none from one side to the other."""
        return zlib.crc32(plain(self.text).encode()) % KEEP_BACK_ONE_IN == 0


def plain(text: str) -> str:
    """Without capitals or punctuation, which tell more about the recogniser or the typist than about the meaning."""
    return " ".join(re.sub(r'[.,;!?¿¡"“”…]', " ", unicodedata.normalize("NFC", text).lower().replace("’", "'")).split())


def files() -> list[tuple[str, Traversable]]:
    """Each with its language."""
    folders = {code: languages.FOLDER / code / "examples" for code in languages.available()}
    listed = [(code, file) for code, folder in folders.items() if folder.is_dir() for file in folder.iterdir()]
    return sorted((entry for entry in listed if entry[1].name.endswith(".toml")), key=str)


def load() -> list[Example]:
    topics = [(code, file.name.removesuffix(".toml"), languages.read(file, Sentences)) for code, file in files()]
    foreign = languages.read(FOREIGN_FILE, dict[str, Sentences])
    topics += [(FOREIGN, purpose, sentences) for purpose, sentences in foreign.items()]
    if unknown := sorted({purpose for _, purpose, _ in topics} - PURPOSES.keys()):
        raise InputError(f"There are examples for {', '.join(unknown)}, but the purposes are {', '.join(PURPOSES)}.")
    return [example for topic in topics for example in _examples(*topic)]


def _examples(language: str, purpose: str, sentences: Mapping[Urgency, str]) -> Iterator[Example]:
    for urgency, lines in sentences.items():
        yield from (Example(line.strip(), purpose, urgency, language) for line in lines.splitlines() if line.strip())
