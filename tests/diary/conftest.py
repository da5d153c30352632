from contextlib import ExitStack, closing

import pytest

from frontdesk.diary import open_diary
from tests.rig.diary import NOW, settings
from tests.rig.postgres import postgres


@pytest.fixture(scope="session")
def server():
    with postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def sections(request):
    """The settings that choose the database."""
    if request.param == "sqlite":
        return {}
    return {"diary": {"url": request.getfixturevalue("server").new_database()}}


@pytest.fixture
def reopen(sections, tmp_path):
    with ExitStack() as stack:
        yield lambda now=NOW, kiosk="lobby": stack.enter_context(
            closing(open_diary(settings(kiosk={"id": kiosk}, **sections), tmp_path, lambda: now))
        )


@pytest.fixture
def diary(reopen):
    return reopen()
