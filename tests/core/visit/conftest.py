import pytest

from tests.rig.lobby import open_lobby


@pytest.fixture
def lobby():
    with open_lobby() as opened:
        yield opened
