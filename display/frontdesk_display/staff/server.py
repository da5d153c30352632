"""Serves the page from memory. It holds nothing private: the browser gets the diary from the broker."""

import json
import socket
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath
from ssl import SSLContext

from frontdesk_display import theme

PAGE = Path(__file__).with_name("page")
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".otf": "font/otf",
}
# The MQTT client keeps time in a worker of its own making, which a hidden tab does not slow down.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self' {broker}; worker-src blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class PageServer(ThreadingHTTPServer):
    request_queue_size = 64  # a browser asks for many modules at once

    def __init__(self, host: str, port: int, broker: str, client: Path, tls: SSLContext | None = None) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.policy = POLICY.format(broker=broker)
        self.files = {file.name: file.read_bytes() for file in PAGE.iterdir()} | _look()
        self.files["mqtt.js"] = client.read_bytes()
        self.files["broker.js"] = f"export default {json.dumps(broker)};\n".encode()
        super().__init__((host, port), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        self.url = f"{'https' if tls else 'http'}://{name}:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    server: PageServer
    timeout = 30

    def handle(self) -> None:
        with suppress(OSError):  # the browser left, or does not trust the certificate
            super().handle()

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        if (body := self.server.files.get(name)) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", TYPES[PurePosixPath(name).suffix])
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Security-Policy", self.server.policy)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


def _look() -> dict[str, bytes]:
    """The monitor's colours, and its typeface where that is installed, for tablets that lack it."""
    colours = {name: value for name, value in vars(theme).items() if isinstance(value, tuple)}
    rules = [":root {", *(f"--{name.lower()}: rgb{colour};" for name, colour in colours.items()), "}"]
    fonts = {}
    for weight, name in ((500, theme.MEDIUM), (600, theme.BOLD)):
        if (theme.FONTS / name).exists():
            fonts[name] = (theme.FONTS / name).read_bytes()
            rules.append(f"@font-face {{ font-family: Inter; font-weight: {weight}; src: url({name}); }}")
    return fonts | {"theme.css": "\n".join(rules).encode()}
