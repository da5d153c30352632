"""The touch panel. A button stands for a meaning, so a tap is a turn like a spoken one."""

from dataclasses import dataclass
from itertools import islice
from typing import Literal

from frontdesk.core.bookings import URGENT
from frontdesk.core.context import Asking, Context, Option
from frontdesk.core.events import Tapped
from frontdesk.core.meaning import Act, Detail, Meaning, Task
from frontdesk.core.phrases import Dated, Treatment, line
from frontdesk.core.visit import messages, presence, slots, tasks
from frontdesk.core.visit.state import Phase, Question, Touch, Turn, Visit, just
from frontdesk.core.visit.step import Step
from frontdesk.core.wishes import Days, Times
from frontdesk.core.world import World

PAGE = 10
MOST_TOOLS = 6
DIGIT_ROWS = ("123", "456", "789", "0")
KEY, DELETE, ENTER = "key:", "delete", "enter"
NEXT_PAGE, LAST_PAGE, MORE_TIME = "page:next", "page:last", "more_time"
LONGEST_ENTRY = {Asking.NAME: 80, Asking.MESSAGE: messages.LONGEST_PART, Asking.PHONE: 15}


@dataclass(frozen=True)
class Button:
    id: str
    label: object  # anything that Phrases can put into words
    meaning: Meaning | None = None  # None: it works the panel itself
    style: Literal["hero", "primary", "plain", "quiet", "danger"] = "plain"


def buttons(visit: Visit, world: World) -> list[Button]:
    question = visit.question
    if visit.writing or (visit.id is None and world.notices().paused):
        return []
    if visit.help and visit.help.call.reason in URGENT and question and question.passing and not question.line:
        return [_act(Act.PRESENT, "quiet")]  # nothing to draw the eye from the call
    if visit.task_put_away and question and question.passing and not _is_yes_or_no(question):
        return [_act(Act.PRESENT, "primary"), _act(Act.GIVE_UP, "quiet")]
    if question is None or (visit.task is None and question.asking is Asking.OPEN and not _is_yes_or_no(question)):
        return _tasks(visit)
    if question.offer:
        # The id holds the version, so a tap counts only for the offer that was shown.
        yes = Button(f"yes:{question.offer}", line(f"button_confirm_{visit.task}"), just(Act.YES), "primary")
        return [yes, _act(Act.NO), *[_change(Detail.NAME)] * (visit.task is Task.BOOK)]
    if question.passing:
        return [_act(Act.YES, "primary"), _act(Act.NO)] if _is_yes_or_no(question) else [_act(Act.PRESENT, "primary")]
    return _answers(visit, question, world)


def tools(visit: Visit, world: World) -> list[Button]:
    others = [code for code in world.practice.languages if code != visit.language]
    languages = [Button(f"language:{code}", world.phrases[code]("language"), Meaning(language=code)) for code in others]
    if visit.id is None:
        return [_act(Act.PERSON), *languages[: MOST_TOOLS - 1]]
    more_time = Button(MORE_TIME, line("button_more_time"))
    if visit.parted:
        return [_act(Act.PERSON), more_time, _act(Act.GOODBYE)]
    return [_act(Act.PERSON), _act(Act.REPEAT), more_time, _act(Act.GOODBYE), *languages][:MOST_TOOLS]


def keys(visit: Visit, world: World) -> list[list[Button]]:
    """The keypad's rows, where the open question takes typing."""
    if visit.asking in (Asking.NAME, Asking.MESSAGE):
        rows = world.phrases[visit.language]("keyboard").split()
        rows.append(" ")
    elif visit.asking in (Asking.CODE, Asking.PHONE) or (visit.asking is Asking.TIME and visit.task is Task.CHECK_IN):
        rows = list(DIGIT_ROWS)
    else:
        return []
    *upper, last = [[Button(KEY + key, key.strip() or line("key_space")) for key in row] for row in rows]
    delete, enter = Button(DELETE, line("key_delete"), style="quiet"), Button(ENTER, line("key_enter"), style="primary")
    return [*upper, [delete, *last, enter]]


def press(step: Step, tap: Tapped) -> Turn | None:
    """The turn that a tap amounts to, if any. A button that is not on the panel any more does nothing."""
    visit, world = step.visit, step.world
    keypad = [key for row in keys(visit, world) for key in row]
    button = next((shown for shown in (*keypad, *tools(visit, world)) if shown.id == tap.button), None)
    button = button or next((shown for shown in buttons(visit, world) if shown.id == tap.button), None)
    if button is None:
        return None
    if button.meaning:
        return Turn(button.meaning, Touch(tap.stood))
    if button.id == ENTER and (text := " ".join(visit.entry.split())):
        visit.entry = ""
        return Turn(_typed(text, visit, world), Touch(tap.stood), text)
    if button.id == MORE_TIME:
        presence.give_time(step)
        if visit.nudged:
            return Turn(just(Act.PRESENT), Touch(tap.stood))
    _work_panel(visit, button.id)
    presence.stay(step)
    return None


