"""The commands that a sentence's set phrases stand for."""

from collections.abc import Sequence

from frontdesk.core import commands as say
from frontdesk.core.bookings import Reason
from frontdesk.core.commands import UNANSWERABLE, Command, Commands, Detail, Topic, commands
from frontdesk.core.context import Asking, Context, Task
from frontdesk.core.understanding.scanner import Phrase
from frontdesk.core.understanding.scope import VALUES

QUESTIONS = {f"asks_{topic}": say.Ask(topic) for topic in Topic}
BY_LABEL: dict[str, Command] = {
    **QUESTIONS,
    **{f"recall:{detail}": say.Recall(detail) for detail in Detail},
    "has_one": say.HasOne(),
    "pick": say.Pick(),
    "later": say.Shift(later=True),
    "earlier": say.Shift(later=False),
    "doubt": say.Doubt(),
    "give_up": say.Drop(),
    "wait": say.Wait(),
    "repeat": say.Repeat(),
    "slower": say.Slower(),
    "louder": say.Louder(),
    "present": say.CarryOn(),
    "greeting": say.Greet(),
    "thanks": say.Thank(),
    "goodbye": say.Leave(),
    "message": say.LeaveMessage(),
    "person": say.GetStaff(Reason.PERSON),
    "no_code": say.GetStaff(Reason.NO_CODE),
    "delivery": say.GetStaff(Reason.DELIVERY),
    "payment": say.GetStaff(Reason.PAYMENT),
    "no_emergency": say.NoEmergency(),
    "pain": say.GetStaff(Reason.PAIN),
    "emergency": say.GetStaff(Reason.EMERGENCY),
}
_ACTS: dict[Command, str] = {command: label for label, command in BY_LABEL.items() if ":" not in label} | {
    say.Yes(): "yes",
    say.No(): "no",
    say.Nod(): "backchannel",
    say.MayBeEmergency(): "possible_emergency",
    say.MayBeUnwell(): "unwell",
    say.GetStaff(Reason.LANGUAGE): "other_language",
    say.Unclear(Detail.DATE, impossible=True): "no_such_day",
    say.Instead(): "instead",
    say.Likewise(): "likewise",
}
_CUES = frozenset(
    {"change", "correction", "request", "question", "please", "preference", "approval", "wait", "no", "not"}
)


def read(phrases: Sequence[Phrase], context: Context) -> Commands:
    """All but the values, and a yes, which has rules of its own."""
    # Nobody is kept from help by a stray "not": only the language's own phrases deny pain or an emergency.
    # And "instead of the one I have" tells of it all the same.
    heard = (p for p in phrases if not p.negated or p.has("emergency", "pain", "doubt", "has_one"))
    labels = {label for phrase in heard for label in phrase.labels}
    hedged = "yes" in labels and any(p.has("hedge") or (p.has("whether") and not p.asked) for p in phrases)
    changes = context.asking is Asking.OPEN and context.day and labels & _CUES and labels & {*VALUES}
    spoken = [label.removeprefix("language:") for p in phrases for label in p.labels if label.startswith("language:")]
    return commands(
        *(BY_LABEL.get(label) for label in labels),
        *map(say.SwitchLanguage, spoken[-1:]),
        _task(phrases),
        say.No() if _refuses(phrases, context) else None,
        say.Doubt() if hedged else None,
        say.Nod() if all(phrase.has("backchannel", "pause") for phrase in phrases) else None,
        say.Instead() if changes else None,
        say.Likewise() if _is_elliptical(phrases, context) else None,
    )


def settled(said: Commands, phrases: Sequence[Phrase]) -> Commands:
    """Drops what a more exact reading has overtaken, and marks a question that nothing accounts for."""
    if said.only(say.Greet, say.Thank, say.No, say.Doubt) and any(p.asked and p.has("unknown") for p in phrases):
        said = said.plus(UNANSWERABLE)
    if BY_LABEL["emergency"] in said:
        said = said.without(BY_LABEL["pain"])
    if said.has(say.AskPractice):
        said = said.without(UNANSWERABLE, say.Ask(Topic.ADVICE), BY_LABEL["payment"])
    if said.times and said.times.exact:
        said = said.without(say.Pick, say.Shift)
    if said.days or said.times or said.service:
        said = said.without(say.Leave, say.Drop)  # "forget that, make it Friday"
    return said.without(say.Leave) if said.task else said


def acts_of(said: Commands) -> list[str]:
    """A word for each command that holds no value, for the audit trail and for `frontdesk understand`."""
    party = said.party
    whom = {"for_someone_else": party.for_other, "another": party.another, "in_a_row": party.in_a_row}
    return sorted([*(_ACTS[each] for each in said if each in _ACTS), *(word for word in whom if whom[word])])


def _task(phrases: Sequence[Phrase]) -> say.Start | None:
    """The first task asked for, unless it is corrected. A weak phrase gives way to any other."""
    chosen: Phrase | None = None
    corrected = False
    for phrase in phrases:
        corrected |= phrase.has("no", "correction")
        if phrase.has(*Task) and not phrase.negated:
            stronger = chosen.slots.get("weak", 0) - phrase.slots.get("weak", 0) if chosen else 1
            if stronger > 0 or (corrected and stronger == 0):
                chosen = phrase
            corrected = False
    return next(say.Start(task) for task in Task if chosen.has(task)) if chosen else None


def _is_elliptical(phrases: Sequence[Phrase], context: Context) -> bool:
    """Nothing but a value after "and", or after "what about" where that answers no question of the desk's."""
    opens = phrases[0].has("and") or (phrases[0].has("at") and phrases[0].asked and context.asking is Asking.OPEN)
    rest = [phrase for phrase in phrases[1:] if not phrase.has("filler", "at", "pause")]
    return opens and context.asking is not Asking.CONFIRM and bool(rest) and all(p.has(*VALUES) for p in rest)


def _refuses(phrases: Sequence[Phrase], context: Context) -> bool:
    values = [phrase.start for phrase in phrases if phrase.has(*VALUES, *Task, "dictated") and not phrase.negated]
    offered = context.asking in (Asking.CONFIRM, Asking.CHOICE)
    return any(
        phrase.has("no", "refusal") or (phrase.has("not") and offered and not phrase.asked)
        for phrase in phrases
        if not (values and values[0] < phrase.start < values[-1])  # the "no" of "Tuesday, no, Wednesday"
    ) or any(phrase.negated and phrase.has("yes", "approval") for phrase in phrases)
