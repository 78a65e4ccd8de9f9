"""/settings: with no options it shows the server's settings, and with options it changes them."""

from typing import Any, Literal, TypeAlias

import discord
from discord import app_commands

from bot.chat import render, suggest
from bot.chat.render import Field, Reply
from bot.chat.turn import Turn, command
from bot.context import Context
from bot.services.assist import scope
from bot.services.messages import Caller
from bot.services.pool import pools
from bot.services.server import moderation, servers
from bot.services.server.moderation import Amendment
from bot.worker import jobs
from engine.errors import Refusal
from engine.names import quoted, slug

Resettable = Literal["moderator role", "report channel", "channels", "default topic"]
REPORTING = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)


class ChannelOption(app_commands.Transformer):
    """discord.py's own option for a forum also lists media channels, a type that Discord's schema does not allow."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        names = ("text", "news", "forum", "voice", "stage_voice", "news_thread", "public_thread", "private_thread")
        return [getattr(discord.ChannelType, name) for name in names]

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        if channel := value.resolve():
            return channel
        raise app_commands.TransformerError(value, self.type, self)


AnyChannel: TypeAlias = app_commands.Transform[discord.abc.GuildChannel | discord.Thread, ChannelOption]


@suggest.suggester
def banned_topics(context: Context, caller: Caller, others: dict[str, Any], typed: str) -> suggest.Options:
    return suggest.matching(
        [(words, key) for key, words in servers.rules(context, caller.guild_id).off_limits.items()], typed
    )


@app_commands.command(description="Moderators: show this server's settings, or change them")
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.describe(
    moderator_role="A role that may moderate me, besides members with Manage Server",
    report_channel="Where the Report button sends posts",
    allow_channel="Add a channel to those where I answer. With none listed, I answer everywhere",
    block_channel="Take a channel off that list",
    default_topic="The topic that a channel's arguments are usually about",
    channel="The channel for default_topic, if not this one",
    ban_topic="Put a topic off limits",
    allow_topic="Allow a topic again",
    replies="Whether results are shown to the asker or to everyone",
    post_edits="Whether I post results that a member has edited. AutoMod does not read my posts",
    post_links="Whether my posts keep members' links and invites. AutoMod does not read my posts",
    drafting="Whether my language model drafts points for motions that the pool lacks",
    boldness="How far a rewrite may move from the member's words",
    reset="Put one setting back to its default",
)
@app_commands.autocomplete(default_topic=suggest.topics, ban_topic=suggest.topics, allow_topic=banned_topics)
@command(access="moderator")
async def settings(
    turn: Turn,
    moderator_role: discord.Role | None = None,
    report_channel: discord.TextChannel | None = None,
    allow_channel: AnyChannel | None = None,
    block_channel: AnyChannel | None = None,
    default_topic: str | None = None,
    channel: AnyChannel | None = None,
    ban_topic: str | None = None,
    allow_topic: str | None = None,
    replies: Literal["private", "public"] | None = None,
    post_edits: Literal["on", "off"] | None = None,
    post_links: Literal["on", "off"] | None = None,
    drafting: Literal["on", "off"] | None = None,
    boldness: Literal["careful", "balanced", "bold"] | None = None,
    reset: Resettable | None = None,
) -> None:
    change = Amendment()
    if channel and not default_topic and reset != "default topic":
        raise Refusal("The channel option says where a default_topic applies. Give that too, or use allow_channel.")
    place_id, place = (channel.id, f"#{channel.name}") if channel else (turn.caller.channel_id, here(turn))
    if reset == "default topic":
        change.put("default-topic", str(place_id), None, f"Cleared the default topic of {place}")
    elif reset:
        change.put("setting", reset.replace(" ", "_"), None, f"Reset the {reset}")
    if moderator_role:
        if moderator_role.is_default():
            raise Refusal("That would make every member a moderator. Choose another role.")
        change.put("setting", "moderator_role", moderator_role.id, f"Made {moderator_role.name} the moderator role")
    if report_channel:
        if not report_channel.permissions_for(report_channel.guild.me) >= REPORTING:
            raise Refusal(f"Give me View Channel, Send Messages and Embed Links in #{report_channel.name} first.")
        change.put("setting", "report_channel", report_channel.id, f"Sent reports to #{report_channel.name}")
    for listed, wanted in ((allow_channel, True), (block_channel, False)):
        if listed:
            change.channels[listed.id] = wanted
            change.summaries.append(f"{'Allowed' if wanted else 'Blocked'} #{listed.name}")
    posting = {"replies": replies, "post_edits": post_edits, "post_links": post_links}
    plain = posting | {"drafting": drafting, "boldness": boldness}
    for name, value in plain.items():
        if value:
            change.put("setting", name, value, f"Set {name} to {value}")
    if default_topic:
        topic = await identify(turn, default_topic)
        change.put(
            "default-topic", str(place_id), topic["name"], f"Made {quoted(topic['motion'])} the topic of {place}"
        )
    if ban_topic:
        topic = await identify(turn, ban_topic)
        change.put("off-limits", topic["key"], topic["name"], f"Put {quoted(topic['name'])} off limits")
    if allow_topic:
        banned = turn.rules.off_limits
        key = slug(allow_topic) if slug(allow_topic) in banned else (await identify(turn, allow_topic))["key"]
        if key not in banned:
            raise Refusal(f"{quoted(allow_topic)} is not off limits. Pick a topic from the list.")
        change.put("off-limits", key, None, f"Allowed {quoted(banned[key])} again")
    done = await turn.call(moderation.amend, change, turn.is_manager) + "." if change.summaries else ""
    await turn.show(await _overview(turn, done))


def here(turn: Turn) -> str:
    return f"#{getattr(turn.interaction.channel, 'name', turn.caller.channel_id)}"


async def identify(turn: Turn, topic: str) -> dict[str, str]:
    """A topic's "key", "name" and "motion". One picked from the list needs no model, and so no place in the queue."""
    known = await turn.call(lambda context, caller: pools.topics(context, caller.guild_id))
    motion = scope.spelled(known, topic)
    return scope.described(motion) if motion else await turn.job(jobs.TOPIC, topic=topic)


async def changes_field(turn: Turn) -> Field:
    lines = [
        f"{render.ago(change.created_at)} {f'<@{change.user_id}>' if change.user_id else 'a moderator'}: "
        + render.brief(change.summary, 120)
        for change in await turn.call(moderation.recent_changes, 5)
    ]
    return "Latest changes", "\n".join(lines)


async def _overview(turn: Turn, done: str) -> Reply:
    rules = await turn.call(lambda context, caller: servers.rules(context, caller.guild_id))
    topics = [f"<#{channel}>: {render.brief(topic, 100)}" for channel, topic in rules.default_topics.items()]
    fields = [
        ("Moderators", "Manage Server" + (f", and <@&{rules.moderator_role}>" if rules.moderator_role else "")),
        (
            "Reports go to",
            f"<#{rules.report_channel}>" if rules.report_channel else "nowhere yet: set `report_channel`",
        ),
        ("I answer in", " ".join(f"<#{channel}>" for channel in rules.channels) or "every channel"),
        ("Default topics", "\n".join(topics) or "none"),
        ("Off limits", render.names(rules.off_limits.values())),
        ("Replies", rules.replies),
        ("Posting of edits", rules.post_edits),
        ("Posting of links", rules.post_links),
        ("Drafting of briefs", rules.drafting),
        ("Boldness", rules.boldness),
        await changes_field(turn),
    ]
    return render.card("Settings", render.escape(done), fields, footer="/frameset undo takes back the last change.")


COMMANDS: list[Any] = [settings]
