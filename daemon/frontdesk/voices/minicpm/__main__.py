"""The two steps of set-up that come before and after installing the `minicpm` extra."""

import sys

import typer

from frontdesk.errors import InputError
from frontdesk.voices.minicpm import weights

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def fits() -> None:
    """Succeed if there is a GPU with enough memory for MiniCPM-o."""
    raise typer.Exit(weights.gpu_megabytes() < weights.GPU_MEGABYTES)


@app.command()
def download() -> None:
    """Fetch the pinned revision of MiniCPM-o, unless it is there already."""
    try:
        print(f"MiniCPM-o: {weights.download()}")
    except InputError as error:
        sys.exit(str(error))


app()
