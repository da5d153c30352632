"""Errors on recorded digits, numbers, dates and spelled names, before and after using the desk's question.

"Before" is one plain reading of a 10 s window. A clip is wrong if any digit, month or letter in it is.
The recogniser's thresholds were chosen on the first half of the speakers.
"""

import re
import statistics
import time
import zlib
from collections import Counter, defaultdict
from datetime import datetime
from itertools import product
from operator import attrgetter
from pathlib import Path

import numpy as np
from num2words import num2words
from scipy import signal

from frontdesk import languages, models
from frontdesk.core.meaning import Asking, Context
from frontdesk.core.understanding import Grammar
from frontdesk.hearing.question import Question
from frontdesk.hearing.recogniser import Recogniser
from frontdesk.hearing.whisper import RATE, Whisper
from frontdesk.settings.file import load_settings
from tests.bench.room import AUDIO, recording, recordings, spoken, voiced

QUESTIONS = {"digit": Asking.CODE, "number": Asking.CODE, "date": Asking.DATE, "spelled_name": Asking.NAME}
SHORT_ANSWERS = {
    "A check-up, please.": Asking.SERVICE,
    "Next Friday.": Asking.DATE,
    "Half past ten.": Asking.TIME,
    "Peter Walker.": Asking.NAME,
}
SYNTHETIC = {
    Asking.DATE: "Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Tomorrow, The fourth, The twelfth",
    Asking.TIME: "Nine, Ten, At two, Four, Half three, Five o'clock, Nine fifteen, Two thirty",
    Asking.SERVICE: "Check-up, A check-up, Cleaning, A cleaning, An extraction",
    Asking.PRACTITIONER: "Doctor Nair, Jo Quinn",
}
WANTED = attrgetter("days", "times", "service", "practitioner")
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
        began = time.perf_counter()
        self.recogniser = Recogniser(settings.recogniser, {"en": self.grammar}, settings.practice)
        self.loaded_in = time.perf_counter() - began
        self.plain = Whisper(models.whisper_names(settings.recogniser, ["en"])[0], settings.recogniser, ["en"])

    def question(self, asking):
        return Question(Context(datetime(2027, 1, 7, 10), asking), "en", self.grammar, None)

    def before(self, clip, asking):
        return self.plain.read(self.plain.encode(clip), "en", 40).text

    def after(self, clip, asking):
        return self.recogniser.transcribe(clip, self.question(asking).context, ("en",)).text


def milliseconds(hear, answers):
    taken = []
    for text, asking in [*answers.items()] * 5:
        clip = np.pad(spoken(text, "en_US-john-medium"), RATE // 5)
        began = time.perf_counter()
        hear(clip, asking)
        taken.append(1000 * (time.perf_counter() - began))
    return f"{statistics.median(taken):.0f} ms"


def errors(ears):
    print("clips wrong, before -> after")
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
            halves = [counts[place, half] for half in (0, 1)]
            first, second = (f"{each[ears.before]} -> {each[ears.after]} of {each['clips']}" for each in halves)
            print(f"  {kind}, {place}: {first} in the first half of the speakers, {second} in the second", flush=True)


def synthetic_answers(ears):
    """The recordings have no weekdays, times or services, so these are Piper's."""
    wrong, clips = Counter(), 0
    for asking, texts in SYNTHETIC.items():
        meaning = ears.question(asking).meaning
        for text, voice in product(texts.split(", "), ("en_US-john-medium", "en_US-ljspeech-medium")):
            clip = places(spoken(f"{text}.", voice), clips)["lobby"]
            clips += 1
            for hear in (ears.before, ears.after):
                wrong[hear] += WANTED(meaning(hear(clip, asking))) != WANTED(meaning(text))
    print(
        f"  synthetic days, times, services and people, lobby: {wrong[ears.before]} -> {wrong[ears.after]} of {clips}"
    )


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
        before, after = (
            sum(ears.question(asking).answered_by(hear(clip, asking)) for clip, asking in cases)
            for hear in (ears.before, ears.after)
        )
        print(f"{name} taken as answers: {before} -> {after} of {len(cases)}")


def main():
    ears = Ears()
    print(f"models loaded in {ears.loaded_in:.1f} s (the whole desk has 10)")
    before, after = (milliseconds(hear, SHORT_ANSWERS) for hear in (ears.before, ears.after))
    print(f"a short synthetic answer's transcript: {before} -> {after} (target 100)")
    print(f"a yes with its second look: {milliseconds(ears.after, {'Yes, please.': Asking.CONFIRM})} (target 700)")
    if not AUDIO.exists():
        print(f"error rates: skipped, since there are no recordings in {AUDIO}")
        return
    errors(ears)
    synthetic_answers(ears)
    inventions(ears)


if __name__ == "__main__":
    main()
