import numpy as np
import pytest
import soundfile

from frontdesk.errors import InputError
from frontdesk.voices.minicpm.reference import read_reference
from frontdesk.voices.minicpm.sound import Room, paced


def speech(seconds):
    return np.random.default_rng(0).normal(0, 0.1, int(seconds * 16_000)).astype(np.float32)


def room_with(*sounds):
    room = Room()
    for sound in sounds:
        room.add(sound)
    return room


def test_a_unit_is_due_each_second_but_waits_a_little_when_speech_has_just_ended():
    assert not room_with(speech(0.9)).due
    assert room_with(speech(1)).due
    assert room_with(0 * speech(1)).due
    assert not room_with(speech(0.8), 0 * speech(0.4)).due
    assert room_with(speech(0.8), 0 * speech(1.2)).due
    assert room_with(speech(2), 0 * speech(0.3)).due


def test_the_room_gives_its_sound_in_order_and_keeps_only_the_latest():
    sound = speech(5)
    room = room_with(sound)
    assert np.array_equal(np.concatenate([room.take() for _ in range(4)]), sound[-48_000:])


def test_words_are_paced_to_about_a_second_each_and_none_is_lost():
    assert paced("Let me read that back: an examination on Saturday") == [
        "Let me read that",
        "back: an",
        "examination",
        "on Saturday",
    ]


@pytest.mark.parametrize(
    ("name", "rate", "channels"), [("a.wav", 48_000, 2), ("b.flac", 16_000, 1), ("c.mp3", 44_100, 2)]
)
def test_a_reference_is_read_however_it_was_saved(tmp_path, name, rate, channels):
    soundfile.write(tmp_path / name, np.tile(0.3 * np.sin(np.arange(2 * rate) / 9)[:, None], channels), rate)
    assert read_reference(tmp_path / name).shape == (pytest.approx(32_000, abs=1000),)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), ("text", "cannot be read"), (speech(16), "to 15 s"), (0 * speech(2), "silent")],
)
def test_a_bad_reference_is_refused_with_its_cause(tmp_path, content, cause):
    path = tmp_path / "voice.wav"
    if isinstance(content, str):
        path.write_text(content)
    elif content is not None:
        soundfile.write(path, content, 16_000)
    with pytest.raises(InputError, match=f"voice.reference: .*{cause}"):
        read_reference(path)
