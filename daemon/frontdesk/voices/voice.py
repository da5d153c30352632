"""The one interface behind which Piper and MiniCPM-o stand."""

from collections.abc import Iterable
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from frontdesk.core.effects import Reply
from frontdesk.core.facts import Facts
from frontdesk.health import Part


class Voice(Part, Protocol):
    """No method blocks. A voice sends its sound to the speaker, and posts `Played` as each phrase has been heard."""

    def say(self, reply: Reply) -> None: ...

    def prepare(self, reply: Reply) -> None:
        """These phrases are likely to be asked for next."""

    def warm(self, phrases: Iterable[str], language: str) -> None:
        """These phrases will be asked for again and again."""

    def cancel(self, reply: int) -> None:
        """Make no more sound for this reply. The speaker has been silenced already."""

    def hear(self, samples: NDArray[np.float32]) -> None:
        """The room's sound at 16 kHz, as it comes."""

    def see(self, frame: NDArray[np.uint8], facts: Facts) -> None:
        """The operator frame (RGB) and the facts behind it. Called before `say` whenever they change."""

    def forget(self) -> None:
        """The visit is over."""

    def close(self) -> None: ...
