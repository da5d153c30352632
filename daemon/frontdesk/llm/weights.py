"""Where a local model is kept, and how it gets there."""

import re
from pathlib import Path

from frontdesk import models
from frontdesk.errors import InputError

REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*")  # anything else is a folder
FILES = ("*.json", "*.txt", "*.jinja", "*.model", "*.safetensors")  # no pickles, and no code


def model_folder(name: str) -> Path:
    return models.cache() / name.replace("/", "--") if REPOSITORY.fullmatch(name) else Path(name).expanduser()


def has_model(name: str) -> bool:
    return (model_folder(name) / "config.json").is_file() and any(model_folder(name).glob("*.safetensors"))


def fetch_model(name: str) -> None:
    if not REPOSITORY.fullmatch(name):
        raise InputError(f"llm.model: {name} is neither owner/name on Hugging Face nor a folder that holds a model.")
    with models.made_whole(model_folder(name)) as made:
        models.download(name, FILES, made)
        if not any(made.glob("*.safetensors")):
            raise InputError(f"llm.model: {name} has no weights in safetensors format.")
