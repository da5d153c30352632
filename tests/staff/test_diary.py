"""The diary and the staff operations. It is Thursday 5 March, 10:00, but Wednesday where the browser is."""

from datetime import timedelta

from playwright.sync_api import expect

from frontdesk.core.bookings import Call, Reason, Status
from frontdesk.diary import following, staff
from frontdesk.diary.records import Outside
from tests.rig.browser import fill, press
from tests.rig.diary import NOW, at, book, first_free, slot

MARKUP = "<img src=x onerror=alert(1)><b>Bo</b> &amp; Li"


def lane(page, name):
    return page.get_by_role("group", name=name)


def test_day_and_week_are_by_practitioner_in_the_practices_time(office):
    book(office.diary, 5, "10:30")
    book(office.diary, 6, "14:00", "Tom Shah", "cleaning")
    with office.diary.transaction() as transaction:
        staff.book(transaction, "2026-04-01T09:00", "Ida Novak", "check-up", "Dr Berg")  # in summer time
    office.kiosk()
    page = office.page()
    expect(lane(page, "Dr Amin, Thu 5 Mar").get_by_role("button")).to_have_text(["Zoë Meyer 10:30 · check-up"])
    expect(page.locator("#top time")).to_have_text("10:00")
    expect(lane(page, "Dr Berg")).to_contain_text("Not working")
    now, box = (page.locator(part).first.bounding_box() for part in (".now", ".booking"))
    assert abs(box["y"] - now["y"] - box["height"]) < 5, "half an hour away, and half an hour long"
    press(page, "Week")
    expect(lane(page, "Dr Amin, Fri 6 Mar")).to_contain_text("Tom Shah")
    page.get_by_label("Go to a day").fill("2026-03-31")
    expect(lane(page, "Dr Berg, Wed 1 Apr")).to_contain_text("Ida Novak 09:00")
    page.get_by_label("Whose diary").select_option("Dr Berg")
    expect(page.locator(".lane")).to_have_count(1)
    press(page, "Today")
    expect(page.get_by_label("Go to a day")).to_have_value("2026-03-05")


def test_staff_book_move_mark_arrived_and_cancel(office):
    book(office.diary, 5, "11:00", "Tom Shah")
    office.kiosk()
    page = office.page()
    dialog = page.get_by_role("dialog")
    press(page, "New booking")
    fill(dialog, Name="Ida Novak", Phone="07700 900123", Note="Nervous", Time="11:00")
    expect(dialog.get_by_role("group", name="Free times")).to_contain_text("10:3011:30")
    press(dialog, "Book")
    expect(dialog.get_by_role("alert")).to_contain_text("that time is taken")
    press(dialog, "Thu 5 Mar, 11:30, Dr Amin")
    press(dialog, "Book")
    code = dialog.locator(".code").inner_text()
    made = office.diary.booking(2)
    assert (made.slot, made.code, made.phone, made.notes) == (slot(5, "11:30"), code, "07700 900123", ("Nervous",))
    press(dialog, "Done")

    item = page.locator("#grid").get_by_role("button", name="Ida Novak")
    item.click()
    for label in ("Move", "12:15", "Move"):
        press(dialog, label)
    item.filter(has_text="12:15").click()
    press(dialog, "Mark arrived")
    expect(page.get_by_role("region", name="Waiting")).to_contain_text("Ida Novak 12:15")
    item.filter(has_text="Arrived").click()
    press(dialog, "Cancel booking")
    press(dialog, "Keep it")
    assert office.diary.booking(2).status == Status.ARRIVED
    press(dialog, "Cancel booking")
    press(dialog, "Yes, cancel it")
    expect(item).to_have_count(0)
    assert (office.diary.booking(2).slot, office.diary.booking(2).status) == (slot(5, "12:15"), Status.CANCELLED)


def test_search_new_code_and_a_booking_that_changed_meanwhile(office):
    old = book(office.diary, 24, "09:00")
    office.kiosk()
    page = office.page()
    dialog = page.get_by_role("dialog")

    def find():
        press(page, "Search")
        page.keyboard.type("meyer\n")
        dialog.get_by_role("button", name="Zoë Meyer Tue 24 Mar, 09:00").click()

    office.diary.count_wrong_code("Zoë Meyer")
    find()
    press(dialog, "Clear lock")
    expect(page.locator("#toast")).to_contain_text("can try a code again")
    assert office.diary.wrong_codes("Zoë Meyer") == 0
    find()
    press(dialog, "New code")
    press(dialog, "Issue a new code")
    assert dialog.locator(".code").inner_text() == office.diary.booking(1).code != old.code
    press(dialog, "Done")
    find()
    with office.diary.transaction() as transaction:
        staff.move(transaction, office.diary.booking(1), "2026-03-24T10:00")
    press(dialog, "Cancel booking")
    press(dialog, "Yes, cancel it")
    expect(dialog.get_by_role("alert")).to_contain_text("Someone has just changed")
    assert office.diary.booking(1).status == Status.BOOKED


