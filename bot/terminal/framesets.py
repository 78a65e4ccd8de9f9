"""rostrum frameset import and export. What the operator imports, every server sees."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.terminal import new_files
from engine.errors import Refusal

if TYPE_CHECKING:
    from bot.context import Context

app = typer.Typer(help="Import and export frame sets.", no_args_is_help=True)


@app.command("import")
def import_set(file: Annotated[Path, typer.Argument(help="A frame set in TOML, of up to 1 MB.")]) -> None:
    """Add a frame set for every server, or replace the one of the same name."""
    from bot.services.messages import Caller
    from bot.services.server import frameset_edits
    from engine.frames import setfile

    try:
        with file.open("rb") as opened:
            data = opened.read(setfile.MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{file} cannot be read: {error.strerror}. Check the file's name.") from error
    context = _context()
    name, done = frameset_edits.import_file(context, Caller(), data)
    typer.echo(f"{done}.")
    try:
        warnings = frameset_edits.check(context, Caller(), name)["warnings"]
    except Refusal as refusal:  # the set is stored, so this is no failure
        warnings = [f"Its frames were not compared. {refusal}"]
    for warning in warnings:
        typer.echo(f"Warning: {warning}", err=True)


@app.command("export")
def export_set(
    name: Annotated[str, typer.Argument(help="A built-in or imported set.")],
    file: Annotated[Path, typer.Argument(help="The TOML file to write.")],
) -> None:
    """Write a frame set to a file that `import` reads."""
    from bot.services.server import framesets
    from engine.frames import setfile

    frameset = framesets.find(_context(), None, name)
    new_files.write(file, setfile.dump(frameset).encode())
    typer.echo(f"Wrote the set {frameset.name} to {file}.")


def _context() -> "Context":
    from bot.config import load_settings
    from bot.context import open_context

    return open_context(load_settings())
