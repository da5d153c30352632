import json
import subprocess
from functools import partial

import pytest
import soundfile

from frontdesk.settings.voice import VoiceSettings
from frontdesk.voices.piper import Piper
from tests.rig.daemon import FRONTDESK, SETTINGS
from tests.rig.stage import WHOLE_REQUEST
from tests.rig.visitor import VOICE


def chat_with(settings, folder, *lines, options=("--json",)):
    command = [FRONTDESK, "chat", "--config", settings, "--state-dir", folder, "--now", "2027-03-01T10:00"]
    given = b"".join((line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n" for line in lines)
    printed = subprocess.run([*command, *options], input=given, capture_output=True, check=True).stdout.decode()
    return [json.loads(line) for line in printed.splitlines()] if options else printed


@pytest.fixture
def chat(tmp_path):
    return partial(chat_with, SETTINGS, tmp_path)


def test_a_booking_and_a_second_one_for_the_same_slot_in_another_run(chat):
    offer, done = chat({"say": WHOLE_REQUEST}, {"say": "Yes."})
    assert (offer["state"], offer["asking"], offer["heard"], offer["help"]) == (
        "CONFIRM",
        "confirm",
        WHOLE_REQUEST,
        False,
    )
    assert offer["said"] == " ".join(offer["screen"])
    assert (done["state"], len(done["code"])) == ("DONE", 4)
    assert chat({"say": WHOLE_REQUEST})[0]["asking"] == "choice"


def test_each_bad_line_gets_an_error_and_the_next_is_served(chat):
    bad = [b"", b"{", b"\xff\xfe", b"[1]", b"x" * 500_000, {}, {"say": 3}, {"say": "a" * 5000}, {"wait": -1}]
    bad += [{"say": "Hello.", "wait": 1}, {"shout": "Hello."}, {"audio": "no such file"}, {"wait": 1e300}]
    *errors, last = chat(*bad, {"say": "A check-up."})
    assert [list(error) for error in errors] == [["error"]] * len(bad)
    assert last["asking"] == "date"


def test_for_a_person_it_prints_the_words_and_the_code(chat):
    printed = chat(WHOLE_REQUEST.encode(), b"yes", options=()).splitlines()
    assert printed[0] == "Hello, welcome to Quayside Dental. How can I help?"
    assert "code on the screen:" in printed[2]


def test_a_sentence_can_be_a_recording(chat, tmp_path):
    voice = Piper(VOICE)
    soundfile.write(tmp_path / "said.wav", voice.render("I would like to book an appointment."), voice.rate)
    [reply] = chat({"audio": str(tmp_path / "said.wav")})
    assert "appointment" in reply["heard"]
    assert reply["asking"] == "service"


def test_an_italian_booking_from_audio(tmp_path):
    settings = tmp_path / "desk.yaml"
    settings.write_text(SETTINGS.read_text().replace("  hours:", "  language: [en, it]\n  hours:"))
    voice = Piper.speaking("it", VoiceSettings())
    # Slowly, and in words that Whisper can make out from espeak-ng.
    said = ["Buongiorno, vorrei prenotare un appuntamento.", "Un controllo, per favore.", "Domani mattina."]
    said += ["Alle undici.", "Mi chiamo Maria Bianchi.", "Sì, confermo."]
    for number, text in enumerate(said):
        soundfile.write(tmp_path / f"{number}.wav", voice.render(text, pace=0.8), voice.rate)
    *_, offer, done = chat_with(settings, tmp_path, *({"audio": str(tmp_path / f"{n}.wav")} for n in range(len(said))))
    assert "martedì 2 marzo alle 11:00" in offer["said"]
    assert done["said"].startswith("È prenotato")


def test_with_no_broker_the_desk_says_so_and_a_message_can_still_be_read_and_closed(chat, tmp_path):
    def calls(*options):
        command = [FRONTDESK, "calls", "--config", SETTINGS, "--state-dir", tmp_path, *options]
        return subprocess.check_output(command, text=True)

    called, *_ = chat(
        {"say": "I need a person."}, {"wait": 65}, {"say": "It's about my bill."}, {"say": "07700 900456"}
    )
    assert "I can't reach the staff" in called["said"]
    assert '07700900456  "It\'s about my bill."' in calls()
    assert calls("--acknowledge", json.loads(calls("--json"))[0]["key"]) == "No open calls.\n"
