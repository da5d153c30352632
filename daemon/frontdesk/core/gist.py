"""What the classifier makes of a sentence. It has no way to hold a yes or a value."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

FOREIGN = "foreign"  # any language that has no folder


class Urgency(StrEnum):
    ROUTINE = auto()
    PAIN = auto()
    EMERGENCY = auto()


@dataclass(frozen=True)
class Gist:
    """Each of the first three gives probabilities that add up to one."""

    purposes: Mapping[str, float]  # by the name of their examples' file
    urgencies: Mapping[str, float]
    languages: Mapping[str, float]  # empty where there is too little to go by
    # The practice's own entries that it is like in meaning, if any.
    answer: int | None = None  # by its place in the settings
    service: str | None = None
