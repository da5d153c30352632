"""How often a model on a server helps, and misleads, on sentences that the other readers cannot place.

The sentences and their meanings are model-labelled. Give the server's URL and its model's name as the arguments.
"""

import statistics
import sys
import time
from collections import Counter

from frontdesk.core.advice import commands_of
from frontdesk.core.commands import Hint, WhichTask
from frontdesk.core.context import Asking
from frontdesk.core.facts import Facts
from frontdesk.settings.llm import LlmSettings
from tests.bench.figures import figure, share
from tests.rig.grammar import understand
from tests.rig.llm import advising, consult, serving
from tests.rig.stage import NOW, empty_world

OPEN, SERVICE, DATE, TIME = Asking.OPEN, Asking.SERVICE, Asking.DATE, Asking.TIME
BOOK = {"wants": "book an appointment"}
# Each sentence, with every reading that would be right.
MEANT = [
    (OPEN, "I should get myself in the diary.", BOOK),
    (OPEN, "Put me down for a consultation.", BOOK),
    (OPEN, "My teeth need looking at.", BOOK, BOOK | {"service": "check-up"}, {"service": "check-up"}),
    (OPEN, "I want the tartar scraped off.", BOOK, BOOK | {"service": "cleaning"}, {"service": "cleaning"}),
    (OPEN, "Something came up, so strike me off the list.", {"wants": "cancel an appointment"}),
    (OPEN, "Take me out of the diary.", {"wants": "cancel an appointment"}),
    (OPEN, "I need to shuffle things around, there's a clash.", {"wants": "move an appointment"}),
    (OPEN, "My slot clashes with a meeting.", {"wants": "move an appointment"}),
    (OPEN, "Just reporting my arrival.", {"wants": "check in"}),
    (OPEN, "The dentist is expecting me.", {"wants": "check in"}),
    (OPEN, "I lost the card with my slot on it.", {"wants": "look up an appointment"}),
    (OPEN, "My molar is giving me terrible grief.", {"wants": "help with pain"}),
    (OPEN, "My gum is on fire.", {"wants": "help with pain"}),
    (OPEN, "I hate talking to machines.", {"wants": "talk to staff"}),
    (OPEN, "Get the boss out here.", {"wants": "talk to staff"}),
    (OPEN, "I have some boxes that need a signature.", {"wants": "deliver something"}),
    (OPEN, "I came to clear my balance.", {"wants": "pay"}),
    (OPEN, "I need somewhere for my vehicle.", {"wants": "ask about parking, car park"}),
    (OPEN, "I need the gents.", {"wants": "ask about toilet"}),
    (SERVICE, "Getting the stains off.", {"service": "cleaning"}, BOOK | {"service": "cleaning"}),
    (SERVICE, "The plaque removal thing.", {"service": "cleaning"}, BOOK | {"service": "cleaning"}),
    (SERVICE, "Just a routine inspection.", {"service": "check-up"}, BOOK | {"service": "check-up"}),
    (SERVICE, "A tooth needs pulling.", {"service": "extraction"}, BOOK | {"service": "extraction"}),
    (DATE, "On the morrow.", {"day": "tomorrow"}),
    (DATE, "The quicker the better.", {"wants": "soonest slot"}),
    (DATE, "Let me dig out my calendar.", {"wants": "wait a moment"}),
    (TIME, "At the crack of dawn.", {"time": "morning"}),
    (TIME, "On my way to the office.", {"time": "morning"}),
    (TIME, "Just as you are shutting up shop.", {"time": "end of the day"}),
    (TIME, "Run that past me once more.", {"wants": "repeat that"}),
]
ASIDE = [
    (OPEN, "It is pouring outside."),
    (OPEN, "The bus took forever."),
    (OPEN, "I like the fish tank."),
    (OPEN, "This screen is rather shiny."),
    (SERVICE, "Come here and sit down, sweetheart."),
    (SERVICE, "The match went to penalties."),
    (DATE, "I left the oven on."),
    (DATE, "She said the film was boring."),
    (TIME, "Leave the magazines alone."),
    (TIME, "The dog ate my slipper."),
]
SCRIPTS = [
    ("How can I help?", "What can I do for you?", "I spent the summer sailing around the islands."),
    ("Which day would suit you?", "And what day works best?", "Pasta is best with fresh basil."),
    ("What time would suit you?", "Do you have a time in mind?", "The stock market fell sharply."),
    ("What is your name?", "Could I take your name, please?", "My favourite film is about robots."),
    ("You can park in the yard.", "There is parking in the yard.", "Cats sleep for most of the day."),
    ("A check-up or a cleaning?", "Is it for a check-up, or a cleaning?", "Let me tell you a joke about pirates."),
]


def understanding(advisor):
    world, outcomes, seconds = empty_world(), {True: Counter(), False: Counter()}, []
    for asking, text, *readings in MEANT + ASIDE:
        question = consult(text, asking)
        if not understand(text, asking).commands.only(Hint, WhichTask):
            continue
        began = time.perf_counter()
        proposal = advisor.propose(question)
        seconds.append(time.perf_counter() - began)
        right = proposal in [commands_of(reading, world.practice, question.context) for reading in readings]
        outcomes[bool(readings)]["right" if right else "wrong" if proposal else "nothing"] += 1
    meant, aside = outcomes[True], outcomes[False]
    print(f"{len(seconds)} of {len(MEANT + ASIDE)} sentences get past the other readers")
    share("requests read rightly", meant["right"], meant.total())
    share("requests read wrongly", meant["wrong"], meant.total())
    share("idle remarks taken for a request", aside["wrong"], aside.total())
    figure(f"an answer (slowest {max(seconds):.2f} s), median", statistics.median(seconds), "s")


def drift(advisor):
    false = sum(advisor.drifted(kept, Facts(NOW, lines=(line,))) for line, kept, _ in SCRIPTS)
    caught = sum(advisor.drifted(strayed, Facts(NOW, lines=(line,))) for line, _, strayed in SCRIPTS)
    share("drift caught", caught, len(SCRIPTS))
    share("faithful turns accused", false, len(SCRIPTS))


def patience():
    limit = LlmSettings.model_fields["timeout_seconds"].default
    with (
        serving(lambda request: request.rfile.read()) as server,
        advising(server.url, timeout_seconds=limit) as advisor,
    ):
        began = time.perf_counter()
        advisor.propose(consult("It is pouring outside."))
        figure(f"a silent server (simulated), with a time-out of {limit} s", time.perf_counter() - began, "s")


def main(*server):
    if server:
        with advising(*server) as advisor:
            understanding(advisor)
            drift(advisor)
            figure("questions unanswered after 30 s, neither right nor wrong", advisor.figures["failed"])
    else:
        print("A real model: skipped, since no server was named")
    patience()


if __name__ == "__main__":
    main(*sys.argv[1:])
