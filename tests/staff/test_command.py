"""`frontdesk staff`."""

import socket
import ssl
import subprocess
from urllib.error import HTTPError
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import pytest

from frontdesk.cli.staff import staff
from frontdesk.errors import InputError
from tests.rig.browser import served
from tests.rig.daemon import SETTINGS


def get(url, context=None):
    with build_opener(ProxyHandler({}), HTTPSHandler(context=context)).open(url) as response:
        return response.read().decode(), response.headers


def test_it_serves_the_page_and_nothing_else_on_loopback_under_a_policy():
    with served() as printed:
        assert printed["url"].startswith("http://127.0.0.1:")
        page, headers = get(printed["url"])
        assert "<title>Front desk</title>" in page
        policy = headers["Content-Security-Policy"]
        for rule in ("default-src 'none';", "script-src 'self';", "connect-src 'self' ws://127.0.0.1:9001;"):
            assert rule in policy
        for path in ("server.py", "../server.py", "page/"):
            with pytest.raises(HTTPError, match="404"):
                get(printed["url"] + path)


def test_it_serves_https_and_takes_the_brokers_host_from_the_settings(tmp_path):
    certificate, key, settings = tmp_path / "crt", tmp_path / "key", tmp_path / "desk.yaml"
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=page -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    settings.write_text(SETTINGS.read_text() + "mqtt: {url: 'mqtts://broker.example'}\n")
    with served("--config", settings, "--certificate", certificate, "--key", key) as printed:
        script, _ = get(printed["url"] + "broker.js", ssl.create_default_context(cafile=certificate))
    assert '"wss://broker.example:9002"' in script


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"broker": "mqtt://127.0.0.1:1883"}, "must look like ws://"),
        ({"broker": "ws://127.0.0.1; script-src *"}, "must look like ws://"),
        ({"host": "0.0.0.0"}, "add --broker"),
        ({"certificate": SETTINGS}, "cannot be used"),
        ({"key": SETTINGS}, "needs --certificate"),
        ({}, "already in use"),
    ],
)
def test_bad_options_are_explained(options, message):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match=message):
        staff(port=taken.getsockname()[1], **options)


@pytest.mark.parametrize(
    ("npm", "message"),
    [
        (None, "npm is not installed"),
        ("echo no network >&2; exit 1", "no network"),
        ('echo other > "mqtt-${2#*@}.tgz"', "wrong checksum"),
    ],
)
def test_a_failed_fetch_is_explained_and_leaves_nothing(npm, message, tmp_path, monkeypatch):
    if npm:
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{npm}\n")
        (tmp_path / "npm").chmod(0o755)
    for variable in ("PATH", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    with pytest.raises(InputError, match=message):
        staff(fetch=True)
    assert not list((tmp_path / "frontdesk/staff").iterdir())
