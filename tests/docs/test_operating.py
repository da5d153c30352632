from types import SimpleNamespace

from frontdesk import languages, screen
from frontdesk.core.desk import Desk
from frontdesk.core.phrases import Phrases
from frontdesk.core.visit.state import Presence, Visit
from frontdesk.service import manager
from frontdesk.service.status import Status
from tests.docs.pages import pages, quoted

PAGE = pages()["operating"]


def test_the_screen_says_of_each_fault_what_is_shown():
    say = Phrases("en", languages.load("en"))
    shown = {(part, words) for _, parts, words, _ in PAGE.rows("Fault") for part in quoted(parts) if words}
    assert {part for part, _ in shown} == screen.FAULT_NOTICES.keys()
    assert [(part, words) for part, words in shown if not say(screen.FAULT_NOTICES[part]).startswith(words)] == []


def test_the_status_lines_are_as_shown(monkeypatch):
    told, speaker = [], SimpleNamespace(fault=None, figures={})
    monkeypatch.setattr(manager, "status", lambda text, alive: told.append(f"{text}\n"))
    status = Status({"speaker": speaker}, None)
    for number in range(41):
        status.report(Desk(Visit("en", presence=Presence(str(number)))))
    for visit, speaker.fault in ((None, None), ("next", "the speaker 'usb-out' is not plugged in")):
        desk = Desk(Visit("en", presence=Presence(visit)))
        status.report(desk)
        status.check_parts(desk)
        status.tell_systemd(desk, None, None)
    assert "".join(told) in PAGE.blocks("")
