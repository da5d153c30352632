"""The operator frame: the sentences that the model reads and the visitor sees, and nothing else."""

from functools import lru_cache

from frontdesk_display.canvas import Canvas, Pixels
from frontdesk_display.layout import Box
from frontdesk_display.theme import DEEP, MEDIUM, WHITE
from frontdesk_display.typeset import fit


@lru_cache(maxsize=4)
def draw_frame(lines: tuple[str, ...], side: int = 448) -> Pixels:
    """Square RGB pixels, read-only because every caller shares them. A monitor shows them at `layout.frame_side`."""
    canvas = Canvas((side, side), DEEP)
    box = Box(0, 0, side, side).inset(side // 22, side // 30)
    canvas.write(fit("\n".join(lines), box, MEDIUM, side * 2 // 21, max(1, side // 40)), box, WHITE)
    canvas.pixels.flags.writeable = False
    return canvas.pixels
