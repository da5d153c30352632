"""The shipped broker, a diary on a stopped clock, the kiosk's MQTT side, and the page."""

from contextlib import closing
from threading import Thread

from frontdesk.diary import open_diary
from frontdesk.mqtt import Broker
from frontdesk_display.staff.client import client
from frontdesk_display.staff.server import PageServer
from tests.rig.browser import mqtt_section, staff_page
from tests.rig.diary import NOW, settings
from tests.rig.mosquitto import mosquitto

IDLE = {"ready": True, "state": "IDLE", "asking": None, "speaking": False, "task": None, "help": False}
WELL = {"ok": True, "parts": {"microphone": {"ok": True, "fault": None}}}


class Office:
    def __init__(self, stack, folder, browser, practice=None):
        self.folder, self._stack, self._browser, self._practice = folder, stack, browser, practice
        self.broker = stack.enter_context(mosquitto(folder, secured=True))
        self.diary = self.diary_of("lobby")
        address = f"ws://127.0.0.1:{self.broker.websockets_port}"
        self._server = stack.enter_context(PageServer("127.0.0.1", 0, address, client()))
        Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        stack.callback(self._server.shutdown)

    def diary_of(self, kiosk):
        opened = open_diary(settings(self._practice, kiosk={"id": kiosk}), self.folder, lambda: NOW)
        return self._stack.enter_context(closing(opened))

    def kiosk(self, name="lobby", diary=None, **changes):
        section = mqtt_section(self.broker, self.folder, name) | changes
        kiosk = Broker(settings(self._practice, kiosk={"id": name}, mqtt=section), diary or self.diary_of(name))
        kiosk.publish_state(IDLE)
        kiosk.publish_health(WELL)
        kiosk.start()
        return self._stack.enter_context(closing(kiosk))

    def page(self, user="staff", now=NOW, **device):
        return self._stack.enter_context(staff_page(self._browser, self._server.url, user, now, **device))
