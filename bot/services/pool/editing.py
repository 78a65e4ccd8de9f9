"""Adding and removing single units. The caller's permission is the chat layer's to check."""

from sqlalchemy import Connection

from bot.context import Context
from bot.services.messages import Caller, Message
from bot.services.pool.import_report import Placement
from bot.services.pool.staging import DUPLICATE, PoolImport
from engine.errors import Refusal
from engine.guards.abuse import is_abusive
from engine.importers import cleaning
from engine.importers.addresses import as_link
from engine.importers.entries import MAX_CHARACTERS, ROLES, Entry, check_length
from engine.importers.placing import DERIVED
from engine.names import choose, parse_side, quoted, slug
from engine.text.normalise import fingerprint, tidy
from engine.values import Unit
from storage import briefs, suggestions, units

ADDED = "added by a moderator"
REMEDIES = {
    DUPLICATE: "The pool already has that unit, so there is nothing to add.",
    cleaning.ABUSE: "That attacks a person or a group. Argue against the idea instead.",
    cleaning.NOT_ENGLISH: "I can only work with English. Write the unit in English.",
    cleaning.FRAGMENT: "That is only a fragment. Write one full sentence that stands alone.",
}


class Added(Message):
    """The unit's side is relative to `placement.motion`."""

    unit: Unit
    placement: Placement


def checked_entry(topic: str, stance: str, text: str, role: str, link: str, source: str) -> Entry:
    """A command's options as an entry, or a refusal. Needs no model."""
    topic, text, link = tidy(topic), tidy(text), tidy(link)
    check_length("text", text)
    check_length("topic", topic)
    if not slug(topic):
        raise Refusal('The topic is empty. Name one, or state a motion such as "We should ban zoos".')
    if link and not as_link(link):
        raise Refusal(
            f"The link must be a web address that starts with https://, of at most {MAX_CHARACTERS} characters."
        )
    kind = ROLES[choose(role, ("point", "thesis"), "role")]
    entry = Entry(topic, parse_side(stance), text, kind, source, as_link(link), line=1)
    if reason := cleaning.ABUSE if is_abusive(topic) else cleaning.objection(entry):
        raise Refusal(REMEDIES[reason])
    return entry


def staged(context: Context, caller: Caller, entry: Entry) -> tuple[PoolImport, Added]:
    """The model work for one entry, with the write left to do."""
    job = PoolImport(context, caller, [entry])
    job.finish()
    if reason := next(iter(job.skipped), ""):
        raise Refusal(REMEDIES.get(reason, reason))
    (placement,) = job.placements
    unit, _ = job.batches[placement.topic].ready[-1]  # a derived thesis comes before it
    return job, Added(unit=unit, placement=placement)


def add(
    context: Context, caller: Caller, topic: str, stance: str, text: str, role: str = "point", link: str = ""
) -> Added:
    """Uses the models. A motion that the pool lacks becomes a new topic."""
    job, added = staged(context, caller, checked_entry(topic, stance, text, role, link, ADDED))
    job.commit()
    return added


def search(context: Context, caller: Caller, typed: str, limit: int = 25) -> list[Unit]:
    """The caller's own units that hold these words, for autocomplete. Offer `reference(unit)` as the value."""
    with context.database.read() as connection:
        return units.owned(connection, caller.guild_id, tidy(typed), limit)


def reference(unit: Unit) -> str:
    """Names the unit to `remove`, in under 100 characters."""
    return f"{unit.key}:{fingerprint(unit.topic)}"


def remove(context: Context, caller: Caller, unit: str) -> Unit:
    """Remove the one unit of the caller's own that a reference, a key or some of its words name. Needs no model."""
    typed = tidy(unit)
    if not typed:
        raise Refusal("Say which unit to remove, by some of its words.")
    with context.database.write() as connection:
        found = [
            own for own in units.owned(connection, caller.guild_id, typed.split(":")[0]) if reference(own) == typed
        ]
        found = found or units.owned(connection, caller.guild_id, typed)
        found = [own for own in found if fingerprint(own.text) == fingerprint(typed)] or found
        if not found:
            raise Refusal(
                f"None of this server's own units matches {quoted(typed)}. Pick one from the list. "
                "The starter library and the operator's imports cannot be removed here."
            )
        if len(found) > 1:
            raise Refusal(f"{len(found):,} units match {quoted(typed)}. Give more of its words, or pick from the list.")
        suggestions.remember(connection, caller.guild_id, found[0].topic, found[0].key)
        withdraw(connection, caller.guild_id, found[0].topic, found[0].key)
        units.log(connection, caller.guild_id, caller.user_id, "Removed a unit from the pool")
    return found[0]


def withdraw(connection: Connection, guild_id: int | None, topic_id: str, key: str) -> None:
    """Delete a unit with its development, and with the topic's last real unit the theses that were derived for it."""
    owner = units.owner_of(guild_id)
    if motion := units.motion_if_suggested(connection, owner, topic_id, key):  # its briefs were drafted in sight of it
        briefs.delete_on(connection, briefs.place_of(guild_id, None), fingerprint(motion))
    parts = [unit.key for unit in units.imported(connection, guild_id, topic_id) if unit.develops == key]
    units.remove(connection, owner, topic_id, [key, *parts])
    if units.sources(connection, owner, topic_id) == {DERIVED}:
        units.remove(connection, owner, topic_id)
