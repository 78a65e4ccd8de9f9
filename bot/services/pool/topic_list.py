"""The list of topics, with how much each has to argue from. Needs no model."""

from collections import Counter
from collections.abc import Iterable

from bot.context import Context
from bot.services.messages import Caller, Message
from bot.services.pool import pools
from engine import library
from engine.names import choose, slug
from engine.text.words import STOP_WORDS, stem, with_ize
from engine.values import SIDES, Topic
from storage import units

IMPORTED = "imported"  # the theme of a topic that is not the library's


class TopicSummary(Message):
    id: str
    motion: str
    frameset: str
    pro: int
    con: int
    own: int  # of those, the server's own; in the terminal, the operator's
    theme: str


def theme_of(topic: Topic) -> str:
    return topic.theme or IMPORTED


def themes(topics: Iterable[Topic]) -> list[str]:
    return sorted(set(map(theme_of, topics)), key=lambda theme: (theme != IMPORTED, theme))


def found(topics: Iterable[Topic], search: str) -> list[Topic]:
    """Those with a word that starts like each one typed, in their id, theme or positions. The closest come first."""
    typed = slug(with_ize(search.casefold()))
    wanted = [stem(word) for word in typed.split("-") if word and word not in STOP_WORDS]

    def has_all(text: str) -> bool:
        spelt = slug(with_ize(text.casefold())).split("-")
        return all(any(word.startswith(start) or stem(word) == start for word in spelt) for start in wanted)

    hits = [topic for topic in topics if has_all(f"{topic.id} {theme_of(topic)} {topic.motion} {topic.opposite}")]
    return sorted(hits, key=lambda topic: (not with_ize(topic.id).startswith(typed), not has_all(topic.id)))


def run(context: Context, caller: Caller, search: str = "", theme: str = "") -> list[TopicSummary]:
    known = pools.topics(context, caller.guild_id)
    theme = theme and choose(theme, themes(known), "theme")
    with context.database.read() as connection:
        counts = units.counts(connection, caller.guild_id)
    summaries = []
    for topic in found((topic for topic in known if theme in ("", theme_of(topic))), search):
        count = counts.get(topic.id, Counter())
        if topic.id in library.topics():
            count.update({side: library.size(topic.id, side) for side in SIDES})
        sizes = {name: count[name] for name in ("pro", "con", "own")}
        named = {"id": topic.id, "motion": topic.motion, "frameset": topic.frameset, "theme": theme_of(topic)}
        summaries.append(TopicSummary(**named, **sizes))
    return summaries
