"""All of MQTT that needs the diary: events, the topics drawn from it, and staff operations."""

import time
from collections.abc import Callable

from frontdesk.core.bookings import DiaryUnavailableError
from frontdesk.diary import Diary
from frontdesk.diary.records import Json
from frontdesk.mqtt import retained
from frontdesk.mqtt.outlet import Outlet

REFRESH = 20  # seconds, like the next; the retained topics change as time passes
RETRY = 1  # after the diary failed, or the broker refused an event


class Feed:
    """It may wait for the diary for seconds, so it has a thread to itself."""

    def __init__(self, diary: Diary, changed: Callable[[], None]) -> None:
        self._diary, self._changed = diary, changed
        self.topics: Json = {}  # as the diary last had them
        self.events = 0
        self._published: int | None = None  # the last event that the broker took
        self._next_refresh = self._next_try = 0.0

    def catch_up(self, outlet: Outlet) -> bool:
        """Whether more may be waiting."""
        if time.monotonic() < self._next_try:
            return False
        try:
            more = self._publish_events(outlet)
            if time.monotonic() >= self._next_refresh:
                self._refresh()
        except DiaryUnavailableError:  # which the diary reports for itself
            self._next_try, more = time.monotonic() + RETRY, False
        return more

    def _publish_events(self, outlet: Outlet) -> bool:
        """The diary learns of each batch only after the broker has it: a crash between the two repeats it."""
        if self._published is None:
            self._published = self._diary.published()
        if not (events := self._diary.events(self._published)):
            return False
        self._next_refresh = 0.0
        if not outlet.announce(events):
            self._next_try = time.monotonic() + RETRY
            return False
        self.events += len(events)
        self._published = last = events[-1]["id"]
        with self._diary.transaction() as transaction:
            transaction.mark_published(last)
        return True

    def _refresh(self) -> None:
        self._diary.switchboard.sync()
        self._changed()
        self.topics = retained.from_diary(self._diary)
        self._changed()
        self._next_refresh = time.monotonic() + REFRESH
