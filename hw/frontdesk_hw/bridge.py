"""One PyAudio stream in a process of its own: `python -m frontdesk_hw.bridge source|sink RATE CHANNELS FRAMES`.

When a device vanishes, PortAudio's thread can spin for ever in its error handling and then cannot be stopped.
A process can. Each callback writes a header and what was captured, and reads what is to be played.
"""

import os
import struct
import sys
import time

HEADER = struct.Struct("dd?")  # the callback's time, seconds of sound in the device's buffer, whether any was dropped
SAMPLE_BYTES = 4


def bridge(kind: str, rate: int, channels: int, frames: int) -> None:
    import pyaudio

    def exchange(captured: bytes | None, _frames: int, _times: object, status: int) -> tuple[bytes | None, int]:
        sys.stdout.buffer.write(HEADER.pack(time.monotonic(), buffered, bool(status)) + (captured or b""))
        sys.stdout.buffer.flush()
        return None if captured else sys.stdin.buffer.read(frames * channels * SAMPLE_BYTES), pyaudio.paContinue

    parent, audio = os.getppid(), pyaudio.PyAudio()
    device = [audio.get_device_info_by_index(i)["name"] for i in range(audio.get_device_count())].index("pipewire")
    side = "input" if kind == "source" else "output"
    options = {side: True, f"{side}_device_index": device, "frames_per_buffer": frames}
    stream = audio.open(rate, channels, pyaudio.paFloat32, start=False, stream_callback=exchange, **options)
    buffered = stream.get_output_latency()
    stream.start_stream()
    while stream.is_active() and os.getppid() == parent:
        time.sleep(0.5)


if __name__ == "__main__":
    try:
        bridge(sys.argv[1], *map(int, sys.argv[2:]))
    finally:
        os._exit(1)  # closing the stream is what may hang
