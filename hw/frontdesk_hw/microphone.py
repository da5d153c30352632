"""The microphone, as the rest of the desk sees it."""

from collections.abc import Callable, Mapping

from frontdesk_hw.sound import MICROPHONE_RATE, Block

DEAD_AFTER = 10  # seconds of exact zeros, which no room gives


class Microphone:
    def __init__(self) -> None:
        self.on_block: Callable[[Block], None] = lambda _: None  # called on the device's thread
        self.node: str | None = None
        self.virtual = False  # then it gives zeros whenever nobody speaks
        self.dropouts = 0
        self._fault: str | None = None
        self._zeros = 0

    @property
    def fault(self) -> str | None:
        dead = self._zeros >= DEAD_AFTER * MICROPHONE_RATE and not self.virtual
        return self._fault or (f"the microphone '{self.node}' gives only zeros; is it muted?" if dead else None)

    @property
    def figures(self) -> Mapping[str, object]:
        return {"node": self.node, "dropouts": self.dropouts, "seconds_of_zeros": self._zeros // MICROPHONE_RATE}

    def report(self, fault: str | None) -> None:
        self._fault = fault

    def deliver(self, block: Block) -> None:
        self._zeros = 0 if block.samples.any() else self._zeros + len(block.samples)
        self.on_block(block)