def _work_panel(visit: Visit, button: str) -> None:
    if button.startswith(KEY):
        longest = LONGEST_ENTRY.get(visit.asking or Asking.OPEN, 4)
        entry = (visit.entry + button.removeprefix(KEY)).lstrip()[:longest]
        visit.entry = entry.title() if visit.asking is Asking.NAME else entry.capitalize()
    elif button == DELETE:
        visit.entry = visit.entry[:-1]
    visit.page += {NEXT_PAGE: 1, LAST_PAGE: -1}.get(button, 0)


def _typed(text: str, visit: Visit, world: World) -> Meaning:
    match visit.asking:
        case Asking.NAME if any(map(str.isalpha, text)):
            return Meaning(name=text)
        case Asking.CODE:
            return Meaning(code=text)
        case Asking.PHONE:
            return world.grammars[visit.language].understand(text, Context(world.now, Asking.PHONE))
        case Asking.TIME:
            clock = f"{text[:-2]}:{text[-2:]}" if len(text) > 2 else text
            return world.grammars[visit.language].understand(clock, Context(world.now, Asking.TIME))
    return Meaning()


def _is_yes_or_no(question: Question) -> bool:
    return question.passing and question.on_yes is not None and question.on_no is not None


def _act(act: Act, style: Literal["primary", "plain", "quiet"] = "plain", label: str = "") -> Button:
    return Button(act, line(label or f"button_{act}"), just(act), style)


def _tasks(visit: Visit) -> list[Button]:
    def button(task: Task, style: Literal["hero", "plain"] = "plain") -> Button:
        return Button(f"task:{task}", line(f"button_{task}"), Meaning(task=task), style)

    if visit.phase is Phase.DONE and visit.opened:
        return [button(task) for task in (Task.BOOK, Task.MOVE, Task.CANCEL)]
    return [button(Task.CHECK_IN, "hero"), *(button(task) for task in Task if task is not Task.CHECK_IN)]


def _answers(visit: Visit, question: Question, world: World) -> list[Button]:
    practice = world.practice
    match question.asking:
        case Asking.SERVICE:
            offered = tasks.bookable(practice)
            return _page(
                [Button(f"service:{name}", Treatment(name), Meaning(service=name)) for name in offered], visit.page
            )
        case Asking.PRACTITIONER:
            able = tasks.practitioners(practice, visit.ledger.service)
            named = [Button(f"practitioner:{name}", name, Meaning(practitioner=name)) for name in able]
            return _page([_act(Act.NO, label="button_anyone"), *named], visit.page)
        case Asking.DATE | Asking.TIME if visit.task is not Task.CHECK_IN:
            return _calendar(visit, world)
        case Asking.CHOICE:
            return [*map(_option, question.options), _change(Detail.TIME), _change(Detail.DATE)]
        case Asking.OPEN if visit.task:
            several = len(tasks.practitioners(practice, visit.ledger.service)) > 1
            changes = [*tasks.TASKS[visit.task].details, *[Detail.PRACTITIONER] * several]
            return [*map(_change, changes + [Detail.PHONE] * bool(visit.ledger.phone)), _act(Act.GIVE_UP, "quiet")]
        case Asking.CODE:
            return [_act(Act.NO_CODE, "quiet"), _change(Detail.NAME)]
        case Asking.PHONE | Asking.MESSAGE:
            return [_act(Act.NO, "quiet", label="button_skip")]
    return [_act(Act.GIVE_UP, "quiet")]


def _calendar(visit: Visit, world: World) -> list[Button]:
    among = slots.search(visit, world)
    day = visit.ledger.days.exact if visit.ledger.days else None
    if among is None:
        return [_act(Act.PICK)]
    if visit.asking is Asking.TIME and day:
        starts = [slot.start.time() for slot in among.free(Days(day, day))]
        times = [Button(f"time:{start}", start, Meaning(times=Times(start, start))) for start in starts]
        return _page(times, visit.page, back=_change(Detail.DATE))
    days = islice(among.days(), (visit.page + 1) * PAGE + 1)
    return _page([_option(Option(day)) for day in days], visit.page, back=_act(Act.GIVE_UP, "quiet"))


def _page(choices: list[Button], page: int, back: Button | None = None) -> list[Button]:
    before = Button(LAST_PAGE, line("button_last_page"), style="quiet") if page else back
    after = Button(NEXT_PAGE, line("button_next_page"), style="quiet") if len(choices) > (page + 1) * PAGE else None
    return [button for button in (*choices[page * PAGE : (page + 1) * PAGE], before, after) if button]


def _option(option: Option) -> Button:
    day, start = option.day, option.time
    label = line("button_slot", day=Dated(day, "short"), time=start) if start else Dated(day, "short")
    return Button(
        f"slot:{day}:{start}", label, Meaning(days=Days(day, day), times=Times(start, start) if start else None)
    )


def _change(detail: Detail) -> Button:
    return Button(f"change:{detail}", line(f"button_change_{detail}"), Meaning(wrong=detail), "quiet")
