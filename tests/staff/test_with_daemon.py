"""The page with the real daemon, a synthetic visitor, and the shipped broker between them."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from frontdesk import languages
from frontdesk.core.context import Context
from frontdesk.core.understanding import Grammar
from frontdesk.hearing.recogniser import Recogniser
from frontdesk.settings.file import load_settings
from frontdesk.voices.piper import Piper
from tests.rig import daemon, visitor
from tests.rig.browser import add_kiosk, mqtt_section, press, served, sign_in, staff_page
from tests.rig.mosquitto import mosquitto, password
from tests.rig.process import eventually, free_port
from tests.rig.tape import DESK, RATE

REQUEST = f"I'd like a check-up on Wednesday next week at three in the afternoon, and my name is {visitor.NAME}."


def words(sound):
    settings = load_settings(daemon.SETTINGS)
    ears = Recogniser(settings.recogniser, {"en": Grammar(languages.load("en"), settings.practice)})
    return ears.transcribe(sound, Context(datetime.now(UTC)), ("en",), final=False).text.lower()


def test_a_spoken_booking_appears_and_is_moved_and_the_kiosk_says_that_a_call_is_answered(
    browser, tmp_path, monkeypatch
):
    # The rig follows the desk on an open broker of its own, so the shipped one forwards everything to that.
    port = free_port()
    monkeypatch.setattr(daemon, "free_port", lambda: port)
    bridge = f"connection rig\naddress 127.0.0.1:{port}\ntopic frontdesk/# out 1\nrestart_timeout 1"
    with mosquitto(tmp_path, secured=True, more=bridge) as broker:
        add_kiosk(broker, tmp_path, "porch")
        with (
            daemon.live_desk(tmp_path, monitor=False, mqtt=mqtt_section(broker, tmp_path, "porch")) as desk,
            served("--broker", f"ws://127.0.0.1:{broker.websockets_port}") as printed,
            staff_page(browser, printed["url"], None) as page,
        ):
            connections = []
            page.on("websocket", lambda connection: connections.append(connection))
            sign_in(page, "staff", password("staff"))
            press(page, "Week")
            press(page, "Next week")
            list(visitor.book(desk, visitor.ANSWERS | {"open": REQUEST}))
            page.locator(".booking", has_text="15:00 · check-up").click()
            dialog = page.get_by_role("dialog")
            name = dialog.get_by_role("heading").inner_text()
            for label in ("Move", "10:30", "Move"):
                press(dialog, label)
            expect(page.locator(".booking")).to_contain_text(["10:30"])
            [booking] = desk.command("bookings", "list")
            assert (booking["name"], f"{datetime.fromisoformat(booking['start']):%a %H:%M}") == (name, "Wed 10:30")

            voice = Piper(visitor.VOICE)
            desk.exchange(voice.render("Can I speak to a person, please?"), voice.rate)
            expect(page.get_by_role("article", name="Kiosk porch")).to_contain_text("Waiting for staff")
            call = page.locator(".call.open").first
            expect(call).to_contain_text("kiosk porch")
            assert "sine" in page.evaluate("tones")
            pressed = desk.pipewire.now()
            press(call, "Acknowledge")
            desk.pipewire.wait_for_desk(pressed)
            eventually(lambda: not desk.state["help"] and not desk.state["speaking"], "the desk to finish")
            sound = desk.pipewire.tape()[int(pressed * RATE) :, DESK].copy()
            expect(page.locator(".call.answered")).to_have_count(1)
            assert len(connections) == 1
    assert "someone is coming" in words(sound)
