"""Line icons, so that no state is told by colour alone. Each is a set of strokes on a square of 24."""

from functools import lru_cache

import cv2
import numpy as np

from frontdesk_display.canvas import Mask
from frontdesk_display.view import Activity, Mood

Stroke = list[tuple[float, float]]

_OVERSAMPLING = 6


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> Stroke:
    """Clockwise, in degrees from three o'clock."""
    return [(x + radius * np.cos(angle), y + radius * np.sin(angle)) for angle in np.radians(range(start, end + 1, 5))]


_MICROPHONE: list[Stroke] = [
    [*_arc(12, 6, 3, 180, 360), *_arc(12, 11, 3, 0, 180), (9, 6)],
    _arc(12, 11, 7, 0, 180),
    [(12, 18), (12, 21.5)],
]
_BUBBLE: list[Stroke] = [[(3, 21), *_arc(12, 11.5, 9, 155, 475), (3, 21)]]
_STROKES: dict[Activity | Mood, list[Stroke]] = {
    "idle": _BUBBLE,
    "listening": _MICROPHONE,
    "hearing": [[(4 + 4 * n, 12 - reach), (4 + 4 * n, 12 + reach)] for n, reach in enumerate((1.5, 5.5, 9, 4, 1.5))],
    "thinking": [_arc(x, 12, 1) for x in (5, 12, 19)],
    "speaking": [
        [(2.5, 9), (6, 9), (11, 5), (11, 19), (6, 15), (2.5, 15), (2.5, 9)],
        _arc(11, 12, 5.5, -40, 40),
        _arc(11, 12, 10, -45, 45),
    ],
    "deaf": [*_MICROPHONE, [(3, 3), (21, 21)]],
    "collecting": _BUBBLE,
    "confirm": [[*_arc(12, 8, 4.5, 190, 420), (12, 13.5), (12, 15.5)], _arc(12, 20, 0.3)],
    "done": [[(4.5, 12.5), (9.5, 17.5), (19.5, 7)]],
    "help": [_arc(12, 7, 4), _arc(12, 21.5, 7.5, 185, 355)],
}


@lru_cache(maxsize=32)
def icon(name: Activity | Mood, side: int) -> Mask:
    unit = side * _OVERSAMPLING / 24
    large = np.zeros((side * _OVERSAMPLING,) * 2, np.uint8)
    strokes = [np.rint(np.array(stroke) * unit).astype(np.int32) for stroke in _STROKES[name]]
    cv2.polylines(large, strokes, isClosed=False, color=(255,), thickness=max(1, round(2 * unit)))
    return cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32) / np.float32(255)
