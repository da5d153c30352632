"""The rules that keep the visit easy to change."""

import ast
import re
from dataclasses import fields
from pathlib import Path

from frontdesk import core
from frontdesk.core.context import Task
from frontdesk.core.visit.state import Visit
from frontdesk.core.visit.tasks import TASKS

CORE = Path(core.__file__).parent
SOURCES = {file: file.read_text() for file in CORE.rglob("*.py")}


def test_each_field_is_assigned_only_by_the_module_that_it_names():
    named = dict(re.findall(r"^    (\w+): .*# (\w+\.py)", SOURCES[CORE / "visit/state.py"], re.MULTILINE))
    assigned = {
        (node.attr, file.name)
        for file, source in SOURCES.items()
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value).endswith("visit")
    }
    assert assigned == {(field.name, named[field.name]) for field in fields(Visit)}


def test_every_task_has_a_recipe_and_only_their_package_names_one():
    assert TASKS.keys() == {*Task}
    naming = {file.parent for file, source in SOURCES.items() if re.search(r"\bTask\.[A-Z]", source)}
    assert naming == {CORE / "visit/tasks"}
