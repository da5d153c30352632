"""Settings that name another file."""

import os
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, ValidationInfo


def _beside_the_settings(path: Path, info: ValidationInfo) -> Path:
    return Path((info.context or {}).get("folder", ""), path.expanduser())


File = Annotated[Path, AfterValidator(_beside_the_settings)]


def read_password(file: Path | None, credential: str) -> str | None:
    """From the file if one is named, else from the systemd credential if there is one."""
    folder = os.environ.get("CREDENTIALS_DIRECTORY")
    if file is None and folder and Path(folder, credential).exists():
        file = Path(folder, credential)
    return file.read_text("utf-8-sig").rstrip("\r\n") if file else None
