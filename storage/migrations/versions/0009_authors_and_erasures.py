"""Whose words each session holds, the record of erasures, and slow mode's waits."""

import json
from collections import defaultdict

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    authors = op.create_table(
        "session_authors",
        sa.Column("session_id", sa.BigInteger, sa.ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True, index=True),
    )
    op.create_table(
        "erasures",
        sa.Column("member", sa.Text, primary_key=True),
        sa.Column("erased_at", sa.DateTime, primary_key=True),
    )
    op.create_table(
        "recusals",
        sa.Column("debate_id", sa.BigInteger, sa.ForeignKey("debates.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("member", sa.Text, primary_key=True),
    )
    op.create_table(
        "waits", sa.Column("key", sa.Text, primary_key=True), sa.Column("began_at", sa.DateTime, nullable=False)
    )
    op.create_table("facts", sa.Column("name", sa.Text, primary_key=True), sa.Column("value", sa.Text, nullable=False))
    op.bulk_insert(authors, _authors(op.get_bind()))


def _authors(connection: sa.Connection) -> list[dict[str, int]]:
    """Those that a session names, those whose suggestion, brief or debate it quotes, and those of the step before."""
    texts: dict[tuple[str, int], list[tuple[int, str | None]]] = defaultdict(list)  # by server, or by channel
    units = sa.table("pool_units", *map(sa.column, ("owner", "author_id", "text")), sa.column("review", sa.JSON))
    for unit in connection.execute(sa.select(units).where(units.c.author_id.is_not(None))):
        texts["server", unit.owner] += [
            (unit.author_id, unit.text),
            (unit.author_id, (unit.review or {}).get("mended")),
        ]
    typed = "SELECT channel_id, user_id, motion FROM debates WHERE user_id IS NOT NULL AND topic = motion"
    for channel_id, user_id, motion in connection.execute(sa.text(typed)):
        texts["channel", channel_id].append((user_id, motion))
    for place, user_id, unit in connection.execute(_drafted_from_one_members_slide()):
        if unit and place.startswith("server ") and unit["role"] != "thesis":
            texts["server", int(place.removeprefix("server "))].append((user_id, unit["text"]))
    ids = ("id", "user_id", "author_id", "motion_author_id", "guild_id", "channel_id", "parent_id")
    sessions = sa.table("sessions", *map(sa.column, ids), sa.column("request", sa.JSON), sa.column("result", sa.JSON))
    found: dict[int, set[int]] = {}
    for row in connection.execute(sa.select(sessions).order_by(sessions.c.id)):
        held = json.dumps([row.request, row.result])
        near = (*texts["server", row.guild_id], *texts["channel", row.channel_id])
        quoted = {user_id for user_id, text in near if text and json.dumps(text)[1:-1] in held}
        found[row.id] = {row.author_id, row.motion_author_id, *quoted, *found.get(row.parent_id, ())}
        found[row.id] -= {None, row.user_id}
    return [{"session_id": key, "user_id": user_id} for key, members in found.items() for user_id in members]


def _drafted_from_one_members_slide() -> sa.TextualSelect:
    query = sa.text(
        "SELECT place, user_id, unit FROM briefs "
        "JOIN brief_users ON brief_users.brief_id = briefs.id JOIN brief_drafts ON brief_drafts.brief_id = briefs.id "
        "WHERE slide != '' AND briefs.id IN (SELECT brief_id FROM brief_users GROUP BY brief_id HAVING count(*) = 1)"
    )
    return query.columns(sa.column("place"), sa.column("user_id"), sa.column("unit", sa.JSON))
