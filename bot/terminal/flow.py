"""rostrum flow: the flow of a transcript."""

import json
import sys
from pathlib import Path

from rich.console import Console
from rich.text import Text

from bot.config import load_settings
from bot.context import open_context
from bot.services.debate import transcripts
from bot.services.debate.transcripts import FlowPoint, FlowResult
from bot.services.messages import Caller
from engine.errors import Refusal
from engine.flow.transcript import MAX_BYTES
from engine.text.normalise import tidy

STYLES = {"answered": "dim", "conceded": "green", "open": "bold magenta"}


def flow_file(file: Path, topic: str, as_json: bool) -> bool:
    """Whether the request was met. Without JSON a refusal is raised, for the caller to print."""
    try:
        data = _contents(file)
        result = transcripts.flow(open_context(load_settings()), Caller(), data, topic)
    except Refusal as refusal:
        if not as_json:
            raise
        print(json.dumps({"ok": False, "error": str(refusal)}))
        return False
    if as_json:
        print(json.dumps(result.model_dump(mode="json")))
    else:
        _show(result)
    return True


def _contents(file: Path) -> bytes:
    """No more than it takes to tell that the file is too large."""
    try:
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as source:
            return source.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{file} cannot be read: {error.strerror}.") from error


def _show(result: FlowResult) -> None:
    console = Console(soft_wrap=True)

    def heading(words: str) -> None:
        console.print(Text(f"\n{tidy(words)}", "bold"))

    console.print(Text(tidy(result.motion), "bold"))
    for place, point in enumerate(result.points):
        if not place or point.message != result.points[place - 1].message:
            heading(f"{point.speaker} ({point.side}, line {point.message})")
        console.print(_line(point))
    if result.clashes:
        heading("Main clashes")
        for clash in result.clashes:
            console.print(Text(f"  {' → '.join(clash)}"))
    for speaker, lines in result.feedback.items():
        heading(f"Feedback for {speaker}")
        for line in lines:
            console.print(Text(f"  {tidy(line)}"))
    for note in result.notes:
        Console(stderr=True, soft_wrap=True).print(Text(tidy(note), "dim"))


def _line(point: FlowPoint) -> Text:
    links = "".join(f"{'concedes' if key in point.concedes else 'answers'} {key}, " for key in point.answers)
    state = links.removesuffix(", ") if point.answers and point.answers == point.concedes else links + point.state
    return Text.assemble((f"  {point.id} ", "cyan"), tidy(point.claim), (f" [{state}]", STYLES[point.state]))
