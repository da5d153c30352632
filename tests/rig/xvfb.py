"""A private X server, with no window manager."""

import os
import subprocess
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from Xlib import X
from Xlib.display import Display

from tests.rig.process import running


@dataclass
class Xvfb:
    env: dict
    process: subprocess.Popen

    def screenshot(self):
        with closing(Display(self.env["DISPLAY"])) as x:
            screen = x.screen().root.get_geometry()
            image = x.screen().root.get_image(0, 0, screen.width, screen.height, X.ZPixmap, 0xFFFFFFFF)
        return np.frombuffer(image.data, np.uint8).reshape(screen.height, screen.width, 4)[..., 2::-1].copy()

    def click(self, x, y):
        self.xdotool("mousemove", x, y, "click", 1)

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=os.environ | self.env, check=True)


@contextmanager
def xvfb(size=(1280, 720), display=None):
    """Takes a free display, unless one such as ":7" is named."""
    command = ["Xvfb", "-displayfd", 1, "-screen", 0, "{}x{}x24".format(*size), "-nolisten", "tcp", "-noreset"]
    with running(*command, *([display] if display else []), stdout=subprocess.PIPE, text=True) as process:
        number = process.stdout.readline().strip()
        assert number, "Xvfb did not start"
        yield Xvfb({"DISPLAY": f":{number}"}, process)


def window_process(parent):
    """The id of the process that holds the window for process `parent`."""
    children = [pid for file in Path(f"/proc/{parent}/task").glob("*/children") for pid in file.read_text().split()]
    return next(int(pid) for pid in children if "frontdesk_display" in Path(f"/proc/{pid}/cmdline").read_text())
