"""The tasks, one to a file. No code outside this package names one."""

from collections.abc import Mapping
from typing import Any

from frontdesk.core.context import Task
from frontdesk.core.visit.state import Visit
from frontdesk.core.visit.tasks import book, cancel, check_in, look_up, move
from frontdesk.core.visit.tasks.recipe import Recipe

# In the order of the panel's buttons.
TASKS: Mapping[Task, Recipe[Any]] = {
    Task.CHECK_IN: check_in.RECIPE,
    Task.BOOK: book.RECIPE,
    Task.MOVE: move.RECIPE,
    Task.CANCEL: cancel.RECIPE,
    Task.LOOK_UP: look_up.RECIPE,
}
AFTER_A_BOOKING = (Task.BOOK, Task.MOVE, Task.CANCEL)  # the buttons while one is open


def recipe_of(visit: Visit) -> Recipe[Any] | None:
    return TASKS[visit.task] if visit.task else None
