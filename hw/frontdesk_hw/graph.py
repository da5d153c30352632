"""Which microphones and speakers PipeWire has."""

import json
import subprocess
from dataclasses import dataclass
from typing import Literal

Kind = Literal["source", "sink"]


class NoPipeWireError(Exception):
    pass


@dataclass(frozen=True)
class Node:
    name: str
    description: str
    kind: Kind
    channels: int
    default: bool
    virtual: bool


def nodes() -> list[Node]:
    try:
        dump = subprocess.run(["pw-dump", "--no-colors"], capture_output=True, check=True, timeout=2).stdout
        # What changes during the dump follows as further documents.
        objects, _ = json.JSONDecoder().raw_decode(dump.decode(errors="replace"))
    except (OSError, subprocess.SubprocessError, ValueError) as error:
        raise NoPipeWireError("PipeWire is not running") from error
    defaults = {entry["key"]: entry["value"] for item in objects for entry in item.get("metadata") or ()}
    kinds: tuple[Kind, ...] = ("source", "sink")
    return [
        Node(
            name=props["node.name"],
            description=props.get("node.description", props["node.name"]),
            kind=kind,
            channels=info["n-output-ports" if kind == "source" else "n-input-ports"],
            default=defaults.get(f"default.audio.{kind}") == {"name": props["node.name"]},
            virtual=props["media.class"].endswith("/Virtual"),
        )
        for item in objects
        if (info := item.get("info")) and "node.name" in (props := info.get("props") or {})
        for kind in kinds
        if props.get("media.class", "").startswith((f"Audio/{kind.title()}", "Audio/Duplex"))
    ]
