"""What a server must not lose: a ballot, a past round, its motions, and its data under the wrong token."""

import json

import pytest
from markdown_it import MarkdownIt

from bot.chat import glyphs
from bot.config import load_settings
from bot.ops import upkeep
from bot.services import privacy
from engine.errors import Refusal
from storage import facts, motion_lists, retention

CAGES = "Zoos should close because small cages make elephants ill and cut their lives short."
FRENCH = "Les zoos enferment des animaux sauvages dans des cages beaucoup trop petites."


async def file_of(result, number):
    return (await result.response.attachments[number].read()).decode()


async def test_a_refused_speech_leaves_the_ballot_and_an_accepted_one_voids_it(club):
    await club.slash(club.mod, "debate start", motion="ban-zoos")
    for member, side, speech in ((club.ann, "pro", FRENCH), (club.bob, "con", CAGES)):
        await club.slash(member, "debate vote", side=side)
        await club.slash(member, "debate add", argument=speech)
    assert "that ballot stands" in await club.says(club.ann, "debate vote", side="con")
    await club.slash(club.mod, "debate end")
    assert json.loads(await file_of(await club.slash(club.mod, "debate export"), 1))["votes"] == {
        "For": 1,
        "Against": 0,
    }


async def test_a_past_round_can_be_chosen_in_its_own_channel(club):
    await club.slash(club.ann, "debate start", motion="ban-zoos")
    await club.slash(club.ann, "debate add", argument=CAGES, side="pro")
    await club.slash(club.ann, "debate end")
    await club.slash(club.bob, "debate start", motion="nuclear-energy")
    _, past = await club.ann.autocomplete(club.channel, "debate export", "round", "")
    for typed in (past["value"], "zoos"):
        assert CAGES in await file_of(await club.slash(club.ann, "debate export", round=typed), 0)
    assert "ban zoos" in await club.says(club.ann, "debate flow", round=past["value"])
    elsewhere = await club.bob.slash(club.guild.create_text_channel("lobby"), "debate export", round=past["value"])
    assert "no round like" in club.read(elsewhere)


async def test_a_speech_stays_text_in_the_markdown_export(club):
    await club.slash(club.ann, "debate start", motion="ban-zoos")
    await club.slash(club.ann, "debate add", argument=f"{CAGES}\n===\n\n    code\n\n1) one &copy;\n---", side="pro")
    speeches = (await file_of(await club.slash(club.ann, "debate export"), 0)).split("## Speeches")[1]
    page = MarkdownIt().render(speeches)
    assert "===" in page and "1) one &amp;copy;" in page and not any(tag in page for tag in ("<h", "<code", "<ol"))


def test_a_character_that_the_font_lacks_is_named():
    assert glyphs.legible("Café 🦒 in 中国, Ελλάδα") == "Café [giraffe face] in [CJK text], Ελλάδα"


async def test_the_motions_stay_if_their_file_does_not_arrive(club):
    with club.env.bot.context.database.write() as connection:
        motion_lists.add(connection, club.guild.id, [("This House would ban leaf blowers", "")], 0)
    club.env.inject_error("PATCH", "/webhooks/*", status=503)
    assert "did not take my answer" in await club.says(club.mod, "motions clear")
    assert "leaf blowers" in await file_of(await club.slash(club.mod, "motions clear"), 0)
    assert "no list" in await club.says(club.mod, "motions clear")


async def test_another_applications_database_is_refused_until_it_is_adopted(club):
    context, other = club.env.bot.context, club.env.bot.application_id + 1
    with pytest.raises(Refusal, match=f"rostrum database adopt {other}"):
        privacy.claim(context, other)
    upkeep.adopt(load_settings(), other)
    privacy.claim(context, other)
    with pytest.raises(Refusal, match="belongs to"):
        await club.env.bot.setup_hook()


async def test_a_database_with_no_owner_yet_is_not_swept_by_a_stranger(club):
    context, own = club.env.bot.context, club.env.bot.application_id
    with context.database.write() as connection:
        facts.drop(connection, "application", str(own))
        retention.mark_server(connection, club.guild.id, removed=False)
    privacy.claim(context, own + 1)
    privacy.sweep(context, {1}, lambda guild_id: True, own + 1)
    with context.database.read() as connection:
        assert retention.present_servers(connection) == {club.guild.id}
    privacy.sweep(context, {club.guild.id}, lambda guild_id: True, own)
    with pytest.raises(Refusal, match="belongs to"):
        privacy.claim(context, own + 1)
