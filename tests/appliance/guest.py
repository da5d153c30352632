"""A qemu guest under software emulation, with a sound card and a monitor but no network, and a root shell in it."""

import re
import shlex
import socket
import subprocess
import time

from tests.rig.process import eventually

PATIENCE = 900  # seconds: emulation is slow
MACHINE = """qemu-system-x86_64 -accel tcg -cpu Nehalem -smp 2 -m 3G -nic none -display none -vga virtio
    -audiodev none,id=room -device intel-hda -device hda-duplex,audiodev=room"""


class Guest:
    def __init__(self, disk, kernel, initrd):
        self._port = disk.with_name("shell")
        self._command = [
            *MACHINE.split(),
            *("-kernel", kernel, "-initrd", initrd, "-drive", f"file={disk},format=raw,if=virtio"),
            *("-append", "root=/dev/vda ro console=ttyS0 quiet mitigations=off"),
            *("-serial", f"file:{disk.parent}/console.log", "-serial", f"unix:{self._port},server=on"),
        ]

    def power_on(self):
        self._qemu = subprocess.Popen(self._command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self._shell = socket.socket(socket.AF_UNIX)
        eventually(lambda: self._shell.connect_ex(str(self._port)) == 0, "qemu")
        self._shell.settimeout(PATIENCE)
        self._answer()

    def cut_power(self):
        self._qemu.kill()
        self._qemu.wait()
        self._shell.close()

    def reboot(self):
        self._shell.sendall(b"systemctl reboot\n")
        self._answer()

    def attempt(self, script):
        """Gives the exit status and the output."""
        self._shell.sendall(f"sh -ec {shlex.quote(script)} </dev/null; echo @@$?\n".encode())
        return self._answer()

    def run(self, script):
        status, output = self.attempt(script)
        assert status == 0, f"{script}\n{output}\n{self.attempt('journalctl -n 30 --no-pager | cat')[1]}"
        return output

    def show(self, name, unit="frontdesk"):
        return self.run(f"systemctl show --value -p {name} {unit} | cat")

    def wait_until(self, name, pattern, unit="frontdesk"):
        give_up = time.monotonic() + PATIENCE
        while not re.search(pattern, value := self.show(name, unit)):
            assert time.monotonic() < give_up, f"{unit}: {name} is {value!r}, not {pattern!r}"
            time.sleep(5)  # each look is costly to emulate

    def _answer(self):
        received = b""
        while not (end := re.search(rb"@@(\d+)\n", received)):
            more = self._shell.recv(65536)
            assert more, "qemu has ended"
            received += more
        return int(end[1]), received[: end.start()].decode(errors="replace").strip()
