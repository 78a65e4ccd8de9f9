"""p(f|v): how often a token, when it occurs, is labelled with a frame."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from engine import library
from engine.rewrites import ReframeInput
from engine.values import Span

Table = dict[str, dict[str, float]]
SHIPPED = library.WEIGHTS / "vocabulary.json"


def count(tokenizer: Any, labelled: Iterable[tuple[str, Sequence[Span]]]) -> Table:
    """For each frame, p(f|v) of every token that is ever labelled with it.

    Each token counts once more, unlabelled, or one seen a single time would look as telling as "radioactive".
    """
    seen: Counter[str] = Counter()
    framed: dict[str, Counter[str]] = defaultdict(Counter)
    for text, spans in labelled:
        encoded = tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
        for token, (_, end) in zip(encoded.tokens(), encoded["offset_mapping"], strict=True):
            seen[token] += 1
            for span in spans:
                if span.start < end <= span.end:
                    framed[span.frame][token] += 1
    return {
        frame: {token: round(times / (seen[token] + 1), 3) for token, times in sorted(tokens.items())}
        for frame, tokens in sorted(framed.items())
    }


@cache
def _shipped() -> dict[str, Table]:
    tables: dict[str, Table] = json.loads(SHIPPED.read_text("utf-8"))
    return tables


def specificity(tokenizer: Any, task: ReframeInput) -> dict[str, float]:
    """p(f|v) summed over the frames to add. An untrained set is counted from its own tagged examples."""
    table = _shipped().get(task.frameset.name, {})
    if not set(task.add) <= set(table):
        texts = [text for frame in task.frameset.frames for text in (frame.description, *frame.examples[:10])]
        table = count(tokenizer, ((tagging.text, tagging.spans) for tagging in task.tagger.tag(texts)))
    summed: dict[str, float] = defaultdict(float)
    for frame in task.add:
        for token, chance in table.get(frame, {}).items():
            summed[token] += chance
    return summed
