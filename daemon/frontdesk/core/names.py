"""People's names: their initials, their sound, and whether two spellings are one person.

Codes such as Soundex drop the vowels, and so take Mario for Maria and Joan for John. Here the consonants,
the first vowel, the length of the last vowel and the last sound of each word must all agree.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from statistics import fmean

from rapidfuzz.distance import Indel

MOST_WORDS = 8  # a longer name is compared letter by letter
TITLES = frozenset({"mr", "mrs", "ms", "miss", "mx", "dr", "doctor", "prof", "sig", "signor", "signora", "dott"})

_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\N{LATIN SMALL LETTER DOTLESS I}": "i"})

# Applied to each word in turn, so that spellings of one sound end up the same.
_RESPELLINGS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        (r"^mc", "mac"),
        (r"^mu(?=h)", "mo"),
        (r"^sean$", "shaun"),
        (r"^k(?=n)|^w(?=r)|(?<=[aeiou])gh|(?<=m)p(?=s)|(?<=m)b$|d(?=g|t)|t(?=ch)", ""),
        (r"ph|(?<=.)v", "f"),
        (r"x", "ks"),
        (r"sc?h", "S"),
        (r"^ch(?![rl]|ia)", "C"),
        (r"c(?=[eiy])|z", "s"),
        (r"qu", "kw"),
        (r"[cq]", "k"),
        (r"j", "g"),
        (r"(?<=.)h", ""),
        (r"(?<=[aeo])w", "u"),
        (r"(?<=.)y", "i"),
        (r"(?<=t)[ae]rine$", "rin"),  # Katherine is Kathryn
        (r"(?<=ess)e$", "i"),  # Jesse is not Jess
        (r"^([^aeiou]*[aeiou])([^aeiou])e(s?)$", r"\1E\2\3"),  # a silent e lengthens the vowel before it
        (r"([aeiou][^aeiou]+[aeiou]+|eo|i[aou]|oui)([^aeiou])\2?e$", r"\1E\2"),  # or stresses it: Simone, Leone
        (r"([aeiou]{2})([^aeiou])\2e$", r"\1E\2"),  # Danielle, Joanne
        (r"([aeiou][^aeiou]+)e$", r"\1"),
        (r"([^aeou])\1+", r"\1"),
    )
]
_VOWELS = re.compile(r"[aeiouE]+")
_LONG_ENDING = re.compile(r"(?:[aeiou][^aeiouE]+[aeiou]*(?:E|ee|oo|ai)|[aeiou]{2}E)[^aeiouE]$")
_CONFUSED = str.maketrans("bdgvmSCy", "ptkfnssa")  # consonants that a recogniser takes for each other
_SAME_LETTERS = 0.5
_WORD_NEAR, _NAME_NEAR = 0.6, 0.75  # each half of a name, and both on average

# The spellings in each group can stand for one sound.
_ALIKE = [
    set(group.split())
    for group in (
        "ai aE ei ae aie aa",
        "ee ea ie ei eE i",
        "e ee ie",
        "e ea eo",
        "i iE",
        "iE ie eie aie aia ia",
        "a aa",
        "oa oE ou oe",
        "oe oei oi oie",
        "o ou",
        "oo ou u ue",
        "uE oo eu ui",
        "ua eua",
        "eui oui oi",
        "au o",
        "ia ea eia",
    )
]


def initials(name: str) -> str:
    letters = [next((c for c in word if c.isalpha()), "") for word in unicodedata.normalize("NFC", name).split()]
    return "".join(f"{letter.upper()}." for letter in letters[:4] if letter)


def plain(name: str) -> str:
    """Without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_LETTERS)
    bare = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    return " ".join(re.findall(r"[^\W_]+", bare))


@lru_cache(maxsize=256)
def sound_of(name: str) -> str:
    """A quick first sieve: it is the same for all spellings that `same_person` accepts, and for many other names."""
    return "".join(sorted(_VOWELS.sub("", "".join(map(_respelt, _words(name))))))


def same_person(heard: str, written: str) -> bool:
    fewer, more = sorted((_words(heard), _words(written)), key=len)
    if not fewer or len(more) > MOST_WORDS or sound_of(heard) != sound_of(written):
        return bool(fewer) and fewer == more
    orders = [fewer[turn:] + fewer[:turn] for turn in range(len(fewer))]  # the surname may come first
    return any(all(map(_sound_alike, order, words)) for words in _joined(more, len(fewer)) for order in orders)


def could_be(heard: str, written: str) -> bool:
    """Whether a recogniser might have made one of the other. That is never enough without a second proof."""
    ours, theirs = _words(heard), _words(written)
    halves = min(len(ours), len(theirs), 2)
    run_together = len("".join(ours)) >= 0.8 * len("".join(theirs))  # and not one half of the name alone
    if not halves or (halves == 1 and not run_together) or max(len(ours), len(theirs)) > MOST_WORDS:
        return same_person(heard, written)
    if Indel.normalized_similarity(sorted("".join(ours)), sorted("".join(theirs))) < _SAME_LETTERS:
        return same_person(heard, written)  # a whole diary is searched, and most of it is nothing like
    scores = ([*map(_nearness, *pair)] for pair in product(_joined(ours, halves), _joined(theirs, halves)))
    return any(min(s) >= _WORD_NEAR and fmean(s) >= _NAME_NEAR for s in scores) or same_person(heard, written)


def _nearness(one: str, other: str) -> float:
    sounds = _respelt(one), _respelt(other)
    blurred = (_VOWELS.sub("a", sound).translate(_CONFUSED) for sound in sounds)
    return fmean(
        [
            max(Indel.normalized_similarity(one, other), Indel.normalized_similarity(*sounds)),
            Indel.normalized_similarity(*blurred),
        ]
    )


@lru_cache(maxsize=256)
def _words(name: str) -> tuple[str, ...]:
    words = re.sub(r"\b(ma?c) (?=\w+$)", r"\1", plain(name)).split()
    return tuple(words[1:] if len(words) > 2 and words[0] in TITLES else words)


def _joined(words: tuple[str, ...], count: int) -> Iterator[list[str]]:
    """Each way to run neighbours together until `count` are left: De Luca is Deluca."""
    if count == 1:
        yield ["".join(words)]
        return
    for cut in range(1, len(words) - count + 2):
        yield from (["".join(words[:cut]), *rest] for rest in _joined(words[cut:], count - 1))


@lru_cache(maxsize=8192)
def _respelt(word: str) -> str:
    for spelling, sound in _RESPELLINGS:
        word = spelling.sub(sound, word)
    return word


def _sound_alike(one: str, other: str) -> bool:
    one, other = _respelt(one), _respelt(other)
    if _VOWELS.sub("", one) != _VOWELS.sub("", other) or _ends_long(one) != _ends_long(other):
        return False
    return all(
        a == b or any({a, b} <= group for group in _ALIKE)
        for a, b in zip(_telling_vowels(one), _telling_vowels(other), strict=True)
    )


def _ends_long(word: str) -> bool:
    """Whether the last of several syllables is stressed: Simone is not Simon, nor Colleen Colin."""
    return _LONG_ENDING.search(word) is not None


def _telling_vowels(word: str) -> tuple[str, str, str]:
    """Those that open the word, come first in it, and close it. The others are mostly unstressed, and spelt anyhow."""
    runs = re.split(r"[^aeiouE]", word)
    return runs[0], next((run for run in runs if run), ""), runs[-1]
