"""`frontdesk staff`."""

import json
import re
import ssl
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from frontdesk.cli.options import Config, Json, StateDir
from frontdesk.errors import InputError

app = typer.Typer()

BROKER = re.compile(r"wss?://[A-Za-z0-9.-]+(:\d{1,5})?(/[\w./-]*)?", re.ASCII)  # what a page's policy can name
LOOPBACK = re.compile(r"localhost|127\.[\d.]+|::1")


@app.command()
def staff(
    broker: Annotated[
        str | None, typer.Option(metavar="URL", help="The broker's websockets, as the browser reaches them.")
    ] = None,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65_535, metavar="NUMBER", help="0 takes any free port.")] = 8080,
    certificate: Annotated[Path | None, typer.Option(metavar="FILE", help="Serve HTTPS with this.")] = None,
    key: Annotated[Path | None, typer.Option(metavar="FILE", help="The certificate's key, if it is apart.")] = None,
    fetch: Annotated[bool, typer.Option("--fetch", help="Only fetch the page's MQTT client from npm.")] = False,
    config: Config = None,
    state_dir: StateDir = None,  # like every command, though the diary comes through the broker
    as_json: Json = False,
) -> None:
    """Serve the staff page."""
    from frontdesk_display.staff.server import PageServer

    if fetch:
        file = _client()
        print(json.dumps({"client": str(file)}) if as_json else f"The staff page's MQTT client is in {file}.")
        return
    broker = broker or _shipped_listener(config, host)
    if not BROKER.fullmatch(broker):
        raise InputError("--broker must look like ws://127.0.0.1:9001, or wss://host:9002 for TLS.")
    tls, file = _tls(certificate, key), _client()
    try:
        server = PageServer(host, port, broker, file, tls)
    except OSError as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}. See --host and --port.") from None
    words = f"The staff page is at {server.url} and uses the broker at {broker}. Ctrl+C stops serving it."
    print(json.dumps({"url": server.url, "broker": broker}) if as_json else words, flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


def _shipped_listener(config: Path | None, host: str) -> str:
    """Where configs/mosquitto has websockets, on the broker that the settings name or else on this machine."""
    name, tls = "127.0.0.1", False
    if config:
        from frontdesk.settings.file import load_settings

        if mqtt := load_settings(config).mqtt:
            name, tls = mqtt.address[0], mqtt.tls
    if LOOPBACK.fullmatch(name) and not LOOPBACK.fullmatch(host):
        raise InputError(f"Other devices cannot reach a broker at {name}: add --broker wss://NAME:9002.")
    return f"wss://{name}:9002" if tls else f"ws://{name}:9001"


def _tls(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if not certificate:
        if key:
            raise InputError("--key needs --certificate.")
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key)
    except OSError as error:
        raise InputError(f"{certificate} and its key cannot be used: {error.strerror}.") from None
    return context


def _client() -> Path:
    from frontdesk_display.staff.client import FetchError, client

    try:
        return client()
    except (FetchError, OSError) as error:
        raise InputError(f"The page's MQTT client could not be fetched: {error}") from None
