"""Bringing a database's schema up to date. Revision "0001" lives in migrations/versions/0001_*.py, and so on."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from engine.errors import Refusal

MIGRATIONS = Path(__file__).parent / "migrations"
ADVISORY_LOCK = int.from_bytes(b"rostrum", "big")


def revisions() -> list[str]:
    return sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def known_revision(connection: Connection) -> str | None:
    """The database's revision, or None if it has no tables yet. Refuses one that this version does not know."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    current = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if current and current not in revisions():
        raise Refusal(f"The database was written by a newer Rostrum (schema {current}), so upgrade Rostrum.")
    return current


def migrate(connection: Connection) -> None:
    """Runs inside the caller's transaction, so an interrupted upgrade changes nothing."""
    if connection.dialect.name == "postgresql":
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": ADVISORY_LOCK})
    if known_revision(connection) == revisions()[-1]:
        return

    from alembic import command  # slow to import, and seldom needed
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
