"""`make demo`: a synthetic visitor books by voice with the real daemon, on a scratch diary."""

import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import cv2

from frontdesk import languages
from frontdesk.core.context import Context
from frontdesk.core.understanding import Grammar
from frontdesk.hearing.recogniser import Recogniser
from frontdesk.settings.file import load_settings
from tests.rig import visitor
from tests.rig.daemon import SETTINGS, live_desk
from tests.rig.tape import DESK, RATE

SAVED = Path("demo")


def main():
    settings = load_settings(SETTINGS)
    ears = Recogniser(settings.recogniser, {"en": Grammar(languages.load("en"), settings.practice)})
    SAVED.mkdir(exist_ok=True)
    print("Starting the desk. Its words below are what Whisper hears from its speaker.\n", flush=True)
    with tempfile.TemporaryDirectory() as folder, live_desk(Path(folder)) as desk:
        for text, ended, gap in visitor.book(desk):
            sound = desk.pipewire.tape()[int(ended * RATE) :, DESK].copy()
            reply = ears.transcribe(sound, Context(datetime.now(UTC)), ("en",)).text
            print(f"Visitor: {text}\nDesk:    {reply}  ({gap * 1000:.0f} ms later)", flush=True)
        cv2.imwrite(str(SAVED / "screen.png"), desk.screen.screenshot()[..., ::-1])
        desk.pipewire.save(SAVED / "visit.wav")
        bookings = desk.command("bookings", "list")
    for booking in bookings:
        print(f"\nIn the diary: {booking['service']} for {booking['name']} at {booking['start']}.")
    print(f"Saved {SAVED / 'visit.wav'} and {SAVED / 'screen.png'}.")
    return 0 if len(bookings) == 1 else "The booking is not in the diary."


if __name__ == "__main__":
    sys.exit(main())
