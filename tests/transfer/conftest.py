from contextlib import closing

import pytest

from frontdesk.diary import open_diary
from frontdesk.transfer.importing import read_import
from frontdesk.transfer.options import Options
from tests.rig.diary import NOW, settings


@pytest.fixture(scope="session")
def preview(tmp_path_factory):
    """What a file would add to an empty diary."""
    folder = tmp_path_factory.mktemp("preview")
    with closing(open_diary(settings(), folder, lambda: NOW)) as diary:

        def preview(content, **options):
            (folder / "file").write_bytes(content if isinstance(content, bytes) else content.encode())
            return read_import(folder / "file", diary, Options(**options)).preview(diary)

        yield preview


@pytest.fixture
def booked(preview):
    return lambda content, **options: [
        f"{w.slot.start:%Y-%m-%d %H:%M}-{w.end:%H:%M} {w.name}, {w.slot.service}, {w.slot.practitioner}, {w.status}"
        for w in (change.wanted for change in preview(content, **options)[0].changes)
    ]
