"""What every use case works with, built once."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.config import Settings
from engine.models.registry import Models
from storage.database import Database
from storage.schema import now


@dataclass(frozen=True, eq=False)
class Context:
    settings: Settings
    database: Database
    models: Models

    @property
    def cutoff(self) -> datetime:
        """Anything older has expired, whether or not it has been swept away yet."""
        return now() - timedelta(days=self.settings.privacy.session_days)


def open_context(settings: Settings, models: Models | None = None) -> Context:
    """Opens and migrates the database. No model loads until it is used."""
    return Context(settings, Database(settings.database_url), models or Models(settings.models, settings.endpoint))
