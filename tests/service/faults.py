"""Each fault lasts for as long as its context, whose end puts the world right again and leaves the desk alone."""

import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager, suppress
from functools import cache, partial

import numpy as np

from frontdesk.voices.piper import Piper
from tests.rig.process import running
from tests.rig.visitor import VOICE


@cache
def _yes():
    voice = Piper(VOICE)
    return voice.render("Yes, please."), voice.rate


def say_yes(box):
    box.pipewire.say(*_yes())


@contextmanager
def accident(box, name):
    (box.folder / name).touch()
    try:
        yield
    finally:
        (box.folder / name).unlink(missing_ok=True)


@contextmanager
def between(take_away, put_back):
    take_away()
    try:
        yield
    finally:
        put_back()


def unplugged(box, node):
    return between(partial(box.pipewire.unplug, node), partial(box.pipewire.replug, node))


@contextmanager
def zeros(box):
    """A microphone that PipeWire does not call virtual. It ends with a hiss, which goes on until it has been heard."""
    command = [
        *("pw-loopback", "--channels=1", "-m", "[MONO]"),
        "--capture-props={ target.object=visitor stream.capture.sink=true }",
        "--playback-props={ node.name=mic media.class=Audio/Source node.virtual=false }",
    ]
    with unplugged(box, "mic"):
        with running(*command, env=box.pipewire.env, stderr=subprocess.DEVNULL):
            box.until(lambda: "only zeros" in box.status, "the zeros to be noticed")
            yield
            since = len(box.notifications)
            hiss = np.random.default_rng(0).normal(0, 0.001, 4000)
            box.until(
                lambda: box.pipewire.say(hiss, 16000) and "all parts are" in "".join(box.notifications[since:]),
                "the hiss to be heard",
            )
        box.until(lambda: "not plugged in" in box.status, "the microphone to be missed")


def no_x(box):
    return between(lambda: (box.screen.process.terminate(), box.screen.process.wait()), box.start_x)


@contextmanager
def locked(box):
    with closing(sqlite3.connect(box.state / "diary.sqlite", timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def full_disk(box):
    if not box.has_own_disk:  # as near as one gets without the right to mount
        limit = partial(resource.prlimit, box.process.pid, resource.RLIMIT_FSIZE)
        usual = limit()
        return between(lambda: limit((16_384, usual[1])), lambda: limit(usual))
    filler = box.state / "filler"

    def fill():
        with suppress(OSError):  # it runs out of room, however much the desk has just written
            filler.write_bytes(bytes(shutil.disk_usage(box.state).total))

    return between(fill, filler.unlink)


# Those that need no visitor to show, each with the part that reports it.
FAULTS = {
    "microphone unplugged": ("microphone", lambda box: unplugged(box, "mic")),
    "speaker unplugged": ("speaker", lambda box: unplugged(box, "speaker")),
    "microphone of zeros": ("microphone", zeros),
    "PipeWire restarted": ("microphone", lambda box: between(box.pipewire.stop, box.pipewire.start)),
    "X gone": ("monitor", no_x),
    "broker gone": ("broker", lambda box: between(box.broker.stop, box.broker.start)),
    "diary locked": ("diary", locked),
    "clock jumping": ("clock", lambda box: accident(box, "wrong clock")),
}
