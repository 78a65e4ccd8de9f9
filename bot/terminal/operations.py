"""The operator's commands: doctor, backup, restore, worker and database."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from engine.errors import Refusal

app = typer.Typer()
database = typer.Typer(
    help="Move the data to another database, or to another Discord application.", no_args_is_help=True
)
app.add_typer(database, name="database")


@app.command()
def doctor() -> None:
    """Check the config, device, models and database, and print the invite link."""
    from bot.ops.doctor import examine

    failed = []
    for status, subject, detail in examine():
        typer.echo(f"{status:<5}{subject:<10}{detail}")
        if status == "FAIL":
            failed.append(subject)
    if failed:
        raise Refusal(f"Mend what failed ({', '.join(dict.fromkeys(failed))}), then run rostrum doctor again.")


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="The new file to write.")]) -> None:
    """Copy the SQLite database to a file. Safe while the bot runs."""
    from bot.config import load_settings
    from bot.ops import upkeep

    upkeep.back_up(load_settings(), file)
    typer.echo(f"Backed up the database to {file}.")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A file that rostrum backup wrote.")]) -> None:
    """Replace the SQLite database with a backup, and apply again the erasures made since. Stop the bot first."""
    from bot.config import load_settings
    from bot.ops import upkeep

    typer.echo(upkeep.restore_from(load_settings(), file))


@app.command()
def worker() -> None:
    """Run the models for a bot in another process or on another machine."""
    from bot.config import load_settings
    from bot.context import open_context
    from bot.ops import extras, logs

    settings = load_settings()
    if not settings.celery.url:
        raise Refusal("A worker takes its jobs from Redis, so set celery.url, as in redis://localhost:6379/0.")
    extras.require("celery")
    from bot.worker.celery_worker import work

    logs.configure(settings.log)
    context = open_context(settings)
    with closing(context.database):
        work(context, logs.job_ended)


@database.command()
def move(url: Annotated[str, typer.Argument(help="postgresql://USER@HOST/NAME, or sqlite:///FILE.")]) -> None:
    """Copy all the data into an empty database, or none of it. Stop the bot first."""
    from bot.config import load_settings
    from bot.ops import upkeep

    typer.echo(upkeep.move_to(load_settings(), url))
    typer.echo("Now set database.url to the new address. The old database is unchanged: delete it once you are sure.")


@database.command()
def adopt(application_id: Annotated[int, typer.Argument(min=1, help="As the Developer Portal shows it.")]) -> None:
    """Hand the data to another Discord application. Invite that one to the same servers first."""
    from bot.config import load_settings
    from bot.ops import upkeep

    typer.echo(upkeep.adopt(load_settings(), application_id))
