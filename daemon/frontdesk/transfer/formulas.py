"""Keeps a spreadsheet from running a cell, in a way that an import undoes."""

import re

# A spreadsheet that expects another separator starts a new cell after it, whatever the quotes.
_CELL_START = r"(^|[;\t\n])"
_RISKY = r"(?=[ \"]*[-=+@'])"


def as_text(cell: str) -> str:
    return re.sub(_CELL_START + _RISKY, r"\1'", cell)


def as_written(cell: str) -> str:
    return re.sub(f"{_CELL_START}'{_RISKY}", r"\1", cell) if "'" in cell else cell
