from frontdesk.core import snapshot

EARLY = [
    "My name is Nora Keane.",
    "I prefer mornings.",
    "Remind me to bring my mouth guard.",
    "I'd like a cleaning.",
    "With Jo Quinn.",
    "On Thursday.",
    "Sorry, make that Friday.",
]
FILLERS = [
    "Where can I park?",
    "Where is the toilet?",
    "Say that again.",
    "What are your opening hours?",
    "One moment.",
]
RECALLED = {
    "What's my name?": "Nora Keane",
    "What time of day do I prefer?": "mornings",
    "What did I ask you to remind me of?": "mouth guard",
    "Which service did I ask for?": "a cleaning",
    "Who did I ask to see?": "Jo Quinn",
    "Which day did I ask for?": "Friday the 5th",
}


def fill(lobby, turns):
    while lobby.visit.presence.turns < turns:
        lobby.say(FILLERS[lobby.visit.presence.turns % len(FILLERS)])


def test_six_facts_given_early_are_recalled_at_the_end_of_44_turns(lobby):
    lobby.say(*EARLY)
    fill(lobby, 44 - len(RECALLED))
    for question, fact in RECALLED.items():
        lobby.say(question)
        assert fact in lobby.view.lines[0]  # the frame, through which a fact reaches the talking model
    assert lobby.visit.presence.turns == 44
    assert lobby.visit.ledger.turns["days"] == 7
    lobby.say("At nine.", "Yes.")
    assert lobby.visit.outcome.made[0].notes == ("bring my mouth guard",)


def test_what_the_talking_model_is_given_does_not_grow(lobby):
    def size():
        return len(" ".join(snapshot.facts(lobby.visit, lobby.rehearsal.world).lines))

    lobby.say(*EARLY)
    early = max(fill(lobby, turn) or size() for turn in range(10, 40))
    assert max(fill(lobby, turn) or size() for turn in range(410, 441)) <= early
