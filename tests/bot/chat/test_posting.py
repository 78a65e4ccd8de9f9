"""The bot posts for a member only what, and only when, the member could have posted."""

from datetime import timedelta

import discord
import pytest

from engine.guards.links import new_links

CASE = {"topic": "ban-zoos", "stance": "pro", "strategy": "logos"}
EDIT = "Zoos keep wild animals in cages that are far too small for them."
BANNED = "Marijuana should be legal because adults can decide what they smoke."


def shown(club):
    return "\n".join(map(club.read, club.public()))


async def test_slow_mode_and_a_timeout_hold(club):
    await club.env.bot.get_channel(club.channel.id).edit(slowmode_delay=60)
    case = await club.slash(club.ann, "argue", **CASE)
    club.env.inject_error("POST", "/webhooks/*", status=503)
    await club.press(club.ann, case, "Post")  # a post that fails starts no wait
    await club.press(club.ann, case, "Post")
    await club.fill(club.ann, case, "Edit", text=EDIT)
    assert "again in 60 s" in club.read(await club.press(club.ann, case, "Post"))
    await club.slash(club.mod, "settings", replies="public")
    assert (await club.slash(club.ann, "argue", **CASE)).ephemeral and len(club.public()) == 1
    await club.env.advance_time(61)
    await club.press(club.ann, case, "Post")
    assert EDIT in shown(club)

    await club.slash(club.mod, "settings", replies="private")
    case = await club.slash(club.bob, "argue", **CASE)
    bob = await club.env.bot.get_guild(club.guild.id).fetch_member(club.bob.id)
    await bob.timeout(discord.utils.utcnow() + timedelta(hours=1))
    assert "cannot send messages" in club.read(await club.press(club.bob, case, "Post"))


async def test_an_edit_faces_the_rules_of_a_request_when_made_and_when_posted(club):
    case = await club.slash(club.ann, "argue", **CASE)
    original = club.body(case)
    await club.fill(club.ann, case, "Edit", text=BANNED)
    await club.slash(club.mod, "settings", ban_topic="marijuana")
    assert "off limits" in club.read(await club.press(club.ann, case, "Post"))
    for text, words in (
        (f"{original} {BANNED}", "off limits"),
        (f"{EDIT} Join us at discord.gg/zoo", "neither your request"),
        ("Les zoos enferment des animaux sauvages dans des cages beaucoup trop petites.", "English"),
    ):
        assert words in club.read(await club.fill(club.ann, case, "Edit", text=text))
    assert club.public() == []


async def test_moderators_can_switch_off_the_posting_of_edits(club):
    await club.slash(club.mod, "settings", post_edits="off")
    case = await club.slash(club.ann, "argue", **CASE)
    await club.fill(club.ann, case, "Edit", text=EDIT)
    assert "do not let me post edited" in club.read(await club.press(club.ann, case, "Post"))
    await club.slash(club.mod, "settings", replies="public")
    public = (await club.slash(club.ann, "argue", **CASE)).followups[0]
    assert "do not let me post edited" in club.read(await club.fill(club.ann, public, "Edit", text=EDIT))
    assert len(club.public()) == 1 and EDIT not in shown(club)


async def test_a_mention_is_shown_as_its_name_or_left_for_discord_to_draw(club):
    text = f"As <@123456789012345678> said in <#{club.channel.id}>, nuclear power is far too expensive to build."
    body = club.body(await club.slash(club.ann, "frames", argument=text)).replace("**", "")
    assert "As <@123456789012345678> said in \\#debate" in body
    assert club.env.bot.allowed_mentions.to_dict() == {"parse": []}


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("See (https://example.org/report).", []),
        ("See example.org/report/", []),
        ("See https://example.org/report.example.net", ["https://example.org/report.example.net"]),
        ("Join DISCORD.GG/club or dis\u200bcord.com/invite/club", ["discord.gg/club", "discord.com/invite/club"]),
        ("[the report](<http://example.net>) and example.com", ["http://example.net", "example.com"]),
        ("It costs 1.5/2 of that, i.e. more.Nobody gains, and/or loses.", []),
    ],
)
def test_links_that_no_source_has(text, new):
    assert new_links(text, "From https://www.example.org/report, page 2") == new
