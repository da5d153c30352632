"""The `mqtt` section."""

from urllib.parse import urlsplit

from pydantic import field_validator

from frontdesk.core.practice import Section
from frontdesk.settings.paths import File

PORTS = {"mqtt": 1883, "mqtts": 8883}


class MqttSettings(Section):
    url: str
    username: str | None = None
    password_file: File | None = None  # absent: the systemd credential `mqtt-password`, if there is one
    ca_file: File | None = None  # absent: the system's authorities
    staff_operations: bool = False
    home_assistant: bool = False

    @field_validator("url")
    @classmethod
    def _a_broker(cls, url: str) -> str:
        parts = urlsplit(url)
        if "@" in url:
            raise ValueError("must hold no user or password: use `username` and `password_file`")
        if parts.scheme not in PORTS or not parts.hostname or parts.port == 0 or parts.path.strip("/"):
            raise ValueError("must look like mqtt://host:1883, or mqtts://host:8883 for TLS")
        return url

    @property
    def address(self) -> tuple[str, int]:
        parts = urlsplit(self.url)
        return parts.hostname or "", parts.port or PORTS[parts.scheme]

    @property
    def tls(self) -> bool:
        return urlsplit(self.url).scheme == "mqtts"
