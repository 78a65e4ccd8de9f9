"""The Report button under whatever the bot says in public for a member."""

import discord

from bot.chat import gate, render
from bot.chat.controls import action
from bot.chat.turn import Turn
from bot.services.server import moderation
from engine.errors import Refusal


def text_of(message: discord.Message) -> str:
    """The plain words of one of the bot's own results."""
    return render.unescape(" ".join(embed.description or "" for embed in message.embeds))


@action(gate.REPORT, access="anyone")
async def report(turn: Turn, poster_id: str) -> None:
    message, guild = turn.interaction.message, turn.interaction.guild
    channel = guild.get_channel_or_thread(turn.rules.report_channel or 0) if guild else None
    if message is None or not isinstance(channel, discord.abc.Messageable):
        raise Refusal("This server has no channel for reports, so tell a moderator directly. /settings can name one.")
    fields = [
        ("Posted for", f"<@{poster_id}>"),
        ("Reported by", turn.interaction.user.mention),
        ("Where", message.jump_url),
    ]
    if await turn.call(moderation.claim_report, message.id):
        try:
            words = render.escape(gate.without_links(text_of(message)))
            await channel.send(**render.card("A post was reported", words, fields).to_send())
        except (discord.HTTPException, OSError) as error:
            await turn.call(moderation.release_report, message.id)
            raise Refusal("I could not write in the channel for reports, so tell a moderator directly.") from error
        await turn.show(render.notice("Thank you. I have passed it to the moderators, with your name."))
    else:
        await turn.show(render.notice("Thank you. The moderators already have a report of this post."))
