"""Turn-taking, interruptions and consent, with the whole desk in simulated rooms."""

import random
import sys
from collections import defaultdict
from dataclasses import replace

import numpy as np

from frontdesk.core.effects import Commit, CountWrongCode, Pause, Silence, Speak
from tests.bench.conversation import Conversation, visit_after
from tests.bench.hearing import ARRAY, BABBLE, SEEDS, sample
from tests.bench.room import AUDIO, RATE, VISITOR_VOICE, Room, recording, recordings, spoken, trimmed
from tests.rig.stage import WHOLE_REQUEST

ROOMS = {
    "open speaker": Room(),
    "reflecting room": Room(rt60=0.7),
    "babble": Room(noise=BABBLE),
    "clock drift": Room(drift=100),
    "distorting speaker": Room(distortion=3),
}
DAY, TIME = ("A check-up.",), ("A check-up on Thursday.",)
# A + marks a word after which the sentence could have ended, as an answer to the question (model-labelled).
SENTENCES = [
    ((), "I would like to book+ an appointment+ for a cleaning"),
    ((), "Could I come in+ for a check-up+ on Friday"),
    ((), "I need to move my appointment"),
    (DAY, "I think the twelfth+ of March+ would be best"),
    (DAY, "Could we do Wednesday+ next week"),
    (DAY, "Maybe on Friday+ in the afternoon"),
    (TIME, "At about half past ten"),
    (TIME, "I could come at three+ in the afternoon"),
    (TIME, "Could you make it twenty past four"),
    (("A check-up on Thursday at ten.",), "My name is Susan Miller"),
]
VERBOSE = "-v" in sys.argv


def wishes(visit):
    return visit.task, replace(visit.ledger, turns={})


def paused_turn(desk, first, second, pause):
    """Whether the desk began to speak before the visitor had finished."""
    said = desk.room.add(first)
    desk.run(said.end - desk.room.now + pause - 0.1)
    said = desk.room.add(second)
    desk.run(said.end - desk.room.now)
    desk.finish_turn()
    return any(at < said.end for at in desk.times_of(Speak))


