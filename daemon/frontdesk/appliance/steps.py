"""What installing and uninstalling do, as data: the preview prints the very commands that the run runs."""

import re
import shlex
import shutil
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from frontdesk.appliance.places import BACKUPS, CACHE, COMMAND, PROGRAM, SETTINGS, STATE, UNITS
from frontdesk.errors import InputError

PACKAGES = (
    *("python3-venv", "python3-dev", "gcc", "pkg-config", "libsystemd-dev", "portaudio19-dev", "tzdata"),
    *("pipewire", "pipewire-bin", "pipewire-alsa", "wireplumber", "libspa-0.2-modules", "libspeexdsp1"),
    *("cage", "xwayland", "x11-utils", "seatd", "kbd", "libgl1", "libglib2.0-0", "libsm6", "fonts-inter"),
    *("mosquitto", "openssl", "npm", "sqlite3", "espeak-ng"),
)
SOURCES = ("pyproject.toml", "setup.py", "README.md", "LICENSE", "daemon", "display", "hw", "configs", "systemd")
AT_BOOT = "frontdesk.service frontdesk-staff.service frontdesk-wireplumber.service frontdesk-backup.timer"
DIARY = STATE / "diary.sqlite"


@dataclass(frozen=True)
class Step:
    purpose: str
    commands: tuple[str, ...]  # for sh


@dataclass(frozen=True)
class Box:
    """What is there already."""

    missing_packages: tuple[str, ...] = PACKAGES
    gpu: bool = False
    program: bool = False
    settings: bool = False
    diary_file: bool = False
    shared_diary: bool = False


def look() -> Box:
    listing = ["dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\n"]
    there = subprocess.run(listing, capture_output=True, text=True, check=True).stdout.splitlines()
    if shutil.which("npm"):  # Node's own packages bring one, and conflict with Debian's
        there.append("npm installed")
    return Box(
        missing_packages=tuple(package for package in PACKAGES if f"{package} installed" not in there),
        gpu=bool(shutil.which("nvidia-smi")),
        program=COMMAND.exists(),
        settings=SETTINGS.exists(),
        diary_file=DIARY.exists(),
        shared_diary=SETTINGS.exists() and bool(re.search(rb"(?m)^[^#\n]*postgres(ql)?://", SETTINGS.read_bytes())),
    )


def installing(checkout: Path, box: Box) -> list[Step]:
    source, copy = PROGRAM / "source", f"{BACKUPS}/upgrade-$(date -u +%FT%H%M%SZ)"
    pip = f"{PROGRAM}/venv/bin/pip install --quiet --no-cache-dir"
    talker = f"{PROGRAM}/venv/bin/python -P -m frontdesk.voices.minicpm"
    return [
        *_step(
            "Install Debian's packages",
            "apt-get update -q",
            f"DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "
            f"{' '.join(box.missing_packages)}",
            when=bool(box.missing_packages),
        ),
        *_step(
            "Make the service's user and folders",
            f"id frontdesk >/dev/null 2>&1 || useradd --system --user-group --home-dir {CACHE} "
            "--shell /usr/sbin/nologin frontdesk",
            f"install -d -m 2750 -g frontdesk {SETTINGS.parent}",
            f"install -d -m 700 -o frontdesk -g frontdesk {STATE} {BACKUPS} {CACHE}",
        ),
        *_step("Stop the desk", "systemctl stop frontdesk.service 'frontdesk-backup.*'", when=box.program),
        *_step(
            "Back up the diary",
            f"cd {shlex.quote(str(checkout / 'daemon'))} && "
            f"/usr/bin/python3 -B -m frontdesk.appliance.snapshot {DIARY} {copy}.sqlite",
            when=box.diary_file,
        ),
        *_step(
            "Back up the shared diary",
            # Not as an option, which the installed version may lack.
            f"FRONTDESK_MISSING_OK=1 {COMMAND} bookings backup {copy}-shared.sqlite",
            when=box.shared_diary and box.program,
        ),
        *_step(
            "Install the program",  # from a copy, since pip leaves its litter where it builds
            f"rm -rf {source} && mkdir -p {source}",
            f"cd {shlex.quote(str(checkout))} && cp -rL --no-preserve=mode {' '.join(SOURCES)} {source}",
            f"test -x {PROGRAM}/venv/bin/pip || /usr/bin/python3 -m venv {PROGRAM}/venv",
            f"{pip} '{source}[convert,postgresql{',cuda' * box.gpu}]'",
        ),
        *_step(
            "Install the units and the command",
            f"cd {source}/systemd && cp -r *.service *.service.d *.timer {UNITS}",
            f"install -m 755 {source}/systemd/frontdesk.sh {COMMAND}",
            "systemctl daemon-reload",
            f"systemctl enable {AT_BOOT}",
        ),
        *_step(
            "Fetch the models and the staff page's client",
            f"cd / && {COMMAND} models",
            f"cd / && {COMMAND} staff --fetch",
        ),
        *_step(
            "Add MiniCPM-o, if the GPU has room for it",
            f"if {talker} fits; then {pip} '{source}[minicpm]' && "
            f"runuser -u frontdesk -- env FRONTDESK_MODELS={CACHE}/models {talker} download; fi",
            when=box.gpu,
        ),
        *_step("Migrate the diary", f"{COMMAND} bookings list >/dev/null", when=box.settings),
        *_step(
            "Start whatever has its settings",
            "systemctl restart frontdesk-pipewire.service",
            f"systemctl restart {AT_BOOT}",
        ),
    ]


def uninstalling(box: Box) -> list[Step]:
    return [
        *_step("Stop everything", f"systemctl disable {AT_BOOT}", "systemctl stop 'frontdesk*'", when=box.program),
        *_step(
            "Remove the units, the program and the models",
            f"rm -f {UNITS}/frontdesk*.service {UNITS}/frontdesk*.timer {COMMAND}",
            f"rm -rf {UNITS}/frontdesk-.service.d {PROGRAM} {CACHE}",
            "systemctl daemon-reload",
        ),
    ]


def perform(steps: Iterable[Step], preview: bool = False) -> None:
    for step in steps:
        print(step.purpose)
        for command in step.commands:
            print(f"    {command}", flush=True)
            if not preview and subprocess.run(command, shell=True, umask=0o022).returncode:
                raise InputError(f"This step failed: {step.purpose}. Mend the cause above, and run this again.")


def _step(purpose: str, *commands: str, when: bool = True) -> list[Step]:
    return [Step(purpose, commands)] if when else []
