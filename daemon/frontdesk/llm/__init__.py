"""The optional LLM on a server, which is asked only what the other readers could not place."""

from frontdesk.llm.advisor import Advisor

__all__ = ["Advisor"]
