"""What every use case works with, built once."""

from dataclasses import dataclass

from bot.config import Settings
from engine.models.registry import Models
from storage.database import Database


@dataclass(frozen=True, eq=False)
class Context:
    settings: Settings
    database: Database
    models: Models


def open_context(settings: Settings, models: Models | None = None) -> Context:
    """Opens and migrates the database. No model loads until it is used."""
    return Context(settings, Database(settings.database_url), models or Models(settings.models, settings.endpoint))
