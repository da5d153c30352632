"""A private mosquitto, and a client that keeps all that it hears."""

import getpass
import json
import re
import shutil
import socket
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager
from importlib.resources import files
from itertools import count

from paho.mqtt.client import Client, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties

from tests.rig.process import eventually, free_port, running

SHIPPED = files("frontdesk_configs") / "mosquitto"
USERS = ("lobby", "staff", "display", "homeassistant")


def password(user):
    return f"{user} password"


class Mosquitto:
    """The shipped set-up on free ports: with its passwords and ACL if `secured`, else open to anyone."""

    def __init__(self, folder, secured, more):
        self.port, self.websockets_port = free_port(), free_port()
        self.url = f"mqtt://127.0.0.1:{self.port}"
        self._file = folder / "mosquitto.conf"
        self._stack = ExitStack()
        ports = {"1883": self.port, "9001": self.websockets_port}
        text = (SHIPPED / "frontdesk.conf").read_text().replace("/etc/mosquitto", str(folder))
        text = re.sub(r"(?m)^listener (\d+)", lambda match: f"listener {ports[match[1]]}", text)
        if secured:
            (folder / "frontdesk.acl").write_text((SHIPPED / "frontdesk.acl").read_text())
            (folder / "frontdesk.passwords").write_text("".join(f"{user}:{password(user)}\n" for user in USERS))
            subprocess.run(["mosquitto_passwd", "-U", folder / "frontdesk.passwords"], check=True)
        else:
            text = re.sub(r"(?m)^(password|acl)_file .*", "", text).replace("anonymous false", "anonymous true")
        self._file.write_text(f"user {getpass.getuser()}\npersistence_location {folder}/\n{text}\n{more}\n")

    def start(self):
        program = shutil.which("mosquitto") or "/usr/sbin/mosquitto"
        self._stack.enter_context(running(program, "-c", self._file, stderr=subprocess.DEVNULL))
        eventually(self._answers, "mosquitto")

    def stop(self):
        self._stack.close()

    def _answers(self):
        with socket.socket() as plain, socket.socket() as websockets:
            probes = {plain: self.port, websockets: self.websockets_port}
            return all(probe.connect_ex(("127.0.0.1", port)) == 0 for probe, port in probes.items())


@contextmanager
def mosquitto(folder, secured=False, more=""):
    server = Mosquitto(folder, secured, more)
    try:
        server.start()
        yield server
    finally:
        server.stop()


class Dashboard:
    """Its session is persistent, so it misses nothing while it or the broker is away."""

    _numbers = count()

    def __init__(self, server, user=None, kiosk="lobby", websockets=False):
        self.root = f"frontdesk/{kiosk}"
        self.messages = []
        name, transport = f"dashboard{next(self._numbers)}", "websockets" if websockets else "tcp"
        self.client = Client(CallbackAPIVersion.VERSION2, name, protocol=MQTTv5, transport=transport)
        if user:
            self.client.username_pw_set(user, password(user))
        subscribed = threading.Event()
        self.client.on_message = lambda _client, _data, message: self.messages.append((message, time.monotonic()))
        self.client.on_subscribe = lambda *_: subscribed.set()
        self.client.reconnect_delay_set(0.05, 0.2)
        session = Properties(PacketTypes.CONNECT)
        session.SessionExpiryInterval = 3600
        port = server.websockets_port if websockets else server.port
        self.client.connect("127.0.0.1", port, clean_start=False, properties=session)
        self.client.loop_start()
        self.client.subscribe("#", 1)
        assert subscribed.wait(30)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.disconnect()
        self.client.loop_stop()

    def heard(self, topic):
        payloads = [message.payload for message, _ in self.messages if message.topic == f"{self.root}/{topic}"]
        return [payload.decode() if topic == "availability" else json.loads(payload) for payload in payloads]

    def latest(self, topic, condition=lambda _: True):
        """Waits until the topic's last payload meets the condition."""
        return eventually(lambda: [p for p in self.heard(topic)[-1:] if condition(p)], topic)[0]

    def send(self, operation, payload, retain=False):
        raw = json.dumps(payload) if isinstance(payload, dict) else payload
        self.client.publish(f"{self.root}/request/{operation}", raw, 1, retain).wait_for_publish(30)

    def ask(self, operation, retain=False, **fields):
        before = len(self.heard(f"response/{operation}"))
        self.send(operation, {"id": f"request{next(self._numbers)}", **fields}, retain)
        return eventually(lambda: self.heard(f"response/{operation}")[before:], f"a response to {operation}")[0]
