"""`frontdesk run`: the desk itself."""

import signal

import typer

from frontdesk.cli.options import Config, StateDir

app = typer.Typer()


@app.command()
def run(config: Config = None, state_dir: StateDir = None) -> None:
    """Run the desk on this machine's microphone, speaker and monitor. SIGHUP reloads the settings."""
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])  # until there is a handler for it
    from frontdesk.service.lifecycle import serve
    from frontdesk.service.manager import log_to_journal_or_terminal

    log_to_journal_or_terminal()
    raise typer.Exit(serve(config, state_dir))
