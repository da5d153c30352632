"""The touch panel: its buttons, pages and keypad. A button stands for commands, as a sentence does."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from frontdesk.core import commands as say
from frontdesk.core.bookings import URGENT, Reason
from frontdesk.core.commands import NOTHING, Command, Commands, Detail, commands, setting_slot
from frontdesk.core.context import CODE_DIGITS, Asking, Context, Option, Task
from frontdesk.core.events import Tapped
from frontdesk.core.phrases import Dated, Treatment, line
from frontdesk.core.visit import messages, slots
from frontdesk.core.visit.frames import Identifying, Question
from frontdesk.core.visit.state import Phase, Visit
from frontdesk.core.visit.tasks import AFTER_A_BOOKING, TASKS, needs, recipe_of
from frontdesk.core.visit.turns import Busy, Touch, Turn
from frontdesk.core.wishes import Days, Times
from frontdesk.core.world import World

PAGE = 10
MOST_TOOLS = 6
DIGIT_ROWS = ("123", "456", "789", "0")
KEY, DELETE, ENTER = "key:", "delete", "enter"
NEXT_PAGE, LAST_PAGE, MORE_TIME = "page:next", "page:last", "more_time"
LONGEST_ENTRY: Mapping[Asking | None, int] = {Asking.NAME: 80, Asking.MESSAGE: messages.LONGEST_PART, Asking.PHONE: 15}
PLAIN_BUTTONS: Mapping[str, Command] = {
    "yes": say.Yes(),
    "no": say.No(),
    "present": say.CarryOn(),
    "give_up": say.Drop(),
    "repeat": say.Repeat(),
    "goodbye": say.Leave(),
    "pick": say.Pick(),
    "person": say.GetStaff(Reason.PERSON),
    "no_code": say.GetStaff(Reason.NO_CODE),
}

Style = Literal["hero", "primary", "plain", "quiet", "danger"]


@dataclass(frozen=True)
class Panel:
    """It is cleared whenever the question or the details change."""

    entry: str = ""  # on the keypad
    page: int = 0  # of the days or times


@dataclass(frozen=True)
class Button:
    id: str
    label: object  # anything that Phrases can put into words
    said: Commands = NOTHING  # nothing: it works the panel itself
    style: Style = "plain"


def buttons(visit: Visit, panel: Panel, world: World) -> list[Button]:
    question, recipe = visit.question, recipe_of(visit)
    if visit.writing or (visit.id is None and world.notices().paused):
        return []
    if visit.help and visit.help.call.reason in URGENT and question and question.passing and not question.line:
        return [_plain("present", "quiet")]  # nothing to draw the eye from the call
    if visit.task_put_away and question and question.passing and not _is_yes_or_no(question):
        return [_plain("present", "primary"), _plain("give_up", "quiet")]
    if question is None or (visit.task is None and question.asking is Asking.OPEN and not _is_yes_or_no(question)):
        return _menu(visit)
    if question.offer and recipe:
        # The id holds the version, so a tap counts only for the offer that was shown.
        yes = Button(f"yes:{question.offer}", line(f"button_confirm_{visit.task}"), commands(say.Yes()), "primary")
        return [yes, _plain("no"), *[_change(Detail.NAME)] * recipe.is_new]
    if question.passing:
        return [_plain("yes", "primary"), _plain("no")] if _is_yes_or_no(question) else [_plain("present", "primary")]
    return _answers(visit, question, panel.page, world)


def tools(visit: Visit, world: World) -> list[Button]:
    languages = [
        Button(f"language:{code}", world.phrases[code]("language"), commands(say.SwitchLanguage(code)))
        for code in world.practice.languages
        if code != visit.language
    ]
    if visit.id is None:
        return [_plain("person"), *languages[: MOST_TOOLS - 1]]
    more_time = Button(MORE_TIME, line("button_more_time"))
    if visit.presence.parted:
        return [_plain("person"), more_time, _plain("goodbye")]
    return [_plain("person"), _plain("repeat"), more_time, _plain("goodbye"), *languages][:MOST_TOOLS]


def keys(visit: Visit, world: World) -> list[list[Button]]:
    """The keypad's rows, where the open question takes typing."""
    if visit.asking in (Asking.NAME, Asking.MESSAGE):
        rows = world.phrases[visit.language]("keyboard").split()
        rows.append(" ")
    elif visit.asking in (Asking.CODE, Asking.PHONE) or _is_identifying(visit):
        rows = list(DIGIT_ROWS)
    else:
        return []
    *upper, last = [[Button(KEY + key, key.strip() or line("key_space")) for key in row] for row in rows]
    delete, enter = Button(DELETE, line("key_delete"), style="quiet"), Button(ENTER, line("key_enter"), style="primary")
    return [*upper, [delete, *last, enter]]


def press(visit: Visit, panel: Panel, tap: Tapped, world: World) -> tuple[Panel, Turn | Busy | None]:
    """What the visit is to hear of a tap. A button that is not on the panel any more does nothing."""
    keypad = [key for row in keys(visit, world) for key in row]
    button = next((shown for shown in (*keypad, *tools(visit, world)) if shown.id == tap.button), None)
    button = button or next((shown for shown in buttons(visit, panel, world) if shown.id == tap.button), None)
    if button is None:
        return panel, None
    if button.said:
        return panel, Turn(button.said, Touch(tap.stood))
    if button.id == ENTER and (text := " ".join(panel.entry.split())):
        return Panel(), Turn(_typed(text, visit, world), Touch(tap.stood), text)
    return _worked(panel, button.id, visit.asking), Busy(wants_time=button.id == MORE_TIME)


