"""The claim gate: a turn's text as it arrives, and whether all of it so far may be heard."""

from frontdesk.core.facts import Facts
from frontdesk.core.judge.faults import Fault
from frontdesk.core.judge.judge import LONGEST_SENTENCE, Judge
from frontdesk.core.names import plain


class Gate:
    """A sentence spans units, so sound is held until `clear`. After a `fault` nothing more is."""

    def __init__(self, judge: Judge, facts: Facts) -> None:
        self.text = ""
        self.sentences: tuple[str, ...] = ()  # those that have been cleared
        self.fault: Fault | None = None
        self._judge = judge
        self._facts = facts
        self._unfinished = ""

    @property
    def clear(self) -> bool:
        return not self.fault and (not self._unfinished or self._judge.may_begin(self._unfinished, self._facts))

    def feed(self, text: str, last: bool = False) -> None:
        self.text = (self.text + text).lstrip()
        whole, self._unfinished = self._judge.wording.split(self._unfinished + text)
        if self._unfinished and (last or len(self._unfinished) > LONGEST_SENTENCE):
            whole, self._unfinished = [*whole, self._unfinished], ""
        for sentence in whole:
            repeated = plain(sentence) in filter(None, map(plain, self.sentences))
            self.fault = self.fault or (Fault.REPEATING if repeated else self._judge.fault(sentence, self._facts))
            if self.fault:
                return
            self.sentences += (sentence,)
