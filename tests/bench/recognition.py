"""Errors on recorded digits, numbers, dates and spelled names, with and without using the desk's question.

Without the question, a transcript is one plain reading of a 10 s window.
A clip is wrong if any digit, month or letter in it is.
The recogniser's thresholds were chosen on the first half of the speakers.
"""

import re
import zlib
from collections import Counter, defaultdict
from datetime import datetime
from itertools import product
from operator import methodcaller
from pathlib import Path

import numpy as np
from num2words import num2words
from scipy import signal

from frontdesk import languages, models
from frontdesk.core.commands import Set
from frontdesk.core.context import Asking, Context
from frontdesk.core.understanding import Grammar
from frontdesk.hearing.question import Question
from frontdesk.hearing.recogniser import Recogniser
from frontdesk.hearing.whisper import RATE, Whisper
from frontdesk.settings.file import load_settings
from tests.bench.figures import share
from tests.bench.room import AUDIO, recording, recordings, spoken, voiced

QUESTIONS = {"digit": Asking.CODE, "number": Asking.CODE, "date": Asking.DATE, "spelled_name": Asking.NAME}
SYNTHETIC = {
    Asking.DATE: "Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Tomorrow, The fourth, The twelfth",
    Asking.TIME: "Nine, Ten, At two, Four, Half three, Five o'clock, Nine fifteen, Two thirty",
    Asking.SERVICE: "Check-up, A check-up, Cleaning, A cleaning, An extraction",
    Asking.PRACTITIONER: "Doctor Nair, Jo Quinn",
}
WANTED = methodcaller("of", Set)
NUMBERS = {num2words(n, to=form): str(n) for n in range(100) for form in ("cardinal", "ordinal")} | {"oh": "0"}
NUMBER = re.compile(rf"\b({'|'.join(sorted(NUMBERS, key=len, reverse=True)).replace('-', '[- ]')})\b")
MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"


def essence(text, kind):
    if kind == "spelled_name":
        return re.sub("[^a-z]", "", text.lower())
    figures = NUMBER.sub(lambda word: NUMBERS[word[0].replace(" ", "-")], text.lower())
    return re.findall(rf"\d|\b(?:{MONTH})" if kind == "date" else r"\d", figures)


def places(clip, seed):
    """The clip as recorded, and in a measured room with babble 10 dB below it."""
    random = np.random.default_rng(seed)
    clip = np.pad(clip, RATE // 5)
    room = recording(random.choice(sorted(file.name for file in (AUDIO / "rir").glob("*.flac"))), "rir")
    wet = signal.fftconvolve(clip, room / np.linalg.norm(room))[: len(clip)]
    babble = np.roll(recording("restaurant_babble.flac", "noise"), random.integers(10 * RATE))[: len(clip)]
    return {"quiet": clip, "lobby": (wet + babble / babble.std() * voiced(clip)[1] / 10**0.5).astype(np.float32)}


class Ears:
    def __init__(self):
        settings = load_settings(Path(__file__).parents[1] / "desk.yaml")
        self.grammar = Grammar(languages.load("en"), settings.practice)
        self.recogniser = Recogniser(settings.recogniser, {"en": self.grammar}, settings.practice)
        self.plain = Whisper(models.whisper_names(settings.recogniser, ["en"])[0], settings.recogniser, ["en"])

    def question(self, asking):
        return Question(Context(datetime(2027, 1, 7, 10), asking), "en", self.grammar, None)

    def before(self, clip, asking):
        return self.plain.read(self.plain.encode(clip), "en", 40).text

    def after(self, clip, asking):
        return self.recogniser.transcribe(clip, self.question(asking).context, ("en",)).text


def report(what, ears, count):
    before = f"without the question {count[ears.before]}"
    share(what, count[ears.after], count["clips"], peer=before)


def errors(ears):
    for kind, asking in QUESTIONS.items():
        counts = defaultdict(Counter)
        for seed, row in enumerate(
            recordings(lambda row, kind=kind: row["kind"] == kind)[:: 3 if kind == "digit" else 1]
        ):
            for place, clip in places(recording(row["file"]), seed).items():
                count = counts[place, zlib.crc32(row["speaker"].encode()) % 2]
                count["clips"] += 1
                for hear in (ears.before, ears.after):
                    count[hear] += essence(hear(clip, asking), kind) != essence(row["text"], kind)
        for place in ("quiet", "lobby"):
            first, second = counts[place, 0], counts[place, 1]
            report(f"{kind}, {place}: clips wrong", ears, first + second)
            report(f"{kind}, {place}: the same for the second half of the speakers", ears, second)


def synthetic_answers(ears):
    """The recordings have no weekdays, times or services, so these are Piper's."""
    wrong = Counter()
    for asking, texts in SYNTHETIC.items():
        meaning = ears.question(asking).said
        for text, voice in product(texts.split(", "), ("en_US-john-medium", "en_US-ljspeech-medium")):
            clip = places(spoken(f"{text}.", voice), wrong["clips"])["lobby"]
            wrong["clips"] += 1
            for hear in (ears.before, ears.after):
                wrong[hear] += WANTED(meaning(hear(clip, asking))) != WANTED(meaning(text))
    report("synthetic days, times, services and people, lobby: clips wrong", ears, wrong)


def inventions(ears):
    words = recordings(lambda row: row["kind"] == "other_word")[::5]
    noises = [recording(file.name, "noise") for file in sorted((AUDIO / "noise").glob("*.flac"))]
    clips = {
        "other words in the lobby": [places(recording(row["file"]), seed)["lobby"] for seed, row in enumerate(words)],
        "noises": [noise[2 * n * RATE :][: 3 * RATE // 2] for noise in noises for n in range(4)],
    }
    asked = (Asking.CODE, Asking.DATE, Asking.TIME, Asking.SERVICE)
    for name, each in clips.items():
        cases = [(clip, asked[index % len(asked)]) for index, clip in enumerate(each)]
        taken = {
            hear: sum(ears.question(asking).answered_by(hear(clip, asking)) for clip, asking in cases)
            for hear in (ears.before, ears.after)
        }
        report(f"{name} taken as answers", ears, taken | {"clips": len(cases)})


def main():
    if not AUDIO.exists():
        print(f"Skipped, since there are no recordings in {AUDIO}")
        return
    ears = Ears()
    errors(ears)
    synthetic_answers(ears)
    inventions(ears)


if __name__ == "__main__":
    main()
