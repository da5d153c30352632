import shutil

import pytest

from frontdesk import languages
from frontdesk.errors import InputError


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        ("words.toml", "firm_yes =", "firm_yess =", r"words.toml: firm_yes: Field required; firm_yess: Extra"),
        ("phrases.toml", '"Monday", ', "", r"phrases.toml: calendar.weekdays: .* at least 7"),
        ("patterns/help.toml", "pain = [", "pain = ", r"help.toml: .*line \d+"),
        ("phrases.toml", "ask_emergency =", "ask_emergence =", "lacks the line ask_emergency"),
        ("patterns/help.toml", "<staff>", "<stuff>", "lacks the macro stuff"),
    ],
)
def test_a_mistake_in_a_language_is_named_with_its_file(monkeypatch, tmp_path, file, old, new, named):
    languages.load("en")
    shutil.copytree(languages.FOLDER / "en", tmp_path / "xx")
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    assert languages.load.__wrapped__("xx")
    (tmp_path / "xx" / file).write_text((tmp_path / "xx" / file).read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=named):
        languages.load.__wrapped__("xx")
