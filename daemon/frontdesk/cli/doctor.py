"""`frontdesk doctor`: try each part of the box, and say what to do about any that is wrong."""

import sys
from collections.abc import Iterable
from enum import StrEnum, auto
from json import dumps
from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer

from frontdesk.cli import options
from frontdesk.doctor.finding import Finding
from frontdesk.errors import InputError
from frontdesk.settings.file import load_settings, state_path

app = typer.Typer()

MARGIN = 21  # columns before what was found
METER_DECIBELS, METER_COLUMNS = 80, 40


class VoiceName(StrEnum):
    MINICPM = auto()


@app.command()
def doctor(
    only_settings: Annotated[
        bool, typer.Option("--settings", help="Check only that the desk would take the settings, as a reload does.")
    ] = False,
    voice: Annotated[
        VoiceName | None, typer.Option(help="Only put this voice through its paces. Stop the desk first.")
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="DIR", exists=True, file_okay=False, help="In place of voice.model.")
    ] = None,
    config: options.Config = None,
    folder: options.StateDir = None,
    json: options.Json = False,
) -> None:
    """Check the box, which plays a tone. It is safe beside a running desk. The exit status is 1 if any check fails."""
    if (model and not voice) or (voice and only_settings):
        raise InputError("Give --settings alone, or --voice with or without --model.")
    findings: Iterable[Finding]
    if only_settings:
        findings = [_settings(config, state_path(folder))]
    elif voice:
        findings = _talking_model(config, model)
    else:
        from frontdesk.doctor.examination import examine

        findings = examine(config, state_path(folder), _meter if sys.stderr.isatty() else lambda _: None)
    all_well = True
    for finding in findings:
        all_well &= finding.ok
        print(dumps({"ok": finding.ok, **finding._asdict()}) if json else _for_a_person(finding), flush=True)
    raise typer.Exit(not all_well)


def _settings(config: Path | None, folder: Path) -> Finding:
    from frontdesk.service.validation import validate

    try:
        return Finding("settings", f"{validate(config, folder).practice.name}: the desk would take them")
    except InputError as error:
        return Finding("settings", str(error), "Mend that, then reload. A running desk keeps its old settings.")


def _talking_model(config: Path | None, model: Path | None) -> Iterable[Finding]:
    from frontdesk.doctor.speech import check_talking_model

    settings = load_settings(config)
    if model:
        settings = settings.model_copy(update={"voice": settings.voice.model_copy(update={"model": model})})
    return check_talking_model(settings)


def _for_a_person(finding: Finding) -> str:
    text = "\n".join(filter(None, [finding.found, finding.remedy]))
    return f"{'ok' if finding.ok else 'FAILED':7}{finding.check}".ljust(MARGIN) + indent(text, " " * MARGIN).lstrip()


def _meter(level: float | None) -> None:
    line = ""
    if level is not None:
        bar = "#" * round(METER_COLUMNS * (1 + level / METER_DECIBELS))
        line = f"{'Say something':{MARGIN}}[{bar:{METER_COLUMNS}}] {level:4.0f} dB"
    if sys.stderr.isatty():
        print(f"\r{line}\033[K", end="", file=sys.stderr, flush=True)
