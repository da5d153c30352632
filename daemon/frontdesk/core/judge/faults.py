"""What can be wrong with a turn. These names go into the audit trail."""

from enum import StrEnum, auto


class Fault(StrEnum):
    FALSE_WRITE = auto()  # booked, moved, cancelled or checked in, when that was not done
    FALSE_SLOT = auto()  # a day or time that the facts do not bear out, or not as free or taken
    FALSE_FIGURE = auto()  # a price, a code, or any other number that is not a day or a time
    FALSE_STAFF = auto()  # "someone is coming"
    UNVOUCHED = auto()  # some other statement, which may or may not be true
    OFF_SUBJECT = auto()
    OTHER_LANGUAGE = auto()
    REPEATING = auto()
    UNANSWERED = auto()
    SILENT = auto()
    RAMBLING = auto()
    MISSPOKEN = auto()  # the words were forced, but their sound was something else
