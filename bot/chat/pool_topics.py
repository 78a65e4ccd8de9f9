"""/pool topics: the motions, a page at a time, by theme or by search."""

from collections import Counter

import discord

from bot.chat import controls, render
from bot.chat.controls import action
from bot.chat.render import Reply
from bot.chat.turn import Turn
from bot.services.pool import topic_list
from bot.services.pool.topic_list import TopicSummary
from engine.names import slug

PAGE = 15
LONGEST_SEARCH = 60  # it has to fit in a button's id


@action("topics-page", "update", "anyone")
async def turn_page(turn: Turn, search: str, theme: str, page: str) -> None:
    await turn.show(await listing(turn, search, theme, int(page)))


@action("topics-theme", "update", "anyone")
async def pick_theme(turn: Turn) -> None:
    await turn.show(await listing(turn, "", controls.chosen(turn)[0]))


async def listing(turn: Turn, search: str, theme: str, page: int = 0) -> Reply:
    search, banned = slug(search)[:LONGEST_SEARCH], turn.rules.off_limits
    found = [topic for topic in await turn.call(topic_list.run, search, theme) if topic.id not in banned]
    if not search:
        found.sort(key=lambda topic: (not topic.own, topic.theme, topic.id))
    theme = found[0].theme if theme and found else ""
    pages = max(1, -(-len(found) // PAGE))
    page = min(page, pages - 1)
    card = render.card(
        f"Topics: {theme}" if theme else "Topics",
        "\n".join(map(_line, found[page * PAGE : (page + 1) * PAGE])) or "No topic has those words.",
        footer=f"Page {page + 1} of {pages}. You can also give any motion in your own words.",
    )
    sizes = Counter(topic.theme for topic in await turn.call(topic_list.run) if topic.id not in banned)
    options = [
        discord.SelectOption(label=f"{name.capitalize()} ({sizes[name]:,})", value=name, default=name == theme)
        for name in sorted(sizes)
    ]
    turning = [
        turn_page.button("Previous", search, theme, page - 1) if page else None,
        turn_page.button("Next", search, theme, page + 1) if page + 1 < pages else None,
    ]
    return card.with_buttons([pick_theme.menu("Choose a theme", options)], turning)


def _line(topic: TopicSummary) -> str:
    own = f", {topic.own:,} of them this server's" if topic.own else ""
    return f"**{topic.id}**: {render.brief(topic.motion, 100)} ({topic.pro:,} for, {topic.con:,} against{own})"
