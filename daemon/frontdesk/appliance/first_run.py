"""`frontdesk init`. Nothing is written until every question is answered and the settings have been checked."""

import os
import shlex
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile

import typer

from frontdesk.appliance.audio import ask_audio
from frontdesk.appliance.places import BROKER, COMMAND, SETTINGS
from frontdesk.appliance.practice import ask_practice
from frontdesk.appliance.staff import Staff, ask_staff, let_broker_read, staff_files
from frontdesk.appliance.steps import Step, perform
from frontdesk.errors import InputError
from frontdesk.files import PRIVATE, decoded, read_file, write_private
from frontdesk.settings.file import load_settings, top_level

HEAD = """\
# The settings of frontdesk: docs/settings.md describes every one.
# After a change on an installed box: sudo systemctl reload frontdesk
"""
DISPLAY = "display:\n  fullscreen: yes\n"
START = (
    Step("Fetch the models for these languages", (f"{COMMAND} models",)),
    Step("Check that the desk would take the settings, before it is stopped", (f"{COMMAND} doctor --settings",)),
    Step("Start the broker and the staff page", ("systemctl restart mosquitto.service frontdesk-staff.service",)),
    Step("Start the desk", ("systemctl restart frontdesk.service",)),
)


def set_up(file: Path) -> None:
    folder, installed = file.parent, file == SETTINGS and COMMAND.exists()
    broker = BROKER if installed else folder / "mosquitto"
    if not os.access(folder, os.W_OK):
        raise InputError(f"{folder} is not a folder that you can write to.")
    old = decoded(read_file(file)) if file.exists() else None
    text, staff = _interview(old or HEAD, installed)
    _check(text, file)
    extra = staff_files(staff, folder, broker) if staff else {}
    if text == old and not extra:
        print("Nothing was changed.")
        return
    contents = ({Path(f"{file}.old"): old} if old else {}) | extra | {file: text}
    if there := [str(path) for path in contents if path.exists()]:
        print("These will be replaced:", *there, sep="\n  ")
        typer.confirm("Go on?", default=None, abort=True)  # a stray Enter must not throw every answer away
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        secret = not installed or path.name == "passwords"
        write_private(path, [content.encode()], replace=True, mode=PRIVATE if secret else 0o640)
        if path.is_relative_to(BROKER):
            let_broker_read(path)
    print(f"\nThe settings are in {file}.")
    if staff:
        print(f"The staff page is at {staff.address} (user: staff, password: {staff.passwords['staff']}).")
        print(f"All of the broker's passwords are in {folder / 'passwords'}.")
    if not installed:
        _say_how_to_start(file, broker if staff else None)
    elif typer.confirm("Start the desk? It takes over the screen, and Ctrl+Alt+F1 leads back here.", True):
        perform(START)


def _interview(text: str, installed: bool) -> tuple[str, Staff | None]:
    def wanted(key: str, what: str) -> bool:
        question = f"The settings already hold {what}. Start afresh on it?"
        return not top_level(key).search(text) or typer.confirm(question)

    sections = {}
    if wanted("practice", "a practice"):
        sections["practice"] = ask_practice()
    if wanted("audio", "a choice of microphone and speaker"):
        sections["audio"] = ask_audio()
    if installed and not top_level("display").search(text):
        sections["display"] = DISPLAY
    if staff := ask_staff() if wanted("mqtt", "a broker, for the staff page") else None:
        sections |= staff.sections
    for key, section in sections.items():  # the rest of the file is kept as it is, comments and all
        place = top_level(key).search(text)
        text = text[: place.start()] + section + text[place.end() :] if place else f"{text.rstrip()}\n\n{section}"
    return text, staff


def _check(text: str, file: Path) -> None:
    with NamedTemporaryFile(
        "w", encoding="utf-8", dir=file.parent, prefix=f"{file.name}.new-", delete=False
    ) as scratch:
        scratch.write(text)
    try:
        load_settings(Path(scratch.name))
    except InputError as error:
        raise InputError(f"{error}\n{file} is unchanged. Your answers are kept in {scratch.name}.") from None
    Path(scratch.name).unlink()


def _say_how_to_start(file: Path, broker: Path | None) -> None:
    """With whole paths: a user's PATH has neither the virtual environment nor /usr/sbin."""
    program, config = shlex.quote(str(Path(sys.executable).with_name("frontdesk"))), shlex.quote(str(file))
    print("To start, each in a terminal of its own:")
    if broker:
        print(f"  /usr/sbin/mosquitto -c {shlex.quote(str(broker / 'conf.d/frontdesk.conf'))}")
        print(f"  . {shlex.quote(str(file.with_name('staff.env')))} && {program} staff $OPTIONS")
    print(f"  {program} models --config {config} && {program} run --config {config}")
    if broker:
        print("Debian starts a broker of its own, on the same port and with no passwords. First stop it:")
        print("  sudo systemctl disable --now mosquitto")
