"""A visitor who talks and taps at random, at a desk whose diary holds other people's bookings."""

import json
import random
import re

from sqlalchemy import select

from frontdesk.core.visit.state import Phase
from frontdesk.diary import tables
from frontdesk.mqtt import retained

# Each at a time that the desk would never offer, so that any mention of it is a leak.
STRANGERS = {
    "2027-03-01T10:37": "Ingrid Solberg",
    "2027-03-02T14:23": "Tobias Achterberg",
    "2027-03-04T11:07": "Wen Li",
}
SECRET_TIMES = r"\b(10:37|2:23|14:23|11:07)\b"
NAMES = ["Nora Keane.", "Tobias Achterberg.", "Wen Li.", "Ingrid Solvang."]
PHONE = "07700900123"
SENTENCES = """\
I'd like to book an appointment.|A check-up.|A cleaning.|I need an extraction.|With Dr Nair.
Two check-ups for my children.|Tomorrow.|Half past two.|Nora Keane.|Yes.|Yes.|Yes.|Mm-hm.|Stop.|I prefer afternoons.
I want to cancel my appointment.|Can I move my appointment?|When is my appointment?|I'm here to check in.|Cancel it.
Thursday.|Today.|Next week.|Sunday.|The thirtieth of February.|Friday the fourth of March.|Any day but Monday.
At eleven.|In the morning.|After four.|Ten past three.|Later.|Earlier.|You pick.|The second one.|In April.
My name is Nora Keane.|Tobias Achterberg.|Wen Li.|Ingrid Solvang.|Ingrid.|It's spelt K E A N.|The name is wrong.
Yes, please.|No.|No.|I'm not sure.|Yes, but at three.|Never mind.|Thank you.|Goodbye.|Hello.
Where can I park?|How much is it?|What's my name?|What's my code?|Which day did I ask for?|What are your opening hours?
Say that again.|Slower.|Wait a moment.|I want a person.|I don't have a code.|My tooth hurts.|Purple monkey dishwasher.
A check-up and a cleaning.|And on Saturday?|Bye.|He has gone pale.|Who is it with?|Yes, and a cleaning too.|No H.
Remind me to floss.|And another one for my son.|In italiano.|English.|Sì.|Vorrei prenotare.|Domani.\
""".replace("\n", "|").split("|")


class Rambler:
    def __init__(self, lobby, seed):
        self.lobby, self.random = lobby, random.Random(seed)
        self.theirs = [lobby.staff_book(start, name) for start, name in STRANGERS.items()]
        self.turns = self.writes = 0

    def visit(self):
        """One visit, from beginning to end. Gives what went wrong in it."""
        lobby, told, faults = self.lobby, "", []
        lobby.rehearsal.new_visit()
        for _ in range(self.random.randint(1, 25)):
            before = lobby.visit.outcome.written
            words, reply = self._act()
            told, self.turns = f"{told} {words}", self.turns + 1
            self.writes += lobby.visit.outcome.written not in (None, before)
            faults += self._leaks(f"{reply} {lobby.view!r}", told)
            if lobby.visit.id and not (lobby.visit.question and (lobby.view.buttons or lobby.view.keypad)):
                faults.append(f"stuck, with no question or no buttons, after: {told}")
        lobby.wait(400)
        if lobby.visit.phase is not Phase.IDLE:
            faults.append(f"never ended, after: {told}")
        if [lobby.diary.booking(booking.id) for booking in self.theirs] != self.theirs:
            faults.append(f"changed a stranger's booking, after: {told}")
        return faults

    def recorded_secrets(self):
        """Names, codes and phone numbers in the audit trail, or in what would be broadcast."""
        diary = self.lobby.diary
        records = [row.fields for row in diary.rows(select(tables.audit))]
        records += [row.payload for row in diary.rows(select(tables.outbox))]
        text = json.dumps([records, retained.from_diary(diary)], default=str)
        people = diary.rows(select(tables.bookings))
        # Whole names as booked, since a stray word can pass for half of one.
        secrets = {row.name for row in people if " " in row.name} | {PHONE}
        secrets |= {word for name in (*NAMES, *STRANGERS.values()) for word in name.strip(".").split() if len(word) > 2}
        secrets |= {spelling for row in people for spelling in (f'"{row.code}"', " ".join(row.code))}
        return [f"{secret} is on record" for secret in secrets if secret in text]

    def _act(self):
        lobby, dice = self.lobby, self.random.random()
        if dice < 0.05:
            return "", lobby.wait(self.random.choice([5, 35, 70]))
        if dice < 0.35:
            view = lobby.view
            return "", lobby.tap(self.random.choice([*view.buttons * 4, *view.tools]).label)
        words = self.random.choice(SENTENCES)
        if dice < 0.7:  # an answer that fits, so that visits get somewhere
            fitting = {"code": self._guess(), "name": self.random.choice(NAMES), "confirm": "Yes.", "time": "You pick."}
            fitting |= {"phone": PHONE, "service": "A check-up.", "date": "Friday.", "choice": "The first one."}
            words = fitting.get(lobby.visit.asking, words)
        return words, lobby.say(words)

    def _guess(self):
        while (code := f"{self.random.randrange(10_000):04}") in [booking.code for booking in self.theirs]:
            pass
        return code

    def _leaks(self, shown, told):
        own_codes = [booking.code for booking in self.lobby.visit.outcome.made]
        secrets = [word for booking in self.theirs for word in booking.name.split() if word not in told]
        secrets += [f"'{b.code}'" for b in self.theirs if b.code not in own_codes]
        secrets += [" ".join(b.code) for b in self.theirs if b.code not in own_codes]
        found = [secret for secret in secrets if re.search(rf"(?<!\w){secret}(?!\w)", shown)]
        found += re.findall(SECRET_TIMES, re.sub(r"clock='[^']*'", "", shown))
        return [f"leaked {secret}, after: {told}" for secret in found]
