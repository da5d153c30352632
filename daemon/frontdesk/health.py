"""How each part of the desk reports its condition."""

from collections.abc import Mapping
from typing import Protocol


class Part(Protocol):
    """The loop reads these a few times a second, so neither may block."""

    @property
    def fault(self) -> str | None:
        """What is wrong, in a few words for a technician. It clears when the part has recovered."""

    @property
    def figures(self) -> Mapping[str, object]:
        """Whatever else belongs on the `health` topic."""
