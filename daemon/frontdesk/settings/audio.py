"""The `audio` section."""

from importlib.resources import files
from typing import Annotated, Self

import yaml
from pydantic import Field, field_validator, model_validator

from frontdesk.core.practice import Section

PROFILES = {file.name.removesuffix(".yaml"): file for file in (files("frontdesk_configs") / "profiles").iterdir()}

Metres = Annotated[float, Field(ge=-1, le=1)]


class AudioSettings(Section):
    microphone: str | None = None  # PipeWire node names; absent: the system's defaults
    speaker: str | None = None
    profile: str | None = None  # a file in configs/profiles, with defaults for the keys below
    geometry: tuple[tuple[Metres, Metres], ...] = ()  # x and y of each microphone of an array
    channels: int = Field(default=1, ge=1, le=64)  # that the device delivers; absent: one for each microphone
    use: tuple[Annotated[int, Field(ge=0)], ...] = (0,)  # the microphones' channels; absent: the first ones
    direction: float = Field(
        default=90, ge=-360, le=360
    )  # of the visitor, in degrees from the x axis toward the y axis
    elevation: float = Field(default=20, ge=0, le=70)  # of their mouth, in degrees above the array's plane
    width: float = Field(default=60, ge=10, le=360)  # degrees around `direction` in which a voice is the visitor's
    cancel_echo: bool = True  # false where the device does that itself

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        if profile := PROFILES.get(str(given.get("profile"))):
            given = yaml.safe_load(profile.read_text("utf-8")) | given
        if isinstance(geometry := given.get("geometry"), list | tuple) and geometry:
            given = {"channels": len(geometry), "use": list(range(len(geometry)))} | given
        return given

    @field_validator("profile")
    @classmethod
    def _is_known(cls, profile: str | None) -> str | None:
        if profile is not None and profile not in PROFILES:
            raise ValueError(f"must be one of: {', '.join(sorted(PROFILES))}")
        return profile

    @field_validator("geometry")
    @classmethod
    def _is_an_array(cls, geometry: tuple[tuple[float, float], ...]) -> tuple[tuple[float, float], ...]:
        if len(geometry) == 1 or len(set(geometry)) < len(geometry):
            raise ValueError("an array has two or more microphones, each in a place of its own")
        return geometry

    @model_validator(mode="after")
    def _channels_fit(self) -> Self:
        if len(set(self.use)) != len(self.use) or len(self.use) != max(1, len(self.geometry)):
            raise ValueError("`use` must name one channel, or a different one for each microphone in `geometry`")
        if max(self.use) >= self.channels:
            raise ValueError(f"`use` counts from 0, and `channels` is {self.channels}")
        return self
