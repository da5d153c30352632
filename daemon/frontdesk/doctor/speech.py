"""The models."""

from collections.abc import Iterator
from datetime import datetime

from frontdesk import languages, models
from frontdesk.classifier import Classifier, building
from frontdesk.core.context import Context
from frontdesk.core.understanding import Grammar
from frontdesk.doctor.finding import Finding
from frontdesk.errors import InputError
from frontdesk.hearing.recogniser import Recogniser
from frontdesk.service.validation import require_models
from frontdesk.settings.schema import Settings
from frontdesk.voices.minicpm.checkup import check_minicpm
from frontdesk.voices.synthesis import Piper


def check_models(settings: Settings) -> Finding:
    """Whisper is loaded on the processor, since the GPU may be full with a running desk's models."""
    served = settings.practice.languages
    first, second = models.whisper_names(settings.recogniser, served)
    on_cpu = settings.recogniser.model_copy(update={"model": first, "second_model": second, "device": "cpu"})
    try:
        names = require_models(settings)
        Recogniser(on_cpu, _grammars(settings))
        for code in served:
            Piper.speaking(code, settings.voice)
    except InputError as error:
        remedy = f"Run `frontdesk models`. First delete the folder of a damaged one from {models.cache()}."
        return Finding("models", str(error), remedy)
    return Finding("models", ", ".join(names))


def check_classifier(settings: Settings) -> Finding:
    classifier, remedy = Classifier(settings.practice), "Run `make setup`, or `frontdesk models`."
    if classifier.fault:
        return Finding("classifier", "not built, so only the plainest requests are understood", remedy)
    try:
        classifier(settings.practice.name)
    except InputError as error:
        return Finding("classifier", str(error), remedy)
    return Finding("classifier", building.folder().name)


def check_talking_model(settings: Settings) -> Iterator[Finding]:
    # Loaded first, so that the GPU's memory is measured with the desk's own Whisper in it. The trial is in English.
    recogniser = Recogniser(settings.recogniser, _grammars(settings, "en"))
    context = Context(datetime.now(settings.practice.timezone))
    remedy = "See docs/voice.md. With `voice: {engine: piper}` the desk works meanwhile."
    for check, well, found in check_minicpm(
        settings, lambda sound: recogniser.transcribe(sound, context, ("en",), final=False).text
    ):
        yield Finding(check, found, None if well else remedy)


def _grammars(settings: Settings, *more: str) -> dict[str, Grammar]:
    """Their languages decide which Whisper models are loaded."""
    return {code: Grammar(languages.load(code), settings.practice) for code in (*settings.practice.languages, *more)}