def _worked(panel: Panel, button: str, asking: Asking | None) -> Panel:
    if button.startswith(KEY):
        entry = (panel.entry + button.removeprefix(KEY)).lstrip()[: LONGEST_ENTRY.get(asking, CODE_DIGITS)]
        return replace(panel, entry=entry.title() if asking is Asking.NAME else entry.capitalize())
    if button == DELETE:
        return replace(panel, entry=panel.entry[:-1])
    return replace(panel, page=panel.page + {NEXT_PAGE: 1, LAST_PAGE: -1}.get(button, 0))


def _typed(text: str, visit: Visit, world: World) -> Commands:
    grammar = world.grammars[visit.language]
    match visit.asking:
        case Asking.NAME if any(map(str.isalpha, text)):
            return commands(say.Set(Detail.NAME, text))
        case Asking.CODE:
            return commands(say.Set(Detail.CODE, text))
        case Asking.PHONE:
            return grammar.understand(text, Context(world.now, Asking.PHONE)).commands
        case Asking.TIME:
            clock = f"{text[:-2]}:{text[-2:]}" if len(text) > 2 else text
            return grammar.understand(clock, Context(world.now, Asking.TIME)).commands
    return NOTHING


def _is_identifying(visit: Visit) -> bool:
    return isinstance(visit.frames[-1], Identifying) and visit.question is not None


def _is_yes_or_no(question: Question) -> bool:
    return question.passing and question.on_yes is not None and question.on_no is not None


def _plain(name: str, style: Style = "plain", label: str = "") -> Button:
    return Button(name, line(label or f"button_{name}"), commands(PLAIN_BUTTONS[name]), style)


def _task(task: Task, style: Style = "plain") -> Button:
    return Button(f"task:{task}", line(f"button_{task}"), commands(say.Start(task)), style)


def _menu(visit: Visit) -> list[Button]:
    if visit.phase is Phase.DONE and visit.opened:
        return [*map(_task, AFTER_A_BOOKING)]
    first, *others = TASKS
    return [_task(first, "hero"), *map(_task, others)]


def _answers(visit: Visit, question: Question, page: int, world: World) -> list[Button]:
    practice, recipe = world.practice, recipe_of(visit)
    match question.asking:
        case Asking.SERVICE:
            return _page([_value(Detail.SERVICE, name, Treatment(name)) for name in needs.bookable(practice)], page)
        case Asking.PRACTITIONER:
            able = needs.practitioners(practice, visit.ledger.service)
            named = [_value(Detail.PRACTITIONER, name, name) for name in able]
            return _page([_plain("no", label="button_anyone"), *named], page)
        case Asking.DATE | Asking.TIME if not _is_identifying(visit):
            return _calendar(visit, page, world)
        case Asking.CHOICE if question.tasks:
            return [*map(_task, question.tasks), _plain("give_up", "quiet")]
        case Asking.CHOICE:
            return [*map(_option, question.options), _change(Detail.TIME), _change(Detail.DATE)]
        case Asking.OPEN if recipe:
            several = len(needs.practitioners(practice, visit.ledger.service)) > 1
            changes = [*recipe.details, *[Detail.PRACTITIONER] * several, *[Detail.PHONE] * bool(visit.ledger.phone)]
            return [*map(_change, changes), _plain("give_up", "quiet")]
        case Asking.CODE:
            return [_plain("no_code", "quiet"), _change(Detail.NAME)]
        case Asking.PHONE | Asking.MESSAGE:
            return [_plain("no", "quiet", label="button_skip")]
    return [_plain("give_up", "quiet")]


def _calendar(visit: Visit, page: int, world: World) -> list[Button]:
    among = slots.search(visit, world)
    day = visit.ledger.days.exact if visit.ledger.days else None
    if among is None:
        return [_plain("pick")]
    if visit.asking is Asking.TIME and day:
        starts = [slot.start.time() for slot in among.free(Days(day, day))]
        times = [Button(f"time:{at}", at, commands(say.Set(Detail.TIME, Times(at, at)))) for at in starts]
        return _page(times, page, back=_change(Detail.DATE))
    days = islice(among.days(), (page + 1) * PAGE + 1)
    return _page([_option(Option(day)) for day in days], page, back=_plain("give_up", "quiet"))


def _page(choices: list[Button], page: int, back: Button | None = None) -> list[Button]:
    before = Button(LAST_PAGE, line("button_last_page"), style="quiet") if page else back
    after = Button(NEXT_PAGE, line("button_next_page"), style="quiet") if len(choices) > (page + 1) * PAGE else None
    return [button for button in (*choices[page * PAGE : (page + 1) * PAGE], before, after) if button]


def _value(detail: Detail, value: str, label: object) -> Button:
    return Button(f"{detail}:{value}", label, commands(say.Set(detail, value)))


def _option(option: Option) -> Button:
    day, start = option.day, option.time
    label = line("button_slot", day=Dated(day, "short"), time=start) if start else Dated(day, "short")
    return Button(f"slot:{day}:{start}", label, setting_slot(day, start))


def _change(detail: Detail) -> Button:
    return Button(f"change:{detail}", line(f"button_change_{detail}"), commands(say.Reject(detail)), "quiet")
