"""Working out whose words a request and its result hold, from everything in them, whatever their kind."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from bot.context import Context
from bot.services.messages import Caller
from engine import library
from engine.values import MODEL_DRAFTED
from storage import authors, sessions
from storage.authors import Shared
from storage.schema import now

RUN = 6  # words in a row, from which a text counts as quoted even if it was cut or joined to another


@dataclass(frozen=True)
class InSight:
    """The members' texts that a request could draw on as it began. One that is removed meanwhile still counts."""

    at: datetime = field(default_factory=now)
    passages: list[Shared] = field(default_factory=list)
    motions: list[Shared] = field(default_factory=list)

    def authors_of(self, request: dict[str, Any], result: dict[str, Any] | None, own_motion: bool) -> set[int]:
        """A motion is nobody else's if it is the member's `own_motion`, whoever else has typed the same."""
        if not (self.passages or self.motions):
            return set()
        texts, about = list(_strings([request, result])), result or {}
        held = " | ".join(map(_words, texts))
        # Every result repeats its motion, so sharing words with that is no sign of a quotation.
        runs = _runs(held) - _runs(" | ".join(map(_words, _strings([about.get("motion"), about.get("positions")]))))
        quoted = [one for one in self.passages if _holds(held, one.text) or runs & _runs(_words(one.text))]
        if MODEL_DRAFTED in texts:  # a brief is drafted with its topic's units in sight, and may reword them
            quoted += [one for one in self.passages if one.topic and one.topic == about.get("topic")]
        # A pool's motion comes in the words of whoever suggested it, however the member put it.
        quoted += [one for one in self.motions if (one.topic or not own_motion) and _holds(held, one.text)]
        return {one.user_id for one in quoted}


def in_sight(context: Context, caller: Caller) -> InSight:
    if caller.guild_id is None:
        return InSight()
    began = now()
    with context.database.read() as connection:
        units = authors.suggested(connection, caller.guild_id)
        topics = authors.suggested_topics(connection, caller.guild_id) if units else []
        motions, slides = authors.of_debates(connection, caller.guild_id)
        for last in sessions.latest(connection, context.cutoff, 1, user_id=caller.user_id, guild_id=caller.guild_id):
            # The next request may carry on with its motion, after the debate that this came from has gone.
            if last.result and last.result["topic"] == last.result["motion"]:
                motions += [Shared(one, last.result["motion"]) for one in authors.of_session(connection, last.id)]
    return InSight(began, units + slides, motions + [one for one in topics if one.topic not in library.topics()])


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _strings(part)


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


def _holds(held: str, text: str) -> bool:
    return f" {_words(text)} " in f" {held} "


def _runs(words: str) -> set[tuple[str, ...]]:
    each = words.split()
    return {tuple(each[start : start + RUN]) for start in range(len(each) - RUN + 1)}
