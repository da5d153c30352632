"""The microphone, as the rest of the desk sees it."""

from collections.abc import Callable, Mapping

from frontdesk_hw.sound import MICROPHONE_RATE, Block


class Microphone:
    def __init__(self) -> None:
        self.on_block: Callable[[Block], None] = lambda _: None  # called on the device's thread
        self.node: str | None = None
        self.dropouts = 0
        self._fault: str | None = None
        self._zeros = 0

    @property
    def fault(self) -> str | None:
        return self._fault

    @property
    def figures(self) -> Mapping[str, object]:
        return {"node": self.node, "dropouts": self.dropouts, "seconds_of_zeros": self._zeros // MICROPHONE_RATE}

    def report(self, fault: str | None) -> None:
        self._fault = fault

    def deliver(self, block: Block) -> None:
        self._zeros = 0 if block.samples.any() else self._zeros + len(block.samples)
        self.on_block(block)
