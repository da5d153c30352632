"""The optional LLM, which is asked only what the grammar could not place."""

from frontdesk.llm.advisor import Advisor
from frontdesk.llm.weights import fetch_model, has_model

__all__ = ["Advisor", "fetch_model", "has_model"]
