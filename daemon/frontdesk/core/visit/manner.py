"""How the desk speaks to this visitor: in which language, how fast and how loudly."""

from frontdesk.core.commands import Commands, Louder, Repeat, Slower, SwitchLanguage
from frontdesk.core.visit.step import Step

SLOWEST, LOUDEST = 0.7, 2.0


def speak_in(step: Step, language: str | None) -> None:
    step.visit.language = language or step.visit.language


def adjust(step: Step, said: Commands) -> bool:
    """Whether the visitor wants the last thing said again: as it was, slower, louder or in another language."""
    visit, switch = step.visit, said.find(SwitchLanguage)
    if said.has(Slower):
        visit.pace = max(SLOWEST, visit.pace - 0.15)
    if said.has(Louder):
        visit.volume = min(LOUDEST, visit.volume * 1.4)
    language = switch.code if switch and switch.code in step.world.practice.languages else None
    speak_in(step, language)
    return bool(language) or said.has(Repeat, Slower, Louder)
