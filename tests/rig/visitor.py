"""A synthetic visitor, who wants a check-up and answers whatever the desk is asking."""

from frontdesk.voices.piper import Piper

VOICE = "en_US-john-medium"
NAME = "Peter Walker"
ANSWERS = {
    "open": "Hello, I would like to book an appointment.",
    "service": "A check-up, please.",
    "date": "Wednesday next week.",
    "time": "At three in the afternoon.",
    "choice": "The first one.",
    "name": f"My name is {NAME}.",
    "confirm": "Yes, please.",
}
MOST_TURNS = 12


def book(desk, answers=ANSWERS):
    """Yields each sentence with the time at which it ended and the gap before the reply, until the desk is done."""
    voice = Piper(VOICE)
    for _ in range(MOST_TURNS):
        text = answers[desk.state["asking"] or "open"]
        said, gap = desk.exchange(voice.render(text), voice.rate)
        yield text, said.end, gap
        if desk.state["state"] == "DONE":
            return
    raise RuntimeError(f"no booking after {MOST_TURNS} turns:\n{desk.log.read_text()}")
