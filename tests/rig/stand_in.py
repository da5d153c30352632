"""A stand-in for MiniCPM-o's weights and code, and for nothing else: the real engine process loads and steers it.

It keeps the model's call contract, raises on any breach of it, and misbehaves as `script.json` in its folder says.
Its sound is a tone for each word, which `StandIn.words_in` reads back, or else Piper's speech, which Whisper can.
"""

import json
import os
import re
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import soundfile
import soxr
from PIL import Image

RATE = 24_000
SPECIALS = ["<|listen|>", "<|speak|>", "<|tts_bos|>", "<|turn_eos|>", "<|chunk_eos|>"]
LISTEN, SPEAK, TTS_BOS, TURN_EOS, CHUNK_EOS = range(len(SPECIALS))
TOKENS_A_UNIT = 4
WORDS_THAT_FIT = 5
LOWEST_HZ, STEP_HZ = 400, 20
LOOKAHEAD = RATE * 12 // 100  # the end of a unit's sound comes with the next unit
SCRIPT = {
    "says": "",  # its own words, whenever it is let speak
    "eager": False,  # it would speak in every unit
    "never_ends": False,  # it says them over and over
    "mute": False,  # it makes words but no sound
    "garbles": {},  # words that sound like others
    "fails": {},  # word -> "crash", "hang" or "memory", when it comes to that word
    "unit_seconds": 0,
    "loads": True,  # false: it goes on loading
    "piper": None,  # a voice's name, for speech in place of tones
}


