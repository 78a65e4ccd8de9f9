"""Writing the pool out as a file that imports again without loss. Needs no model."""

from dataclasses import dataclass
from typing import Any

from bot.context import Context
from bot.services.messages import Caller
from bot.services.pool import pools
from engine.errors import Refusal
from engine.importers import files
from engine.values import Unit
from storage import units


@dataclass(frozen=True)
class Export:
    data: bytes
    units: int


def run(context: Context, caller: Caller, filename: str = "pool.csv", everything: bool = False) -> Export:
    """The caller's own units, or with `everything` all that they see. The file's name sets its format."""
    file_format = files.format_of(filename)
    motions = {topic.id: topic.motion for topic in pools.topics(context, caller.guild_id)}
    with context.database.read() as connection:
        names = {topic.id: topic.name for topic in units.imported_topics(connection, caller.guild_id)}
        if everything:
            chosen = [unit for topic_id in motions for unit in pools.units_on(context, caller.guild_id, topic_id)]
        else:
            chosen = [unit for unit in units.owned(connection, caller.guild_id) if unit.topic in motions]
    if not chosen:
        raise Refusal("There are no units of your own to export yet. Add some with /pool add or /pool import.")
    rows = (_row(unit, names.get(unit.topic, unit.topic), motions[unit.topic]) for unit in chosen)
    return Export(files.write(rows, file_format), len(chosen))


def _row(unit: Unit, name: str, motion: str) -> dict[str, Any]:
    placed = {"topic": name, "stance": unit.side, "motion": motion}
    return {column: placed[column] if column in placed else getattr(unit, column) for column in files.COLUMNS}
