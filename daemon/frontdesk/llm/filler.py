"""Has a transformers model fill in a form. It only ever chooses among the options' tokens, so it cannot stray."""

import inspect
import json
import math
import time
from itertools import takewhile
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache
from transformers.utils import logging

from frontdesk.core.advice import Form

SURE = 0.7  # the share of the model's belief that an option needs


def load(folder: Path) -> tuple[Any, Any]:
    logging.disable_progress_bar()
    torch.set_num_threads(max(1, torch.get_num_threads() - 1))  # threads that must share a core stall one another
    device, dtype = ("cuda", torch.bfloat16) if torch.cuda.is_available() else ("cpu", torch.float32)
    model = AutoModelForCausalLM.from_pretrained(folder, use_safetensors=True, trust_remote_code=False)
    return model.to(device, dtype), AutoTokenizer.from_pretrained(folder, trust_remote_code=False)


class Filler:
    def __init__(self, model: Any, tokenizer: Any, form: Form) -> None:
        self._model, self._tokenizer, self._form = model, tokenizer, form
        self._cache = DynamicCache()
        # MiniCPM-o holds transformers to a version that has the older name.
        self._cache_name = "cache" if "cache" in inspect.signature(model.forward).parameters else "past_key_values"
        self._cached: list[int] = []
        self._logits(self._encode(self._prompt("")), math.inf)  # reads the instructions ahead of the first question

    def fill(self, message: str, deadline: float) -> str:
        """Raises TimeoutError at the first token after the deadline."""
        prompt, answer = self._prompt(message), ""
        for field, options in self._form.options.items():
            answer += f'{", " if answer else "{"}"{field}": '
            quoted = [json.dumps(option, ensure_ascii=False) for option in options]
            answer += quoted[self._choose(prompt, [answer + option for option in quoted], deadline)]
        return answer + "}"

    def _prompt(self, message: str) -> str:
        chat = self._form.chat(message)
        return str(
            self._tokenizer.apply_chat_template(chat, tokenize=False, add_generation_prompt=True, enable_thinking=False)
        )

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False))

    def _choose(self, prompt: str, answers: list[str], deadline: float) -> int:
        """The index of the likeliest answer, or 0 in doubt. The model runs only where the answers part."""
        opening = self._encode(prompt)
        left = {index: self._encode(answer) for index, answer in enumerate(answers)}
        belief = 1.0
        while len(left) > 1 and belief >= SURE:
            shared = _shared(*left.values())
            forks = sorted({tokens[len(shared)] for tokens in left.values()})
            share, best = self._logits(opening + shared, deadline)[forks].softmax(0).max(0)
            belief *= float(share)
            left = {index: tokens for index, tokens in left.items() if tokens[len(shared)] == forks[best]}
        return next(iter(left)) if belief >= SURE else 0

    def _logits(self, tokens: list[int], deadline: float) -> Any:
        """For the token after these. Only what differs from the last call is computed."""
        if time.monotonic() > deadline:
            raise TimeoutError
        kept = len(_shared(self._cached, tokens[:-1]))
        with torch.inference_mode():
            if stale := len(self._cached) - kept:
                self._cache.crop(-stale)
            fresh = torch.tensor([tokens[kept:]], device=self._model.device)
            logits = self._model(fresh, use_cache=True, logits_to_keep=1, **{self._cache_name: self._cache}).logits
        self._cached = tokens
        return logits[0, -1].float()


def _shared(*sequences: list[int]) -> list[int]:
    """The tokens with which they all begin."""
    return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, zip(*sequences, strict=False))]
