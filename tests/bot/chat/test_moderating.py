import discord
import pytest
from simcord.builders import ChannelHandle

from engine.frames import setfile

COUNCIL = b"""name = "City Council"
[[frames]]
id = "parking"
description = "Where cars can be left, and what that costs"
examples = ["The plan takes away forty parking spaces on the high street."]
[[frames]]
id = "noise"
description = "Loud sounds that disturb the neighbours"
"""
PARKING = "There will be nowhere left to park a car in town."
COSTLY = "We should not use nuclear power because it costs far too much."


async def import_council(club):
    return await club.says(club.mod, "frameset import", file=("council.toml", COUNCIL))


async def test_members_may_look_but_not_change(club):
    await import_council(club)
    named = {"frameset": "city-council"}
    for name, options in {
        "settings": {},
        "frameset create": {"name": "mine"},
        "frameset import": {"file": ("council.toml", COUNCIL)},
        "frameset undo": {},
        **{f"frameset {verb}": named for verb in ("delete", "use", "export")},
        **{f"frameset {verb}": named | {"frame": "noise"} for verb in ("enable", "disable", "add", "edit", "remove")},
        "pool add": {"topic": "zoos", "stance": "pro", "text": "Anything at all."},
        "pool remove": {"unit": "anything"},
        "pool import": {"file": ("pool.csv", b"topic,stance,text")},
        "pool export": {},
        "pool review": {},
    }.items():
        assert "Only a server's moderators" in await club.says(club.ann, name, **options), name
    assert "city-council" in await club.says(club.ann, "frameset list")
    assert "noise" in await club.says(club.ann, "frameset show", **named)


async def test_a_frame_made_in_a_modal_works_at_once(club):
    await club.slash(club.mod, "frameset create", name="Town Hall")
    assert "no frames" in await club.says(club.mod, "frameset use", frameset="town-hall")
    await club.slash(club.mod, "frameset add", frameset="town hall", frame="noise", description="Loud sounds at night")
    form = await club.slash(club.mod, "frameset add", frameset="town hall", frame="Parking")
    await club.restart()
    values = {"name": "Parking", "description": "Where cars can be left", "examples": "We lose forty spaces.\n\n"}
    assert "Added the frame parking" in club.read(await club.mod.submit_modal(form, values))
    assert "Frames used: parking" in await club.says(club.ann, "frameset test", argument=PARKING, frameset="town-hall")
    twin = {"frame": "car parking", "description": "Where cars can be left"}
    assert "hardly tell parking from car-parking" in await club.says(
        club.mod, "frameset add", frameset="town-hall", **twin
    )


async def test_a_role_grants_moderation_until_it_is_taken_away(club):
    await import_council(club)
    role = club.guild.create_role("Chairs")
    chair = club.guild.add_member(club.env.create_user("chair"), roles=[role])
    await club.slash(club.mod, "settings", moderator_role=role)
    assert "Manage Server" in await club.says(chair, "frameset undo")
    assert "Only a member with the Manage Server" in await club.says(chair, "settings", reset="moderator role")
    form = await club.slash(chair, "frameset edit", frameset="city-council", frame="noise")
    await club.slash(club.mod, "settings", reset="moderator role")
    refused = await chair.submit_modal(form, {"name": "din", "description": "Racket"})
    assert "Only a server's moderators" in club.read(refused)


async def test_the_most_specific_choice_wins(club):
    await import_council(club)
    thread = ChannelHandle(club.env, club.guild, club.env.backend.create_thread(club.channel.id, "side", club.ann.id))
    assert "**general** applies" in await club.says(club.ann, "frameset show")
    await club.slash(club.mod, "frameset use", frameset="moral-foundations")
    assert "Frame set: moral-foundations" in await club.says(club.bob, "frames", argument=COSTLY)
    await club.slash(club.mod, "frameset use", frameset="city-council", channel=club.channel)
    shown = club.read(await club.ann.slash(thread, "frameset show"))
    assert "**city-council** applies" in shown and "inherits" in shown
    await club.slash(club.mod, "frameset use", frameset="general", topic="nuclear power")
    assert "Frame set: general" in club.read(await club.ann.slash(thread, "frames", argument=COSTLY))
    await club.slash(club.mod, "frameset use", topic="nuclear-energy")
    assert "Frame set: city-council" in await club.says(club.bob, "frames", argument=COSTLY)


async def test_a_disabled_frame_is_neither_offered_nor_accepted_in_that_server(club):
    other = club.env.create_guild("Other")
    lobby, stranger = other.create_text_channel("lobby"), club.moderator_of(other)
    await import_council(club)
    await club.slash(club.mod, "frameset disable", frameset="nuclear-energy", frame="Waste")

    async def offered(member, channel):
        return [c["value"] for c in await member.autocomplete(channel, "reframe", "add", "wa", topic="nuclear-energy")]

    assert "waste" not in await offered(club.ann, club.channel) and "waste" in await offered(stranger, lobby)
    assert "disabled" in await club.says(club.ann, "reframe", argument=COSTLY, add="waste")
    assert "waste" not in await club.says(club.ann, "frames", argument=COSTLY)
    assert "city-council" not in club.read(await stranger.slash(lobby, "frameset list"))
    assert "no frame set" in club.read(await stranger.slash(lobby, "frameset delete", frameset="city-council"))
    assert "no change" in club.read(await stranger.slash(lobby, "frameset undo"))
    await club.slash(club.mod, "frameset enable", frameset="nuclear-energy", frame="waste")
    assert "waste" in await offered(club.ann, club.channel)


