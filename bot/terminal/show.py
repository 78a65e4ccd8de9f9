"""Results as a person reads them: the text on standard output, and what is said about it on standard error."""

import re
from collections.abc import Callable

from rich.console import Console
from rich.text import Text

from bot.services.assist import brief_exports
from bot.services.messages import (
    ArgueResult,
    BriefResult,
    CritiqueResult,
    FramesResult,
    RebutResult,
    ReframeResult,
    Result,
    Rewrite,
    Source,
)
from engine.values import WRITTEN_FOR_YOU

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def show(result: Result) -> None:
    body: list[Text] = []
    about: list[str] = []
    match result:
        case ReframeResult():
            offers = result.offers if len(result.offers) > 1 else []
            body = [Text.assemble((f"{offer.frame}: ", "cyan"), _marked(offer)) for offer in offers] or [
                _marked(result)
            ]
            change = f"{_listed(result.frames_before)} → {_listed(result.frames_after)}"
            about = [f"{result.motion} ({result.side}) · {change} · {result.method}"]
            about += [result.why, *(f"Was: {said}" for said in result.removed)]
            if result.audience:
                about.append(f"Frames that matter to {result.audience}: {_listed(result.audience_frames)}")
            if result.written_by_model:
                about.append(f"The new words were {WRITTEN_FOR_YOU} by the language model.")
            about += _credits([source for offer in offers for source in offer.sources] or result.sources)
        case ArgueResult():
            body = [_text(result.text)]
            credits = ", ".join(dict.fromkeys(unit.source for unit in result.units))
            about = [f"{result.motion} ({result.stance}, {result.strategy}) · sources: {credits}"]
            about += [f"{unit.source} says: {unit.quote}" for unit in result.units if unit.quote and not unit.part]
        case BriefResult():
            body = [_text(brief_exports.exported(result, "md").decode().rstrip())]
        case RebutResult():
            body = [_text(result.text), _text(f"Ask: {result.question}")]
            about = [f"{result.motion} ({result.side}) · sources: {_listed([one.source for one in result.sources])}"]
            about.append(f"In answer to: {result.answers}")
            about += [f"{one.source} says: {one.quote}" for one in result.sources if one.quote]
        case CritiqueResult():
            body = [_text(result.text)]
            sources = [one.source for one in result.findings if one.source] + [one.source for one in result.sources]
            credits = _listed([*dict.fromkeys(sources)])
            about = [f"{result.motion} ({result.side or 'side unknown'}) · sources: {credits}"]
        case FramesResult():
            body = [_text(result.text)]
            for span in result.spans:
                body[0].stylize("bold cyan", span.start, span.end)
                body.append(_text(f"  {span.frame} ({span.score:.2f}): {result.text[span.start : span.end]}"))
            body.append(_text(f"Unused: {_listed(result.unused)}"))
            about = [f"{result.motion} · frame set {result.frameset}"]
    if not isinstance(result, BriefResult):
        about.append(f"For: {result.positions.pro}. Against: {result.positions.con}.")
    for line in body:
        Console(soft_wrap=True).print(line)
    for remark in (*about, *result.notes):
        Console(stderr=True, soft_wrap=True).print(_text(remark), style="dim")


def growing() -> Callable[[str], None]:
    """Prints each line of a text that is being written, once, on standard error."""
    printed: set[str] = set()

    def print_new(text: str) -> None:
        for line in text.splitlines():
            if line not in printed:
                printed.add(line)
                Console(stderr=True, soft_wrap=True).print(_text(f"… {line}"), style="dim")

    return print_new


def _text(words: str) -> Text:
    """Never markup, and never an escape sequence. The length is kept, so that offsets hold."""
    return Text(CONTROL.sub(" ", words))


def _marked(rewrite: Rewrite) -> Text:
    text = _text(rewrite.text)
    for start, end in rewrite.changes:
        text.stylize("bold green", start, end)
    return text


def _credits(sources: list[Source]) -> list[str]:
    return [f"Draws on ({source.source}): {source.text}" for source in sources]


def _listed(names: list[str]) -> str:
    return ", ".join(names) or "none"
