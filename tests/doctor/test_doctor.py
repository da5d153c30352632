"""The doctor, against real PipeWire, Xvfb, mosquitto, models and diaries. The GPU's tool is a stand-in."""

import json
import os
import signal
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
import yaml
from typer.testing import CliRunner

from frontdesk.cli.doctor import app
from frontdesk.core.bookings import Book, Slot
from frontdesk.diary import open_diary, sqlite
from frontdesk.doctor import box, broker, records, sound, speech
from frontdesk.errors import InputError
from frontdesk.mqtt import Broker
from frontdesk.settings.audio import AudioSettings
from frontdesk.settings.file import load_settings
from tests.rig.daemon import SETTINGS
from tests.rig.mosquitto import Dashboard, mosquitto, password
from tests.rig.pipewire import private_pipewire
from tests.rig.process import free_port
from tests.rig.xvfb import xvfb


def written(folder, **sections):
    (folder / "desk.yaml").write_text(yaml.safe_dump(yaml.safe_load(SETTINGS.read_text()) | sections))
    return load_settings(folder / "desk.yaml")


def doctor(folder, *options, env=None):
    options = ["--config", str(folder / "desk.yaml"), "--state-dir", str(folder), *options]
    return CliRunner().invoke(app, options, env=env, catch_exceptions=False)


def as_user(folder, server, user, kiosk="lobby", **more):
    (folder / "password").write_text(password(user))
    mqtt = {"url": server.url, "username": user, "password_file": "password", **more}
    return {"kiosk": {"id": kiosk}, "mqtt": mqtt}


def book_far_ahead(diary):
    start = (diary.now() + timedelta(days=30)).replace(hour=10, minute=0, second=0, microsecond=0)
    diary.commit("key", Book(Slot(start, "check-up", "Dr Nair"), "Nora Keane"), {}, by_staff=True)


def dump(folder):
    with closing(sqlite3.connect(folder / "diary.sqlite")) as diary:
        return list(diary.iterdump())


def failures(findings):
    return {finding.check: finding.found for finding in findings if not finding.ok}


def test_a_sound_box_passes_and_a_running_desk_is_not_disturbed(tmp_path, monkeypatch):
    monkeypatch.setattr(sound, "METER_SECONDS", 0.2)
    with private_pipewire(tmp_path) as pipewire, xvfb() as screen, mosquitto(tmp_path, secured=True) as server:
        pipewire.echo()
        settings = written(tmp_path, audio={"microphone": "mic"}, **as_user(tmp_path, server, "lobby"))
        with closing(open_diary(settings, tmp_path)) as diary, closing(Broker(settings, diary)) as desk:
            desk.start()
            with Dashboard(server, "staff") as staff:
                staff.latest("availability")
                before = dump(tmp_path)
                result = doctor(tmp_path, "--json", env=pipewire.env | screen.env)
                assert (staff.heard("availability"), desk.figures["connections"]) == (["online"], 1)
            with Dashboard(server, "staff") as later:
                later.ask("calls")
                assert not [message for message, _ in later.messages if "doctor" in message.topic]
            assert dump(tmp_path) == before
    findings = {finding["check"]: finding for finding in map(json.loads, result.stdout.splitlines())}
    the_machines_own = {"GPU", "disk", "clock"}
    ours = {"settings", "microphone", "speaker", "echo delay", "monitor", "models", "broker", "broker's ACL", "diary"}
    ours.add("classifier")
    assert set(findings) == ours | the_machines_own
    assert [findings[check] for check in ours if not findings[check]["ok"]] == []
    assert result.exit_code == (not all(finding["ok"] for finding in findings.values()))


def test_a_tone_that_does_not_come_back_and_devices_that_are_missing(tmp_path, monkeypatch):
    monkeypatch.setattr(sound, "METER_SECONDS", 0.2)
    monkeypatch.setattr(sound, "TONE_SECONDS", 0.3)
    levels = []
    with private_pipewire(tmp_path) as pipewire:
        monkeypatch.setenv("PIPEWIRE_RUNTIME_DIR", pipewire.env["PIPEWIRE_RUNTIME_DIR"])
        assert failures(sound.check(AudioSettings(microphone="mic", speaker="speaker"), levels.append)) == {
            "speaker": "'speaker' played a tone, which the microphone did not hear"
        }
        assert set(levels) == {-100, None}
        absent = failures(sound.check(AudioSettings(microphone="a", speaker="b"), levels.append))
    assert absent == {
        "microphone": "the microphone 'a' is not plugged in",
        "speaker": "the speaker 'b' is not plugged in",
    }


@pytest.mark.parametrize(("gains", "fault"), [((0.01, 0.01), None), ((0.01, 0), "channel 1"), ((2, 2), "clips")])
def test_the_level_shows_a_dead_channel_and_clipping(gains, fault):
    samples = np.clip(np.random.default_rng(0).normal(size=(1600, 2)) * gains, -1, 1)
    finding = sound._level(samples, AudioSettings(geometry=[(0, 0), (0.1, 0)]), "array", virtual=False)
    assert finding.ok if fault is None else fault in finding.found and finding.remedy


