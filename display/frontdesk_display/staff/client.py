"""The page's MQTT client, which npm fetches once into the user's cache."""

import os
import shutil
import subprocess
import tarfile
from base64 import b64encode
from hashlib import sha512
from pathlib import Path
from tempfile import TemporaryDirectory

VERSION = "5.17.0"
INTEGRITY = "ZW1PXUkJ6EwnLHy68r6r9eHpmaSB1HEE1vA+w3PgKrto2xV/iB1eNAoaTxpgopovYlAnokkvO3b9S5NgCLGb+Q=="  # SHA-512
BUNDLE = "package/dist/mqtt.esm.js"  # it holds its dependencies, so nothing is installed and no script is run


class FetchError(Exception):
    """The message says why."""


def client() -> Path:
    """The client's file, fetched if this is the first time."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "frontdesk", "staff")
    file = cache / f"mqtt-{VERSION}.js"
    if not file.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache) as scratch, tarfile.open(_pack(Path(scratch))) as package:
            package.extract(BUNDLE, scratch)
            Path(scratch, BUNDLE).replace(file)
    return file


def _pack(folder: Path) -> Path:
    if not shutil.which("npm"):
        raise FetchError("npm is not installed (on Debian: sudo apt-get install --no-install-recommends npm)")
    npm = subprocess.run(["npm", "pack", f"mqtt@{VERSION}"], cwd=folder, capture_output=True, text=True)
    if npm.returncode:
        raise FetchError(f"npm failed:\n{npm.stderr.strip()}")
    package = folder / f"mqtt-{VERSION}.tgz"
    if b64encode(sha512(package.read_bytes()).digest()).decode() != INTEGRITY:
        raise FetchError("the package that npm fetched has the wrong checksum")
    return package
