"""Debian 12 for the guest. What is slow under emulation is done here, at the host's speed."""

import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

from frontdesk import models
from frontdesk.appliance.places import CACHE, PROGRAM
from frontdesk.appliance.steps import PACKAGES, SOURCES
from frontdesk.classifier import building
from frontdesk.settings.voice import VoiceSettings
from frontdesk_display.staff.client import client

CHECKOUT = Path(__file__).parents[2]
BASE = ("systemd-sysv", "udev", "dbus", "kmod", "sudo", "make", "ca-certificates")
WANTED = (*PACKAGES, "linux-image-amd64", "mosquitto-clients")
WHISPERS, VOICE = ("base.en", "small.en", "base", "small"), "en_US-ljspeech-medium"
# They only convert models. Their records stay, which is all that pip asks for.
LEFT_OUT = ("torch", "transformers")

FILES = {
    "etc/hostname": "box\n",
    "etc/hosts": "127.0.0.1 localhost box\n",
    "etc/fstab": "/dev/vda / ext4 defaults 0 0\n",
    "etc/initramfs-tools/conf.d/guest": "MODULES=list\nCOMPRESSLEVEL=1\n",
    "etc/initramfs-tools/modules": "virtio_pci\nvirtio_blk\next4\ncrc32c_generic\n",
    "etc/dpkg/dpkg.cfg.d/guest": "force-unsafe-io\n",
    "usr/sbin/policy-rc.d": "#!/bin/sh\nexit 101\n",  # so that nothing starts in the chroot
    # The test's way in: a shell on the second serial port.
    "etc/systemd/system/shell.service": (
        "[Unit]\nIgnoreOnIsolate=yes\n[Service]\nEnvironment=HOME=/root\n"
        "ExecStart=/bin/sh -c 'exec <>/dev/ttyS1 >&0 2>&0; stty raw -echo; echo @@0; cat | sh'\n"
        "[Install]\nWantedBy=multi-user.target\n"
    ),
}


def run(*command, **options):
    subprocess.run([str(word) for word in command], check=True, **options)


def debian(tree):
    """Made once, and brought up to date when the list of packages changes."""
    if not (tree / "usr/bin/systemctl").exists() or (tree / "debootstrap").exists():
        mirrors = subprocess.check_output(["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"])
        mirror = mirrors.decode().split()[:1]
        run("debootstrap", "--variant=minbase", f"--include={','.join(BASE)}", "bookworm", tree, *mirror)
    done = tree / "packages.json"
    if done.exists() and json.loads(done.read_text()) == [list(WANTED), FILES]:
        return
    for name, text in FILES.items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_text(text)
    (tree / "usr/sbin/policy-rc.d").chmod(0o755)
    script = f"""
        mount -t proc proc /proc
        apt-get update -q
        apt-get install -qy --no-install-recommends -o Dpkg::Options::=--force-confold {" ".join(WANTED)}
        apt-get clean
        systemctl enable shell.service
        rm /usr/sbin/policy-rc.d"""
    plain = {"PATH": "/usr/sbin:/usr/bin", "DEBIAN_FRONTEND": "noninteractive"}
    proxies = {name: value for name, value in os.environ.items() if name.lower().endswith("_proxy")}
    run("unshare", "--mount", "chroot", tree, "sh", "-ec", script, env=plain | proxies)
    done.write_text(json.dumps([WANTED, FILES]))


def toy_whisper(name, folder):
    """Whisper's shape, tiny and with random weights: under emulation the real one takes many minutes to warm up."""
    from ctranslate2.converters import TransformersConverter
    from transformers import WhisperConfig, WhisperForConditionalGeneration, WhisperTokenizer

    real = models.whisper_folder(name)
    tokenizer = WhisperTokenizer.from_pretrained(real)
    sizes = {"layers": 1, "attention_heads": 1, "ffn_dim": 16}
    shape = {f"{half}_{part}": size for half in ("encoder", "decoder") for part, size in sizes.items()}
    config = WhisperConfig(vocab_size=51864 if name.endswith(".en") else 51865, d_model=16, **shape)
    with TemporaryDirectory() as weights:
        WhisperForConditionalGeneration(config).save_pretrained(weights)
        tokenizer.save_pretrained(weights)
        TransformersConverter(weights).convert(str(folder))
    for file in models.KEPT_BESIDE_WEIGHTS:
        shutil.copy(real / file, folder)


def provisions(tree):
    """The checkout, and all that the installer would download: the host's Python packages and models."""
    venv, cache = PROGRAM / "venv", tree / CACHE.relative_to("/")
    packages = tree / venv.relative_to("/") / "lib/python3.11/site-packages"
    if not packages.exists():
        run("chroot", tree, "/usr/bin/python3", "-m", "venv", venv)
    left_out = [f"--exclude=/{name}" for name in (*LEFT_OUT, "*frontdesk*")]
    run("rsync", "-a", "--delete", *left_out, f"{sysconfig.get_path('purelib')}/", packages)
    run("rsync", "-a", "--mkpath", models.voice_file(VOICE).parent, building.folder(), f"{cache}/models/")
    for name in (*WHISPERS, models.LANGUAGE_SPOTTER):
        if not (folder := cache / "models" / models.whisper_folder(name).name).exists():
            toy_whisper(name, folder)
    # So that espeak-ng speaks Italian. Emulated, Piper would spend an hour of both cores on its fixed phrases.
    (cache / "models" / models.passed_over(models.voice_names(VoiceSettings(), "it")[0]).name).touch()
    run("rsync", "-a", "--mkpath", client(), f"{cache}/frontdesk/staff/")
    run("chmod", "-R", "a+rX", cache, packages)
    shutil.rmtree(tree / "root/frontdesk", ignore_errors=True)
    sources = [CHECKOUT / name for name in (*SOURCES, "Makefile")]
    run("rsync", "-a", "--exclude=__pycache__", *sources, tree / "root/frontdesk")


def build(folder):
    """A fresh disk in `folder`, with the kernel and its initrd."""
    tree, disk = folder / "base", folder / "disk.img"
    debian(tree)
    provisions(tree)
    disk.unlink(missing_ok=True)
    run("mke2fs", "-q", "-t", "ext4", "-d", tree, disk, "8G")
    return disk, max(tree.glob("boot/vmlinuz-*")), max(tree.glob("boot/initrd.img-*"))
