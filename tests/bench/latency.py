"""Reply gap and time to stop on the PipeWire rig, beside Pipecat; and what the daemon costs to start and to keep."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil

from frontdesk import models
from frontdesk.settings.file import load_settings
from tests.bench.figures import figure, share
from tests.bench.room import AUDIO, RATE, VISITOR_VOICE, recording, spoken
from tests.rig.daemon import SETTINGS, live_desk
from tests.rig.pipewire import private_pipewire
from tests.rig.process import eventually, running

PIPECAT = "pipecat-ai[local,whisper,piper]==1.15.0"
VISITS = [
    ["I would like to make an appointment.", "A cleaning, please.", "Next Friday.", "At ten o'clock.", "Peter Walker."],
    ["Can I book a check-up?", "Tuesday next week.", "Half past two.", "My name is Susan Miller.", "No, make it four."],
    ["I need to see the hygienist.", "On Thursday.", "Eleven in the morning.", "David Green.", "No, Monday, please."],
    ["Hello, I want to book a visit.", "An examination.", "Wednesday, please.", "At three.", "It's Mary Johnson."],
]
INTERRUPTIONS = ["Sorry, can you say that again please?", "Could you repeat that for me?"]
IDLE_SECONDS = 15
TALKING_OVER = 0.4  # seconds into the visitor's sentence


def converse(pipewire, voice, wait_for_reply):
    """The gaps before replies, and the times to stop, for the same sound whoever is listening."""
    gaps, stops = [], []

    def say(text, interrupting=False):
        said = pipewire.say(voice[text], RATE)
        if interrupting:
            with suppress(ValueError):  # there was no reply to interrupt, which its gap has shown
                stops.append(pipewire.time_to_stop(said))
        try:
            return pipewire.reply_gap(said, seconds=8)
        except TimeoutError:
            return np.inf

    for visit in VISITS:
        for text in visit:
            gaps.append(say(text))
            if text == visit[-1]:
                for interruption in INTERRUPTIONS:
                    time.sleep(0.4)
                    say(interruption, interrupting=True)
            wait_for_reply()
        say("Never mind, goodbye.")
        wait_for_reply()
    return np.array(gaps) * 1000, np.array(stops) * 1000


def talk_into_replies(pipewire):
    """Recorded people say whole sentences, with no long pause, and the desk should stay quiet until each has ended."""
    if not AUDIO.exists():
        print("Talking over is skipped: FRONTDESK_DATA does not name the folder of the public data.")
        return
    request, last_sounds = spoken("A check-up on Friday next week at ten, for Peter Walker.", VISITOR_VOICE), []
    for file in sorted(AUDIO.glob("sentences/*.flac")) * 2:
        pipewire.reply_gap(pipewire.say(request, RATE))
        time.sleep(1)
        last_sounds.append(pipewire.time_to_last_sound(pipewire.say(recording(file.name, "sentences"), RATE)))
        time.sleep(2)
        pipewire.wait_for_silence(1.3)
    share("Recorded sentences talked over", sum(at > TALKING_OVER for at in last_sounds), len(last_sounds), at_most=5)
    figure("The desk's last sound within one, at the latest", 1000 * max(last_sounds), "ms")


def ours(folder, voice):
    with live_desk(folder) as desk:
        figure("Ready after starting", desk.ready_after, "s", at_most=10)
        gaps_and_stops = converse(desk.pipewire, voice, lambda: desk.pipewire.wait_for_silence(1.3))
        daemon = psutil.Process(desk.process.pid)
        processes = [daemon, *daemon.children(recursive=True)]
        megabytes = sum(process.memory_info().rss for process in processes) / 1e6
        figure("Memory, with the window", megabytes, "MB", at_most=1500)
        for process in processes:
            process.cpu_percent()
        hiss = np.random.default_rng(0).normal(0, 0.001, IDLE_SECONDS * 16000)
        desk.pipewire.say(hiss, 16000)
        busy = sum(process.cpu_percent() for process in processes)
        figure("Share of a core in a silent room, with a microphone's hiss", busy, "%", at_most=10)
        health = desk.published("health")[-1]
        figure("On health: accepted interruption to silence", health["parts"]["speaker"]["ms_to_silence"], "ms")
        figure("On health: false interruptions", 100 * health["floor"]["false_interruption_share"], "%")
        figure(
            "On health: chunks played after cancelling", health["parts"]["speaker"]["chunks_after_cancel"], at_most=0
        )
        figure("On health: writes reconciled", health["parts"]["diary"]["reconciled"])
        talk_into_replies(desk.pipewire)
    return gaps_and_stops


@contextmanager
def pipecat(folder):
    home = models.cache().parent / "pipecat"
    if not (home / "installed").exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([home / "bin/pip", "install", "--quiet", PIPECAT], check=True)
        (home / "installed").touch()
    settings = load_settings(SETTINGS)
    whisper = models.whisper_folder(models.whisper_names(settings.recogniser, ["en"])[0])
    speaker = models.voice_file(models.voice_names(settings.voice, "en")[0])
    command = [home / "bin/python", "-P", Path(__file__).with_name("pipecat_bot.py"), whisper, speaker]
    with private_pipewire(folder) as pipewire, (folder / "pipecat.log").open("w") as log:
        env = pipewire.env | {"ORT_DISABLE_TELEMETRY": "1", "JACK_NO_START_SERVER": "1"}
        with running(*command, env=env, stdout=log, stderr=log):
            eventually(lambda: "\nready\n" in (folder / "pipecat.log").read_text(), "Pipecat", 120)
            time.sleep(2)
            yield pipewire


def main():
    texts = [*(text for visit in VISITS for text in visit), *INTERRUPTIONS, "Never mind, goodbye."]
    voice = {text: spoken(text, VISITOR_VOICE) for text in texts}
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        gaps, stops = ours(Path(first), voice)
        print("our gaps:", gaps.round(), "stops:", stops.round(), flush=True)
        if os.environ.get("WITHOUT_PEER"):
            return
        with pipecat(Path(second)) as pipewire:
            their_gaps, their_stops = converse(pipewire, voice, lambda: pipewire.wait_for_silence(1.3))
    print("Pipecat's gaps:", their_gaps.round(), "stops:", their_stops.round())
    for what, mine, theirs, target in (("reply gap", gaps, their_gaps, 3), ("time to stop", stops, their_stops, 2)):
        mine, theirs = np.median(mine), np.median(theirs)
        figure(f"Median {what}", mine, "ms", at_most=theirs / target, peer=f"Pipecat: {theirs:.0f} ms")
    slow, their_slow = (np.quantile(each, 0.95, method="higher") for each in (gaps, their_gaps))
    figure("Reply gap, 95th percentile", slow, "ms", at_most=800, peer=f"Pipecat: {their_slow:.0f} ms")


if __name__ == "__main__":
    main()
