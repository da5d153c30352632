import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from zipfile import ZipFile

import pytest

from frontdesk.appliance.steps import SOURCES

CHECKOUT = Path(__file__).parents[2]
PACKAGES = {"daemon": "", "display": "", "hw": "", "configs": "frontdesk_configs", "systemd": "frontdesk_units"}


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    """Built, as the installer builds it, from a copy of the sources alone."""
    source, folder = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("wheel")
    subprocess.run(["cp", "-r", *SOURCES, source], cwd=CHECKOUT, check=True)
    build = f"from setuptools.build_meta import build_wheel; build_wheel({str(source)!r})"
    subprocess.run([sys.executable, "-P", "-c", build], cwd=source, check=True, capture_output=True)
    with ZipFile(next(source.glob("*.whl"))) as wheel:
        wheel.extractall(folder)
    shutil.rmtree(source)
    return folder


def test_the_wheel_holds_every_config_unit_migration_and_page(unpacked):
    expected = [
        unpacked / package / file.relative_to(CHECKOUT / folder)
        for folder, package in PACKAGES.items()
        for file in (CHECKOUT / folder).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    ]
    assert {".service", ".timer", ".toml", ".acl", ".lua", ".html"} <= {file.suffix for file in expected}
    assert [file for file in expected if not file.exists()] == []


def test_it_makes_a_diary_and_talks_with_no_checkout_in_sight(unpacked, tmp_path):
    # -S keeps the editable install, which points at the checkout, from being loaded.
    program = [sys.executable, "-S", "-c", "from frontdesk.cli.main import main; main()", "chat", "--json"]
    options = ["--config", unpacked / "frontdesk_configs/frontdesk.yaml", "--state-dir", tmp_path]
    env = os.environ | {"PYTHONPATH": f"{unpacked}:{sysconfig.get_path('purelib')}"}
    reply = subprocess.check_output([*program, *options], input=b'{"say": "book a check-up"}\n', cwd=tmp_path, env=env)
    assert json.loads(reply)["asking"] == "date"
