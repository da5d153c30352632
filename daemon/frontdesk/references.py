"""The ids under which bookings and events are known in files and calendars."""

import re
from hashlib import sha256

OURS = re.compile(r"fd-[0-9a-f]{32}")


def reference(identity: str) -> str:
    """Our own come back from an export as they are. Any other may be long, or hold a name."""
    return identity if OURS.fullmatch(identity) else f"fd-{sha256(identity.encode()).hexdigest()[:32]}"
