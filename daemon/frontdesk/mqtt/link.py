"""One connection to the broker.

Each has a client of its own, because paho would send what an earlier connection left queued: out of date, and twice.
"""

import math
import socket
import threading
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from paho.mqtt.client import Client, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode
from paho.mqtt.subscribeoptions import SubscribeOptions

from frontdesk.settings.mqtt import MqttSettings
from frontdesk.settings.paths import read_password

PATIENCE = 10  # seconds, for the broker to answer
KEEPALIVE = 15  # seconds; the last will follows a power cut by one and a half times this
LARGEST_PACKET = 65_536  # the broker drops anything larger, rather than send it here
HEADER = 10  # bytes that a packet has beside its topic and payload, at most
USUAL_WINDOW = 65_535
NO_SUBSCRIBERS = 0x10  # the broker took a message, and had nobody to give it to


class Message(NamedTuple):
    topic: str
    payload: str | bytes  # text is ASCII, as `json` writes it
    retained: bool = False


class Link:
    """Its methods raise OSError once the connection has failed. Any thread may send."""

    def __init__(self, settings: MqttSettings, name: str, will: Message, receive: Callable[[Message], None]) -> None:
        self._settings = settings
        self.heard: set[str] = set()  # the topics that had a subscriber when they were last published
        self._changed, self._sending = threading.Condition(), threading.Lock()
        self._answers: dict[int, ReasonCode] = {}  # by packet id
        self._accepted = False
        # The broker's limits, which paho ignores. A broker hangs up on a client that passes them.
        self._largest, self._window = math.inf, USUAL_WINDOW
        self._lost: str | None = None
        self._client = Client(CallbackAPIVersion.VERSION2, name, protocol=MQTTv5, reconnect_on_failure=False)
        self._client.will_set(will.topic, will.payload, 1, will.retained)
        self._client.on_connect = self._on_connect
        self._client.on_disconnect = self._on_disconnect
        self._client.on_publish = lambda _c, _u, packet, reason, _p: self._on_answer(packet, reason)
        self._client.on_subscribe = lambda _c, _u, packet, reasons, _p: self._on_answer(packet, reasons[0])
        self._client.on_message = lambda _c, _u, m: receive(Message(m.topic, bytes(m.payload), m.retain))
        self._client.on_socket_open = _send_at_once

    def open(self) -> None:
        """The password and certificates are read each time, so that new ones need no restart."""
        settings = self._settings
        if settings.username:
            self._client.username_pw_set(settings.username, read_password(settings.password_file, "mqtt-password"))
        if settings.tls:
            self._client.tls_set(str(settings.ca_file) if settings.ca_file else None)
        limits = Properties(PacketTypes.CONNECT)  # type: ignore[no-untyped-call]
        limits.MaximumPacketSize = LARGEST_PACKET
        self._client.connect(*settings.address, KEEPALIVE, clean_start=True, properties=limits)
        self._client.loop_start()
        self._await(lambda: self._accepted)

    def subscribe(self, topic: str) -> bool:
        """Nothing stored is sent, and whatever is published as retained arrives marked as such."""
        # At QoS 1, mosquitto 2.0.11 stops sending anything once it has dropped a run of oversized messages.
        options = SubscribeOptions(0, retainAsPublished=True, retainHandling=SubscribeOptions.RETAIN_DO_NOT_SEND)
        return not self._answer_to(self._client.subscribe(topic, options=options)[1] or 0).is_failure

    def send(self, messages: Sequence[Message]) -> list[bool]:
        """In order. Tells of each whether the broker took it."""
        self._raise_if_lost()
        taken = []
        for first in range(0, len(messages), self._window):
            with self._sending:
                self._raise_if_lost()
                taken += self._send_together(messages[first : first + self._window])
        return taken

    def fits(self, message: Message) -> bool:
        return HEADER + len(message.topic.encode()) + len(message.payload) <= self._largest

    def close(self) -> None:
        """Asks for the last will, which a polite goodbye would discard."""
        self.give_up("the connection was closed")
        with self._sending:
            self._client.disconnect(ReasonCode(PacketTypes.DISCONNECT, "Disconnect with will message"))
            self._client.loop_stop()
            del (
                self._client
            )  # paho holds two sockets until it is freed, which a cycle through its callbacks would put off

    def give_up(self, why: str) -> None:
        with self._changed:
            self._lost = self._lost or why
            self._changed.notify_all()

    def _send_together(self, messages: Sequence[Message]) -> list[bool]:
        packets = [
            self._client.publish(m.topic, m.payload, 1, m.retained).mid if self.fits(m) else None for m in messages
        ]
        taken = []
        for message, packet in zip(messages, packets, strict=True):
            answer = None if packet is None else self._answer_to(packet)
            taken.append(answer is not None and not answer.is_failure)
            (self.heard.add if taken[-1] and answer != NO_SUBSCRIBERS else self.heard.discard)(message.topic)
        return taken

    def _answer_to(self, packet: int) -> ReasonCode:
        self._await(lambda: packet in self._answers)
        return self._answers.pop(packet)

    def _raise_if_lost(self) -> None:
        if self._lost:
            raise ConnectionError(self._lost)

    def _await(self, condition: Callable[[], bool]) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._lost or condition(), PATIENCE)
            if not condition():
                self.give_up("it does not answer")
                self._raise_if_lost()

    def _on_connect(self, _client: Client, _data: Any, _flags: Any, reason: ReasonCode, limits: Any) -> None:
        self._largest = getattr(limits, "MaximumPacketSize", self._largest)
        self._window = getattr(limits, "ReceiveMaximum", self._window)
        if reason.is_failure:
            self.give_up(f"it refused the connection ({reason})")
        with self._changed:
            self._accepted = not reason.is_failure
            self._changed.notify_all()

    def _on_disconnect(self, _client: Client, _data: Any, flags: Any, reason: ReasonCode, _properties: Any) -> None:
        self.give_up(f"it hung up ({reason})" if flags.is_disconnect_packet_from_server else "the connection was lost")

    def _on_answer(self, packet: int, reason: ReasonCode) -> None:
        with self._changed:
            self._answers[packet] = reason
            self._changed.notify_all()


def _send_at_once(_client: Client, _data: Any, connection: Any) -> None:
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
