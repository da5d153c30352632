"""Requests that wait for the diary. One that cannot have its turn in time is answered without it."""

import threading
import time
from collections import deque

from frontdesk.mqtt.link import Message
from frontdesk.mqtt.requests import LARGEST_REQUEST

ABOUT_CALLS = ("/calls", "/acknowledge")
CALLS_PATIENCE, PATIENCE = 0.5, 5.0  # seconds
MOST_WAITING = 1000  # any more are overdue at once
MOST_KEPT = 20_000  # only a flood that outruns even "busy" gets here
AT_ONCE = 100


class Inbox:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._about_calls: deque[tuple[float, Message]] = deque()  # each with the time at which it is overdue
        self._others: deque[tuple[float, Message]] = deque()
        self.dropped = 0

    def put(self, request: Message) -> None:
        urgent = request.topic.endswith(ABOUT_CALLS)
        queue, patience = (self._about_calls, CALLS_PATIENCE) if urgent else (self._others, PATIENCE)
        request = request._replace(payload=request.payload[: LARGEST_REQUEST + 1])  # still enough to be refused
        with self._lock:
            if len(queue) < MOST_KEPT:
                queue.append((time.monotonic() + patience, request))
            else:
                self.dropped += 1

    def take(self) -> Message | None:
        with self._lock:
            queue = self._about_calls or self._others
            return queue.popleft()[1] if queue else None

    def take_overdue(self) -> list[Message]:
        overdue: list[Message] = []
        with self._lock:
            for queue in (self._about_calls, self._others):
                while (
                    queue and len(overdue) < AT_ONCE and (len(queue) > MOST_WAITING or queue[0][0] < time.monotonic())
                ):
                    overdue.append(queue.popleft()[1])
        return overdue

    def clear(self) -> None:
        with self._lock:
            self._about_calls.clear()
            self._others.clear()
