"""Weighs the classifier's gist of a sentence against the grammar's reading of it.

The classifier says what the sentence is for and how urgent it is. It adds no value, and it cannot add a yes.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace

from frontdesk.core import commands as say
from frontdesk.core.bookings import Reason
from frontdesk.core.commands import SLOT_DETAILS, UNANSWERABLE, Command, Commands, Detail, Topic, Understood, commands
from frontdesk.core.context import Asking, Context, Task
from frontdesk.core.gist import Gist, Urgency

# Probabilities.
SLIGHT = 0.1
RIVAL = 0.3  # the least for a task to be taken without asking
PROBABLE = 0.4  # among two dozen purposes
LIKELY = 0.5
CERTAIN = 0.8
WORRYING = 0.2  # of an emergency
# Odds.
LEAD = 1.4  # of a task over the next, short of which the desk asks
OVERRULING = 4  # of a purpose over a keyword, which is then taken for a stray one

PAIN, EMERGENCY = say.GetStaff(Reason.PAIN), say.GetStaff(Reason.EMERGENCY)
# By the name of the examples' file.
PURPOSES: Mapping[str, Command | None] = {
    **{task.value: say.Start(task) for task in Task},
    **{topic.value: say.Ask(topic) for topic in Topic if topic is not Topic.UNKNOWN},
    "price": UNANSWERABLE,  # unless the practice has an answer
    "premises": UNANSWERABLE,
    "has_one": say.HasOne(),
    "person": say.GetStaff(Reason.PERSON),
    "delivery": say.GetStaff(Reason.DELIVERY),
    "payment": say.GetStaff(Reason.PAYMENT),
    "message": say.LeaveMessage(),
    "repeat": say.Repeat(),
    "health": say.MayBeUnwell(),
    "other": say.Chatter(),
    "reply": None,
}
_ANSWERS = (say.Set, say.Reject, say.Unclear, say.PartOfPhone, say.Choose, say.Pick, say.Shift, say.Recall)


def interpret(plain: Understood, gist: Gist | None, context: Context, languages: Collection[str]) -> Understood:
    """`plain` is the grammar's reading. `languages` are those that the desk speaks."""
    said = plain.commands
    if gist and _is_foreign(plain, gist, context, languages):
        person = say.GetStaff(Reason.LANGUAGE) if gist.purposes["other"] < CERTAIN else None
        return Understood(_with_urgency(commands(person, *said & {EMERGENCY}), gist))
    if gist:
        said = _with_purpose(plain, gist, context)
        said = _with_urgency(said.plus(_likely_service(said, plain, gist, context)), gist, plain.has_other_words)
    return replace(plain, commands=said.plus(say.WhichTask()) if _has_no_errand(said, plain, context) else said)


def _is_foreign(plain: Understood, gist: Gist, context: Context, languages: Collection[str]) -> bool:
    """A name is in no language, and nor is a request to be spoken to in one that the desk has."""
    names = context.asking is Asking.NAME and plain.commands.name
    switches = any(switch.code in languages for switch in plain.commands.every(say.SwitchLanguage))
    known = sum(gist.languages.get(code, 0) for code in languages)
    return plain.has_other_words and known < SLIGHT and not (names or switches) and {*languages} <= {*gist.languages}


def _with_urgency(said: Commands, gist: Gist, has_other_words: bool = True) -> Commands:
    """Plain words of an emergency stand whatever the classifier says. Those of pain may be a figure of speech."""
    emergency, routine = gist.urgencies[Urgency.EMERGENCY], gist.urgencies[Urgency.ROUTINE]
    # A "name" may be a word that the grammar does not know, such as "seizure".
    is_plain_answer = bool(said) and not (has_other_words or said.has(say.GetStaff) or said.name)
    if is_plain_answer and routine >= SLIGHT:
        return said
    if EMERGENCY in said or emergency >= LIKELY:
        return said.without(PAIN, say.MayBeUnwell, say.Chatter).plus(EMERGENCY)
    in_pain = routine < LIKELY
    # Nobody would answer a question about talk in the lobby, and the silence would then raise the call.
    worrying = emergency >= WORRYING and gist.purposes["other"] < CERTAIN
    alerts = commands(PAIN if in_pain else None, say.MayBeEmergency() if worrying else None)
    return said.without(PAIN, say.MayBeUnwell, say.Chatter).plus(*alerts) if alerts else said.without(PAIN)


