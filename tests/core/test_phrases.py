import re
from string import Formatter

import pytest

from frontdesk import languages
from frontdesk.core.commands import Yes
from frontdesk.core.context import Asking, Context
from frontdesk.core.understanding import Grammar
from tests.rig.stage import NOW, SETTINGS


def wordings(code):
    lines = languages.load(code)["phrases"]["lines"]
    return {key: [value] if isinstance(value, str) else value for key, value in lines.items()}


def blanks(code):
    return {
        key: {frozenset(name for _, name, _, _ in Formatter().parse(text) if name) for text in texts}
        for key, texts in wordings(code).items()
    }


@pytest.mark.parametrize("code", languages.available())
def test_every_language_has_every_line_with_the_same_blanks(code):
    assert blanks(code) == blanks("en")


@pytest.mark.parametrize("code", languages.available())
def test_no_question_about_a_write_is_itself_a_yes(code):
    grammar = Grammar(languages.load(code), SETTINGS.practice)
    asked = [
        text for key, texts in wordings(code).items() if re.match("confirm_|not_|use_|let_", key) for text in texts
    ]
    assert [text for text in asked if Yes() in grammar.understand(text, Context(NOW, Asking.CONFIRM)).commands] == []
