"""The part of the monitor that changes with the task: details, code, answers and keypad."""

import math
from functools import lru_cache

import cv2
import numpy as np

from frontdesk_display.canvas import MIDDLE, Pixels
from frontdesk_display.layout import Box
from frontdesk_display.sheet import Placed, Sheet
from frontdesk_display.theme import BOLD, EDGE, INK, MEDIUM, MIST, MOODS, MUTED, RULE, TEAL, WHITE, Tone
from frontdesk_display.typeset import fit, measure
from frontdesk_display.view import Button, Keypad, Row, View

_QUIET_ZONE = 4  # modules of white that a scanner needs around a QR code
_ORDINARY = 24  # characters


def draw_panel(sheet: Sheet, view: View, box: Box) -> None:
    if view.keypad:
        _keypad(sheet, view.keypad, view.buttons, box)
        return
    px = sheet.px
    has_facts = view.details or view.code or view.qr
    # A hero takes the place that the facts leave empty.
    heroes = [button for button in view.buttons if button.style == "hero" and not has_facts]
    rows = _in_rows([button for button in view.buttons if button not in heroes])
    if rows:
        share = 0.44 if has_facts else 0.52 if heroes else 0.62
        pitch = min(px(210 if heroes else 150), round(box.height * share / len(rows)))
        box, below = box.split_bottom(len(rows) * max(pitch, px.target(0) + px(16)) - px(16), px(20))
        sheet.buttons(_grid(rows, below, px(16)), 48 if len(rows) < 3 else 40)
    if has_facts:
        _facts(sheet, view, box)
    elif heroes:
        sheet.buttons(_grid([heroes], box, px(16)), 124)
    else:
        sheet.card(box)
        side = min(px(300), box.height * 2 // 3)
        sheet.badge(view.mood, box.centred(side, side), MOODS[view.mood])


def _in_rows(buttons: list[Button]) -> list[list[Button]]:
    across = 2 if len(buttons) <= 4 and len(buttons) != 3 else 3 if len(buttons) <= 9 else 4
    return [buttons[start : start + across] for start in range(0, len(buttons), across)]


def _grid(rows: list[list[Button]], box: Box, gap: int) -> list[Placed]:
    return [
        placed
        for row, strip in zip(rows, box.rows([1] * len(rows), gap), strict=True)
        for placed in zip(row, strip.columns([_room_for(button.label) for button in row], gap), strict=True)
    ]


def _room_for(text: str) -> float:
    """A weight that is the same for all ordinary labels and values, and grows for long ones."""
    return math.pow(max(1, len(text) / _ORDINARY), 0.7)


def _facts(sheet: Sheet, view: View, box: Box) -> None:
    gap = sheet.px(20)
    if view.qr:
        box, beside = box.split_right(round(box.width * 0.37), gap)
        _qr(sheet, view.qr, beside)
    if view.code:
        share = 1 if not view.details else 0.4 if len(view.details) <= 4 else 0.27
        above, box = box.split_top(round(box.height * share), gap)
        _code(sheet, view.code, above, MOODS[view.mood])
    if view.details:
        sheet.outlined(box, sheet.px(32), WHITE, TEAL if view.mood == "confirm" else WHITE, sheet.px(4))
        _details(sheet, view.details, box.inset(sheet.px(14), sheet.px(14)))


def _details(sheet: Sheet, details: tuple[Row, ...], box: Box) -> None:
    px = sheet.px
    weights = [_room_for(row.value or "") for row in details]
    pitch = min(px(170), int(box.height / sum(weights)))
    size = round(min(54, pitch / px.factor * 0.54, box.width / px.factor / 16))
    label_size = max(26, round(size * 0.7))
    widest = max(measure(row.label, MEDIUM, px.type(label_size)) for row in details)
    strips = box.centred(box.width, round(pitch * sum(weights))).rows(weights)
    for row, strip in zip(details, strips, strict=True):
        if strip is not strips[0]:
            sheet.fill(strip.inset(px(22), 0)._replace(y=strip.y - px(1), height=px(2)), RULE)
        if row.asked:
            sheet.rounded(strip.inset(0, -px(2)), px(20), MIST)
        label, value = strip.inset(px(22), px(2)).split_left(min(widest, box.width * 3 // 10), px(36))
        sheet.text(row.label, label, label_size, TEAL if row.asked else MUTED)
        if row.value is None:
            blank = value._replace(width=px(120 if row.asked else 40))
            sheet.rounded(blank.centred(blank.width, px(6)), px(3), TEAL if row.asked else EDGE)
        else:
            sheet.text(row.value, value, size, font=BOLD)


def _code(sheet: Sheet, code: Row, box: Box, tone: Tone) -> None:
    px = sheet.px
    sheet.card(box, tone.fill)
    inner = box.centred(box.width * 5 // 6, min(box.height * 9 // 10, px(340)))
    label, digits = inner.split_top(inner.height // 4, -px(8))
    sheet.text(code.label, label, 34, tone.ink, across=MIDDLE)
    sheet.text(" ".join(code.value or ""), digits, 190, font=BOLD, across=MIDDLE)


def _qr(sheet: Sheet, qr: Row, box: Box) -> None:
    px = sheet.px
    sheet.card(box)
    modules = _encode(qr.value or "")
    # Whole pixels to a module keep its edges sharp.
    step = max(1, min(box.width, box.height - px(170)) // (len(modules) + 2 * _QUIET_ZONE))
    side, quiet = step * len(modules), step * _QUIET_ZONE
    square, label = box.centred(box.width, side + quiet + px(130)).split_top(side, quiet)
    sheet.under(square.centred(side, side))[:] = modules.repeat(step, 0).repeat(step, 1)
    sheet.text(qr.label, label.inset(px(28), 0), 32, MUTED, across=MIDDLE)


@lru_cache(maxsize=1)
def _encode(text: str) -> Pixels:
    """One pixel to a module, with no border."""
    dark = cv2.QRCodeEncoder.create().encode(text) == 0
    dark = dark[dark.any(axis=1)][:, dark.any(axis=0)]
    return np.where(dark[..., None], INK, WHITE).astype(np.uint8)


def _keypad(sheet: Sheet, keypad: Keypad, buttons: tuple[Button, ...], box: Box) -> None:
    px = sheet.px
    if buttons:
        box, below = box.split_bottom(px.target(96), px(20))
        sheet.buttons(_grid([list(buttons)], below, px(16)), 38)
    entry, *strips = box.rows([1] * (1 + len(keypad.rows)), px(10))
    _entry(sheet, keypad.entry, entry.split_bottom(px(6))[0])
    keys: list[Placed] = []
    for row, strip in zip(keypad.rows, strips, strict=True):
        # A row of three belongs to a number pad, whose columns must line up.
        weights = [1 if len(row) == 3 else math.sqrt(max(1, len(key.label))) for key in row]
        keys += zip(row, strip.columns(weights, px(10)), strict=True)
    sheet.buttons([key for key in keys if len(key[0].label) == 1], 54)
    sheet.buttons([key for key in keys if len(key[0].label) != 1], 38)


def _entry(sheet: Sheet, entry: str, box: Box) -> None:
    px = sheet.px
    sheet.outlined(box, px(24), MIST, TEAL, px(3))
    room = box.inset(px(36), px(8))

    block = fit(entry, room, BOLD, px.type(68), px.type(28), keep_end=True)
    sheet.write(block, room, INK)
    # The caret shows a trailing space by standing further off.
    last = block.paragraphs[-1][-1] if block.paragraphs else ""
    x = room.x + measure(last, BOLD, block.size) + (block.size // 3 if entry.endswith(" ") else 0) + px(6)
    bottom = room.centred(0, max(block.height, block.pitch)).bottom
    sheet.fill(Box(x, bottom - block.pitch, px(4), block.pitch).inset(0, block.pitch // 10), TEAL)
