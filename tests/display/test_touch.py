import numpy as np

from frontdesk_display.layout import Box
from frontdesk_display.messages import Tap
from frontdesk_display.monitor import Picture
from frontdesk_display.touch import Touch
from frontdesk_display.view import Button


def showing(*history):
    """Each entry is a time, then the ids of buttons that are 10 pixels wide."""
    touch = Touch()
    for now, *ids in history:
        touch.shown(picture(*ids), now)
    return touch


def picture(*ids):
    return Picture(np.empty(0), tuple((Button(name, name), Box(10 * n, 0, 10, 10)) for n, name in enumerate(ids)))


def test_a_button_stands_from_when_its_id_appeared_until_the_press():
    touch = showing((1, "yes"), (4, "yes", "no"))
    touch.press(5, 5, now=6)
    assert touch.release(5, 5) == Tap("yes", 5)
    touch.press(15, 5, now=7)
    assert touch.release(15, 5) == Tap("no", 3)


def test_a_button_that_was_away_starts_again():
    touch = showing((1, "yes"), (2, "back"), (3, "yes"))
    touch.press(5, 5, now=4)
    assert touch.release(5, 5) == Tap("yes", 1)


def test_sliding_off_takes_a_press_back():
    touch = showing((1, "yes", "no"))
    touch.press(5, 5, now=2)
    assert touch.release(15, 5) is None
    assert touch.release(5, 5) is None


def test_a_button_that_changed_under_the_finger_is_not_tapped():
    touch = showing((1, "yes to Monday"))
    touch.press(5, 5, now=2)
    touch.shown(picture("yes to Friday"), 3)
    touch.shown(picture("yes to Monday"), 4)
    assert touch.release(5, 5) is None


def test_a_press_before_the_first_picture_is_nothing():
    touch = Touch()
    touch.press(5, 5, now=1)
    touch.shown(picture("yes"), 2)
    assert touch.release(5, 5) is None
