"""Which checks are made, and in what order."""

from collections.abc import Iterator
from pathlib import Path

from frontdesk.doctor import box, broker, records, sound, speech
from frontdesk.doctor.finding import Finding
from frontdesk.errors import InputError
from frontdesk.settings.file import load_settings


def examine(config: Path | None, folder: Path, meter: sound.Meter) -> Iterator[Finding]:
    try:
        settings = load_settings(config)
    except InputError as error:
        yield Finding("settings", str(error), "Mend the file, and run this again: the other checks need it.")
        return
    yield Finding("settings", f"{settings.practice.name}, kiosk {settings.kiosk.id}")
    yield from sound.check(settings.audio, meter)
    yield box.monitor()
    yield box.gpu(settings)
    yield speech.check_models(settings)
    yield speech.check_classifier(settings)
    yield from broker.check(settings)
    diary, last_record = records.check(settings, folder)
    yield diary
    yield box.disk(folder)
    yield box.clock(settings, last_record)
