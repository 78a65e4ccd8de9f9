"""What may go from a text when a frame is removed. A lost claim or story costs more than a trace of the frame."""

from engine.argument.claims import REASONS, demands
from engine.argument.parts import is_short, outline
from engine.argument.replies import points_back
from engine.editing.removal import carrying_sentences
from engine.editing.sentences import Edits, Manuscript
from engine.models.registry import Models
from engine.rewrites import ReframeInput
from engine.text.words import content_words

MOST_CUT = 0.6  # of the text, unless one sentence is more
FEWEST_IN_A_CLAIM = 2  # content words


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
        is_leant_on = number + 1 not in cut and leans_back(manuscript, number + 1, is_claim=number + 1 == claim)
        more = (*cut, number)
        is_little = not cut or sum(len(said[one]) for one in more) <= MOST_CUT * len(job.text)
        is_whole = manuscript.keeps_markup(manuscript.edited(Edits(more)).text)
        if number not in kept and not is_leant_on and is_little and is_whole:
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
