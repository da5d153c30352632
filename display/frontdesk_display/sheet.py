"""The parts that the monitor is made of: cards, text, badges and buttons."""

from collections.abc import Sequence

from frontdesk_display.canvas import MIDDLE, START, Canvas
from frontdesk_display.icons import icon
from frontdesk_display.layout import Box, Scale, Size
from frontdesk_display.theme import BOLD, BUTTONS, INK, MEDIUM, PAGE, WHITE, Colour, Tone
from frontdesk_display.typeset import fit
from frontdesk_display.view import Activity, Button, Mood

Placed = tuple[Button, Box]


class Sheet(Canvas):
    """A canvas that takes type sizes as meant for 1920 x 1080, and remembers where its buttons are."""

    def __init__(self, size: Size, px: Scale) -> None:
        super().__init__(size, PAGE)
        self.px = px
        self.placed: list[Placed] = []

    def card(self, box: Box, colour: Colour = WHITE) -> None:
        self.rounded(box, self.px(32), colour)

    def text(
        self, text: str, box: Box, size: int, colour: Colour = INK, font: str = MEDIUM, across: float = START
    ) -> None:
        self.write(fit(text, box, font, self.px.type(size), self.px.fine_print), box, colour, across)

    def badge(self, name: Activity | Mood, box: Box, tone: Tone) -> None:
        side = min(box.width, box.height)
        self.rounded(box.centred(side, side), side, tone.fill)
        inner = box.centred(round(side * 0.58), round(side * 0.58))
        self.stamp(icon(name, inner.width), inner.x, inner.y, tone.ink)

    def buttons(self, group: Sequence[Placed], size: int) -> None:
        """Labels share one size, though a very long one does not take the others all the way down with it."""
        px = self.px
        largest, smallest = px.type(size), px.fine_print
        # A narrow button spares its label little room for margins.
        rooms = [box.inset(max(px(7), (box.width - px(110)) // 9), box.height // 12) for _, box in group]
        labels = [(button.label, room) for (button, _), room in zip(group, rooms, strict=True)]
        shared = min((fit(label, room, BOLD, largest, smallest).size for label, room in labels), default=largest)
        shared = max(shared, round(largest * 0.7))
        for (button, box), room in zip(group, rooms, strict=True):
            look = BUTTONS[button.style]
            self.outlined(box, min(px(32), box.height // 5), look.fill, look.edge, px(2))
            self.write(fit(button.label, room, BOLD, shared, smallest), room, look.ink, MIDDLE)
        self.placed += group
