"""Chromium, and `frontdesk staff` serving the page to it."""

import json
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
            page.clock.install(time=now)
        page.goto(url)
        if user:
            sign_in(page, user, password(user))
        yield page
        assert not errors


def sign_in(page, user, secret):
    page.get_by_label("User").fill(user)
    page.get_by_label("Password").fill(secret)
    page.keyboard.press("Enter")
