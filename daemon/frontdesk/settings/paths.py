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
    if file is None:
        folder = os.environ.get("CREDENTIALS_DIRECTORY")
        if not folder or not (file := Path(folder, credential)).exists():
            return None
    return file.read_text("utf-8-sig").rstrip("\r\n")
