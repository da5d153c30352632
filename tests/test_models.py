import _ctypes
import sys

import ctranslate2
import huggingface_hub
import pytest
from typer.testing import CliRunner

from frontdesk import models
from frontdesk.classifier import building
from frontdesk.cli.models import app
from frontdesk.errors import InputError
from frontdesk.settings.recogniser import RecogniserSettings
from frontdesk.voices.minicpm import weights


class Hub:
    def __init__(self):
        self.asked, self.lacks, self.error = [], "it_IT", None

    def list(self, repository, revision):
        self.asked.append(repository)
        voices = ("en/en_US/john", "en/en_US/ljspeech", "it/it_IT/paola")
        stems = [f"{voice}/medium/{voice[3:].replace('/', '-')}-medium" for voice in voices if self.lacks not in voice]
        return ["config.json", *(stem + ending for stem in stems for ending in (".onnx", ".onnx.json"))]

    def download(self, repository, file, revision, local_dir):
        (local_dir / file).parent.mkdir(parents=True, exist_ok=True)
        (local_dir / file).write_text(str(revision))
        if self.error:
            raise self.error


@pytest.fixture
def hub(tmp_path, monkeypatch):
    hub = Hub()
    monkeypatch.setenv("FRONTDESK_MODELS", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "list_repo_files", hub.list)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", hub.download)
    monkeypatch.setattr(building, "is_built", lambda: True)
    return hub


def set_up(*options):
    for name in ("base.en", "base", "small", "small.en", "tiny"):
        models.whisper_folder(name).mkdir(exist_ok=True)
        for file in ("model.bin", "tokenizer.json"):
            (models.whisper_folder(name) / file).touch()
    return CliRunner().invoke(app, options, catch_exceptions=False).output


@pytest.mark.parametrize(
    ("settings", "languages", "first"),
    [
        ({"device": "cpu"}, ["en"], "base.en"),
        ({"device": "cpu"}, ["en", "it"], "small"),
        ({"device": "cuda"}, ["en"], "base.en"),
        ({"device": "cuda", "model": "medium"}, ["it"], "medium"),
    ],
)
def test_the_model_suits_the_machine_and_the_languages(settings, languages, first):
    assert models.whisper_names(RecogniserSettings(**settings), languages)[0] == first


def test_a_voice_that_cannot_be_had_gets_its_stand_in_and_a_second_run_asks_for_nothing(hub):
    assert "it: espeak-ng" in set_up("--language", "it")
    hub.asked.clear()
    assert "it: espeak-ng" in set_up("--language", "it")
    assert not hub.asked

    hub.lacks = "nothing"
    assert "Voice for it: it_IT-paola-medium\n" in set_up("--language", "it", "--voice", "it_IT-paola-medium")


@pytest.mark.parametrize(("error", "raised"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(), InputError)])
def test_an_interrupted_download_leaves_nothing(hub, error, raised):
    hub.error = error
    with pytest.raises(raised):
        models.fetch_voice("en_US-john-medium")
    assert not list(models.cache().iterdir())


def test_a_failed_conversion_leaves_nothing(hub, monkeypatch):
    monkeypatch.setattr(sys, "executable", "false")
    with pytest.raises(InputError, match="Could not convert base"):
        models.fetch_whisper("base")
    assert not list(models.cache().iterdir())


def test_a_model_that_lost_a_file_is_fetched_again(hub):
    models.fetch_voice("en_US-john-medium")
    models.voice_file("en_US-john-medium").unlink()
    models.fetch_voice("en_US-john-medium")
    assert models.has_voice("en_US-john-medium")


@pytest.mark.parametrize("fetch", [models.fetch_whisper, models.fetch_voice])
def test_a_path_is_never_downloaded_or_replaced(hub, fetch):
    with pytest.raises(InputError, match="mine"):
        fetch(str(models.cache() / "mine"))
    assert not hub.asked


def test_an_unknown_language_is_a_mistake(hub):
    with pytest.raises(InputError, match="xx is not one of en, it"):
        set_up("--language", "xx")


def test_the_talking_model_is_downloaded_once_at_its_pinned_revision(hub):
    hub.error = OSError("connection lost")
    with pytest.raises(InputError, match="connection lost"):
        weights.download()
    assert not weights.folder(None).exists()
    hub.error = None
    assert (weights.download() / "config.json").read_text() == weights.REVISION
    weights.download()
    assert len(hub.asked) == 2


def test_half_a_download_is_not_taken_for_whole_while_the_hub_is_out_of_reach(tmp_path, monkeypatch):
    monkeypatch.setenv("FRONTDESK_MODELS", str(tmp_path))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    (partial := tmp_path / f"{weights.folder(None).name}.partial").mkdir()
    (partial / "config.json").touch()
    with pytest.raises(InputError, match="Could not download"):
        weights.download()
    assert list(tmp_path.iterdir()) == [partial]


def test_a_gpu_is_taken_only_with_the_library_that_whisper_needs_there(tmp_path, monkeypatch):
    monkeypatch.setattr(models, "NVIDIA_DRIVER", tmp_path)
    monkeypatch.setattr(models, "CUBLAS", "libstand-in.so")
    monkeypatch.setattr(ctranslate2, "get_cuda_device_count", lambda: 1)
    monkeypatch.syspath_prepend(tmp_path)
    assert not models.uses_gpu(RecogniserSettings())
    (tmp_path / "nvidia/cublas/lib").mkdir(parents=True)
    (tmp_path / "nvidia/cublas/lib" / models.CUBLAS).symlink_to(_ctypes.__file__)
    assert models.uses_gpu(RecogniserSettings())
