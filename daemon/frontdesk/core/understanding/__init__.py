"""The grammar: from a sentence to its meaning, with every word taken from the language's file."""

from frontdesk.core.understanding.grammar import LONGEST_SENTENCE, Grammar
from frontdesk.core.understanding.schedule import Mention

__all__ = ["LONGEST_SENTENCE", "Grammar", "Mention"]
