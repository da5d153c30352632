"""Against a real PipeWire."""

from contextlib import closing
from itertools import count

import numpy as np
import pytest

from frontdesk.core.events import Span, VoiceStarted, VoiceStopped
from frontdesk.hearing.ear import Ear
from frontdesk.settings.audio import AudioSettings
from frontdesk_hw import microphone
from frontdesk_hw.devices import Devices
from frontdesk_hw.microphone import Microphone
from frontdesk_hw.sound import Block
from tests.bench.room import RATE, VISITOR_VOICE, spoken
from tests.rig.pipewire import private_pipewire
from tests.rig.process import eventually

TONE = (0.3 * np.sin(np.arange(3200) / 4)).astype(np.float32)
REPLIES = count(1)


@pytest.fixture(scope="module")
def pipewire(tmp_path_factory):
    with private_pipewire(tmp_path_factory.mktemp("pipewire"), 2) as pipewire, pytest.MonkeyPatch.context() as patch:
        for name, value in pipewire.env.items():
            patch.setenv(name, value)
        yield pipewire


def assert_both_work(pipewire, devices):
    eventually(lambda: not (devices.microphone.fault or devices.speaker.fault), "both devices")
    blocks, marks, since, reply = [], [], pipewire.now(), next(REPLIES)
    devices.microphone.on_block = blocks.append
    devices.speaker.play(reply, TONE, RATE)
    devices.speaker.mark(reply, marks.append)
    pipewire.say(TONE, RATE)
    pipewire.wait_for_desk(since)
    eventually(lambda: marks and any(block.samples.any() for block in blocks), "sound both ways")


def test_the_ear_hears_a_visitor_on_the_default_devices(pipewire):
    events, sounds = [], []
    with closing(Devices(None, None)) as devices:
        with closing(Ear(AudioSettings(), devices, events.append, sounds.append)) as ear:
            ear.start()
            devices.start()
            assert_both_work(pipewire, devices)
        with closing(Ear(AudioSettings(), devices, events.append, sounds.append)) as ear:
            ear.start()
            pipewire.say(spoken("No.", VISITOR_VOICE), RATE)
            stop = eventually(lambda: [each for each in events if isinstance(each, VoiceStopped)], "the voice")[-1]
            start = next(each for each in events if isinstance(each, VoiceStarted))
            assert ear.clip(Span(start.at, stop.at)).std() > 0.01
            assert np.concatenate(sounds).any()
            assert ear.fault is None
    assert (devices.microphone.figures["node"], devices.speaker.figures["node"]) == ("mic", "speaker")


def test_an_array_keeps_its_channels_apart(pipewire):
    blocks = []
    with closing(Devices("mic", "speaker", 2)) as devices:
        devices.microphone.on_block = blocks.append
        devices.start()
        eventually(lambda: not devices.microphone.fault, "the microphone")
        pipewire.say(np.stack([0 * TONE, TONE], axis=1), RATE)
        eventually(lambda: any(block.samples.any() for block in blocks), "sound")
    assert np.concatenate([block.samples for block in blocks]).any(axis=0).tolist() == [False, True]


def test_too_few_channels_and_a_wrong_name_are_named(pipewire):
    with closing(Devices("mic", "mic", 4)) as devices:
        devices.start()
        assert devices.microphone.fault == "the microphone 'mic' has 2 of 4 channels"
        assert devices.speaker.fault == "the speaker 'mic' is not plugged in"


def test_devices_come_back_from_every_loss_and_are_never_swapped(pipewire, capfd):
    pipewire.unplug("mic")
    with closing(Devices("mic", None)) as devices:
        devices.start()
        assert "not plugged in" in devices.microphone.fault
        pipewire.replug("mic")
        assert_both_work(pipewire, devices)

        # The visitor's sink remains, and becomes the system's default.
        pipewire.unplug("speaker")
        pipewire.unplug("mic")
        eventually(lambda: devices.speaker.fault == "the speaker 'speaker' is not plugged in", "the speaker's fault")
        eventually(lambda: devices.microphone.fault, "the microphone's fault")
        pipewire.replug("speaker")
        pipewire.replug("mic")
        assert_both_work(pipewire, devices)

        pipewire.stop()
        eventually(lambda: devices.microphone.fault == devices.speaker.fault == "PipeWire is not running", "faults")
        pipewire.start()
        assert_both_work(pipewire, devices)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("virtual", [False, True])
def test_lasting_zeros_are_a_fault_of_a_real_microphone_only(virtual):
    part, blocks = Microphone(), []
    part.virtual, part.on_block = virtual, blocks.append
    part.deliver(Block(np.zeros((microphone.DEAD_AFTER * RATE, 1), np.float32), 0, 0))
    assert (part.fault is None, part.figures["seconds_of_zeros"], len(blocks)) == (virtual, microphone.DEAD_AFTER, 1)
    part.deliver(Block(TONE[:, None], 0, 0))
    assert part.fault is None
