"""Anti-aliased shapes and text on RGB pixels."""

from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from frontdesk_display.layout import Box, Size
from frontdesk_display.theme import Colour
from frontdesk_display.typeset import CAP_HEIGHT, Block, face, measure

Pixels = NDArray[np.uint8]
Mask = NDArray[np.float32]  # how much of each pixel is covered, from 0 to 1

START, MIDDLE, END = 0.0, 0.5, 1.0


class Canvas:
    def __init__(self, size: Size, colour: Colour) -> None:
        self.pixels: Pixels = np.empty((size[1], size[0], 3), np.uint8)
        self.fill(Box(0, 0, *size), colour)

    def under(self, box: Box) -> Pixels:
        return self.pixels[box.y : box.bottom, box.x : box.right]

    def fill(self, box: Box, colour: Colour) -> None:
        cv2.rectangle(self.pixels, box, colour, cv2.FILLED)

    def stamp(self, mask: Mask, x: int, y: int, colour: Colour) -> None:
        area = self.under(Box(x, y, mask.shape[1], mask.shape[0]))
        area[:] = area + (np.array(colour, np.float32) - area) * mask[..., None] + 0.5

    def rounded(self, box: Box, radius: int, colour: Colour) -> None:
        radius = max(0, min(radius, box.width // 2, box.height // 2))
        self.fill(box.inset(radius, 0), colour)
        self.fill(box.inset(0, radius), colour)
        corner = _corner(radius)
        for x, across in ((box.x, -1), (box.right - radius, 1)):
            for y, down in ((box.y, -1), (box.bottom - radius, 1)):
                self.stamp(corner[::down, ::across], x, y, colour)

    def outlined(self, box: Box, radius: int, colour: Colour, edge: Colour, thickness: int) -> None:
        self.rounded(box, radius, edge)
        self.rounded(box.inset(thickness, thickness), radius - thickness, colour)

    def write(self, block: Block, box: Box, colour: Colour, across: float = START, down: float = MIDDLE) -> None:
        baseline = box.y + round((box.height - block.height) * down + (block.pitch + block.size * CAP_HEIGHT) / 2)
        for paragraph in block.paragraphs:
            for line in paragraph:
                x = box.x + round((box.width - measure(line, block.font, block.size)) * across)
                cv2.putText(self.pixels, line, (x, baseline), colour, face(block.font), block.size)
                baseline += block.pitch
            baseline += block.gap


@lru_cache(maxsize=64)
def _corner(radius: int) -> Mask:
    """The lower right quarter of a disc."""
    centres = np.arange(radius, dtype=np.float32) + 0.5
    cover: Mask = np.clip(radius + 0.5 - np.hypot(centres, centres[:, None]), 0, 1)
    return cover
