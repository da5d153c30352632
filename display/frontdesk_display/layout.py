"""Where each region lies. That depends on the monitor's size alone, so no caption or notice moves a button."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

Size = tuple[int, int]

SMALLEST_TARGET = 44  # pixels, as WCAG 2.5.5 asks
SMALLEST_TYPE = 11


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, across: int, down: int) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: int, height: int) -> "Box":
        return Box(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)

    def split_top(self, height: int, gap: int = 0) -> tuple["Box", "Box"]:
        rest = Box(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return self._replace(height=height), rest

    def split_bottom(self, height: int, gap: int = 0) -> tuple["Box", "Box"]:
        return self.split_top(self.height - height - gap, gap)

    def split_left(self, width: int, gap: int = 0) -> tuple["Box", "Box"]:
        rest = Box(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return self._replace(width=width), rest

    def split_right(self, width: int, gap: int = 0) -> tuple["Box", "Box"]:
        return self.split_left(self.width - width - gap, gap)

    def columns(self, weights: Sequence[float], gap: int = 0) -> list["Box"]:
        return [self._replace(x=x, width=width) for x, width in _shares(self.x, self.width, weights, gap)]

    def rows(self, weights: Sequence[float], gap: int = 0) -> list["Box"]:
        return [self._replace(y=y, height=height) for y, height in _shares(self.y, self.height, weights, gap)]


def _shares(start: int, length: int, weights: Sequence[float], gap: int) -> list[tuple[int, int]]:
    edges = [start, *(start + round((length + gap) * part / sum(weights)) for part in accumulate(weights))]
    return [(near, far - near - gap) for near, far in pairwise(edges)]


@dataclass(frozen=True)
class Scale:
    """Turns lengths meant for 1920 x 1080 into this monitor's pixels."""

    factor: float
    fine_print: int  # the smallest type, in pixels

    def __call__(self, length: float) -> int:
        return max(1, round(length * self.factor))

    def target(self, length: float) -> int:
        return max(SMALLEST_TARGET, self(length))

    def type(self, size: float) -> int:
        return max(self.fine_print, self(size))


@dataclass(frozen=True)
class Layout:
    scale: Scale
    title: Box
    notice: Box  # covers the title where the header has no room for both
    clock: Box
    stage: Box  # the card that the operator frame lies on
    frame: Box
    voice: Box
    panel: Box
    tools: Box


def lay_out(size: Size) -> Layout:
    width, height = size
    px = Scale(min(math.sqrt(width * height / (1920 * 1080)), min(size) / 1080), max(SMALLEST_TYPE, min(size) // 54))
    gap = px(24)
    header, body = Box(0, 0, width, height).inset(px(36), px(26)).split_top(px(80), px(18))
    heading, clock = header.split_right(px(190), gap)
    if width >= height:
        side = min(round(body.width * 0.372), body.height - px(244))
        talk, touch = body.split_left(side, px(32))
        stage, voice = talk.split_top(max(side, talk.height - px(340)), gap)
        title, notice = heading.split_left(side, px(32))
    else:
        side = min(round(body.width * 0.67), round(body.height * 0.4))
        talk, touch = body.split_top(side, px(32))
        stage, voice = talk.split_left(side, gap)
        title = notice = heading
    panel, tools = touch.split_bottom(px.target(92), px(32))
    return Layout(
        px, title, notice, clock, stage, stage.centred(side - 2 * px(20), side - 2 * px(20)), voice, panel, tools
    )


def frame_side(monitor_size: Size) -> int:
    """The side at which a monitor of this size shows the operator frame."""
    return lay_out(monitor_size).frame.width
