"""What a visitor's sentence or tap means, and what must be known to work that out."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum, auto

from frontdesk.core.wishes import Days, Times


class Task(StrEnum):
    BOOK = auto()
    MOVE = auto()
    CANCEL = auto()  # an appointment; dropping what is under way is Act.GIVE_UP
    CHECK_IN = auto()
    LOOK_UP = auto()


class Detail(StrEnum):
    """The kinds of fact that a visitor gives."""

    SERVICE = auto()
    PRACTITIONER = auto()
    DATE = auto()
    TIME = auto()
    NAME = auto()
    PHONE = auto()
    CODE = auto()
    PREFERENCE = auto()
    REMINDER = auto()


class Act(StrEnum):
    YES = auto()  # only when unqualified: no changed value, condition, doubt or retraction
    NO = auto()
    DOUBT = auto()  # a hedged or conditional yes, or "I'm not sure"
    GIVE_UP = auto()  # "never mind"
    PICK = auto()  # "you pick", "the earliest you have", "what have you got?"
    LATER = auto()
    EARLIER = auto()
    INSTEAD = auto()  # "make it", "could we", "actually": when nothing is asked, a day or a time needs such a cue
    ANOTHER = auto()  # "and another appointment", "one for my son too"
    IN_A_ROW = auto()  # "one after the other", "straight after"
    FOR_SOMEONE_ELSE = auto()  # the patient is not the speaker
    NO_CODE = auto()  # "I don't have a code", "I booked by phone"
    REPEAT = auto()
    SLOWER = auto()
    LOUDER = auto()
    WAIT = auto()  # "one moment", "stop", "hang on"
    PRESENT = auto()  # "I'm still here"
    GREETING = auto()
    THANKS = auto()
    GOODBYE = auto()  # also "that's all"
    BACKCHANNEL = auto()  # nothing but "mm-hm", "uh-huh", "um": never a yes
    PERSON = auto()
    MESSAGE = auto()  # "can I leave a message?", "tell them ..."
    DELIVERY = auto()
    PAYMENT = auto()
    PAIN = auto()
    EMERGENCY = auto()
    UNWELL = auto()  # it may be about somebody's health, and asks for nothing that the desk does
    ASKS_HOURS = auto()
    ASKS_SERVICES = auto()
    ASKS_LENGTH = auto()  # of an appointment
    ASKS_TEAM = auto()  # who the practitioners are
    ASKS_WAIT = auto()  # where to wait, or how long
    ASKS_CLOCK = auto()  # today's date or the time
    ASKS_DESK = auto()  # what the desk is, or can do
    LIKEWISE = auto()  # "and on Saturday?": the last question again, if there was one
    ASKS_ADVICE = auto()  # a medical question
    ASKS_UNKNOWN = auto()  # a question that nothing else here accounts for
    NO_SUCH_DAY = auto()  # "the thirtieth of February"


QUESTIONS = frozenset(act for act in Act if act.startswith("asks_"))
# A day, a time or a service in one of these is what it asks about, and no wish.
TOPICAL = frozenset({Act.ASKS_HOURS, Act.ASKS_LENGTH, Act.ASKS_CLOCK})


@dataclass(frozen=True)
class Meaning:
    """All that one sentence says. Empty when nothing in it could be placed."""

    acts: frozenset[Act] = frozenset()
    task: Task | None = None
    count: int | None = None  # of appointments: "two check-ups", "both children"
    service: str | None = None  # as the settings name it
    further: tuple[str, ...] = ()  # services to be booked as well: "and a cleaning"
    practitioner: str | None = None  # as the settings name them
    days: Days | None = None
    day_readings: tuple[date, ...] = ()  # in place of `days` when the words disagree: weekday's reading, then date's
    times: Times | None = None
    option: int | None = None  # index into Context.options, named by position, day or time
    name: str | None = None  # the patient's, whole, after any correction by spelling
    phone: str | None = None  # whole
    phone_start: str | None = None  # the digits of one that is too short; empty for one that cannot be
    code: str | None = None  # digits; not always four
    preference: Times | None = None  # a standing one: "I prefer mornings"
    reminder: str | None = None  # "bring my insurance card"
    wrong: Detail | None = None  # "the name is wrong", "another day", with no new value
    recall: Detail | None = None  # "what's my name?", "tell me my code"
    answer: int | None = None  # index into the practice's answers
    language: str | None = None  # asked for by name: "in italiano"
    unfinished: bool = False  # ends on "um", "on the", half a code: more is likely to come
    has_other_words: bool = field(default=False, compare=False)  # which none of the above accounts for
