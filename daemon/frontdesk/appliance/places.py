"""Where an installed desk keeps things. The files in systemd/ name the same places."""

from pathlib import Path

PROGRAM = Path("/opt/frontdesk")
COMMAND = Path("/usr/local/bin/frontdesk")
SETTINGS = Path("/etc/frontdesk/frontdesk.yaml")
STATE = Path("/var/lib/frontdesk")
CACHE = Path("/var/cache/frontdesk")
BACKUPS = Path("/var/backups/frontdesk")
UNITS = Path("/etc/systemd/system")
BROKER = Path("/etc/mosquitto")
