"""The kiosk's topics on one connection, and what the broker made of each. Any thread may publish."""

import json
from collections.abc import Mapping, Sequence

from frontdesk.diary.records import Json
from frontdesk.mqtt.link import Link, Message
from frontdesk.mqtt.requests import too_large_to_send


class Outlet:
    """Its methods raise OSError once the connection has failed."""

    def __init__(self, link: Link, root: str) -> None:
        self.link, self._root = link, root
        self.refused = set() if link.subscribe(requests := f"{root}/request/+") else {requests}
        self._retained: dict[str, str] = {}  # what each topic was last given

    def retain(self, wanted: Mapping[str, str]) -> None:
        """Sends those that have changed."""
        news = [Message(topic, text, True) for topic, text in wanted.items() if self._retained.get(topic) != text]
        for message, taken in zip(news, self.link.send(news), strict=True):
            self._retained[message.topic] = str(message.payload)
            self._note(message.topic, taken)

    def send_again(self, *topics: str) -> None:
        """At the next `retain`."""
        for topic in topics:
            self._retained.pop(topic, None)

    def announce(self, events: Sequence[Json]) -> bool:
        """Whether the broker took them all."""
        topic = f"{self._root}/event"
        self._note(topic, all(self.link.send([Message(topic, as_json(event)) for event in events])))
        return topic not in self.refused

    def answer(self, responses: Sequence[tuple[str, Json]]) -> None:
        """Each is an operation's name and its response."""
        messages = []
        for operation, response in responses:
            message = Message(f"{self._root}/response/{operation}", as_json(response))
            fits = self.link.fits(message)
            messages.append(message if fits else message._replace(payload=as_json(too_large_to_send(response))))
        self._note(f"{self._root}/response/+", all(self.link.send(messages)))

    def _note(self, topic: str, taken: bool) -> None:
        (self.refused.discard if taken else self.refused.add)(topic)


def as_json(payload: object) -> str:
    return json.dumps(payload, default=str, skipkeys=True)
