"""Drawing a motion, and the server's own list that it is drawn from. Needs no model."""

import random
from dataclasses import dataclass

from sqlalchemy import Connection

from bot.context import Context
from bot.services.messages import Caller
from bot.services.pool import pools
from bot.services.pool.drafts import Draft
from bot.services.server import servers
from engine.errors import Refusal
from engine.guards.abuse import is_abusive
from engine.importers import motion_list
from engine.importers.entries import Entry
from engine.names import slug
from engine.text.normalise import fingerprint
from storage import choices, motion_lists
from storage.motion_lists import ListedMotion

LONGEST_KEY = 60  # a button's id carries it
NOT_LISTED = "That motion is not on the list. Use /motion to draw one, or pick one as you type."


@dataclass(frozen=True)
class Offer:
    key: str  # a topic's id, or "#" and a number or a fingerprint
    text: str
    slide: str = ""
    listed: ListedMotion | None = None


def own(context: Context, caller: Caller) -> list[Offer]:
    with context.database.read() as connection:
        return [Offer(f"#{m.id}", m.text, m.slide, m) for m in motion_lists.find(connection, caller.guild_id)]


def on_offer(context: Context, caller: Caller) -> list[Offer]:
    """The server's list and then the pool's topics, without those that name something off limits."""
    banned = servers.rules(context, caller.guild_id).off_limits
    topics = [
        Offer(topic.id if len(topic.id) <= LONGEST_KEY else f"#{fingerprint(topic.id)}", topic.motion)
        for topic in pools.topics(context, caller.guild_id)
        if topic.id not in banned
    ]
    offers = [*own(context, caller), *topics]
    return [each for each in offers if not any(f"-{key}-" in f"-{slug(each.text)}-" for key in banned)]


def offer(context: Context, caller: Caller, key: str) -> Offer:
    for each in on_offer(context, caller):
        if each.key == key:
            return each
    raise Refusal(NOT_LISTED)


def listed(context: Context, caller: Caller, typed: str) -> Offer | None:
    """The motion that was picked by its key, or that is on the server's list in these words."""
    words = slug(typed)
    found = next((each for each in own(context, caller) if typed == each.key or slug(each.text) == words), None)
    return offer(context, caller, typed) if not found and typed.startswith("#") and typed[1:].isalnum() else found


def draw(context: Context, caller: Caller) -> Offer:
    """No motion of the server's list comes up twice before all have come up."""
    offers = on_offer(context, caller)
    draws = {each: each.listed.draws for each in offers if each.listed}
    if not offers:
        raise Refusal("Every motion that I know is off limits here. A moderator can add some with /motions import.")
    fewest = min(draws.values(), default=0)
    drawn = random.choice([each for each, count in draws.items() if count == fewest] or offers)
    if drawn.listed:
        with context.database.write() as connection:
            motion_lists.change(connection, drawn.listed.id, draws=fewest + 1)
    return drawn


def read_file(data: bytes, filename: str, replace: bool) -> Draft:
    found = motion_list.read(data, filename)
    draft = Draft("motions", notes=found.notes, replaces=replace)
    for each in found.motions:
        if is_abusive(each.text) or is_abusive(each.slide):
            draft.skip("it reads as an attack on a person or a group", each.line)
        elif each.fault:
            draft.skip(each.fault, each.line, each.slide)
        else:
            draft.add(Entry("", "pro", each.text, line=each.line, quote=each.slide, left_out=each.doubt))
    if not draft.entries:
        why, [line, *_] = next(iter(draft.skipped.items()))
        raise Refusal(f"I can use no motion in that file, so nothing was imported. On line {line}, {why}.")
    return draft


def add_reviewed(caller: Caller, draft: Draft, connection: Connection) -> list[str]:
    """Gives the report."""
    guild_id, accepted = caller.guild_id or choices.OPERATOR, draft.accepted()
    if draft.replaces:
        motion_lists.remove(connection, [each.id for each in motion_lists.find(connection, guild_id)])
    kept = motion_lists.find(connection, guild_id)
    known = {slug(each.text): each for each in kept}
    fresh: dict[str, tuple[str, str]] = {}
    for text, slide in ((entry.text, entry.quote) for entry in accepted):
        if (words := slug(text)) in known:
            if slide:
                motion_lists.change(connection, known[words].id, slide=slide)
        elif words not in fresh or (slide and not fresh[words][1]):
            fresh[words] = text, slide
    if len(kept) + len(fresh) > motion_list.MAX_MOTIONS:
        raise Refusal(f"A list holds up to {motion_list.MAX_MOTIONS:,} motions, so nothing was imported.")
    motion_lists.add(connection, guild_id, list(fresh.values()), min((each.draws for each in kept), default=0))
    slides, repeated = sum(bool(slide) for _, slide in fresh.values()), len(accepted) - len(fresh)
    return [
        f"Added {len(fresh):,} motion{'s' * (len(fresh) != 1)}, {slides:,} with an info slide.",
        *[f"{repeated:,} were listed already."] * bool(repeated),
        f"The list now has {len(kept) + len(fresh):,}. /motion draws one.",
    ]


def remove(context: Context, caller: Caller, typed: str) -> str:
    found = listed(context, caller, typed)
    if found is None or found.listed is None:
        raise Refusal(NOT_LISTED)
    with context.database.write() as connection:
        motion_lists.remove(connection, [found.listed.id])
    return found.text


def whole(context: Context, caller: Caller) -> list[ListedMotion]:
    with context.database.read() as connection:
        if found := motion_lists.find(connection, caller.guild_id):
            return found
    raise Refusal("This server has no list of motions. /motions import adds one.")


def clear(context: Context, caller: Caller, handed_over: list[ListedMotion]) -> None:
    with context.database.write() as connection:
        motion_lists.remove(connection, [each.id for each in handed_over])
