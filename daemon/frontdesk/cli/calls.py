"""`frontdesk calls`: visitors' calls and messages, for a practice that has no staff page."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from frontdesk.cli.opening import opened_for_staff
from frontdesk.cli.options import Config, Json, StateDir

if TYPE_CHECKING:
    from frontdesk.diary.records import LoggedCall

app = typer.Typer()


@app.command()
def calls(
    acknowledge: Annotated[list[str] | None, typer.Option(metavar="KEY", help="First close this call.")] = None,
    config: Config = None,
    state_dir: StateDir = None,
    as_json: Json = False,
) -> None:
    """List the open calls for staff, with their messages and numbers."""
    from frontdesk.diary.records import staff_call

    with opened_for_staff(config, state_dir) as diary:
        if acknowledge:
            with diary.transaction(by="command line") as transaction:
                for key in acknowledge:
                    transaction.acknowledge(key)
        waiting = diary.calls(acknowledged=False, limit=None)
    print(json.dumps([*map(staff_call, waiting)]) if as_json else "\n".join(map(_line, waiting)) or "No open calls.")


def _line(logged: "LoggedCall") -> str:
    call = logged.call
    message = call.message and f'"{call.message}"'
    parts = (f"{logged.at:%a %Y-%m-%d %H:%M}", call.key, call.reason, call.name, call.phone, call.wish, message)
    return "  ".join(filter(None, parts))
