"""What a voice that chooses its own words may say, and whether it said what it had to."""

from frontdesk.core.judge.faults import Fault
from frontdesk.core.judge.gate import Gate
from frontdesk.core.judge.judge import Judge

__all__ = ["Fault", "Gate", "Judge"]
