"""What the gate must know of a debate's pictures and summary, which it cannot read for itself."""

from dataclasses import replace

from bot.chat.gate import without_links
from bot.chat.render import Reply
from bot.chat.turn import Turn
from bot.services.debate.record import Record


def drawable(turn: Turn, found: Record) -> Record:
    """Without its links, unless the moderators allow them."""
    if turn.rules.post_links == "on":
        return found
    claims = {
        key: [replace(one, claim=without_links(one.claim), quote=without_links(one.quote)) for one in made]
        for key, made in found.claims.items()
    }
    speeches = [replace(speech, author=without_links(speech.author)) for speech in found.speeches]
    debate = replace(found.debate, motion=without_links(found.debate.motion))
    return replace(found, debate=debate, speeches=speeches, claims=claims)


def quoting(found: Record, reply: Reply) -> Reply:
    """For a reply that shows the speeches' points."""
    quoted = [speech for speech in found.speeches if speech.id in found.claims]
    texts = [claim.quote for speech in quoted for claim in found.claims[speech.id]]
    return reply.about(found.debate.topic, *texts, is_typed=any(speech.message_id is None for speech in quoted))