def _with_purpose(plain: Understood, gist: Gist, context: Context) -> Commands:
    said = plain.commands
    purpose, probability = max(gist.purposes.items(), key=lambda item: item[1])
    learnt = PURPOSES[purpose]
    learnt = say.AskPractice(gist.answer) if learnt == UNANSWERABLE and gist.answer is not None else learnt
    if say.Yes() in said or _is_small_talk(plain):  # of a yes, only the question after it is left to place
        places = UNANSWERABLE in said and isinstance(learnt, say.Enquiry) and probability >= LIKELY
        return said.without(UNANSWERABLE).plus(learnt) if places else said
    if (stated := said.task) and not plain.has_other_words and isinstance(learnt, say.Start):
        # It asks for a task in so many words, and says nothing else. That is not overruled, but may be checked.
        errands = PURPOSES["delivery"], PURPOSES["payment"]  # beside a task, these words are often misheard ones
        said = said.without(*(word for word in errands if word and _support(word, gist) < probability / OVERRULING))
        disagree = context.is_fresh and learnt.task is not stated and probability >= LIKELY
        return said.without(say.Start).plus(say.WhichTask((stated, learnt.task))) if disagree else said
    keywords = Commands(command for command in said if _is_keyword(command, plain, context))
    # It takes more to turn a conversation, or to go against a grammar that has accounted for every word.
    is_free = (context.is_fresh or said.has(say.HasOne)) and (plain.has_other_words or keywords.only(say.HasOne))
    if probability < (PROBABLE if is_free else CERTAIN):
        return said.plus(_likely_tasks(gist)) if is_free and keywords.only(say.HasOne, say.Ask) else said
    heeded = learnt is not None and _may_add(learnt, plain, context)
    if plain.has_other_words or (heeded and not isinstance(learnt, say.Chatter)):
        stray = [keyword for keyword in keywords if _support(keyword, gist) < probability / OVERRULING]
        said = said.without(*(keyword for keyword in stray if heeded or not isinstance(keyword, say.Start)))
    if learnt and heeded:
        return _with_learnt(said, learnt, gist)
    # It answers the question, and may say more. Turning a day down for another always sounds like a move.
    says_more = plain.has_other_words and not plain.denies
    if isinstance(learnt, say.Start) and context.task not in (None, learnt.task) and says_more:
        return said.plus(say.WhichTask((learnt.task, context.task)))
    return said


def _with_learnt(said: Commands, learnt: Command, gist: Gist) -> Commands:
    match learnt:
        case say.Start(task):
            rest = said.without(say.Start, say.Leave, say.Drop)
            if said.task is None:
                return rest.plus(_likely_tasks(gist))
            return rest.plus(learnt if said.task is task else say.WhichTask((task, said.task)))
        case say.Enquiry():  # the grammar's topic is the more exact
            rest = said.without(UNANSWERABLE)
            return rest if rest.has(say.Enquiry) else rest.plus(learnt)
        case say.MayBeUnwell():
            return said if said.has(say.Start) else said.plus(learnt)
    return said.plus(learnt)


def _is_small_talk(plain: Understood) -> bool:
    """Nothing but "no", "never mind", "thanks" and the like, which the grammar knows best."""
    small = (say.Objection, say.Courtesy, say.Leave, say.Nod, say.Manner)
    return bool(plain.commands) and plain.commands.only(*small) and not plain.has_other_words


def _is_keyword(command: Command, plain: Understood, context: Context) -> bool:
    """Whether it hangs on a word that has other uses, so that the classifier may overrule it."""
    match command:
        case say.AskPractice():
            return not plain.asks
        case say.Recall(detail):  # with nothing being arranged, it may be about an appointment in the diary
            return context.is_fresh and detail in SLOT_DETAILS
        case say.Ask(topic):
            return context.is_fresh or topic is Topic.UNKNOWN
    return command in PURPOSES.values()


def _support(keyword: Command, gist: Gist) -> float:
    match keyword:
        case say.HasOne():
            return 1 - gist.purposes["reply"] - gist.purposes["other"]
        case say.Recall():
            return 1 - sum(gist.purposes[task] for task in Task)
        case say.AskPractice():
            keyword = UNANSWERABLE
        case say.Ask(Topic.UNKNOWN):
            return 1 - sum(gist.purposes[name] for name, meant in PURPOSES.items() if not _is_idle(meant))
    return sum(gist.purposes[name] for name, meant in PURPOSES.items() if meant == keyword)


def _is_idle(meant: Command | None) -> bool:
    return meant in (None, UNANSWERABLE, say.Chatter())


def _may_add(learnt: Command, plain: Understood, context: Context) -> bool:
    """In mid-conversation "I can't do Friday" turns a day down, where as an opening it would cancel an appointment."""
    said = plain.commands
    exact = said.value(Detail.REMINDER) or (said.has(say.Manner) and not plain.has_other_words)
    if exact or any(recall.detail not in SLOT_DETAILS for recall in said.every(say.Recall)):
        return learnt in said
    if context.is_fresh or learnt in said or not said.has(*_ANSWERS):
        return True
    return isinstance(learnt, say.Alert) or (isinstance(learnt, say.Start) and said.has(say.HasOne))


def _likely_tasks(gist: Gist) -> Command | None:
    """The task, or the two to ask between, if the sentence is likely to be about one at all."""
    first, second, *_ = _ranked_tasks(gist)
    if sum(gist.purposes[name] for name in (*Task, "has_one")) < PROBABLE:
        return None
    is_clear = gist.purposes[first] >= max(RIVAL, LEAD * gist.purposes[second])
    return say.Start(first) if is_clear else say.WhichTask((first, second))


def _ranked_tasks(gist: Gist) -> tuple[Task, ...]:
    return tuple(sorted(Task, key=lambda task: -gist.purposes[task]))


def _likely_service(said: Commands, plain: Understood, gist: Gist, context: Context) -> Command | None:
    wanted = said.has(say.Start) or (context.asking is Asking.SERVICE and said.only(say.Chatter, say.MayBeUnwell))
    return say.MayMean(gist.service) if gist.service and wanted and plain.has_other_words and not said.service else None


def _has_no_errand(said: Commands, plain: Understood, context: Context) -> bool:
    """A day among words that nobody could place may as well be that of an old appointment as of a new one."""
    names_a_slot = any(said.value(detail) for detail in SLOT_DETAILS) or said.has(say.Unclear, say.Reject)
    placed = said.has(say.Start, say.WhichTask, say.HasOne, say.Enquiry, say.Alert, say.Chatter, say.MayBeUnwell)
    return context.is_fresh and plain.has_other_words and names_a_slot and not placed
