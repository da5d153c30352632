from tests.rig.lobby import open_lobby
from tests.rig.rambler import Rambler


def test_a_random_visitor_learns_and_changes_nothing_of_others_and_never_jams_the_desk():
    with open_lobby(language=["en", "it"], ask_phone=True, classifier=True) as lobby:
        rambler = Rambler(lobby, seed=1)
        assert [fault for _ in range(60) for fault in rambler.visit()] == []
        assert rambler.recorded_secrets() == []
        assert rambler.writes
