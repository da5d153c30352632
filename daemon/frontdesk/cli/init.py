"""`frontdesk init`: from questions to settings, and on an installed box to a running desk."""

from pathlib import Path

import typer

from frontdesk.cli.options import Config, StateDir

app = typer.Typer()


@app.command()
def init(config: Config = None, state_dir: StateDir = None) -> None:
    """Ask about the practice, the devices and the staff page, and write the settings. Run it again to change one."""
    from frontdesk.appliance.first_run import set_up

    set_up((config or Path("frontdesk.yaml")).resolve())