def test_time_is_blocked_over_a_booking_only_on_purpose_and_a_tap_books_a_gap(office):
    book(office.diary, 5, "11:00")
    office.kiosk()
    page = office.page(viewport={"width": 820, "height": 1180}, has_touch=True)
    dialog = page.get_by_role("dialog")
    press(page, "Block time")
    fill(dialog, From="11:00", Until="11:30", Note="Training")
    press(dialog, "Block")
    expect(dialog.get_by_role("alert")).to_contain_text("has bookings then")
    press(dialog, "Block it, and keep them")
    page.get_by_role("button", name="Training").tap(position={"x": 20, "y": 20})
    [block] = office.diary.blocks(NOW, at(6, "00:00"))
    assert (block.start, block.end) == (at(5, "11:00"), at(5, "11:30"))
    press(dialog, "Unblock")
    expect(page.locator(".block")).to_have_count(0)

    afternoon = lane(page, "Dr Amin").locator(".bookable").last
    afternoon.tap(position={"x": 50, "y": afternoon.bounding_box()["height"] * 80 / 180})
    expect(dialog.get_by_label("Time", exact=True)).to_have_value("15:15")
    assert page.evaluate("document.documentElement.scrollWidth") == 820


def test_the_keyboard_keeps_its_place_while_the_diary_changes(office):
    for clock, name in (("11:00", "Tom Shah"), ("12:00", "Ida Novak")):
        book(office.diary, 5, clock, name)
    office.kiosk()
    page = office.page()
    page.get_by_role("button", name="Tom Shah").focus()
    book(office.diary, 5, "10:15")
    expect(page.locator(".booking")).to_have_count(3)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("heading", name="Ida Novak")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Ida Novak")).to_be_focused()


def test_markup_stays_text(office):
    booking = book(office.diary, 5, "10:30", MARKUP, notes=(MARKUP,))
    with office.diary.transaction() as transaction:
        staff.arrive(transaction, booking)
        transaction.add_block("Dr Amin", at(5, "12:00"), at(5, "13:00"), MARKUP)
    office.diary.call_staff(Call("a", Reason.PAIN, MARKUP, message=MARKUP, phone=MARKUP))
    office.kiosk().publish_health({"ok": False, "parts": {"voice": {"ok": False, "fault": MARKUP}}})
    page = office.page()
    page.locator(".booking").click()
    for part in (".booking", ".block", "#waiting", "#urgent q", "#urgent a", "#kiosks", "dialog h2", "dialog dl"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    assert page.locator("[onerror]").count() == 0


def test_followed_calendars_show_their_age_clashes_and_what_is_left_to_copy(office):
    clashing, moved = book(office.diary, 5, "11:00"), book(office.diary, 24, "09:00", "Tom Shah")
    events = {
        "phone": Outside("Dr Amin", at(5, "11:15"), at(5, "12:00"), None),
        "copy": Outside("Dr Amin", at(23, "09:00"), at(23, "09:30"), moved.id),
    }
    with office.diary.transaction() as transaction:
        following.keep(transaction, "Dr Amin", events, NOW - timedelta(minutes=3), NOW + timedelta(minutes=12))
        following.keep(transaction, "Dr Berg", {}, NOW - timedelta(hours=3), NOW - timedelta(hours=2))
    office.kiosk()
    page = office.page()
    panel = page.get_by_role("region", name="Calendars")
    expect(panel.locator(".ages li")).to_contain_text(["read 3 min ago", "read 3 h agoOut of date"])
    expect(panel.locator("details")).to_contain_text(
        [
            "Clashes 1Zoë Meyer Thu 5 Mar, 11:00 · Dr Amin · calendar busy 11:15–12:00",
            "Copies to change 1Tom Shah Tue 24 Mar, 09:00 · Dr Amin · its copy is on Mon 23 Mar, 09:00",
            "To copy across 1Zoë Meyer",
        ]
    )
    expect(lane(page, "Dr Amin").locator(".item")).to_contain_text(["Busy", "Clash"])
    page.locator(".clash").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"FD-{clashing.id}")


def test_a_held_day_shows_and_can_be_opened_and_held_again(office):
    held = {"birthday": Outside("Dr Amin", at(5, "00:00"), at(6, "00:00"), None, shown_free=True)}
    with office.diary.transaction() as transaction:
        following.keep(transaction, "Dr Amin", held, NOW, NOW + timedelta(minutes=15))
    office.kiosk()
    page = office.page()
    panel, dialog = page.get_by_role("region", name="Calendars"), page.get_by_role("dialog")
    expect(panel.locator("details")).to_have_text(["Days held 1Thu 5 Mar Dr Amin"])
    lane(page, "Dr Amin").get_by_role("button", name="Day held").click()
    press(dialog, "Open this day")
    expect(lane(page, "Dr Amin").locator(".item")).to_have_count(0)
    assert first_free(office.diary).start.day == 5
    panel.get_by_text("Days opened").click()
    panel.get_by_role("button", name="Thu 5 Mar").click()
    press(dialog, "Hold this day")
    expect(lane(page, "Dr Amin").locator(".item")).to_contain_text("Day held")
    assert first_free(office.diary).start.day == 6
