"""Calls for help, the kiosks, signing in, and what the page does when a part is missing."""

import re

from playwright.sync_api import expect
from sqlalchemy import create_engine

from frontdesk.core.bookings import Call, Notices, Reason
from tests.rig.browser import add_kiosk, fill, press, sign_in
from tests.rig.diary import book
from tests.rig.mosquitto import Dashboard, password
from tests.rig.process import eventually
from tests.staff.office import IDLE


def hear(page, wave):
    eventually(lambda: wave in page.evaluate("tones.splice(0)"), f"a {wave} tone")


def test_calls_ring_until_silenced_and_an_emergency_is_answered_past_a_dialog(office):
    office.kiosk()
    page = office.page()
    press(page, "New booking")
    assert page.evaluate("tones") == []
    office.diary.count_wrong_code("Tom Shah")
    office.diary.call_staff(Call("a", Reason.LOCKED, "Tom Shah", "cancel"))
    hear(page, "sine")
    calls = page.get_by_role("region", name="Calls for help")
    calls.get_by_text("Acknowledge").dispatch_event("click", {"detail": 2})  # the tail of a double click does nothing
    press(calls, "Clear lock")
    press(page, "Silence")

    page.evaluate("haste = 20")
    office.diary.call_staff(Call("b", Reason.EMERGENCY, message="I cannot stop the bleeding", phone="07700900123"))
    hear(page, "square")
    hear(page, "square")
    page.evaluate("haste = 1")
    alarm = page.get_by_role("alert", name="Urgent calls")
    expect(alarm).to_contain_text(re.compile("Emergency.*I cannot stop the bleeding.*07700900123"))
    expect(page).to_have_title(re.compile(r"\(2\) URGENT"))
    press(alarm, "Acknowledge")
    expect(alarm).to_be_empty()
    expect(calls.locator("details")).to_contain_text("07700900123")
    expect(page.get_by_role("button", name="Test the sound")).to_be_visible()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert [office.diary.acknowledged(key) for key in "ab"] == [False, True]
    assert office.diary.wrong_codes("Tom Shah") == 0


def test_an_emergency_raises_the_alarm_and_is_answered_while_the_diary_is_down(office):
    diary = office.diary_of("lobby")
    kiosk = office.kiosk(diary=diary)
    page = office.page()
    expect(page.get_by_text("No open calls.")).to_be_visible()
    diary.database.engine = create_engine("sqlite:////nowhere/diary")
    diary.switchboard.ring(Call("a", Reason.EMERGENCY, message="He has collapsed"))
    kiosk.flush()
    alarm = page.get_by_role("alert", name="Urgent calls")
    expect(alarm).to_contain_text(re.compile("Emergency.*He has collapsed"))
    expect(page.get_by_text("The diary does not answer.")).to_be_visible()
    press(alarm, "Acknowledge")
    expect(alarm).to_be_empty()
    assert diary.switchboard.find("a").acknowledged


def test_the_page_keeps_the_screen_awake(office):
    office.kiosk()
    page = office.page()
    page.add_init_script("navigator.wakeLock.request = async (kind) => (window.locked = kind)")
    page.reload()
    eventually(lambda: page.evaluate("window.locked") == "screen", "the lock")


def test_on_a_phone_nothing_that_matters_lies_out_of_sight(office):
    office.kiosk()
    office.diary.call_staff(Call("a", Reason.NO_CODE, "Tom Shah"))
    page = office.page(viewport={"width": 390, "height": 700})
    page.locator("#grid:not([aria-busy]) .lane").first.wait_for()
    expect(page.locator(".call.open")).to_be_in_viewport(ratio=1)
    press(page, "Find Tom Shah")
    expect(page.locator("dialog form")).to_be_in_viewport(ratio=1)
    office.diary.call_staff(Call("b", Reason.EMERGENCY))
    expect(page.locator(".call.emergency")).to_be_in_viewport(ratio=0.9)


def test_each_kiosk_has_its_own_state_and_any_can_serve_the_diary(office):
    add_kiosk(office.broker, office.folder, "porch")
    lobby, porch = office.kiosk(), office.kiosk("porch")
    page = office.page()
    first, second = (page.get_by_role("article", name=f"Kiosk {name}") for name in ("lobby", "porch"))
    lobby.publish_state(IDLE | {"state": "COLLECTING", "task": "book", "asking": "time"})
    porch.publish_health({"ok": False, "parts": {"speaker": {"ok": False, "fault": "it is unplugged"}}})
    expect(first).to_contain_text("Taking a booking · asking for the time")
    expect(second).to_contain_text("Speaker: it is unplugged")
    press(second, "Pause")
    expect(second).to_contain_text("Paused")
    press(first, "Delay")
    page.keyboard.press("Control+A")
    page.keyboard.type("20\n")
    expect(first).to_contain_text("delay of 20 min")
    assert [office.diary_of(name).notices() for name in ("lobby", "porch")] == [Notices(False, 20), Notices(True, 0)]

    office.diary.call_staff(Call("a", Reason.DELIVERY))
    expect(page.locator(".call.open")).to_have_count(1)
    lobby.close()
    expect(first).to_contain_text("Offline")
    book(office.diary, 5, "11:00")
    expect(page.locator("#grid")).to_contain_text("Zoë Meyer")
    press(page, "Acknowledge")
    expect(page.locator(".call.open")).to_have_count(0)
    expect(page.locator("#notices")).to_be_empty()


