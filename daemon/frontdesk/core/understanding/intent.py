"""Reads what the visitor wants from a sentence's phrases: the task and the acts."""

from collections.abc import Sequence
from dataclasses import replace

from frontdesk.core.context import Asking, Context
from frontdesk.core.meaning import Act, Meaning, Task
from frontdesk.core.understanding.health import distress
from frontdesk.core.understanding.scanner import Phrase
from frontdesk.core.understanding.scope import VALUES

_ACTS: dict[str, Act] = {act.value: act for act in Act if act not in (Act.YES, Act.NO, Act.BACKCHANNEL)}
_TASKS = {task.value: task for task in Task}
_FAINT = 3
_CUES = frozenset(
    {"change", "correction", "request", "question", "please", "preference", "approval", "wait", "no", "not"}
)
_COURTESIES = frozenset({Act.GREETING, Act.THANKS, Act.NO, Act.DOUBT})


def task(phrases: Sequence[Phrase]) -> Task | None:
    """The first task asked for, unless it is corrected. One that is only hinted at gives way to any other."""
    chosen: Phrase | None = None
    corrected = False
    # "A check-up, but I can't make Thursday" cancels nothing.
    faintest = _FAINT + (not any(phrase.has("service") and not phrase.negated for phrase in phrases))
    for phrase in phrases:
        corrected |= phrase.has("no", "correction")
        if phrase.has(*_TASKS) and not phrase.negated:
            weakness, standing = phrase.slots.get("hint", 0), chosen.slots.get("hint", 0) if chosen else faintest
            if weakness < standing or (chosen and corrected and weakness == standing):
                chosen = phrase
            corrected = False
    return next(_TASKS[label] for label in chosen.labels if label in _TASKS) if chosen else None


def acts(phrases: Sequence[Phrase], context: Context) -> frozenset[Act]:
    """All but a yes, which has rules of its own."""
    # Nobody is kept from help by a stray "not": only the language's own phrases deny pain or an emergency.
    labels = {label for p in phrases if not p.negated or p.has("emergency", "pain", "doubt") for label in p.labels}
    found = {_ACTS[label] for label in labels if label in _ACTS}
    if _refuses(phrases, context):
        found.add(Act.NO)
    if "yes" in labels and any(p.has("hedge") or (p.has("whether") and not p.asked) for p in phrases):
        found.add(Act.DOUBT)
    if all(phrase.has("backchannel", "pause") for phrase in phrases):
        found.add(Act.BACKCHANNEL)
    if context.asking is Asking.OPEN and context.day and labels & _CUES and labels & {*VALUES}:
        found.add(Act.INSTEAD)
    if _is_elliptical(phrases, context):
        found.add(Act.LIKEWISE)
    return frozenset(found)


def _is_elliptical(phrases: Sequence[Phrase], context: Context) -> bool:
    """Nothing but a value after "and", or after "what about" where that answers no question of the desk's."""
    opens = phrases[0].has("and") or (phrases[0].has("at") and phrases[0].asked and context.asking is Asking.OPEN)
    rest = [phrase for phrase in phrases[1:] if not phrase.has("filler", "at", "pause")]
    return opens and context.asking is not Asking.CONFIRM and bool(rest) and all(p.has(*VALUES) for p in rest)


def _refuses(phrases: Sequence[Phrase], context: Context) -> bool:
    values = [phrase.start for phrase in phrases if phrase.has(*VALUES, *_TASKS, "dictated") and not phrase.negated]
    offered = context.asking in (Asking.CONFIRM, Asking.CHOICE)
    return any(
        phrase.has("no", "refusal") or (phrase.has("not") and offered and not phrase.asked)
        for phrase in phrases
        if not (values and values[0] < phrase.start < values[-1])  # the "no" of "Tuesday, no, Wednesday"
    ) or any(phrase.negated and phrase.has("yes", "approval") for phrase in phrases)


def settled(meaning: Meaning, phrases: Sequence[Phrase]) -> Meaning:
    """Drops the acts that a more exact reading has overtaken, and marks a question that nothing accounts for."""
    found = set(meaning.acts)
    placed = replace(meaning, acts=meaning.acts - _COURTESIES, unfinished=False) != Meaning()
    wants = meaning.task or meaning.service or meaning.days or meaning.times
    if act := distress(phrases, bool(wants), placed):
        found.add(act)
    elif not placed and any(phrase.asked and phrase.has("unknown") for phrase in phrases):
        found.add(Act.ASKS_UNKNOWN)
    if Act.EMERGENCY in found:
        found -= {Act.PAIN}
    if meaning.answer is not None:
        found -= {Act.ASKS_UNKNOWN, Act.PAYMENT, Act.ASKS_ADVICE}
    if meaning.times and meaning.times.exact:
        found -= {Act.PICK, Act.LATER, Act.EARLIER}
    if meaning.task or meaning.days or meaning.times or meaning.service:
        found -= {Act.GOODBYE}
    if meaning.days or meaning.times or meaning.service:
        found -= {Act.GIVE_UP}  # "forget that, make it Friday"
    return replace(meaning, acts=frozenset(found))
