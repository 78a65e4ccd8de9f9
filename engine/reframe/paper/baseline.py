"""The paper's method: mask the tagged words, let T5 fill the gaps under framed decoding, and rerank."""

from collections.abc import Sequence

from engine import loading
from engine.models.registry import Models
from engine.reframe.paper.ranking import ranked
from engine.reframe.paper.vocabulary import specificity
from engine.rewrites import Draft, ReframeInput
from engine.text.markup import asides, blanked

t5 = loading.deferred("engine.reframe.paper.infiller")

Gap = tuple[int, int]
MOST_GAPS = 99  # T5 has 100 sentinels, and one closes the last gap


def reframe(models: Models, task: ReframeInput) -> list[Draft]:
    """The candidates, best first."""
    drafts = candidates(models, task)
    return ranked(models, task, [draft for draft in drafts if draft.text not in (task.text, *task.avoid)])


def candidates(models: Models, task: ReframeInput) -> list[Draft]:
    """The distinct candidates, in the beam search's own order."""
    infiller = models.load(task.settings.model, lambda: t5.Infiller(task.settings.model, models.device))
    opened = gaps(task)
    words = blanked(task.text)
    edges = [0, *(edge for gap in opened for edge in gap), len(words)]
    pieces = [words[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    fills = infiller.fill(pieces, specificity(infiller.tokenizer, task), task.settings, task.seed)
    return list({draft.text: draft for draft in (_filled(task.text, opened, fill) for fill in fills)}.values())


def gaps(task: ReframeInput) -> list[Gap]:
    """The removed frames' spans, and one at the end of the sentence if they are fewer than the frames to add."""
    spans = []
    for frame in task.remove:
        tagged = [span for span in task.tagging.spans if span.frame == frame]
        spans += tagged or [span for span in [task.tagging.likeliest_span(frame)] if span]
    opened: list[Gap] = []
    for span in sorted(spans, key=lambda span: span.start):
        if opened and span.start <= opened[-1][1] + 1:
            opened[-1] = (opened[-1][0], max(opened[-1][1], span.end))
        else:
            opened.append((span.start, span.end))
    if len(task.add) > len(opened) or not opened:
        end = len(blanked(task.text).rstrip(" \t\r\n.!?…"))
        opened.append((end, end))
    return opened[:MOST_GAPS]


def _filled(text: str, opened: Sequence[Gap], fills: Sequence[str]) -> Draft:
    written, position, changes = "", 0, []
    for (start, end), fill in zip(opened, fills, strict=True):
        written += text[position:start]
        if text[end:].lstrip().startswith((".", "!", "?", ",")):
            fill = fill.rstrip(" .!?,")
        if not fill[:1].isalnum():
            written = written.rstrip(" ")
        elif written[-1:].strip():
            written += " " if start == end else ""
        if fill:
            changes.append((len(written), len(written) + len(fill)))
        written += " ".join([fill, *asides(text[start:end])])
        position = end
    return Draft(written + text[position:], tuple(changes), "paper")
