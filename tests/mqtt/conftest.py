from contextlib import ExitStack, closing

import pytest

from frontdesk.diary import open_diary
from frontdesk.mqtt import Broker
from tests.rig.diary import NOW, settings
from tests.rig.mosquitto import Dashboard, mosquitto, password


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def server(stack, tmp_path):
    return stack.enter_context(mosquitto(tmp_path, secured=True))


@pytest.fixture
def diary(stack, tmp_path):
    return stack.enter_context(closing(open_diary(settings(), tmp_path, lambda: NOW)))


@pytest.fixture
def connect(stack, server, diary, tmp_path):
    """Starts the kiosk's side, with any changes to its `mqtt` section."""
    (tmp_path / "password").write_text(password("lobby") + "\r\n")
    section = {"url": server.url, "username": "lobby", "password_file": tmp_path / "password", "staff_operations": True}

    def connect(**changes):
        broker = stack.enter_context(closing(Broker(settings(mqtt=section | changes), diary)))
        broker.start()
        return broker

    return connect


@pytest.fixture
def staff(stack, server):
    return stack.enter_context(Dashboard(server, "staff"))
