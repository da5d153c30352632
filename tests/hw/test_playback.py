import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from frontdesk_hw.playback import Playback
from frontdesk_hw.sound import SPEAKER_RATE as RATE
from frontdesk_hw.sound import SampleClock

BLOCK, BUFFERED = 480, 0.02


class Speaker(Playback):
    """A timeline with a device in virtual time."""

    def __init__(self):
        super().__init__(clock=lambda: self.index / RATE)
        self.index = 0
        self.marks = []

    def phrase(self, reply, level, seconds=0.1):
        self.play(reply, np.full(round(seconds * RATE), level, np.float32), RATE)
        self.mark(reply, lambda at: self.marks.append((level, at)))

    def run(self, seconds):
        blocks = []
        for _ in range(round(seconds * RATE / BLOCK)):
            blocks.append(self.render(BLOCK, self.index, self.index / RATE + BUFFERED))
            self.index += BLOCK
        return np.concatenate(blocks)


def seconds_of(sound, level):
    return np.isclose(sound, level).sum() / RATE


def test_chunks_at_another_rate_join_without_a_click():
    speaker = Speaker()
    tone = (0.5 * np.sin(2 * np.pi * 440 * np.arange(22050) / 22050)).astype(np.float32)
    for chunk in np.array_split(tone, 37):
        speaker.play(1, chunk, 22050)
    speaker.mark(1, lambda at: None)
    expected = 0.5 * np.sin(2 * np.pi * 440 * np.arange(RATE) / RATE)
    assert np.abs(speaker.run(1) - expected)[200:-200].max() < 0.001


def test_a_mark_waits_until_the_sound_has_left_the_speaker():
    speaker = Speaker()
    speaker.phrase(1, 0.5)
    speaker.run(0.11)
    assert speaker.marks == []
    speaker.run(1)
    assert speaker.marks == [(0.5, pytest.approx(0.1 + BUFFERED))]


def test_a_pause_fades_out_and_resuming_repeats_only_the_broken_phrase():
    speaker = Speaker()
    speaker.phrase(1, 0.25)
    speaker.phrase(1, 0.5)
    speaker.run(0.15)
    speaker.pause()
    held = speaker.run(1)
    assert held[0] == 0.5
    assert np.abs(np.diff(held)).max() < 0.01
    assert not held[RATE // 200 :].any()
    assert [level for level, _ in speaker.marks] == [0.25]
    assert speaker.figures["ms_to_silence"] == 24
    speaker.resume()
    rest = speaker.run(1)
    assert (seconds_of(rest, 0.25), seconds_of(rest, 0.5)) == (0, 0.1)
    assert [level for level, _ in speaker.marks] == [0.25, 0.5]


def test_cancelling_drops_earlier_replies_and_late_chunks_and_ends_a_pause():
    speaker = Speaker()
    speaker.phrase(1, 0.1)
    speaker.phrase(2, 0.2)
    speaker.pause()
    speaker.phrase(3, 0.3)
    speaker.cancel(2)
    speaker.phrase(2, 0.2)
    sound = speaker.run(1)
    assert np.count_nonzero(sound) / RATE == seconds_of(sound, 0.3) == 0.1
    assert [level for level, _ in speaker.marks] == [0.3]


@pytest.mark.parametrize("played", [0.05, 0.11])
def test_a_fault_loses_the_reply_even_if_only_its_end_was_in_the_buffer(played):
    speaker = Speaker()
    speaker.phrase(1, 0.1)
    speaker.run(played)
    speaker.report("unplugged")
    speaker.phrase(2, 0.2)
    speaker.report(None)
    speaker.phrase(2, 0.2)
    speaker.phrase(3, 0.3)
    speaker.run(1)
    assert [level for level, _ in speaker.marks] == [0.3]


def test_a_fault_between_two_phrases_does_not_vouch_for_the_one_it_swallowed():
    speaker = Speaker()
    speaker.report("unplugged")
    speaker.play(1, np.ones(10, np.float32), 22050)  # so short that the resampler holds all of it
    speaker.report(None)
    speaker.phrase(1, 0.1)
    speaker.run(1)
    assert speaker.marks == []


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(["phrase", "pause", "resume", "cancel", "run"]), st.integers(1, 3))))
def test_nothing_of_a_cancelled_reply_outlasts_the_fade(steps):
    speaker, cancelled, newest = Speaker(), 0, 0
    for action, number in steps:
        if action == "phrase":
            newest += number - 1
            speaker.phrase(newest, (newest + 1) / 256, 0.025)
        elif action == "cancel":
            cancelled = max(cancelled, newest + 2 - number)
            speaker.cancel(cancelled)
        elif action == "run":
            speaker.marks.clear()
            sound = speaker.run(number / 100)[RATE // 200 :]
            sounded = {*(sound[sound != 0] * 256 - 1), *(level * 256 - 1 for level, _ in speaker.marks)}
            assert not cancelled or all(reply > cancelled for reply in sounded)
        else:
            getattr(speaker, action)()
    assert speaker.figures["chunks_after_cancel"] == 0


def test_the_clock_ignores_late_callbacks_and_follows_a_drifting_device():
    clock, lateness = SampleClock(16000), np.random.default_rng(0).choice([0, 0.002, 0.03], 5000)
    ends = 7 + np.arange(1, 5001) * 0.016 * 1.0001
    starts = [clock.advance(256, now) for now in ends + lateness]
    assert np.abs(starts - (ends - 0.016))[20:].max() < 0.0002
