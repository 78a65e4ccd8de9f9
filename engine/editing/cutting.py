"""What may go from a text when a frame is removed."""

from collections.abc import Sequence
from dataclasses import replace

from engine.argument.claims import REASONS, demands
from engine.argument.parts import is_short, outline
from engine.argument.replies import points_back
from engine.editing.removal import carrying_sentences
from engine.editing.sentences import Edits, Manuscript
from engine.models.registry import Models
from engine.rewrites import ReframeInput
from engine.text.words import content_words

SQUARELY = 0.8  # the tagger's probability of a frame in a sentence
FEWEST_IN_A_CLAIM = 2  # content words


def claim_of(models: Models, job: ReframeInput, manuscript: Manuscript) -> int:
    """The number of the sentence nearest to the member's view. A demand comes before any other."""
    said = manuscript.said
    view, *vectors = models.encoder.embed([job.view or job.position, *said.values()])
    return max(said, key=lambda number: (demands(said[number]), float(vectors[number - 1] @ view)))


def unwanted(models: Models, job: ReframeInput, manuscript: Manuscript) -> list[int]:
    """For each removed frame, the sentences that are squarely in it, or else the one with most of it.

    A lost story costs more than a trace of the frame.
    """
    found = []
    for step in (replace(job, remove=(frame,)) for frame in job.remove):
        carrying = carrying_sentences(models, step, manuscript)
        found += [number for number in carrying if _is_squarely_in(step, manuscript, number)] or carrying[:1]
    return list(dict.fromkeys(found))


def to_cut(models: Models, job: ReframeInput, manuscript: Manuscript, carrying: Sequence[int]) -> tuple[int, ...]:
    """Those of the carrying sentences that can go. One sentence always stays, as does any that the rest leans on."""
    said = manuscript.said
    claim = claim_of(models, job, manuscript)
    kept = {claim} if is_short(job.text) else {claim, 1}  # a long text's first sentence says what it is about
    if job.add and job.is_side_sure:  # the new sentence says that too, and what they want
        kept = {one for one in kept if not _is_squarely_in(job, manuscript, one)}
        kept |= {claim} if demands(said[claim]) else set()
    cut: list[int] = []
    for number in carrying:
        is_leant_on = number + 1 not in cut and leans_back(manuscript, number + 1, is_claim=number + 1 in kept)
        is_tail = number > 1 and manuscript.runs_on(number - 1)
        more = (*cut, number)
        is_whole = len(more) < len(said) and manuscript.keeps_markup(manuscript.edited(Edits(more)).text)
        if number not in kept and not is_leant_on and not is_tail and is_whole:
            cut.append(number)
    return tuple(sorted(cut))


def leans_back(manuscript: Manuscript, number: int, is_claim: bool = False) -> bool:
    """Whether that sentence needs the one before it. The rest of a run-on does, and so does one that points back."""
    if number not in manuscript.said:
        return False
    return manuscript.runs_on(number - 1) or (not is_claim and points_back(manuscript.said[number]))


def lead_of(models: Models, sentence: str) -> str:
    """A sentence's words up to its reason, if it gives its claim first, and then a joint, and then a reason."""
    parts = outline(models.classifiers, sentence).parts
    reason = min((part.start for part in parts if part.kind in REASONS), default=0)
    claims = [part for part in parts if part.kind == "claim"]
    lead = sentence[:reason].strip()
    is_jointed = bool(claims) and bool(sentence[claims[-1].end : reason].strip())
    return lead if is_jointed and len(content_words(lead)) >= FEWEST_IN_A_CLAIM else ""


def _is_squarely_in(job: ReframeInput, manuscript: Manuscript, number: int) -> bool:
    return any(job.tagging.strength(frame, *manuscript.spans[number]) >= SQUARELY for frame in job.remove)
