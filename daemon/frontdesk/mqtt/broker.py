"""Keeps the broker up to date from two threads, so that it never delays a visitor, nor the diary a call for staff."""

import logging
import random
import threading
import time
from collections.abc import Mapping
from contextlib import closing, suppress

from frontdesk.diary import Diary
from frontdesk.mqtt import home_assistant, retained
from frontdesk.mqtt.feed import Feed
from frontdesk.mqtt.inbox import Inbox
from frontdesk.mqtt.link import Link, Message
from frontdesk.mqtt.outlet import Outlet, as_json
from frontdesk.mqtt.requests import respond
from frontdesk.settings.schema import Settings

log = logging.getLogger(__name__)

# In seconds.
POLL = 0.025  # for events that other processes wrote
LOOK = 0.25  # for requests that are overdue, and a lost connection
TRY_AGAIN = 2  # a topic that was refused, or `help` while nobody is subscribed to it
BACK_OFF = (0.25, 10.0)
CLOSING = 1

SHOWING_CALLS = ("help", "summary", "event")
INTERNAL_ERROR = "an internal error; see the log"


class Broker:
    """No method raises or waits, but that `close` gives the last events a second to leave."""

    def __init__(self, settings: Settings, diary: Diary) -> None:
        assert settings.mqtt is not None
        self._mqtt, self._diary, self._root = settings.mqtt, diary, settings.kiosk.topic
        self._connecting = threading.Thread(target=self._keep_connected, name="mqtt", daemon=True)
        self._feeding = threading.Thread(target=self._keep_feeding, name="mqtt feed", daemon=True)
        self._news, self._work, self._closing = threading.Event(), threading.Event(), threading.Event()
        self._inbox, self._feed = Inbox(), Feed(diary, self._news.set)
        self._outlet: Outlet | None = None
        self._down: str | None = "not connected yet"
        self._connections = self._requests = 0
        self._wanted: dict[str, str] = {}  # the payload of each retained topic that owes nothing to the diary
        self._retain("practice", retained.practice(settings))
        if self._mqtt.home_assistant:
            self._wanted |= {topic: as_json(config) for topic, config in home_assistant.discovery(settings.kiosk)}
        self._wanted[f"{self._root}/availability"] = "online"

    @property
    def fault(self) -> str | None:
        outlet = self._outlet
        refused = ", ".join(sorted(outlet.refused.copy())) if outlet else ""
        return self._down or (f"the broker refuses {refused}" if refused else None)

    @property
    def figures(self) -> Mapping[str, object]:
        counts = {"connections": self._connections, "events": self._feed.events, "requests": self._requests}
        return counts | {"requests_dropped": self._inbox.dropped, "reaches_staff": self.reaches_staff}

    @property
    def reaches_staff(self) -> bool:
        """Whether anybody was subscribed to a topic that shows calls, when it was last published."""
        outlet = self._outlet
        topics = SHOWING_CALLS[:-1] if self._diary.fault else SHOWING_CALLS  # events come through the diary
        return outlet is not None and any(f"{self._root}/{topic}" in outlet.link.heard for topic in topics)

    def start(self) -> None:
        self._feeding.start()
        self._connecting.start()

    def close(self) -> None:
        self._closing.set()
        self.flush()
        if self._connecting.is_alive():
            self._connecting.join(CLOSING)

    def publish_state(self, state: Mapping[str, object]) -> None:
        self._retain("state", dict(state))

    def publish_health(self, health: Mapping[str, object]) -> None:
        self._retain("health", dict(health))

    def flush(self) -> None:
        """There is a new call, or the diary has changed."""
        self._news.set()
        self._work.set()

    def _retain(self, name: str, payload: object) -> None:
        self._wanted[f"{self._root}/{name}"] = as_json(payload)
        self._news.set()

    def _receive(self, request: Message) -> None:
        self._requests += 1
        self._inbox.put(request)
        self._work.set()

    def _keep_connected(self) -> None:
        pause, will = BACK_OFF[0], Message(f"{self._root}/availability", "offline", retained=True)
        while not self._closing.is_set():
            began = time.monotonic()
            try:
                with closing(Link(self._mqtt, self._root.replace("/", "-"), will, self._receive)) as link:
                    link.open()
                    self._serve(Outlet(link, self._root))
            except (OSError, UnicodeError) as error:
                self._down = f"no broker at {self._mqtt.url}: {error}"
            except Exception:
                log.exception("MQTT failed, and starts again")
                self._down = INTERNAL_ERROR
            worked = self._outlet and time.monotonic() - began > BACK_OFF[0]
            pause = BACK_OFF[0] if worked else min(2 * pause, BACK_OFF[1])
            self._outlet = None
            self._inbox.clear()  # whoever asked has given up by the time that they could be answered
            self._closing.wait(pause * random.uniform(0.5, 1))

    def _serve(self, outlet: Outlet) -> None:
        self._connections += 1
        self._outlet, self._down = outlet, None
        try_again = time.monotonic() + TRY_AGAIN
        while True:
            self._news.clear()
            if last_round := self._closing.is_set():
                self._feeding.join(CLOSING / 2)
            if time.monotonic() >= try_again:
                outlet.send_again(*outlet.refused.copy(), *[f"{self._root}/help"] * (not self.reaches_staff))
                try_again = time.monotonic() + TRY_AGAIN
            self._publish_retained(outlet)
            if overdue := self._inbox.take_overdue():
                self._answer(outlet, overdue, overdue=True)
            elif last_round:
                return
            else:
                self._news.wait(LOOK)

    def _publish_retained(self, outlet: Outlet) -> None:
        topics = retained.with_calls(self._feed.topics, self._diary.switchboard)
        outlet.retain({f"{self._root}/{name}": as_json(payload) for name, payload in topics.items()} | self._wanted)

    def _keep_feeding(self) -> None:
        last_round = False
        while not last_round:
            self._work.clear()
            last_round, outlet, more = self._closing.is_set(), self._outlet, False
            if outlet:
                try:
                    with suppress(OSError):  # the other thread meets it too, and connects again
                        more = self._feed_once(outlet)
                except Exception:
                    log.exception("MQTT failed, and starts again")
                    outlet.link.give_up(INTERNAL_ERROR)
                    self._closing.wait(BACK_OFF[0])
            if not (more or last_round):
                self._work.wait(POLL)

    def _feed_once(self, outlet: Outlet) -> bool:
        """Whether more may be waiting."""
        if request := self._inbox.take():
            self._answer(outlet, [request])
        return self._feed.catch_up(outlet) or request is not None

    def _answer(self, outlet: Outlet, requests: list[Message], overdue: bool = False) -> None:
        named = [(request.topic.rpartition("/")[2], request) for request in requests]
        enabled = self._mqtt.staff_operations
        outlet.answer([(name, respond(self._diary, name, request, enabled, overdue)) for name, request in named])
        self._news.set()  # it may have answered a call
