"""A view as the monitor's pixels."""

from dataclasses import dataclass, replace

from frontdesk_display.canvas import END, MIDDLE, START, Pixels
from frontdesk_display.frame import draw_frame
from frontdesk_display.layout import Box, Layout, Size, lay_out
from frontdesk_display.panel import draw_panel
from frontdesk_display.sheet import Placed, Sheet
from frontdesk_display.theme import ACTIVITIES, AMBER, BLUE, BOLD, CREAM, DEEP, INK, MEDIUM, MUTED, WHITE, Tone
from frontdesk_display.typeset import fit
from frontdesk_display.view import Button, View

_TOOL_SLOTS = 6
_CAPTION_LIMIT = 600  # characters: more than any monitor has room for


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: Pixels  # RGB
    buttons: tuple[Placed, ...]

    def button_at(self, x: int, y: int) -> str | None:
        return next((button.id for button, box in self.buttons if box.holds(x, y)), None)


def draw_monitor(view: View, size: Size) -> Picture:
    layout = lay_out(size)
    sheet = Sheet(size, layout.scale)
    _header(sheet, view, layout)
    sheet.card(layout.stage, DEEP)
    sheet.under(layout.frame)[:] = draw_frame(view.lines, layout.frame.width)
    _voice(sheet, view, layout.voice)
    draw_panel(sheet, view, layout.panel)
    _tools(sheet, view.tools, layout.tools)
    return Picture(sheet.pixels, tuple(sheet.placed))


def _header(sheet: Sheet, view: View, layout: Layout) -> None:
    px = sheet.px
    sheet.text(view.clock, layout.clock.inset(px(6), 0), 40, MUTED, across=END)
    if not (view.notice and layout.notice == layout.title):
        sheet.text(view.title, layout.title.inset(px(6), 0), 46, DEEP, BOLD)
    if view.notice:
        sheet.outlined(layout.notice, px(22), CREAM, AMBER, px(2))
        sheet.text(view.notice, layout.notice.inset(px(24), px(5)), 34, INK, BOLD, MIDDLE)


def _voice(sheet: Sheet, view: View, box: Box) -> None:
    """Whether the desk is listening or speaking, and the words of both sides."""
    px, ink = sheet.px, ACTIVITIES[view.activity]
    sheet.card(box)
    talking = view.caption or view.spoken
    if box.width > box.height:
        badge, words = box.inset(px(26), px(20)).split_left(px(108), px(24))
        label, rest = words.split_top(px(48)) if talking else (words, words)
        sheet.text(view.activity_label, label, 34 if talking else 46, ink, BOLD)
    else:
        inner = box.inset(px(24), px(32))
        badge, words = (inner if talking else inner.centred(inner.width, px(240))).split_top(px(140), px(4))
        label, rest = words.split_top(px(100), px(4))
        sheet.text(view.activity_label, label, 38, ink, BOLD, MIDDLE)
    sheet.badge(view.activity, badge, Tone(WHITE, ink))
    _captions(sheet, view, rest)


def _captions(sheet: Sheet, view: View, box: Box) -> None:
    """Where both sides have words, the desk's get the larger share: a visitor who cannot hear depends on them."""
    largest, smallest = sheet.px.type(34), sheet.px.type(30)
    if view.caption:
        room = box._replace(height=box.height // 3) if view.spoken else box
        block = fit(f"“{view.caption}”"[-_CAPTION_LIMIT:], room, MEDIUM, largest, smallest, keep_end=True)
        sheet.write(block, room, INK, down=START)
        box = box.split_top(block.height, box.height // 30)[1]
    block = fit(view.spoken[-_CAPTION_LIMIT:], box, MEDIUM, largest, smallest, keep_end=True)
    sheet.write(block, box, BLUE, down=START)


def _tools(sheet: Sheet, tools: tuple[Button, ...], box: Box) -> None:
    """They fill from the left, but the last stays at the right, so the outer two never move as others come and go."""
    slots = box.columns([1] * max(_TOOL_SLOTS, len(tools)), sheet.px(12))
    taken = [*slots[: len(tools) - 1], slots[-1]] if len(tools) > 1 else slots[: len(tools)]
    quiet = [replace(tool, style="quiet") if tool.style == "plain" else tool for tool in tools]
    sheet.buttons(list(zip(quiet, taken, strict=True)), 27)
