"""The grammar's processor time: to be built, for a sentence, and for the longest text of several awkward kinds."""

import json
import statistics
import time
import timeit
from functools import partial

from frontdesk import languages
from frontdesk.core.context import Asking, Context
from frontdesk.core.understanding import LONGEST_SENTENCE, Grammar
from tests.bench.figures import figure
from tests.bench.room import AUDIO
from tests.rig.grammar import NOW, OFFER, PRACTICE, grammar

DATA = AUDIO.parent
PEER = "Recognizers-Text 17 ms a sentence, not measured in this run"
LINEAR = 6  # four times the text, with room for noise; quadratic time would give 16
AWKWARD = {
    "name": ("Nora Meier, ", "a b c, x ", "my name is Nora ", "with a y "),
    "code": ("7 ", "oh ", "double ", "code is "),
    "confirm": ("yes, that is fine, ", "Monday at ten or ", "not ", "is it? ", "x"),
}


def milliseconds(work, repeat=1):
    return 1000 * min(timeit.repeat(work, timer=time.thread_time, number=1, repeat=repeat))


def hear(text, asking, **context):
    return grammar().understand(text, Context(NOW, Asking(asking), **context))


def building():
    for code in languages.available():
        figure(f"built, {code}", milliseconds(partial(Grammar, languages.load(code), PRACTICE), 5), "ms")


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
        what = f"{name}, {len(texts)} sentences (median {cuts[49]:.2f} ms), 99th percentile"
        figure(what, cuts[98], "ms", at_most=2, peer=PEER)


def growth():
    for asking, pieces in AWKWARD.items():
        for piece in pieces:
            texts = ((piece * LONGEST_SENTENCE)[: LONGEST_SENTENCE // share] for share in (4, 1))
            short, long = (milliseconds(partial(hear, text, asking, **OFFER), 7) for text in texts)
            figure(f"{piece!r} to the limit ({long:.1f} ms), over a quarter of it", long / short, at_most=LINEAR)


if __name__ == "__main__":
    building()
    sentences()
    growth()