def test_a_wall_display_and_a_kiosk_without_operations_give_initials_and_say_why(office):
    book(office.diary, 5, "11:00")
    office.diary.call_staff(Call("a", Reason.PAIN, "Zoë Meyer", message="Toothache"))
    for user, operations, why in (("display", True, "does not let display"), ("staff", False, "operations are off")):
        kiosk = office.kiosk(staff_operations=operations)
        page = office.page(user)
        expect(page.locator("#notices")).to_contain_text(why)
        expect(page.locator(".booking")).to_have_text("Z.M. 11:00 · check-up")
        expect(page.locator("#urgent")).to_contain_text("Left a message")
        page.locator(".booking").click()
        assert not re.search("Meyer|Toothache|Acknowledge|New booking|Cancel|Pause", page.content())
        kiosk.close()


def test_signing_in_and_out(office):
    office.kiosk()
    page = office.page(None)
    sign_in(page, "staff", "wrong")
    expect(page.get_by_role("alert")).to_contain_text("refused")
    sign_in(page, "staff", password("staff"))
    expect(page.locator("#top")).to_contain_text("Mill Lane Dental")
    page.reload()
    press(page, "Sign out (staff)")
    expect(page.get_by_label("Password")).to_be_visible()
    assert password("staff") not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    office.broker.stop()
    sign_in(page, "staff", password("staff"))
    expect(page.get_by_role("alert")).to_contain_text("No broker answers at ws://127.0.0.1")


def test_it_says_when_it_is_out_of_date_and_catches_up(office):
    page = office.page()
    notices, dialog = page.locator("#notices"), page.get_by_role("dialog")
    expect(notices).to_contain_text("No kiosk has connected")
    kiosk = office.kiosk()
    press(page, "New booking")
    fill(dialog, Name="Given Up", Time="12:00")
    office.broker.stop()
    expect(notices).to_contain_text("no connection to the broker")
    expect(page).to_have_title(re.compile("Out of date"))
    press(dialog, "Book")
    expect(dialog.get_by_role("alert")).to_contain_text("nothing was sent")
    press(dialog, "Close")
    book(office.diary, 5, "11:00")
    office.broker.start()
    expect(page.locator(".booking")).to_contain_text(["Zoë Meyer"])
    expect(notices).to_be_empty()

    kiosk.close()
    expect(notices).to_contain_text("No kiosk is online")
    expect(page.get_by_role("button", name="New booking")).to_be_disabled()
    expect(page.locator(".booking")).to_contain_text(["Zoë Meyer"])
    assert len(office.diary.bookings()) == 1


def test_a_request_that_got_no_answer_acts_once_when_it_is_tried_again(office):
    kiosk = office.kiosk()
    page = office.page()
    notices, dialog = page.locator("#notices"), page.get_by_role("dialog")
    press(page, "New booking")
    fill(dialog, Name="Ida Novak", Day="2026-03-11", Time="09:00")  # when both practitioners are free
    kiosk.close()
    expect(notices).to_contain_text("No kiosk is online")
    with Dashboard(office.broker, "lobby") as hung:
        hung.client.publish("frontdesk/lobby/availability", "online", 1, retain=True)
        expect(notices).to_be_empty()
        page.evaluate("haste = 50")
        press(dialog, "Book")
        expect(dialog.get_by_role("alert")).to_contain_text("did not answer")
        page.evaluate("haste = 1")
        request = hung.latest("request/book")
    office.kiosk()
    with Dashboard(office.broker, "staff") as late:
        eventually(lambda: late.send("book", request) or office.diary.bookings(), "the late request to act")
    press(dialog, "Book")
    code = dialog.locator(".code").inner_text()
    assert [booking.code for booking in office.diary.bookings()] == [code]


def test_a_kiosk_that_stops_answering_is_noticed_with_nobody_asking(office):
    book(office.diary, 5, "11:00")
    kiosk = office.kiosk()
    page = office.page()
    expect(page.locator(".booking")).to_contain_text("Zoë Meyer")
    kiosk.close()
    expect(page.locator("#notices")).to_contain_text("No kiosk is online")
    page.evaluate("haste = 50")
    with Dashboard(office.broker, "lobby") as hung:
        hung.client.publish("frontdesk/lobby/availability", "online", 1, retain=True)
        expect(page.locator("#notices")).to_contain_text("Kiosk lobby did not answer")
    page.evaluate("haste = 1")
    office.kiosk()
    expect(page.locator("#notices")).to_be_empty()
