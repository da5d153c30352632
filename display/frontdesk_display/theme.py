"""The monitor's colours, as RGB, and its typeface."""

from pathlib import Path
from typing import NamedTuple

from frontdesk_display.view import Activity, Mood, Style

Colour = tuple[int, int, int]

FONTS = Path("/usr/share/fonts/opentype/inter")
MEDIUM, BOLD = "Inter-Medium.otf", "Inter-SemiBold.otf"

PAGE = (238, 243, 243)
WHITE = (255, 255, 255)
INK = (16, 42, 48)
MUTED = (76, 98, 104)
RULE = (222, 231, 232)
EDGE = (118, 142, 146)
DEEP = (12, 56, 64)
TEAL = (8, 116, 118)
MIST = (222, 242, 240)
GREEN = (20, 110, 66)
MINT = (220, 243, 228)
BLUE = (40, 86, 184)
VIOLET = (104, 74, 168)
AMBER = (132, 76, 0)
CREAM = (255, 234, 186)
RED = (176, 38, 38)


class Tone(NamedTuple):
    ink: Colour
    fill: Colour


class Look(NamedTuple):
    ink: Colour
    fill: Colour
    edge: Colour


BUTTONS: dict[Style, Look] = {
    "hero": Look(WHITE, TEAL, TEAL),
    "primary": Look(WHITE, TEAL, TEAL),
    "plain": Look(INK, WHITE, EDGE),
    "quiet": Look(INK, PAGE, EDGE),
    "danger": Look(WHITE, RED, RED),
}
ACTIVITIES: dict[Activity, Colour] = {
    "idle": TEAL,
    "listening": GREEN,
    "hearing": GREEN,
    "thinking": VIOLET,
    "speaking": BLUE,
    "deaf": RED,
}
MOODS: dict[Mood, Tone] = {
    "idle": Tone(TEAL, MIST),
    "collecting": Tone(TEAL, MIST),
    "confirm": Tone(TEAL, MIST),
    "done": Tone(GREEN, MINT),
    "help": Tone(AMBER, CREAM),
}
