"""The rostrum command. Commands import what they need when they run, so that --help answers at once."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.terminal import framesets, operations, pool
from engine import progress
from engine.errors import Refusal

REFUSED = 2
# Library chatter would bury the result; the operator can still override these.
QUIET = {"TRANSFORMERS_VERBOSITY": "error", "HF_HUB_VERBOSITY": "error", "TOKENIZERS_PARALLELISM": "false"}

app = typer.Typer(
    help="Rostrum, a debate assistant: reframe an argument, compose a case, or answer a point.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(pool.app, name="pool")
app.add_typer(framesets.app, name="frameset")
app.add_typer(operations.app)

Text = Annotated[str, typer.Argument(help="The argument, at most 4,000 characters.")]
Topic = Annotated[str | None, typer.Option(help="A topic's id, or a motion. Detected if left out.")]
Frameset = Annotated[str | None, typer.Option(help="A frame set. The topic's own if left out.")]
Side = Annotated[str | None, typer.Option(help="The side of TEXT: pro or con. Detected if left out.")]
Slide = Annotated[str | None, typer.Option(help="The motion's info slide, at most 4,000 characters.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same result.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as one line of JSON.")]


@app.command()
def reframe(
    text: Text,
    topic: Topic = None,
    frameset: Frameset = None,
    add: Annotated[list[str] | None, typer.Option(help="A frame to add. Up to two.")] = None,
    remove: Annotated[list[str] | None, typer.Option(help="A frame to remove. Up to two.")] = None,
    side: Side = None,
    audience: Annotated[str | None, typer.Option(help="Who to convince. Picks frames that they care about.")] = None,
    method: Annotated[str, typer.Option(help="auto, or paper for the unchecked baseline.")] = "auto",
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Restate an argument in other frames. With no frame given, offer the most promising ones."""
    _one(
        "reframe",
        as_json,
        text=text,
        topic=topic,
        frameset=frameset,
        add=add,
        remove=remove,
        side=side,
        audience=audience,
        method=method,
        seed=seed,
    )


@app.command()
def argue(
    topic: Annotated[str, typer.Argument(help="A topic's id, or a motion.")],
    stance: Annotated[str, typer.Argument(help="pro or con.")],
    strategy: Annotated[str, typer.Argument(help="logos or pathos.")],
    frame: Annotated[list[str] | None, typer.Option(help="A frame to steer the case towards.")] = None,
    length: Annotated[int | None, typer.Option(help="How many units, from 3 to 9. Five if left out.")] = None,
    minutes: Annotated[int | None, typer.Option(help="Make it a speech of 1 to 8 minutes.")] = None,
    slide: Slide = None,
    style: Annotated[str, typer.Option(help="speech, or outline for speaking notes.")] = "speech",
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Compose a case or a timed speech on any motion."""
    shape = {"frame": frame, "length": length, "minutes": minutes, "style": style, "seed": seed}
    _one("argue", as_json, topic=topic, slide=slide, stance=stance, strategy=strategy, **shape)


@app.command()
def brief(
    motion: Annotated[str, typer.Argument(help="A topic's id, or a motion.")],
    slide: Slide = None,
    export: Annotated[
        Path | None, typer.Option(help="Write it to a .md, .docx, .txt (Kialo) or .argdown file.")
    ] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Give a prep sheet: each side's arguments, what answers what, and the questions to ask."""
    _one("brief", as_json, export, topic=motion, slide=slide, seed=seed)


@app.command()
def frames(text: Text, topic: Topic = None, frameset: Frameset = None, as_json: Json = False) -> None:
    """Mark the frames in an argument, and name those it leaves unused."""
    _one("frames", as_json, text=text, topic=topic, frameset=frameset)


@app.command()
def rebut(text: Text, topic: Topic = None, side: Side = None, as_json: Json = False) -> None:
    """Give the other side's best answer to a point, and a question to ask."""
    _one("rebut", as_json, text=text, topic=topic, side=side)


@app.command()
def critique(
    text: Annotated[str, typer.Argument(help="Your own argument or speech, at most 16,000 characters.")],
    topic: Topic = None,
    side: Side = None,
    as_json: Json = False,
) -> None:
    """Find the weakest places in your own argument, and what to say there."""
    _one("critique", as_json, text=text, topic=topic, side=side)


@app.command()
def flow(
    file: Annotated[Path, typer.Argument(help='One {"speaker", "side", "text"} a line. - reads standard input.')],
    topic: Annotated[str, typer.Option(help="A topic's id, or the motion.")],
    as_json: Json = False,
) -> None:
    """Keep the flow of a transcript: what was claimed, what answered it, and what is still open."""
    from bot.terminal.flow import flow_file

    if not flow_file(file, topic, as_json):
        raise typer.Exit(REFUSED)


@app.command()
def batch(file: Annotated[Path, typer.Argument(help="One JSON request a line. - reads standard input.")]) -> None:
    """Answer many requests with the models loaded once, one JSON result a line."""
    from bot.terminal.requests import answer_batch

    answer_batch(file)


@app.command()
def serve() -> None:
    """Run the Discord bot."""
    from bot.app import serve as run_bot

    run_bot()


def _one(command: str, as_json: bool, export: Path | None = None, /, **arguments: object) -> None:
    from bot.terminal.requests import answer_one

    if not answer_one(command, arguments, as_json, export):
        raise typer.Exit(REFUSED)


def main() -> None:
    for name, value in QUIET.items():
        os.environ.setdefault(name, value)
    try:
        with progress.reported_to(lambda status: print(status, file=sys.stderr, flush=True)):
            app(prog_name="rostrum")
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(REFUSED)
