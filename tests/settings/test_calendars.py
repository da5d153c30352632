import json

import pytest

from frontdesk.errors import InputError
from frontdesk.settings.file import load_settings
from tests.rig.diary import PRACTICE


def test_mistakes_are_named_and_the_address_is_not(tmp_path):
    calendars = [
        {"practitioner": "Dr Armin", "url": "ftp://secret"},
        {"practitioner": "Dr Berg"},
        {"practitioner": "Dr Berg", "file": "berg.ics", "every_seconds": 900},
    ]
    (tmp_path / "settings.yaml").write_text(json.dumps({"practice": PRACTICE, "calendars": calendars}))
    with pytest.raises(InputError, match="5 mistakes") as refusal:
        load_settings(tmp_path / "settings.yaml")
    causes = "not one of the practitioners", "https://", "exactly one of", "already has", "stale between reads"
    assert [cause for cause in (*causes, "secret") if cause in str(refusal.value)] == [*causes]
