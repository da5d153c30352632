from contextlib import ExitStack

import pytest

from tests.rig.browser import chromium
from tests.staff.office import Office


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def office(browser, tmp_path):
    with ExitStack() as stack:
        yield Office(stack, tmp_path, browser)
