"""What `make install` and `make uninstall` run."""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path

from frontdesk.appliance.places import BACKUPS, SETTINGS, STATE
from frontdesk.appliance.steps import installing, look, perform, uninstalling
from frontdesk.errors import InputError


def main() -> None:
    parser = ArgumentParser(prog="python3 -m frontdesk.appliance", description="Run it in a checkout.")
    parser.add_argument("task", choices=("install", "uninstall"))
    parser.add_argument("--preview", action="store_true", help="print the commands, and run none")
    asked = parser.parse_args()
    if not asked.preview:
        if os.geteuid():
            raise InputError(f"This takes root: sudo make {asked.task}")
        if not Path("/run/systemd/system").is_dir():
            raise InputError("This machine was not started by systemd. `make run` runs the desk without it.")
    box = look()
    if asked.task == "install":
        steps = installing(Path.cwd(), box)
        ending = "The desk is running." if box.settings else "Installed. Next: sudo frontdesk init"
    else:
        steps = uninstalling(box)
        ending = f"Uninstalled. {SETTINGS.parent}, {STATE}, {BACKUPS} and the broker are kept."
    perform(steps, asked.preview)
    print("That was a preview: nothing has changed." if asked.preview else ending)


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(str(error))
    except PermissionError as error:
        sys.exit(f"{error.filename} cannot be read: use sudo.")
