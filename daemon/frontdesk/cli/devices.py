"""`frontdesk devices`: the microphones and speakers that can be chosen."""

import json
from dataclasses import asdict

import typer

from frontdesk.cli.options import Config, Json, StateDir
from frontdesk.errors import InputError
from frontdesk_hw.graph import Node, NoPipeWireError, nodes

app = typer.Typer()

ROLES = {"source": "microphone", "sink": "speaker"}


@app.command()
def devices(config: Config = None, state_dir: StateDir = None, as_json: Json = False) -> None:
    """List the microphones and speakers, by the names that the settings take."""
    try:
        found = nodes()
    except NoPipeWireError as error:
        raise InputError(f"{error}. On an installed box: sudo systemctl restart frontdesk-pipewire") from None
    if as_json:
        print(json.dumps([asdict(node) for node in found]))
        return
    for kind, role in ROLES.items():
        lines = [f"  {node.name}\n      {_described(node)}" for node in found if node.kind == kind]
        print(f"For audio.{role}:", *lines or ["  none is plugged in"], sep="\n")


def _described(node: Node) -> str:
    default = ", the default" if node.default else ""
    return f"{node.description}: {node.channels} channel{'s' * (node.channels != 1)}{default}"
