"""Where Whisper's models and Piper's voices are kept, and how they get there."""

import ctypes
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory

from frontdesk import languages as language_files
from frontdesk.errors import InputError
from frontdesk.settings.recogniser import WHISPER_NAME, RecogniserSettings
from frontdesk.settings.voice import VOICE_NAME, VoiceSettings

VOICES_REPOSITORY = "rhasspy/piper-voices"
WHISPER_FILES = ("*.json", "*.txt", "model.safetensors")
KEPT_BESIDE_WEIGHTS = ("tokenizer.json", "preprocessor_config.json")
LANGUAGE_SPOTTER = "tiny"  # the Whisper that notices a language which the practice lacks
CUBLAS = "libcublas.so.12"
NVIDIA_DRIVER = Path("/proc/driver/nvidia")


def uses_gpu(settings: RecogniserSettings) -> bool:
    """Whether Whisper does. If so, what it needs there has been loaded."""
    possible = settings.device != "cpu" and NVIDIA_DRIVER.exists() and load_cublas()
    if not possible or settings.device == "cuda":
        return settings.device == "cuda"
    import ctranslate2  # which is slow

    return bool(ctranslate2.get_cuda_device_count())


def load_cublas() -> bool:
    """CTranslate2 asks for it by name. That finds the system's copy, but pip's only once it has been loaded."""
    for library in (*(Path(folder, "nvidia/cublas/lib", CUBLAS) for folder in sys.path), CUBLAS):
        with suppress(OSError):
            ctypes.CDLL(str(library))
            return True
    return False


def whisper_names(settings: RecogniserSettings, languages: Iterable[str]) -> tuple[str, str]:
    """The model that transcribes, and the one that takes a second look."""
    # Also on a GPU: the tests for noise and for a yes hold for these pairs, and larger models make words of noise.
    # Base is too weak to go first in any other language.
    first, second = ("base.en", "small.en") if set(languages) == {"en"} else ("small", "base")
    return (
        first if settings.model == "auto" else settings.model,
        second if settings.second_model == "auto" else settings.second_model,
    )


def voice_names(settings: VoiceSettings, language: str) -> tuple[str, str | None]:
    """Piper's voice for a language, and the voice of espeak-ng's that may stand in for it."""
    if language in settings.piper:
        return settings.piper[language], None
    speech = language_files.load(language)["speech"]
    return speech["voice"], speech.get("stand_in")


def threads() -> int:
    """For one model on the CPU. Models this small gain little from more."""
    return min(len(os.sched_getaffinity(0)), 4)


def cache() -> Path:
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("FRONTDESK_MODELS") or user_cache / "frontdesk" / "models")


def whisper_folder(name: str) -> Path:
    """Where a model belongs: `name` is a size such as base.en, a repository, or a folder in CTranslate2's format."""
    if not WHISPER_NAME.fullmatch(name):
        return Path(name).expanduser()
    return cache() / _repository(name).replace("/", "--")


def voice_file(name: str) -> Path:
    """Where a voice belongs: `name` is such as en_US-john-medium, or an .onnx file with its .onnx.json beside it."""
    return cache() / name / f"{name}.onnx" if VOICE_NAME.fullmatch(name) else Path(name).expanduser()


def has_whisper(name: str) -> bool:
    return all((whisper_folder(name) / file).is_file() for file in ("model.bin", "tokenizer.json"))


def has_voice(name: str) -> bool:
    return all(Path(f"{voice_file(name)}{suffix}").is_file() for suffix in ("", ".json"))


def passed_over(name: str) -> Path:
    """The mark left when a voice could not be had and its stand-in was taken, so that set-up does not ask again."""
    return cache() / f"{name}.unavailable"


def missing(name: str) -> InputError:
    return InputError(f"The model {name} is not installed. Run `make setup`, or `frontdesk models --config FILE`.")


def fetch_whisper(name: str) -> None:
    if not WHISPER_NAME.fullmatch(name):
        raise InputError(f"{name} is not a folder with a model.bin and a tokenizer.json in it.")
    with made_whole(whisper_folder(name)) as made, TemporaryDirectory(dir=made.parent) as weights:
        download(_repository(name), WHISPER_FILES, Path(weights))
        run_with_torch("frontdesk.conversion", weights, made, f"convert {name}")


def run_with_torch(module: str, weights: str, made: Path, job: str) -> None:
    """In a process of its own, which takes torch's memory with it when it ends."""
    result = subprocess.run([sys.executable, "-P", "-m", module, weights, made], stderr=subprocess.PIPE, text=True)
    if result.returncode:
        reason = result.stderr.strip().rpartition("\n")[2]
        raise InputError(f"Could not {job}, which takes the `convert` extra: {reason}")


def fetch_voice(name: str) -> None:
    if not (parts := VOICE_NAME.fullmatch(name)):
        raise InputError(f"{name} is neither a Piper voice's name nor an .onnx file with its .onnx.json beside it.")
    remote = "{language}/{locale}/{speaker}/{quality}".format_map(parts.groupdict())
    with made_whole(voice_file(name).parent) as made:
        download(VOICES_REPOSITORY, [f"{remote}/{name}.onnx", f"{remote}/{name}.onnx.json"], made.parent)
        if not (made.parent / remote / f"{name}.onnx").is_file():
            raise InputError(f"Could not download {name}: {VOICES_REPOSITORY} does not offer it.")
        (made.parent / remote).rename(made)


def _repository(name: str) -> str:
    return name if "/" in name else f"openai/whisper-{name}"


def download(repository: str, patterns: Sequence[str], folder: Path, revision: str | None = None) -> None:
    """File by file: out of reach of the hub, `snapshot_download` passes off whatever the folder holds as whole."""
    from huggingface_hub import hf_hub_download, list_repo_files

    try:
        for file in list_repo_files(repository, revision=revision):
            if any(fnmatchcase(file, pattern) for pattern in patterns):
                hf_hub_download(repository, file, revision=revision, local_dir=folder)
    except Exception as error:  # the hub passes on its HTTP client's errors, which share no narrower base
        raise InputError(f"Could not download {repository}: {error}") from error


@contextmanager
def made_whole(folder: Path) -> Iterator[Path]:
    """A scratch path that becomes `folder` once all is done, so that an interruption leaves nothing half made."""
    try:
        cache().mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache(), prefix=".partial-") as scratch:
            made = Path(scratch, "made")
            yield made
            if folder.exists():  # what is left of a damaged copy
                folder.rename(Path(scratch, "damaged"))
            made.rename(folder)
    except OSError as error:
        raise InputError(f"Could not write to {cache()} (FRONTDESK_MODELS names another folder): {error}") from error
