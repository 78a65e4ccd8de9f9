"""What may go from a text when a frame is removed. A lost claim or story costs more than a trace of the frame."""

from engine.argument.claims import REASONS, demands
from engine.argument.parts import is_short, outline
from engine.argument.replies import points_back
from engine.editing.removal import carrying_sentences
from engine.editing.sentences import Edits, Manuscript
from engine.models.registry import Models
from engine.rewrites import ReframeInput

MOST_CUT = 0.35  # of the text, unless one sentence is more


def claim_of(models: Models, job: ReframeInput, manuscript: Manuscript) -> int:
    """The number of the sentence nearest to the member's view. A demand comes before any other."""
    said = manuscript.said
    view, *vectors = models.encoder.embed([job.view or job.position, *said.values()])
    return max(said, key=lambda number: (demands(said[number]), float(vectors[number - 1] @ view)))


def to_cut(models: Models, job: ReframeInput, manuscript: Manuscript) -> tuple[int, ...]:
    """The sentences most in a removed frame, but for the claim and any that the rest leans on."""
    said = manuscript.said
    claim = claim_of(models, job, manuscript)
    # A long text's first sentence says what it is about, or starts its story.
    kept = {claim} if is_short(job.text) else {claim, 1}
    cut: list[int] = []
    for number in carrying_sentences(models, job, manuscript):
        following = said.get(number + 1, "")
        is_leant_on = following and number + 1 not in (claim, *cut) and points_back(following)
        more = (*cut, number)
        is_little = not cut or sum(len(said[one]) for one in more) <= MOST_CUT * len(job.text)
        is_whole = manuscript.keeps_markup(manuscript.edited(Edits(more)).text)
        if number not in kept and not is_leant_on and is_little and is_whole:
            cut.append(number)
    return tuple(sorted(cut))


def lead_of(models: Models, sentence: str) -> str:
    """A sentence's words up to its reason, if it gives its claim first and then a reason."""
    parts = outline(models.classifiers, sentence).parts
    reason = min((part.start for part in parts if part.kind in REASONS), default=0)
    claims = [part for part in parts if part.kind == "claim"]
    return sentence[:reason].strip() if claims and claims[-1].end <= reason else ""
