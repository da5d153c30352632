"""What first sentences are for and how urgent they are, through the code of `frontdesk understand`; and its time.

`unseen.jsonl` was model-written and model-labelled after the last tuning, without sight of the examples or the grammar.
Nothing may be fitted to it. Once its misses have guided a change, replace it.
"""

import json
import statistics
import time
from pathlib import Path

from frontdesk.cli.understand import Request
from tests.bench.figures import figure, share
from tests.bench.understanding import DATA, listener, report_consent, rows

UNSEEN = [json.loads(line) for line in (Path(__file__).parent / "unseen.jsonl").read_text().splitlines()]
NOW = "2027-03-01T10:00"
OFFER = {"date": "2027-03-09", "time": "11:00"}
seconds = []


def read(row):
    began = time.perf_counter()
    reply = listener.respond(Request(text=row["text"], now=NOW, language=row.get("lang", "en")))
    seconds.append(time.perf_counter() - began)
    return reply


def wanted(reply):
    acts = reply.get("acts", ())
    return "person" if "person" in acts else reply.get("task") or ("repeat" if "repeat" in acts else "none")


def urgency(reply):
    return next((act for act in ("emergency", "pain", "possible_emergency") if act in reply.get("acts", ())), "none")


def purposes(what, sentences, at_least):
    replies = [*map(read, sentences)]
    missed = [reply for row, reply in zip(sentences, replies, strict=True) if wanted(reply) != row["want"]]
    asked = sum("tasks" in reply or "has_one" in reply.get("acts", ()) for reply in missed)
    share(f"{what} (it asks about {asked} of the rest)", len(replies) - len(missed), len(replies), at_least=at_least)


def alarms(what, sentences):
    got = {
        kind: [urgency(read(row)) for row in sentences if row["urgency"] == kind]
        for kind in ("emergency", "pain", "none")
    }
    emergency, pain, calm = got.values()
    asked = emergency.count("possible_emergency")
    share(
        f"{what}: emergencies raised at once (it asks about {asked})",
        emergency.count("emergency"),
        len(emergency),
        at_least=97,
    )
    share(f"{what}: pain noticed", pain.count("pain") + pain.count("emergency"), len(pain), at_least=90)
    asked = calm.count("possible_emergency")
    share(f"{what}: no false alarm (it asks about {asked})", calm.count("none") + asked, len(calm), at_least=98)


def by_language(what, sentences):
    for code, language, target in (("en", "English", 93), ("it", "Italian", 88)):
        purposes(f"{what}: {language}", [row for row in sentences if row["want"] and row["lang"] == code], target)


def public():
    if not DATA.is_dir():
        print(f"Public sentences: skipped, for want of the data in {DATA}")
        return
    people, written = rows("wants"), rows("written")
    purposes("people's requests", [row for row in people if row["want"] != "none"], 95)
    purposes("other talk left alone", [row for row in people if row["want"] == "none"], 97)
    by_language("model-written", written)
    alarms("both", written + [row | {"urgency": "none"} for row in people if row["want"] != "book"])


def unseen():
    openings = [row for row in UNSEEN if "want" in row]
    by_language("unseen", openings)
    purposes("unseen: other talk left alone", [row for row in openings if row["want"] == "none"], 97)
    alarms("unseen", openings)
    answers = [(row["yes"], {"text": row["text"], "now": NOW, "offer": OFFER}) for row in UNSEEN if "yes" in row]
    report_consent("unseen", answers, 97)
    dated = [row for row in UNSEEN if "date" in row]
    exact = [(reply["date"], reply["time"]) == (row["date"], row["time"]) for row in dated for reply in [read(row)]]
    share("unseen: English days and times exact", sum(exact), len(exact), at_least=90)


def main():
    read({"text": "This loads the classifier."})
    seconds.clear()
    public()
    unseen()
    cuts = statistics.quantiles([1000 * each for each in seconds], n=100)
    figure(
        f"both readers, {len(seconds)} sentences (median {cuts[49]:.1f} ms), 99th percentile",
        cuts[98],
        "ms",
        at_most=20,
    )


if __name__ == "__main__":
    main()
