"""The options that the commands share."""

from pathlib import Path
from typing import Annotated

import typer

Config = Annotated[
    Path | None,
    typer.Option("--config", envvar="FRONTDESK_CONFIG", metavar="FILE", help="The settings file."),
]
StateDir = Annotated[
    Path | None,
    typer.Option("--state-dir", envvar="STATE_DIRECTORY", metavar="DIR", help="Where the diary is kept."),
]
Json = Annotated[bool, typer.Option("--json", help="Read and write JSON, for programs.")]
Now = Annotated[
    str | None,
    typer.Option("--now", metavar="TIME", help="Act as if it were this time, such as 2027-01-07T10:00."),
]
