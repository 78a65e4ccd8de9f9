"""`rostrum pool`: the operator's units, which every server sees."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from tqdm import tqdm

from bot.terminal import new_files
from engine.errors import Refusal

if TYPE_CHECKING:
    from bot.context import Context
    from bot.services.pool.steps import Steps

app = typer.Typer(help="Import, export and list the argument units that every server sees.", no_args_is_help=True)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _context() -> "Context":
    from bot.config import load_settings
    from bot.context import open_context

    return open_context(load_settings())


@app.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(help="A document, an argument map or a table.", readable=False)],
    topic: Annotated[str, typer.Option(help="The motion, unless the file states it.")] = "",
    side: Annotated[str, typer.Option(help="pro or con, if the whole file argues one side.")] = "",
    left_out: Annotated[
        Path | None, typer.Option(help="A new .csv file for what is left out, to edit and import.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Add a file's units to the pool, all or nothing.

    Reads Word, PDF, Markdown, text, saved web pages, Kialo, Argdown, Excel, CSV, TSV and JSON Lines.
    """
    from bot.services.messages import Caller
    from bot.services.pool import imports
    from engine.importers.files import MAX_BYTES

    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{file} cannot be read ({error.strerror}). Check the path and its permissions.") from None
    if left_out:
        new_files.require_new(left_out)
    context = _context()
    reading = imports.read(context, Caller(), data, file.name, topic, side)
    _work_through(reading)
    job = imports.stage(context, Caller(), reading.draft)
    _work_through(job)
    if left_out:
        draft = reading.draft
        rows = [entry for entry, reason in zip(draft.entries, draft.reasons(), strict=True) if reason]
        owners = {entry.develops for entry in rows} - {""}
        new_files.write(left_out, imports.as_table([*(each for each in draft.accepted() if each.key in owners), *rows]))
    report = job.commit()
    typer.echo(json.dumps({"ok": True} | report.model_dump()) if as_json else "\n".join(report.summary()))


def _work_through(steps: "Steps") -> None:
    """With a bar for each stage."""
    while not steps.ready:
        stage = steps.stage, steps.total
        with tqdm(total=steps.total, desc=steps.stage, unit="", mininterval=1, disable=not steps.total) as bar:
            while not steps.ready and (steps.stage, steps.total) == stage:
                steps.step()
                bar.update((steps.done if (steps.stage, steps.total) == stage else stage[1]) - bar.n)


@app.command("export")
def export_file(
    file: Annotated[Path, typer.Argument(help="Ends in .csv, .tsv or .jsonl.", readable=False)],
    imported: Annotated[bool, typer.Option("--imported", help="Leave out the starter library.")] = False,
) -> None:
    """Write the starter library and your imports to a file. Servers' own units are left out."""
    from bot.services.messages import Caller
    from bot.services.pool import exports

    export = exports.run(_context(), Caller(), file.name, everything=not imported)
    new_files.write(file, export.data)
    typer.echo(f"Wrote {export.units:,} units to {file}.")


@app.command("topics")
def list_topics(
    search: Annotated[str, typer.Argument(help="Words to look for.")] = "",
    theme: Annotated[str, typer.Option(help="Only this theme, such as school or sport.")] = "",
    as_json: AsJson = False,
) -> None:
    """List the motions that have a pool, with the number of units on each side."""
    from bot.services.messages import Caller
    from bot.services.pool import topic_list

    topics = topic_list.run(_context(), Caller(), search, theme)
    if as_json:
        typer.echo(json.dumps({"ok": True, "topics": [topic.model_dump() for topic in topics]}))
        return
    if not topics:
        typer.echo("No topic has those words. You can still give any motion in your own words.")
        return
    width = max(len(topic.id) for topic in topics)
    typer.echo(f"{'topic':<{width}}  {'pro':>5}  {'con':>5}  {'theme':<11}  motion")
    for topic in topics if search else sorted(topics, key=lambda topic: topic.theme):
        typer.echo(f"{topic.id:<{width}}  {topic.pro:>5}  {topic.con:>5}  {topic.theme:<11}  {topic.motion}")
