"""Chromium, and `frontdesk staff` serving the page to it."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.rig.mosquitto import password
from tests.rig.process import running

FRONTDESK = Path(sys.executable).with_name("frontdesk")
FLAGS = ("--disable-gpu", "--disable-quic")  # Playwright adds those that keep it off the network
DESKTOP = {"width": 1440, "height": 900}

# Notes the shape of every tone that the page starts.
EAVESDROP = """
window.tones = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...when) { tones.push(this.type); start.apply(this, when); };
"""

# Sets the page's date, and lets a test speed up its timeouts. Playwright's own clock would upset the MQTT keep-alive.
CLOCK = """
const [now, wait, shift] = [Date.now, setTimeout, %f - Date.now()];
Date.now = () => now() + shift;
window.haste = 1;
window.setTimeout = (run, delay = 0, ...rest) => wait(run, delay / haste, ...rest);
"""

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    program = shutil.which("chromium")
    assert program, "these tests need chromium on PATH"
    with sync_playwright() as driver, closing(driver.chromium.launch(executable_path=program, args=FLAGS)) as browser:
        yield browser


@contextmanager
def served(*options):
    """Gives what the command printed."""
    with running(FRONTDESK, "staff", "--port", 0, "--json", *options, stdout=subprocess.PIPE) as process:
        yield json.loads(process.stdout.readline())


@contextmanager
def staff_page(browser, url, user="staff", now=None, **device):
    """Signed in, far from the practice's time zone. A script's error, or a breach of the page's policy, fails it."""
    with browser.new_context(**{"timezone_id": "Pacific/Honolulu", "viewport": DESKTOP} | device) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        page.add_init_script(EAVESDROP)
        if now:
            page.add_init_script(CLOCK % (1000 * now.timestamp()))
        page.goto(url)
        if user:
            sign_in(page, user, password(user))
        yield page
        assert not errors


def sign_in(page, user, secret):
    page.get_by_label("User").fill(user)
    page.get_by_label("Password").fill(secret)
    page.keyboard.press("Enter")


def press(scope, label):
    scope.get_by_role("button", name=label, exact=True).click()


def fill(scope, **values):
    """By the fields' labels."""
    for label, value in values.items():
        scope.get_by_label(re.compile(f"^{label}")).fill(value)


def add_kiosk(broker, folder, kiosk):
    """Gives another kiosk a password and a copy of the shipped ACL's block, as docs/mqtt.md says to."""
    acl = folder / "frontdesk.acl"
    block = re.search(r"(?m)^user lobby\n(topic .*\n)+", acl.read_text())[0]
    acl.write_text(f"{acl.read_text()}\n{block.replace('lobby', kiosk)}")
    subprocess.run(["mosquitto_passwd", "-b", folder / "frontdesk.passwords", kiosk, password(kiosk)], check=True)
    broker.stop()
    broker.start()


def mqtt_section(broker, folder, kiosk):
    (file := folder / f"{kiosk}.password").write_text(password(kiosk))
    return {"url": broker.url, "username": kiosk, "password_file": str(file), "staff_operations": True}
