import sys

import huggingface_hub
import pytest
from typer.testing import CliRunner

from frontdesk import models
from frontdesk.cli.models import app
from frontdesk.errors import InputError
from frontdesk.settings.recogniser import RecogniserSettings


class Hub:
    def __init__(self):
        self.asked, self.lacks, self.error = [], "it_IT", None

    def download(self, repository, allow_patterns, local_dir):
        self.asked.append(repository)
        for pattern in allow_patterns:
            if self.lacks not in pattern:
                file = local_dir / pattern.replace("*", "config")
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text("{}")
            if self.error:
                raise self.error


@pytest.fixture
def hub(tmp_path, monkeypatch):
    hub = Hub()
    monkeypatch.setenv("FRONTDESK_MODELS", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "snapshot_download", hub.download)
    return hub


def set_up(*options):
    for name in ("base.en", "base", "small", "small.en", "large-v3-turbo"):
        models.whisper_folder(name).mkdir(exist_ok=True)
        for file in ("model.bin", "tokenizer.json"):
            (models.whisper_folder(name) / file).touch()
    return CliRunner().invoke(app, options, catch_exceptions=False).output


@pytest.mark.parametrize(
    ("settings", "languages", "first"),
    [
        ({"device": "cpu"}, ["en"], "base.en"),
        ({"device": "cpu"}, ["en", "it"], "small"),
        ({"device": "cuda"}, ["en"], "large-v3-turbo"),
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
