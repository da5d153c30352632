"""From a sentence to commands: the grammar, with every word taken from the language's files, and the interpreter."""

from frontdesk.core.understanding.grammar import LONGEST_SENTENCE, Grammar
from frontdesk.core.understanding.interpreter import interpret
from frontdesk.core.understanding.schedule import Mention

__all__ = ["LONGEST_SENTENCE", "Grammar", "Mention", "interpret"]