async def test_changes_are_logged_and_undone_and_old_sessions_still_open(club):
    await import_council(club)
    await club.slash(club.mod, "frameset use", frameset="city-council")
    await club.slash(club.ann, "frames", argument=PARKING)
    form = await club.slash(club.mod, "frameset edit", frameset="city-council", frame="parking")
    await club.mod.submit_modal(form, {"name": "cars", "description": "Cars"})
    await club.slash(club.mod, "frameset remove", frameset="city-council", frame="noise")
    await club.slash(club.mod, "frameset delete", frameset="city-council")
    assert f"<@{club.mod.id}>: Deleted the set" in await club.says(club.mod, "settings")
    assert "`parking`" in club.body(await club.press(club.ann, await club.slash(club.ann, "history"), "Open 1"))
    for _ in range(3):
        await club.slash(club.mod, "frameset undo")
    assert "**city-council** applies" in await club.says(club.ann, "frameset show")
    exported = await club.slash(club.mod, "frameset export", frameset="city-council")
    assert setfile.parse(await exported.response.attachments[0].read()) == setfile.parse(COUNCIL)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (COUNCIL + b"oops", "line 9"),
        (b" " * (setfile.MAX_BYTES + 1), "1 MB"),
        (COUNCIL.replace(b"City Council", b"general"), "built in"),
    ],
    ids=["syntax", "size", "built-in"],
)
async def test_a_faulty_file_changes_nothing(club, data, complaint):
    assert complaint in await club.says(club.mod, "frameset import", file=("set.toml", data))
    assert "no change" in await club.says(club.mod, "frameset undo")


async def test_channels_default_topics_and_off_limits_topics(club):
    lounge = club.guild.create_text_channel("lounge")
    await club.slash(club.mod, "settings", allow_channel=club.channel, default_topic="nuclear-energy")
    assert "not to answer in this channel" in club.read(await club.ann.slash(lounge, "frames", argument=COSTLY))
    assert "Your data" in club.read(await club.ann.slash(lounge, "privacy"))
    assert "no channel on my list" in await club.says(club.mod, "settings", block_channel=club.channel)
    vague = "The plants take too long to build and the waste lasts forever."
    assert "Frame set: nuclear-energy" in await club.says(club.ann, "frames", argument=vague)

    await club.slash(club.mod, "settings", ban_topic="nuclear power")
    await club.slash(club.mod, "settings", ban_topic="astrology")
    assert "off limits" in await club.says(
        club.ann, "argue", topic="ban nuclear energy", stance="pro", strategy="logos"
    )
    assert "off limits" in await club.says(club.ann, "frames", argument=COSTLY, topic="marijuana")
    assert "off limits" in await club.says(club.bob, "debate start", motion="Schools should teach astrology")
    await club.slash(club.mod, "settings", allow_topic="nuclear-energy")
    assert "Frames used" in await club.says(club.ann, "frames", argument=COSTLY)


async def test_a_report_reaches_the_moderators_once_even_after_an_erasure(club):
    case = await club.slash(club.ann, "argue", topic="marijuana", stance="pro", strategy="logos")
    await club.press(club.ann, case, "Post")
    [post] = club.public()
    assert "no channel for reports" in club.read(await club.press(club.bob, post, "Report"))
    doomed, log = club.guild.create_text_channel("old-log"), club.guild.create_text_channel("log")
    await club.slash(club.mod, "settings", report_channel=doomed)
    club.env.backend.delete_channel(doomed.id)
    assert "tell a moderator" in club.read(await club.press(club.bob, post, "Report"))

    await club.slash(club.mod, "settings", report_channel=log)
    asked = await club.press(club.ann, await club.slash(club.ann, "privacy"), "Erase")
    await club.press(club.ann, asked, "Erase everything")
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "could not write" in club.read(await club.press(club.bob, post, "Report"))
    for member in (club.bob, club.mod):
        assert "Thank you" in club.read(await club.press(member, post, "Report"))
    [report] = log.history()
    assert post.embeds[0].description in club.read(report) and f"<@{club.ann.id}>" in club.read(report)


async def test_the_bot_does_not_speak_for_a_muted_member(club):
    muted = club.guild.create_text_channel(
        "quiet", overwrites={club.ann: discord.PermissionOverwrite(send_messages=False)}
    )
    case = await club.ann.slash(muted, "argue", topic="marijuana", stance="pro", strategy="logos")
    assert "cannot send messages" in club.read(await club.press(club.ann, case, "Post"))
    assert all(message.flags.ephemeral for message in muted.history())
