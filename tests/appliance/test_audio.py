"""Finding the visitor, in simulated rooms."""

import numpy as np
import pytest
from scipy.signal import fftconvolve

from frontdesk.appliance.audio import visitor_direction
from frontdesk.settings.audio import AudioSettings
from frontdesk_hw.sound import HOP, STEP, Block
from tests.bench.room import SQUARE, VISITOR_VOICE, responses, spoken


def direction(geometry, level):
    """The visitor is within 12 degrees of 90 from SQUARE, and the settings describe that array as `geometry`."""
    voice = np.pad(spoken("Good morning, I would like an appointment.", VISITOR_VOICE), 16000)
    sound = level * fftconvolve(voice[:, None], responses(0, 0.3, tuple(SQUARE))["visitor"], axes=0)
    sound = (sound + np.random.default_rng(0).normal(0, 0.001, sound.shape)).astype(np.float32)
    blocks = [Block(sound[n * HOP : (n + 1) * HOP], n * HOP, n * STEP) for n in range(len(sound) // HOP)]
    return visitor_direction(AudioSettings(geometry=geometry), blocks)


@pytest.mark.parametrize(
    ("geometry", "expected"),
    [(SQUARE, 90), ([(y, -x) for x, y in SQUARE], 0), ([(x, -y) for x, y in SQUARE], 270)],
    ids=["as described", "turned", "numbered clockwise"],
)
def test_the_visitor_is_found_however_the_array_lies(geometry, expected):
    assert abs((direction(geometry, 0.2) - expected + 180) % 360 - 180) <= 20


def test_a_quiet_room_gives_no_direction():
    assert direction(SQUARE, 0) is None
