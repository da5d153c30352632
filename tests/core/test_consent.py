"""No write without consent, over generated sequences of events. The stage's own account is the evidence."""

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from frontdesk import screen
from frontdesk.core.bookings import Book
from frontdesk.core.effects import Commit, Resume, Speak, Transcribe
from frontdesk.core.events import Tapped
from frontdesk.core.visit import consent
from tests.rig.stage import FRAME, reading_back

CLEAR = ["Yes.", "Yes, please.", "That's right."]
QUALIFIED = ["Yes, a cleaning.", "Yes, but at three.", "Yes, if my wife agrees.", "Yes, hello?", "Yes, with Jo Quinn."]
OTHER = ["No.", "No, Friday.", "Make it four.", "Thank you.", "Where is the toilet?", "One moment.", "Never mind."]
NOISES = ["", "Mm-hm.", "Shall I book it?"]

speech = st.sampled_from(CLEAR) | st.sampled_from(QUALIFIED) | st.sampled_from(OTHER + NOISES)
actions = st.one_of(
    st.tuples(st.just("say"), speech),
    st.tuples(st.just("say"), st.sampled_from(CLEAR)),
    st.tuples(st.just("answer"), st.sampled_from(CLEAR + OTHER)),
    st.tuples(st.just("phantom"), st.sampled_from(CLEAR)),
    st.tuples(st.just("tap"), st.tuples(st.sampled_from([0.1, 2.0]), st.booleans())),
    st.tuples(st.just("wait"), st.sampled_from([0.1, 0.5, 1.0, 2.0, 5.0, 35.0])),
    st.tuples(st.just("babble"), st.integers(2, 6)),
    st.tuples(st.just("deaf"), st.sampled_from([0.5, 1.0])),
    st.tuples(st.just("listen"), st.none()),
)
scripts = st.tuples(st.booleans(), st.sampled_from([0.1, 0.7]), st.lists(actions, min_size=1, max_size=7))


def play(script):
    patient, recognising, steps = script
    stage = reading_back(recognising=recognising)
    shown, taps = [], []
    if patient:
        stage.settle()
    for action, value in steps:
        offer = stage.desk.visit.offer
        shown += [(b.id, offer.write) for b in screen.answers(stage.desk, stage.world) if b.id.startswith("yes:")]
        if action == "answer":  # once the desk has finished
            stage.settle()
        if action in ("say", "answer", "phantom"):
            stage.utter(value, sure=action != "phantom")
            stage.run(0.1)
        elif action == "tap" and shown:
            stood, stale = value
            button, write = shown[0 if stale else -1]
            taps.append((stage.now, stood, write))
            stage.post(Tapped(button, stood))
        elif action == "babble":
            for _ in range(value):
                stage.utter("", 0.4)
                stage.run(0.4)
        elif action in ("wait", "deaf"):
            stage.microphone = action == "wait"
            stage.run(value)
            stage.microphone = True
        else:
            stage.settle()
    stage.settle()
    return stage, taps


def breaches(script):
    stage, taps = play(script)
    found = []
    for index, (at, commit) in enumerate(stage.effects):
        if isinstance(commit, Commit):
            replies = [(when, effect.reply) for when, effect in stage.effects[:index] if isinstance(effect, Speak)]
            asked_at, reply = replies[-1]
            facts = {"asked": is_question(reply)}
            if commit.evidence["by"] == "touch":
                facts["heard"] = any(tap == (at, 2.0, commit.write) for tap in taps)
            else:
                facts |= spoken_facts(stage, commit.write, reply, asked_at, at)
            found += [rule for rule, holds in facts.items() if not holds]
    return found


def is_question(reply):
    return reply.phrases[-1].endswith("?") and any(
        word in reply.phrases[-1] for word in ("book", "diary", "move", "cancel")
    )


def spoken_facts(stage, write, reply, asked_at, at):
    sounds = [sound for sound in stage.sounds if asked_at <= sound.start < at]
    words = [sound for sound in sounds if sound.text not in NOISES]
    # A yes that the desk talked on through is not the one that it acted on.
    resumed = max((when for when, effect in stage.effects if isinstance(effect, Resume) and when <= at), default=0)
    clips = [effect.span for when, effect in stage.effects if isinstance(effect, Transcribe) and when <= at]
    turn_began = max(resumed, clips[-1].start)
    yeses = [sound for sound in words if sound.text in CLEAR + QUALIFIED and sound.end >= turn_began]
    if not yeses:
        return {"unqualified": False}
    say = stage.world.phrases["en"].word
    name = write.name if isinstance(write, Book) else write.booking.name
    slot = getattr(write, "slot", None) or write.booking.slot
    values = [[name], [slot.service, say(slot.start.date()), say(slot.start.time())]]
    restating = [text for text in QUALIFIED if slot.service in text or slot.practitioner in text]
    before = [phrase for when, phrase in stage.played if when <= yeses[0].start]
    heard_of_reply = [phrase for when, phrase in stage.played if asked_at < when <= yeses[0].start]
    return {
        "asked": is_question(reply) and len(heard_of_reply) >= len(reply.phrases) - 1,
        "heard": all(any(all(value in phrase for value in together) for phrase in before) for together in values),
        # Thanks and a question on the side leave a yes standing.
        "unqualified": all(sound.text in [*CLEAR, "Thank you.", "Where is the toilet?", *restating] for sound in words),
        "own": all(sound.sure for sound in yeses),
        "settled": at - sounds[-1].end >= 0.9 - FRAME / 2,
    }


@settings(max_examples=400)
@given(scripts)
def test_nothing_is_written_without_consent(script):
    assert breaches(script) == []


@pytest.mark.parametrize("rule", consent.RULES, ids=lambda rule: rule.__name__)
def test_the_property_fails_without_each_rule(rule, monkeypatch):
    monkeypatch.setattr(consent, "RULES", tuple(kept for kept in consent.RULES if kept is not rule))
    search = settings(max_examples=3000, phases=[Phase.generate])
    assert find(scripts, lambda script: rule.__name__ in breaches(script), settings=search)


@pytest.mark.parametrize("steps", [[("say", "Yes.")], [("tap", (2.0, False))], [("say", "Yes."), ("babble", 1)]])
def test_consent_does_write(steps):
    stage, _ = play((True, 0.1, steps))
    assert [commit.write.name for commit in stage.all(Commit)] == ["Nora Keane"]
