"""Keeps the microphone and the speaker open, through unplugging and restarts of PipeWire."""

from threading import Event, Thread

from frontdesk_hw.graph import Node, NoPipeWireError, nodes
from frontdesk_hw.microphone import Microphone
from frontdesk_hw.playback import Playback
from frontdesk_hw.streams import Input, Output, Stream

LOOK_EVERY = 0.25  # seconds


class Devices:
    """A device without a name is the system's default when first found, and stays that one."""

    def __init__(self, microphone: str | None, speaker: str | None, channels: int = 1) -> None:
        self.microphone, self.speaker = Microphone(), Playback()
        self.microphone.node, self.speaker.node = microphone, speaker
        self._streams = Input(self.microphone, channels), Output(self.speaker)
        for stream in self._streams:
            stream.part.report(f"the {stream.role} is not open yet")
        self._closing = Event()
        self._keeper = Thread(target=self._keep, name="devices", daemon=True)

    def start(self) -> None:
        """Returns when each device is either running or at fault."""
        self._tend()
        self._keeper.start()

    def close(self) -> None:
        self._closing.set()
        if self._keeper.is_alive():
            self._keeper.join()
        for stream in self._streams:
            stream.close()

    def _keep(self) -> None:
        while not self._closing.wait(LOOK_EVERY):
            self._tend()

    def _tend(self) -> None:
        for stream in self._streams:
            if stream.is_open and stream.has_stalled():
                stream.part.report(f"the {stream.role} '{stream.part.node}' has stopped")
                stream.close()
        for stream in self._streams:
            if not stream.is_open:
                try:
                    stream.open(self._find(stream))
                    stream.part.report(None)
                except (OSError, NoPipeWireError) as error:
                    stream.part.report(str(error))
                    stream.close()

    @staticmethod
    def _find(stream: Stream) -> Node:
        wanted = stream.part.node
        for node in nodes():
            if node.kind == stream.kind and (node.name == wanted if wanted else node.default):
                if node.channels < stream.channels:
                    raise OSError(f"the {stream.role} '{node.name}' has {node.channels} of {stream.channels} channels")
                return node
        raise OSError(f"the {stream.role} '{wanted}' is not plugged in" if wanted else f"there is no {stream.role}")
