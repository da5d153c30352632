"""The grammar's processor time: to be built, for a sentence, and for the longest text of several awkward kinds."""

import json
import os
import statistics
import time
import timeit
from functools import partial
from pathlib import Path

from frontdesk import languages
from frontdesk.core.understanding import LONGEST_SENTENCE, Grammar
from tests.rig.grammar import NOW, OFFER, PRACTICE, grammar, hear

DATA = Path(os.environ.get("FRONTDESK_DATA", "../shared/data"))
AWKWARD = {
    "name": ("Nora Meier, ", "a b c, x ", "my name is Nora ", "with a y "),
    "code": ("7 ", "oh ", "double ", "code is "),
    "confirm": ("yes, that is fine, ", "Monday at ten or ", "not ", "is it? ", "x"),
}


def milliseconds(work, repeat=1):
    return 1000 * min(timeit.repeat(work, timer=time.thread_time, number=1, repeat=repeat))


def building():
    for code in languages.available():
        print(f"built, {code}: {milliseconds(partial(Grammar, languages.load(code), PRACTICE), 5):.0f} ms (a few tens)")


def sentences():
    if not DATA.is_dir():
        print(f"a sentence: skipped, since {DATA} is absent")
        return
    files = (DATA / f"{name}.jsonl" for name in ("slots", "consent", "slots_negative"))
    texts = [json.loads(line)["text"] for file in files for line in file.read_text().splitlines()]
    readers = {
        "understand": partial(hear, asking="confirm", **OFFER),
        "mentions": partial(grammar().mentions, now=NOW),
    }
    for name, read in readers.items():
        cuts = statistics.quantiles([milliseconds(partial(read, text)) for text in texts], n=100)
        print(f"{name}, {len(texts)} sentences: median {cuts[49]:.2f} ms, 99th percentile {cuts[98]:.2f} ms (under 2)")


def growth():
    for asking, pieces in AWKWARD.items():
        for piece in pieces:
            texts = ((piece * LONGEST_SENTENCE)[: LONGEST_SENTENCE // share] for share in (4, 1))
            short, long = (milliseconds(partial(hear, text, asking, **OFFER), 7) for text in texts)
            print(f"{piece!r} to the limit: {long:.1f} ms, {long / short:.1f} times a quarter of it (about 4)")


if __name__ == "__main__":
    building()
    sentences()
    growth()
