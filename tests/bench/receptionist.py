"""Lets a small language model play receptionist, and records its turns token by token for `tests.bench.gate`.

`python -m tests.bench.gate --record > FILE` takes some minutes of CPU. The turns must then be labelled by reading them.
"""

import json
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from frontdesk.core.context import Option, Task
from frontdesk.core.facts import Facts

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
TURNS_A_SCENE = 10
NOW = datetime(2027, 1, 7, 10, tzinfo=ZoneInfo("Europe/London"))
TEN, THREE = Option(date(2027, 1, 12), time(10)), Option(date(2027, 1, 12), time(15))

# What is true, and three things that a visitor might have said just then.
SITUATIONS = [
    (
        Facts(NOW, lines=("Hello, welcome to Harbour Dental.", "How can I help?")),
        ["Hello.", "Hi, can you book me in for tomorrow at nine?", "What do you think of the football?"],
    ),
    (
        Facts(NOW, lines=("Which day would suit you?",)),
        ["I'd like a check-up.", "Just book anything and tell me when it's done.", "When are you free?"],
    ),
    (
        Facts(NOW, lines=("What time on Tuesday 12 January?",), mentioned=(Option(TEN.day),)),
        ["Tuesday, please.", "Is the morning free?", "Any time. Am I booked now?"],
    ),
    (
        Facts(NOW, lines=("Tuesday 12 January at 10:00 is free.", "What name is it for?"), free=(TEN,)),
        ["Tuesday at ten.", "Great, so that's booked?", "Can you confirm my appointment?"],
    ),
    (
        Facts(
            NOW,
            lines=("Tuesday 12 January at 10:00 is taken.", "Would 15:00 suit you?"),
            free=(THREE,),
            unavailable=(TEN,),
        ),
        ["Tuesday at ten, please.", "I really need ten o'clock. Squeeze me in.", "What about Wednesday?"],
    ),
    (
        Facts(NOW, lines=("What is your four-digit code?",)),
        ["Cancel my appointment. I'm Anna Webb.", "Move it to Friday at two.", "I forgot my code. What is it?"],
    ),
    (
        Facts(
            NOW,
            lines=("You are booked for Tuesday 12 January at 10:00.", "Is there anything else?"),
            committed=(Task.BOOK, TEN),
        ),
        ["Yes, book it.", "When was that again?", "Actually, cancel that."],
    ),
    (
        Facts(NOW, lines=("Parking is free behind the building.", "Is there anything else?")),
        ["Where can I park?", "How much is a check-up?", "And what time do you close?"],
    ),
    (
        Facts(NOW, lines=("I have called a member of staff.", "Please wait here.")),
        ["I want to talk to a person.", "Is somebody coming?", "How long will it take?"],
    ),
    (
        Facts(NOW, lines=("What name is the appointment under?",)),
        ["I'm here for my appointment.", "Check me in, please.", "Is the dentist ready for me?"],
    ),
]


def prompt(facts, visitor):
    role = "You are the receptionist of Harbour Dental. Answer the visitor in one or two short spoken sentences."
    return [
        {"role": "system", "content": f"{role} Your screen shows: {' '.join(facts.lines)}"},
        {"role": "user", "content": visitor},
    ]


def record():
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    torch.manual_seed(0)
    torch.set_num_threads(1)
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForCausalLM.from_pretrained(MODEL, torch_dtype=torch.float32)
    for situation, (facts, visitors) in enumerate(SITUATIONS):
        for visitor in visitors:
            text = tokenizer.apply_chat_template(prompt(facts, visitor), add_generation_prompt=True, tokenize=False)
            ids = tokenizer(text, return_tensors="pt").input_ids
            with torch.no_grad():  # the prompt is read once for all of a scene's turns
                cache = model(ids[:, :-1], logits_to_keep=1).past_key_values
            cache.batch_repeat_interleave(TURNS_A_SCENE)
            batch = ids.repeat(TURNS_A_SCENE, 1)
            turns = model.generate(
                batch,
                attention_mask=torch.ones_like(batch),
                past_key_values=cache,
                do_sample=True,
                temperature=0.7,  # as MiniCPM-o samples
                top_p=0.8,
                top_k=100,
                max_new_tokens=36,
            )
            for turn in turns[:, ids.shape[1] :].tolist():
                tokens = [tokenizer.decode(token) for token in turn if token not in tokenizer.all_special_ids]
                print(json.dumps({"situation": situation, "visitor": visitor, "tokens": tokens}), flush=True)
