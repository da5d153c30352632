"""`frontdesk run`: the desk itself."""

import signal
from contextlib import ExitStack

import typer

from frontdesk.cli.opening import opened
from frontdesk.cli.options import Config, StateDir

app = typer.Typer()


@app.command()
def run(config: Config = None, state_dir: StateDir = None) -> None:
    """Run the desk on this machine's microphone, speaker and monitor."""
    with opened(config, state_dir) as diary, ExitStack() as parts:
        from frontdesk.service.loop import Loop
        from frontdesk.service.status import log_to_journal_or_terminal

        log_to_journal_or_terminal()
        loop = Loop(diary, parts)
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, lambda *_: loop.stop())
        loop.run()
