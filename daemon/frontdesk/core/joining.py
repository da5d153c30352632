"""Makes one sentence of the parts on either side of a pause."""

from dataclasses import dataclass, replace

from frontdesk.core import commands as say
from frontdesk.core.commands import Commands, Detail
from frontdesk.core.echoes import NODS, DeskVoice, as_noise, bare, is_nod, is_scrap, is_void, says_only
from frontdesk.core.events import Span, Transcript
from frontdesk.core.floor import Sort, Words
from frontdesk.core.sorting import read
from frontdesk.core.visit.state import Visit
from frontdesk.core.world import World

_WHEN = (Detail.DATE, Detail.TIME, Detail.PREFERENCE)


@dataclass(frozen=True)
class EarlyAnswer:
    """A turn that was answered, and is heard again with what follows if the visitor was only pausing."""

    words: Words
    spans: tuple[Span, ...]  # of its parts
    before: Visit


def joined(first: Words, span: Span, transcript: Transcript, visit: Visit, world: World, desk: DeskVoice) -> Words:
    """A sentence that was taken for two, heard again whole. `span` is its second part.

    It cannot consent, since the desk began to say something else meanwhile.
    """
    added = " ".join(transcript.text.split()[len(first.transcript.text.split()) :])
    rest = read(span, Transcript(added, sure=False), visit, world)
    # "No, Friday" amends the request before it, and does not make another kind of request of it.
    amends = rest.said.has(say.Set) and not (rest.understood.has_other_words or rest.said.task)
    gist = first.transcript.gist if amends else transcript.gist
    whole = read(span, replace(transcript, sure=False, gist=gist), visit, world)
    if not transcript.text or (added and (is_void(rest, desk) or is_scrap(rest, desk))):
        return as_noise(rest)
    if rest.said.has(say.Objection) and says_only(rest.said, say.Objection):
        return rest  # "stop" is no part of the answer before it
    # A lone letter or digit looks like a nod, but changes a value.
    same = whole.said.of(say.Wish) == first.said.of(say.Wish) and says_only(
        Commands(whole.said - first.said), *NODS, say.Yes
    )
    return as_noise(rest) if same and (not added or is_nod(rest, visit)) else whole


def run_on(so_far: Words | None, transcript: Transcript) -> Transcript:
    """Whisper ends a sentence at a long pause, even one that cannot have ended: "twenty past? Four"."""
    if so_far is None or not (so_far.understood.unfinished or (so_far.sort is Sort.UNFINISHED and so_far.said.name)):
        return transcript
    first, whole = so_far.transcript.text.rstrip(".,?!… ").split(), transcript.text.split()
    if len(whole) <= len(first) or bare(" ".join(whole[: len(first)])) != bare(" ".join(first)):
        return transcript
    return replace(transcript, text=" ".join(first + whole[len(first) :]))


def supersedes(whole: Commands, first: Commands) -> bool:
    """Whether a sentence, heard again, still says every kind of thing that its first part said."""
    return not whole.only(say.Hint) and _kinds(first) <= _kinds(whole)


def _kinds(said: Commands) -> set[object]:
    kinds: set[object] = {each.detail for each in said.without(*_WHEN, Detail.REMINDER).every(say.Set)}
    if any(map(said.value, _WHEN)) or said.has(say.Unclear, say.Choose):
        kinds.add(_WHEN)
    return kinds | {say.Start} if said.task else kinds
