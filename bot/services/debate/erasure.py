"""Taking a member's words out of the debates that others took part in. It runs in the caller's transaction."""

import re

from sqlalchemy import Connection

from bot.services.debate import speeches
from engine import library
from storage import authors, debates, flows, rounds, units
from storage.authors import Shared

NO_MOTION = "A motion that its author has erased"
GAP = "(erased)"


def erase_member(connection: Connection, user_id: int) -> None:
    """The member's own speeches are left for `retention` to delete."""
    rounds.recuse(connection, user_id)
    for guild_id in authors.servers_of(connection, user_id):
        motions, slides = authors.of_debates(connection, guild_id)
        suggested = [one for one in authors.suggested_topics(connection, guild_id) if one.topic not in library.topics()]
        own_motions, own_slides, own_topics = (_own(texts, user_id) for texts in (motions, slides, suggested))
        for debate in debates.every(connection, guild_id=guild_id):
            is_theirs = debate.user_id == user_id
            if is_theirs and debate.slide in own_slides:
                debates.change(connection, debate.id, slide="")
            if (is_theirs and debate.motion in own_motions) or debate.topic in own_topics.values():
                debates.change(connection, debate.id, topic=NO_MOTION, motion=NO_MOTION)
            elif is_theirs and (motion := _in_the_pools_words(connection, debate)):
                debates.change(connection, debate.id, motion=motion)
        for text in _own(authors.suggested(connection, guild_id), user_id):
            _unquote(connection, guild_id, text)


def _own(texts: list[Shared], user_id: int) -> dict[str, str]:
    return {one.text: one.topic for one in texts if one.user_id == user_id}


def _in_the_pools_words(connection: Connection, debate: debates.Debate) -> str | None:
    if shipped := library.topics().get(debate.topic):
        return shipped.motion
    return {topic.id: topic.motion for topic in units.imported_topics(connection, debate.guild_id)}.get(debate.topic)


def _unquote(connection: Connection, guild_id: int, text: str) -> None:
    """A case that quotes a suggested point may have been given as a speech. The rest of that is its speaker's."""
    words = text.rstrip(".!?")
    for speech in debates.speeches_quoting(connection, guild_id, words):
        left = re.sub(re.escape(words), GAP, speech.text, flags=re.IGNORECASE)
        flows.save(connection, speech.id, [], [])
        debates.change_speech(connection, speech.id, text=left)
        debates.forget_critiques(connection, speech)
        speeches.flow_again(connection, speech.debate_id, [speech.id])
