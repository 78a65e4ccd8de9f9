"""Autocomplete. It cannot be deferred, so it uses no model, and whatever is submitted is checked again."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from itertools import zip_longest
from typing import Any

from discord.app_commands import Choice

from bot.chat import render
from bot.chat.turn import Interaction, caller_of
from bot.context import Context
from bot.services.assist import scope
from bot.services.messages import Caller
from bot.services.pool import pools, topic_list
from bot.services.server import framesets, servers
from engine.errors import Refusal
from engine.motions.names import NAMED, naming
from engine.names import SIDES, STRATEGIES, slug
from engine.text.words import stems
from engine.values import FrameSet, Motion, Topic

LONGEST_SHOWN_ID = 28
HALF_NAMED = 0.35

Options = Iterable[tuple[str, str]]  # labels and values
Source = Callable[[Context, Caller, dict[str, Any], str], Options]
Suggester = Callable[[Any, str], Coroutine[Any, Any, list[Choice[str]]]]


def suggester(source: Source) -> Suggester:
    """A source gets the command's other options and what has been typed, and runs off the event loop."""

    async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
        others, context = dict(iter(interaction.namespace)), interaction.client.context
        try:
            return await asyncio.to_thread(
                lambda: render.choices(source(context, caller_of(interaction), others, typed))
            )
        except Refusal:
            return []

    return suggest


def split(names: str | None) -> list[str]:
    """The names in a comma-separated option."""
    return [name.strip() for name in (names or "").split(",") if name.strip()]


def matching(options: Options, typed: str) -> list[tuple[str, str]]:
    """Those whose label holds the typed words, and first those whose value starts with them."""
    words = slug(typed)
    found = [(label, value) for label, value in options if words in slug(label)]
    return sorted(found, key=lambda option: not slug(option[1]).startswith(words))


def fixed(*names: str) -> Suggester:
    return suggester(lambda context, caller, others, typed: matching(zip(names, names, strict=True), typed))


stances = fixed(*SIDES)
strategies = fixed(*STRATEGIES)


@suggester
def topics(context: Context, caller: Caller, others: dict[str, Any], typed: str) -> Options:
    banned = servers.rules(context, caller.guild_id).off_limits
    known = [topic for topic in pools.topics(context, caller.guild_id) if topic.id not in banned]
    found = topic_list.found(known, typed)
    if not slug(typed):  # one of each theme in turn, so that the few that Discord shows are not all "abolish"
        by_theme = ([one for one in known if topic_list.theme_of(one) == name] for name in topic_list.themes(known))
        found = [topic for row in zip_longest(*by_theme) for topic in row if topic]
    return [(topic_label(topic), topic.id) for topic in found]


@suggester
def themes(context: Context, caller: Caller, others: dict[str, Any], typed: str) -> Options:
    return matching([(theme, theme) for theme in topic_list.themes(pools.topics(context, caller.guild_id))], typed)


def topic_label(topic: Topic) -> str:
    """An id that was made from a long motion would only crowd it out."""
    return f"{topic.id}: {topic.motion}" if len(topic.id) <= LONGEST_SHOWN_ID else topic.motion


@suggester
def sets(context: Context, caller: Caller, others: dict[str, Any], typed: str) -> Options:
    return matching([(name, name) for name in framesets.names(context, caller.guild_id)], typed)


@suggester
def own_sets(context: Context, caller: Caller, others: dict[str, Any], typed: str) -> Options:
    owners = framesets.names(context, caller.guild_id)
    return matching([(name, name) for name, owner in owners.items() if owner == framesets.SERVERS], typed)


@suggester
def frames_of_set(context: Context, caller: Caller, others: dict[str, Any], typed: str) -> Options:
    frameset = framesets.find(context, caller.guild_id, others.get("frameset") or "")
    return matching([(frame.id, frame.id) for frame in frameset.frames], typed)


@suggester
def frames(context: Context, caller: Caller, others: dict[str, Any], typed: str) -> Options:
    """The enabled frames of the likely set, after any that the member has typed before a comma."""
    frameset = _likely_set(context, caller, others)
    before, _, last = typed.rpartition(",")
    chosen = split(before)
    left = [frame for frame in frameset.ids if frame not in map(slug, chosen)]
    found = matching([(frame, frame) for frame in left], last)
    # Discord puts the label into the box, so it must be as good as the value when a second name is typed after it.
    return [(", ".join([*chosen, frame]),) * 2 for _, frame in found]


def guess_motion(context: Context, caller: Caller, topic: str | None, text: str = "") -> Motion | None:
    """The likely motion, going by words alone."""
    known = pools.topics(context, caller.guild_id)
    if not topic and (named := _named_in(known, text)):
        return named
    for name in [topic] if topic else scope.ongoing_topics(context, caller):
        return scope.spelled(known, name) or _named_in(known, name) or Motion(name)
    return None


def _likely_set(context: Context, caller: Caller, others: dict[str, Any]) -> FrameSet:
    motion = guess_motion(context, caller, others.get("topic"), others.get("argument") or "")
    return framesets.applicable(context, caller, motion)[0]


def _named_in(known: list[Topic], text: str) -> Motion | None:
    said = stems(text)
    shares = {
        topic: 1.0 if any(stems(name) <= said for name in topic.subject_names if stems(name)) else naming(topic, said)
        for topic in known
    }
    # Of topics that are named alike, one with frames of its own is the one that matters here.
    named = [topic for topic in known if shares[topic] >= HALF_NAMED]
    topic = max(named, key=lambda one: (shares[one] >= NAMED, one.frameset != "general", shares[one]), default=None)
    return Motion(topic.motion, topic) if topic else None