class StandIn:
    """The test's side of the folder."""

    def __init__(self, folder, **script):
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)
        self.settings = {"engine": "minicpm", "model": str(folder), "loader": "tests.rig.stand_in:load"}
        self.environment = {"PYTHONPATH": str(Path(__file__).parents[2])}
        self.behave(**script)

    def behave(self, **script):
        assert script.keys() <= SCRIPT.keys()
        (self.folder / "next.json").write_text(json.dumps(SCRIPT | script))
        (self.folder / "next.json").replace(self.folder / "script.json")

    @property
    def units(self):
        """What it has been through since its context was last cleared."""
        return _lines(self.folder / "units.jsonl")

    def words_in(self, sound, rate):
        vocabulary = _lines(self.folder / "tokens.jsonl")
        loud = np.flatnonzero(np.abs(sound) > 0.05)
        words = []
        for tone in np.split(loud, np.flatnonzero(np.diff(loud) > rate // 50) + 1):
            if len(tone) > rate // 50:
                hertz = np.abs(np.fft.rfft(sound[tone[0] : tone[-1]], rate)).argmax()
                words.append(vocabulary[round((hertz - LOWEST_HZ) / STEP_HZ)].strip())
        return " ".join(words)


def _lines(path):
    return [json.loads(line) for line in path.read_text().split("\n")[:-1]] if path.exists() else []


def _append(path, value):
    with path.open("a") as file:
        print(json.dumps(value), file=file)


def _script(folder):
    return SimpleNamespace(**json.loads((folder / "script.json").read_text()))


def load(folder):
    while not _script(folder).loads:
        time.sleep(0.02)
    return Model(folder), lambda: 0


class Tensor:
    def __init__(self, values):
        (self._value,) = values

    def item(self):
        return self._value

    def new_tensor(self, values):
        return Tensor(values)


class Tokenizer:
    def __init__(self, folder):
        self._file = folder / "tokens.jsonl"
        self._tokens = _lines(self._file)
        for special in SPECIALS:
            self._id(special)

    def encode(self, text, add_special_tokens=True):
        assert not add_special_tokens
        return [self._id(token) for token in re.findall(r" ?(?:[\w']+|\S)", text)]

    def decode(self, ids, skip_special_tokens=False):
        return "".join(self._tokens[token] for token in ids if token >= len(SPECIALS) or not skip_special_tokens)

    def _id(self, token):
        if token not in self._tokens:
            self._tokens.append(token)
            _append(self._file, token)
        return self._tokens.index(token)


class Model:
    def __init__(self, folder):
        self.folder = folder
        self.fresh = True

    def as_duplex(self, *, sliding_window_mode, basic_window_high_tokens, basic_window_low_tokens):
        assert sliding_window_mode == "basic"
        return Duplex(self, basic_window_high_tokens, basic_window_low_tokens)

    def reset_session(self):
        self.fresh = True


class Duplex:
    listen_token_id, speak_token_id, turn_eos_token_id, chunk_eos_token_id = LISTEN, SPEAK, TURN_EOS, CHUNK_EOS

    def __init__(self, model, high, low):
        self.model = model
        self.tokenizer = Tokenizer(model.folder)
        self.decoder = SimpleNamespace(decode=self._sample, get_cache_length=lambda: self._window)
        self._high, self._low = high, low
        self._script = _script(model.folder)
        self._prefilled = None
        self._piper = None
        if self._script.piper:
            from frontdesk.voices.piper import Piper

            self._piper = Piper(self._script.piper)

    def prepare(self, prefix_system_prompt, ref_audio, prompt_wav_path):
        assert self.model.fresh, "a new visit needs reset_session()"
        assert prefix_system_prompt
        assert soundfile.info(prompt_wav_path).duration <= 15
        assert abs(len(ref_audio) / 16_000 - soundfile.info(prompt_wav_path).duration) < 0.01
        (self.model.folder / "units.jsonl").write_text("")
        self.model.fresh = False
        self.current_turn_ended = True
        self._window, self._turn, self._carried = 200, [], None

    def streaming_prefill(self, audio_waveform, frame_list):
        assert not self.model.fresh, "prepare() comes first"
        assert self._prefilled is None, "each prefill is followed by a generate"
        (frame,) = frame_list
        assert isinstance(frame, Image.Image)
        assert (frame.size, frame.mode, audio_waveform.dtype) == ((448, 448), "RGB", np.float32)
        if audio_waveform.shape != (16_000,):
            return {"success": False, "reason": "audio not enough"}
        self._began = time.monotonic()
        self._prefilled = {"frame": frame.getpixel((0, 0))[0], "heard": int(np.count_nonzero(audio_waveform))}
        return {"success": True, "reason": ""}

    def streaming_generate(self, *, prompt_wav_path, max_new_speak_tokens_per_chunk=20, text_repetition_penalty=1.05):
        assert self._prefilled, "a prefill comes first"
        assert text_repetition_penalty == 1
        self._script = _script(self.model.folder)
        self._unit = []
        while len(self._unit) < max_new_speak_tokens_per_chunk - 1 and not {LISTEN, CHUNK_EOS} & set(self._unit):
            assert TURN_EOS not in self._unit[:-1], "a token after the end of a turn undoes that end"
            self._step(self.decoder.decode(logits=None, mode="sampling").item())
        listens, ends = self._unit[-1] == LISTEN, TURN_EOS in self._unit
        text = self.tokenizer.decode(self._unit[1:], skip_special_tokens=True)  # the first token is never voiced
        sound = np.zeros(RATE, np.float32) if listens else self._sound(text, ends)
        time.sleep(max(0, self._began + self._script.unit_seconds - time.monotonic()))
        self._window += 77 + len(self._unit)
        if self._window > self._high:
            self._window = self._low
        _append(self.model.folder / "units.jsonl", self._prefilled | {"tokens": self.tokenizer.decode(self._unit)})
        self._prefilled = None
        return {"is_listen": listens, "text": text, "audio_waveform": sound, "end_of_turn": ends}

    def _sample(self, *, logits, mode):
        script = self._script
        own = self.tokenizer.encode(f" {script.says}" * 99 if script.never_ends else script.says, False)
        if not self._unit:
            return Tensor([SPEAK if script.eager else LISTEN])
        if len(self._unit) > TOKENS_A_UNIT or (script.never_ends and not own):
            return Tensor([CHUNK_EOS])
        return Tensor([own[len(self._turn)] if len(self._turn) < len(own) else TURN_EOS])

    def _step(self, token):
        if token == LISTEN and not self.current_turn_ended:
            token = TTS_BOS
        self._unit.append(token)
        if token not in (LISTEN, CHUNK_EOS):
            self.current_turn_ended = token == TURN_EOS
        if token == TURN_EOS:
            self._turn = []
        elif token >= len(SPECIALS):
            self._turn.append(token)
        match self._script.fails.get(self.tokenizer.decode([token]).strip()):
            case "crash":
                os._exit(139)
            case "hang":
                time.sleep(3600)
            case "memory":
                raise MemoryError("CUDA out of memory")

    def _sound(self, text, ends):
        words = [self._script.garbles.get(word, word) for word in re.findall(r"[\w'-]+", text)][:WORDS_THAT_FIT]
        opening = np.full(RATE * 3 // 10, 1e-4, np.float32)
        sound = np.concatenate([opening if self._carried is None else self._carried, self._voiced(words)])
        self._carried = None if ends else sound[-LOOKAHEAD:]
        if self._script.mute:
            return None
        return sound if ends else np.pad(sound[:-LOOKAHEAD], (max(0, RATE + LOOKAHEAD - len(sound)), 0))

    def _voiced(self, words):
        gap = np.full(RATE // 20, 1e-4, np.float32)
        if self._piper and words:
            return np.concatenate(
                [soxr.resample(self._piper.render(" ".join(words) + ","), self._piper.rate, RATE), gap]
            )
        seconds = np.arange(RATE // 10, dtype=np.float32) / RATE
        pitches = [LOWEST_HZ + STEP_HZ * token for word in words for token in self.tokenizer.encode(word, False)]
        return np.concatenate(
            [part for hz in pitches for part in (0.3 * np.sin(2 * np.pi * hz * seconds), gap)] + [gap]
        )
