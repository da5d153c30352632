"""A practice with a full week, to time the page with. Its patients are made up."""

import random
from datetime import timedelta

from frontdesk.core.bookings import Book, Slot
from tests.rig.diary import at

GIVEN = "Zoë Tom Priya Marco Hannah Idris Mei Oliver Grace Tariq Elena Sam Niamh Kofi Ruth Jonas Amara Leo".split()  # noqa: SIM905
FAMILY = "Meyer Walker Shah Rossi O’Neill Bello Chen Hughes Adeyemi Novak Murray Khan Doyle Price Lindgren".split()  # noqa: SIM905
SERVICES = {"check-up": 30, "cleaning": 45, "filling": 60}
PRACTICE = {
    "hours": {"mon-fri": ["08:30-13:00", "14:00-17:30"], "sat": "09:00-12:30"},
    "services": [{"name": name, "minutes": minutes} for name, minutes in SERVICES.items()],
    "practitioners": [
        {"name": "Dr Amin", "services": ["check-up", "filling"]},
        {"name": "Dr Berg", "services": ["check-up", "filling"], "hours": {"tue-thu": ["08:30-13:00", "14:00-17:30"]}},
        {"name": "Robin Hale", "services": ["cleaning"]},
    ],
}


def fill_week(diary, share=0.8, most=None):
    """Books about that share of the week of 2 March, past days included."""
    chance, practice, writes = random.Random(3), diary.practice, []
    lengths = {service.name: timedelta(minutes=service.minutes) for service in practice.services}
    for day in range(2, 9):
        for person in practice.practitioners:
            for opens, closes in (person.hours or practice.hours).get(day - 2, ()):
                start, end = at(day, opens), at(day, closes)
                while start + lengths[service := chance.choice([person.services[0], *person.services])] <= end:
                    taken = chance.random() < share
                    name = f"{chance.choice(GIVEN)} {chance.choice(FAMILY)}"
                    writes += [Book(Slot(start, service, person.name), name)] * taken
                    start += lengths[service] if taken else timedelta(minutes=30)
    with diary.transaction() as transaction:
        return [transaction.add(write) for write in writes[:most]]
