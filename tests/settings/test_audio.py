import pytest
from pydantic import ValidationError

from frontdesk.settings.audio import PROFILES, AudioSettings

PAIR = [[0, 0], [0.05, 0]]


@pytest.mark.parametrize("profile", PROFILES)
def test_a_profile_gives_defaults_that_the_settings_override(profile):
    assert AudioSettings(profile=profile).model_dump(exclude={"profile"}, exclude_defaults=True)
    assert AudioSettings(profile=profile, channels=6).channels == 6


def test_a_geometry_gives_the_channels():
    settings = AudioSettings(geometry=PAIR)
    assert (settings.channels, settings.use) == (2, (0, 1))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"profile": "../frontdesk"}, "respeaker-xvf3800"),
        ({"geometry": PAIR[:1]}, "two or more"),
        ({"geometry": PAIR + PAIR}, "a place of its own"),
        ({"geometry": [[33, 33], [0, 0]]}, "less than or equal to 1"),
        ({"geometry": PAIR, "use": [1, 1]}, "a different one"),
        ({"channels": 2, "use": [0, 1]}, "one channel"),
        ({"channels": 2, "use": [2]}, "counts from 0"),
    ],
)
def test_mistakes_are_named(given, message):
    with pytest.raises(ValidationError, match=message):
        AudioSettings(**given)
