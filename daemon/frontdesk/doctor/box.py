"""The monitor, the GPU, the disk and the clock."""

import multiprocessing
import os
import subprocess
from contextlib import closing
from datetime import UTC, datetime, timedelta
from multiprocessing import pool
from pathlib import Path

from Xlib.display import Display
from Xlib.error import ConnectionClosedError, DisplayError

from frontdesk import models
from frontdesk.doctor.finding import Finding
from frontdesk.service.host import Disk
from frontdesk.settings.recogniser import RecogniserSettings
from frontdesk.settings.schema import Settings
from frontdesk.voices.minicpm import weights

PCI = Path("/sys/bus/pci/devices")
NVIDIA = "0x10de"
OLDEST_DRIVER = 525  # that runs CUDA 12
LOW_MEGABYTES = 500
PATIENCE = 10  # seconds, for X or a program to answer
RESTART_SCREEN = "Plug the monitor in. On an installed box, then: sudo systemctl restart frontdesk-screen"
BEHIND = timedelta(minutes=5)  # kiosks that share a diary differ by less


def monitor() -> Finding:
    """Xlib has no time limit of its own."""
    with pool.ThreadPool(1) as thread:
        try:
            return thread.apply_async(_ask_x).get(PATIENCE)
        except multiprocessing.TimeoutError:
            return Finding("monitor", "X does not answer", RESTART_SCREEN)


def _ask_x() -> Finding:
    try:
        with closing(Display()) as x:
            root = x.screen().root
            size = root.get_geometry()
            if x.has_extension("RANDR") and not root.xrandr_get_monitors().monitors:
                return Finding("monitor", "X runs, with no monitor", "Plug the monitor in, and switch it on.")
    except (DisplayError, ConnectionClosedError, OSError):
        found = f"X cannot be reached at {name}" if (name := os.environ.get("DISPLAY")) else "DISPLAY is not set"
        return Finding("monitor", found, RESTART_SCREEN)
    return Finding("monitor", f"{size.width}x{size.height} at {os.environ['DISPLAY']}")


def gpu(settings: Settings) -> Finding:
    install = f"Install NVIDIA's driver, version {OLDEST_DRIVER} or later, and reboot."
    card = _output("nvidia-smi", "--id=0", "--query-gpu=driver_version,name,memory.total", "--format=csv,noheader")
    if not card:
        if any(vendor.read_text().strip() == NVIDIA for vendor in PCI.glob("*/vendor")):
            return Finding("GPU", "there is an NVIDIA card, and no driver that works", install)
        if settings.recogniser.device == "cuda" or settings.voice.engine == "minicpm":
            remedy = "Fit one, or set recogniser.device and voice.engine to auto."
            return Finding("GPU", "the settings need an NVIDIA GPU, and there is none", remedy)
        return Finding("GPU", "none: Whisper and Piper run on the processor")
    driver, _, name = card.partition(", ")
    found = f"{name}, driver {driver}"
    if int(driver.partition(".")[0]) < OLDEST_DRIVER:
        return Finding("GPU", f"{found}, which is too old", install)
    lack = weights.lacking(weights.folder(settings.voice.model))
    if lack and settings.voice.engine == "minicpm":
        return Finding("GPU", f"{found}; {lack}", "Supply that, or set voice.engine to auto.")
    failure = _whisper_on(found, settings.recogniser)
    return failure or Finding("GPU", f"{found}; not for MiniCPM-o, since {lack}" if lack else found)


def _whisper_on(card: str, recogniser: RecogniserSettings) -> Finding | None:
    """A failure, if Whisper is meant to use the card and cannot."""
    if recogniser.device == "cpu":
        return None
    if not models.load_cublas():
        remedy = "Run `make setup` or `sudo make install` again, which installs the `cuda` extra."
        return Finding("GPU", f"{card}; Whisper lacks cuBLAS 12", remedy)
    if not models.uses_gpu(recogniser.model_copy(update={"device": "auto"})):
        return Finding("GPU", f"{card}; CUDA does not see it", "sudo systemctl restart frontdesk-gpu, or reboot.")
    return None


def disk(folder: Path) -> Finding:
    nearest = next(place for place in (folder, *folder.absolute().parents) if os.access(place, os.F_OK))
    free = Disk(nearest).free_megabytes
    remedy = f"Keep {LOW_MEGABYTES} MB free: move old backups away, and run `journalctl --vacuum-size=200M`."
    return Finding("disk", f"{free} MB are free for {folder}", remedy if free < LOW_MEGABYTES else None)


def clock(settings: Settings, last_record: datetime | None) -> Finding:
    zone = settings.practice.timezone
    now = datetime.now(zone)
    found = f"{now:%A %d %B %Y, %H:%M} in {zone.key}"
    installed = datetime.fromtimestamp(Path(__file__).stat().st_mtime, UTC)
    for what, moment in (("the diary's last record", last_record), ("this program's installation", installed)):
        if moment and now < moment - BEHIND:
            before = f"{found}, which is before {what} ({moment.astimezone(zone):%d %B %Y, %H:%M})"
            return Finding(
                "clock", before, "Set it with `timedatectl`. If it is wrong at each boot, fit a new battery."
            )
    keeping = _output("timedatectl", "show").split()
    if "NTPSynchronized=yes" in keeping:
        return Finding("clock", f"{found}, from a time server")
    if "NTP=yes" in keeping:
        remedy = "Let the box reach one. With no network: `timedatectl set-ntp false`, and set the time by hand."
        return Finding("clock", f"{found}; no time server answers", remedy)
    return Finding("clock", f"{found}; no time server is known to keep it, so compare it with your watch")


def _output(*command: str) -> str:
    """Empty where the program is missing, or fails."""
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=True).stdout.strip()
    except (OSError, subprocess.SubprocessError):
        return ""