def test_what_is_wrong_with_a_broker(tmp_path):
    def failed(**sections):
        return " ".join(failures(broker.check(written(tmp_path, **sections))).values())

    assert "refused" in failed(mqtt={"url": f"mqtt://127.0.0.1:{free_port()}"})
    with mosquitto(tmp_path, secured=True) as server:
        assert "refused the connection" in failed(mqtt={"url": server.url})
        assert "may not write frontdesk/porch/" in failed(**as_user(tmp_path, server, "lobby", kiosk="porch"))
    with mosquitto(tmp_path) as server:
        assert failed(mqtt={"url": server.url}) == ""
        assert "no password" in failed(mqtt={"url": server.url, "staff_operations": True})


def test_what_is_wrong_with_a_diary(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "PATIENCE", 0.01)
    settings, file = written(tmp_path), tmp_path / "diary.sqlite"
    assert records.check(settings, tmp_path)[0].ok
    assert not file.exists()
    with closing(open_diary(settings, tmp_path, lambda: datetime.now(UTC) + timedelta(days=2))) as diary:
        book_far_ahead(diary)
        finding, last_record = records.check(settings, tmp_path)
        assert finding.ok
        assert "before the diary's last record" in failures([box.clock(settings, last_record)])["clock"]
        with diary.transaction():
            assert "locked" in failures(records.check(settings, tmp_path)[:1])["diary"]
    file.write_bytes(file.read_bytes()[:-4096] + b"\xff" * 4096)
    assert not records.check(settings, tmp_path)[0].ok


def test_settings_alone_are_checked_with_their_models_and_the_diary(tmp_path):
    with closing(open_diary(written(tmp_path), tmp_path)) as diary:
        book_far_ahead(diary)
    assert doctor(tmp_path, "--settings").exit_code == 0
    (tmp_path / "desk.yaml").write_text(SETTINGS.read_text().replace("Dr Nair", "Dr Nayar"))
    result = doctor(tmp_path, "--settings")
    assert result.exit_code == 1
    assert result.stdout.startswith("FAILED settings")
    assert "frontdesk bookings reassign 'Dr Nair'" in result.stdout


def test_a_model_that_is_missing_or_damaged(tmp_path):
    settings = written(tmp_path, recogniser={"model": str(tmp_path)})
    assert "is not installed" in failures([speech.check_models(settings)])["models"]
    for name in ("model.bin", "tokenizer.json"):
        (tmp_path / name).write_text("damaged")
    assert "Could not run" in failures([speech.check_models(settings)])["models"]


def test_the_talking_model_is_tried_beside_the_whisper_of_the_practices_languages(tmp_path, monkeypatch):
    practice = yaml.safe_load(SETTINGS.read_text())["practice"] | {"language": "it"}
    written(tmp_path, practice=practice, recogniser={"device": "cpu"})
    monkeypatch.setenv("FRONTDESK_MODELS", str(tmp_path))
    with pytest.raises(InputError, match="model small is not installed"):
        doctor(tmp_path, "--voice", "minicpm")


@pytest.mark.parametrize(
    ("vendor", "says", "sections", "fault"),
    [
        ("0x8086", "", {}, None),
        ("0x8086", "", {"recogniser": {"device": "cuda"}}, "there is none"),
        ("0x10de", "", {}, "no driver"),
        ("0x10de", "470.256.02, NVIDIA T4, 15360 MiB", {}, "too old"),
        ("0x10de", "570.1, NVIDIA T4, 15360 MiB", {"recogniser": {"device": "cpu"}}, None),
        ("0x10de", "570.1, NVIDIA T4, 15360 MiB", {}, "lacks cuBLAS"),
        ("0x10de", "570.1, NVIDIA T4, 15360 MiB", {"voice": {"engine": "minicpm"}}, "15360 MB of the"),
    ],
)
def test_the_gpu_and_its_driver(tmp_path, monkeypatch, vendor, says, sections, fault):
    (tmp_path / "card").mkdir()
    (tmp_path / "card/vendor").write_text(f"{vendor}\n")
    (tmp_path / "nvidia-smi").write_text(f'#!/bin/sh\ncase "$*" in *nounits) echo 15360;; *) echo "{says}";; esac')
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setattr(box, "PCI", tmp_path)
    monkeypatch.setattr(box.models, "load_cublas", lambda: False)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    finding = box.gpu(written(tmp_path, **sections))
    assert finding.ok if fault is None else fault in finding.found and finding.remedy


def test_an_x_server_that_hangs_does_not_hang_the_doctor(monkeypatch):
    monkeypatch.setattr(box, "PATIENCE", 0.1)
    with xvfb() as screen:
        monkeypatch.setenv("DISPLAY", screen.env["DISPLAY"])
        screen.process.send_signal(signal.SIGSTOP)
        finding = box.monitor()
        screen.process.send_signal(signal.SIGCONT)
    assert failures([finding]) == {"monitor": "X does not answer"}


def test_no_screen_and_too_little_room(tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr(box, "LOW_MEGABYTES", 2**50)
    assert set(failures([box.monitor(), box.disk(tmp_path)])) == {"monitor", "disk"}
