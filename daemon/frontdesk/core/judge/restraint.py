"""When the model may ask to speak unprompted. Left to itself, it talks too much."""

from dataclasses import dataclass

SECONDS_BETWEEN = 6
MOST_ON_A_SCREEN = 2


@dataclass
class Restraint:
    """For one visit. The floor still has the last word."""

    _lines: tuple[str, ...] = ()
    _on_this_screen: int = 0
    _prompted_at: float | None = None  # None: it has had its one remark since the desk last had something to say

    def saw(self, lines: tuple[str, ...]) -> None:
        if lines != self._lines:
            self._lines, self._on_this_screen = lines, 0

    def spoke(self, at: float, prompted: bool) -> None:
        self._prompted_at = at if prompted else None
        self._on_this_screen += not prompted

    def may_ask(self, at: float) -> bool:
        rested = self._prompted_at is not None and at - self._prompted_at >= SECONDS_BETWEEN
        return rested and self._on_this_screen < MOST_ON_A_SCREEN