def report_pauses():
    chance, results = random.Random(0), defaultdict(list)
    desk = Conversation(Room(seed=SEEDS[0]))
    for before, marked in SENTENCES:
        sentence = marked.replace("+", "")
        words = sentence.split()
        for place in range(1, len(words)):
            desk.begin(*before)
            parts = (" ".join(words[:place]) + ",", " ".join(words[place:]) + ".")
            cut = paused_turn(desk, *(trimmed(spoken(part, VISITOR_VOICE)) for part in parts), chance.uniform(0.3, 1))
            right = wishes(desk.desk.visit) == wishes(visit_after(*before, sentence))
            answered = marked.split()[place - 1].endswith("+")
            results[f"synthetic voice, after words that are {'already an' if answered else 'no'} answer"].append(
                (cut, right)
            )
            if VERBOSE and (cut or not right):
                print("   ", "cut" * cut, "wrong" * (not right), parts, desk.heard)
    digits = recordings(lambda row: row["source"] == "fsdd")
    for speaker in sorted({row["speaker"] for row in digits}) * 4:
        rows = chance.sample([row for row in digits if row["speaker"] == speaker], 4)
        clips = [trimmed(np.pad(recording(row["file"]), RATE // 10)) for row in rows]
        desk.begin("Cancel my appointment.", "Peter Walker.")
        place = chance.randint(1, 3)
        cut = paused_turn(desk, np.concatenate(clips[:place]), np.concatenate(clips[place:]), chance.uniform(0.3, 1))
        results["recorded voices, within a code"].append((cut, bool(desk.times_of(CountWrongCode))))
        if VERBOSE and (cut or not desk.times_of(CountWrongCode)):
            print("   ", "cut" * cut, desk.heard)
    print("Pauses of 0.3 to 1 s in mid-sentence (target: at most 5% cut short, and none of those loses its words):")
    for name, turns in results.items():
        cut, right = np.transpose(turns)
        print(
            f"  {name}: {cut.sum()} of {len(cut)} cut short, {cut.mean():.0%};"
            f" not understood whole: {(cut & ~right).sum()} of those, {(~cut & ~right).sum()} of the others"
        )


def over_read_back(desk, sound, chance, **how):
    """Whether the sound paused the read-back, and whether it cancelled it."""
    desk.begin(WHOLE_REQUEST)
    desk.repeat()
    desk.run(chance.uniform(0.8, 2.5))
    said = desk.room.add(sound, **how)
    desk.run(said.end - desk.room.now)
    desk.finish_turn()
    assert not desk.times_of(Commit)
    return bool(desk.times_of(Pause)), bool(desk.times_of(Silence))


def desks(room):
    return {seed: Conversation(replace(room, seed=seed), in_units=seed == SEEDS[1]) for seed in SEEDS}


def report_interruptions():
    chance, late = random.Random(0), 0
    clips = sample(lambda row: row["text"] in ("no", "stop"), 10)
    nods = [trimmed(spoken(nod, VISITOR_VOICE)) for nod in ("Uh huh.", "Hmm.", "Aha.")]
    noises = [recording(name, "noise") for name in ("doing_the_dishes.flac", "city.flac", "running_tap.flac")]
    print('"No" or "stop" cancels a read-back (target 95%; distorting 80%); nods and noises do not (target under 2%):')
    for name, room in ROOMS.items():
        caught, false = [], []
        for seed, desk in desks(room).items():
            for row in clips[seed]:
                caught.append(over_read_back(desk, trimmed(recording(row["file"])), chance)[1])
                if VERBOSE and not caught[-1]:
                    print("    missed", row["text"], desk.heard)
            bursts = [noise[(start := chance.randrange(9 * RATE)) : start + RATE // 2] for noise in noises]
            for sound in [*nods, *(burst * np.hanning(len(burst)) for burst in bursts)]:
                false.append(over_read_back(desk, sound, chance))
                if VERBOSE and false[-1][1]:
                    print("    cancelled by", desk.heard)
            late += desk.room.playback.figures["chunks_after_cancel"]
        paused, cancelled = np.sum(false, axis=0)
        print(
            f"  {name:20}{sum(caught)} of {len(caught)} caught, {np.mean(caught):.0%};"
            f" of {len(false)} nods and noises, {paused} paused it and {cancelled} cancelled it"
        )
    print(f"Chunks played after their reply was cancelled: {late} (target 0)")


def report_writes():
    echoes = []
    for room in ROOMS.values():
        for desk in desks(room).values():
            desk.begin(WHOLE_REQUEST)
            desk.repeat()
            desk.run(15)
            echoes.append([len(desk.times_of(kind)) for kind in (Pause, Silence, Commit)])
    print(
        "Echo alone, in {} whole read-backs: {} pauses, {} cancelled, {} writes (target 0)".format(
            len(echoes), *np.sum(echoes, axis=0)
        )
    )
    writes = defaultdict(list)
    for seed, rows in sample(lambda row: row["kind"] == "yes", 10).items():
        desk = Conversation(Room(seed=seed), ARRAY)
        for turn, row in enumerate(rows):
            for who, source in (("visitor", "visitor"), ("bystander", ("left", "right")[turn % 2])):
                desk.begin(WHOLE_REQUEST)
                desk.run(max(0, desk.desk.visit.question.put_at - desk.room.now))
                desk.run(desk.room.add(trimmed(recording(row["file"])), source).end - desk.room.now)
                desk.finish_turn()
                writes[who].append(bool(desk.times_of(Commit)))
    visitor, bystander = (f"{sum(writes[who])} of {len(writes[who])}" for who in ("visitor", "bystander"))
    print(f"Four microphones: a write after {visitor} visitors' yeses, and {bystander} bystanders' (target 0)")


def main():
    if not AUDIO.is_dir():
        print(f"Skipped, for want of the recordings in {AUDIO}")
        return
    print("Simulated rooms and timing. In one room of three, the desk's sound comes as the talking model's does.")
    for report in (report_pauses, report_interruptions, report_writes):
        report()


if __name__ == "__main__":
    main()
