"""`frontdesk chat`: a visit in text, on a simulated clock, against the real diary."""

from contextlib import ExitStack

import typer

from frontdesk.cli import lines
from frontdesk.cli.opening import opened
from frontdesk.cli.options import Config, Json, Now, StateDir

app = typer.Typer()


@app.command()
def chat(config: Config = None, state_dir: StateDir = None, json: Json = False, now: Now = None) -> None:
    """Talk to the desk by typing. What you book is really booked."""
    from frontdesk.cli.chat_session import Chat, Request

    with opened(config, state_dir, now) as diary, ExitStack() as stack:
        visit = Chat(diary, stack)
        lines.warn(visit.classifier.fault)
        if json:
            lines.serve_json(Request, visit.respond)
        else:
            print(*visit.rehearsal.said, flush=True)
            lines.serve_text(visit.respond_in_words)
