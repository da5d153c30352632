"""The model itself, steered a unit at a time. `python -m` on this module is the model's process."""

import pickle
import pkgutil
import signal
import socket
import sys
import traceback
from typing import Any

import numpy as np
import soundfile
from PIL import Image

from frontdesk.voices.minicpm.messages import (
    BLANK,
    HEARING_RATE,
    NO_SOUND,
    WINDOW_TOKENS,
    Failure,
    Improvise,
    Listen,
    Load,
    Outcome,
    Recite,
    Reset,
    Steering,
    Unit,
)

FRAME_SIZE = (448, 448)
STEPS_A_UNIT = 20
SETTLING_UNITS = 3  # forced to speak any sooner, the model speaks badly


class Duplex:
    """The model has no way to be told what to do, so this stands between its sampler and its loop over tokens."""

    def __init__(self, load: Load) -> None:
        self._load = load
        model, self._gpu_megabytes = pkgutil.resolve_name(load.loader)(load.folder)
        low, high = WINDOW_TOKENS
        self._duplex = model.as_duplex(
            sliding_window_mode="basic", basic_window_high_tokens=high, basic_window_low_tokens=low
        )
        self._sample = self._duplex.decoder.decode
        self._duplex.decoder.decode = self._decode
        self._script: list[int] = []  # the tokens that this unit starts with
        self._tokens: list[int] = []  # and those that it holds so far
        self._wanted_to_speak = False
        self.reset()
        self.run(Unit(NO_SOUND, BLANK, Recite("Hello.", ends_turn=True)))  # CUDA is slow the first time round

    def reset(self) -> Outcome:
        reference, _ = soundfile.read(self._load.reference, dtype="float32")
        self._duplex.model.reset_session()
        self._duplex.prepare(self._load.prompt, reference, str(self._load.reference))
        return [self.run(Unit(NO_SOUND, BLANK, Listen())) for _ in range(SETTLING_UNITS)][-1]

    def run(self, unit: Unit) -> Outcome:
        duplex = self._duplex
        second = np.pad(unit.sound, (0, HEARING_RATE - len(unit.sound)))
        frame = Image.fromarray(unit.frame).resize(FRAME_SIZE, Image.Resampling.LANCZOS)
        prefilled = duplex.streaming_prefill(second, [frame])
        if not prefilled["success"]:
            raise RuntimeError(f"the model refused a unit: {prefilled['reason']}")
        self._script, self._tokens = self._script_for(unit.steering), []
        generated = duplex.streaming_generate(
            prompt_wav_path=str(self._load.reference),
            max_new_speak_tokens_per_chunk=max(STEPS_A_UNIT, len(self._script) + 1),
            text_repetition_penalty=1.0,  # so that it may repeat a date
        )
        silent = isinstance(unit.steering, Listen) or generated["audio_waveform"] is None
        return Outcome(
            text=generated["text"],
            sound=NO_SOUND if silent else np.asarray(generated["audio_waveform"], np.float32),
            turn_open=not duplex.current_turn_ended,
            wanted_to_speak=self._wanted_to_speak,
            window_tokens=duplex.decoder.get_cache_length(),
            gpu_megabytes=self._gpu_megabytes(),
        )

    def _script_for(self, steering: Steering) -> list[int]:
        duplex = self._duplex
        speak, end_turn, end_unit = duplex.speak_token_id, duplex.turn_eos_token_id, duplex.chunk_eos_token_id
        match steering:
            case Listen():  # in an open turn the model would turn a listen into speech
                return [duplex.listen_token_id] if duplex.current_turn_ended else [speak, end_turn, end_unit]
            case Improvise():
                return [speak]
            case Recite(words, ends_turn):
                text = words if duplex.current_turn_ended else f" {words}"
                tokens = duplex.tokenizer.encode(text, add_special_tokens=False)
                return [speak, *tokens, *([end_turn] if ends_turn else []), end_unit]

    def _decode(self, **options: Any) -> Any:
        sampled = self._sample(**options)
        step = len(self._tokens)
        if step == 0:
            self._wanted_to_speak = sampled.item() != self._duplex.listen_token_id
        self._tokens.append(self._script[step] if step < len(self._script) else self._allowed(sampled.item()))
        return sampled.new_tensor(self._tokens[-1:])

    def _allowed(self, token: int) -> int:
        """A unit is heard whole or not at all, so it ends with its sentence, and its turn."""
        duplex, last = self._duplex, self._tokens[-1]
        sentence_ended = duplex.tokenizer.decode([last]).endswith((".", "?", "!"))
        if last == duplex.turn_eos_token_id or (sentence_ended and duplex.tokenizer.decode([token]).startswith(" ")):
            return int(duplex.chunk_eos_token_id)
        return token


def serve(line: socket.socket) -> None:
    """Answers each request until the daemon hangs up. After any error the model's state is unknown, so that ends it."""
    with line.makefile("rb") as requests:
        try:
            duplex = Duplex(pickle.load(requests))
            request = Reset()
            while True:
                line.sendall(pickle.dumps(duplex.run(request) if isinstance(request, Unit) else duplex.reset()))
                request = pickle.load(requests)
        except (EOFError, ConnectionError):
            return
        except Exception as error:
            traceback.print_exc()
            summary = traceback.format_exception_only(error)[0].partition("\n")[0]
            line.sendall(pickle.dumps(Failure(summary[:200])))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the daemon, which then ends this process
    serve(socket.socket(fileno=int(sys.argv[1])))
