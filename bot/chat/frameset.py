"""/frameset: looking at, trying and choosing frame sets. frameset_editing.py adds the commands that change one."""

from discord import app_commands

from bot.chat import cards, render, results, suggest
from bot.chat.settings import AnyChannel, changes_field, identify
from bot.chat.turn import IN_SERVERS, Turn, command
from bot.services.assist import follow_ups
from bot.services.server import frameset_edits, framesets, moderation
from engine.errors import Refusal
from engine.frames import setfile
from engine.names import quoted
from engine.values import FrameSet

group = app_commands.Group(name="frameset", description="The frames that this server uses", allowed_contexts=IN_SERVERS)
SET = "The frame set"


async def find(turn: Turn, name: str) -> FrameSet:
    return await turn.call(lambda context, caller: framesets.find(context, caller.guild_id, name))


@group.command(name="list", description="List the frame sets, and where each is used")
@command(access="anyone")
async def list_sets(turn: Turn) -> None:
    owners = await turn.call(lambda context, caller: framesets.names(context, caller.guild_id))
    fields = [
        (kind.capitalize(), render.names([name for name, owner in owners.items() if owner == kind], ""))
        for kind in (framesets.SERVERS, framesets.OPERATORS, framesets.BUILT_IN)
    ]
    places = {"server": "The server", "channel": "<#{}>", "topic": "The topic {}"}
    chosen = [(*where.partition(":")[::2], name) for where, name in sorted(turn.rules.uses.items())]
    fields.append(("Chosen for", "\n".join(f"{places[kind].format(key)}: {name}" for kind, key, name in chosen)))
    if turn.is_moderator:
        fields.append(await changes_field(turn))
    await turn.show(render.card("Frame sets", fields=fields, footer="/frameset show lists a set's frames."))


@group.command(description="Show a set's frames, and which set applies here and why")
@app_commands.describe(
    frameset="Leave empty for the set that applies here", frame="Show one frame's examples", topic="Ask for this topic"
)
@app_commands.autocomplete(frameset=suggest.sets, frame=suggest.frames_of_set, topic=suggest.topics)
@command(access="anyone")
async def show(turn: Turn, frameset: str | None = None, frame: str | None = None, topic: str | None = None) -> None:
    motion = await turn.call(suggest.guess_motion, topic)
    applies, reason = await turn.call(framesets.applicable, motion)
    shown = await find(turn, frameset) if frameset else applies
    about = f" to {render.brief(motion.name, 100)}" if motion else ""
    body = f"**{applies.name}** applies here{about}, because {reason}."
    if frame:
        one = frameset_edits.frame_in(shown, frame)
        examples = "\n".join(f"- {render.escape(example)}" for example in one.examples) or "None yet."
        fields = [
            (one.id + " (disabled)" * (one.id in shown.disabled), render.escape(one.description)),
            ("Examples", examples),
        ]
    else:
        lines = [
            f"**{one.id}**{' (disabled)' * (one.id in shown.disabled)}: {render.brief(one.description, 160)}"
            for one in shown.frames
        ]
        fields = [("Frames", "\n".join(lines) or "None yet. Add one with `/frameset add`.")]
    await turn.show(render.card(f"Frame set {shown.name}", body, fields))


@group.command(name="test", description="See how a sentence is tagged")
@app_commands.describe(argument="The sentence", frameset="Leave empty for the set that applies here")
@app_commands.autocomplete(frameset=suggest.sets)
@command(access="anyone")
async def try_out(turn: Turn, argument: str, frameset: str | None = None) -> None:
    session = await results.carry_out(turn, follow_ups.FollowUp("frames", {"text": argument, "frameset": frameset}))
    await turn.show(cards.tagging(follow_ups.shown(session)))


@group.command(description="Moderators: switch a frame back on for this server")
@app_commands.describe(frameset=SET, frame="The frame, or several with commas")
@app_commands.autocomplete(frameset=suggest.sets, frame=suggest.frames_of_set)
@command(access="moderator")
async def enable(turn: Turn, frameset: str, frame: str) -> None:
    await turn.show(render.notice(await turn.call(frameset_edits.switch, frameset, suggest.split(frame), True) + "."))


@group.command(description="Moderators: switch a frame off for this server")
@app_commands.describe(frameset=SET, frame="The frame, or several with commas")
@app_commands.autocomplete(frameset=suggest.sets, frame=suggest.frames_of_set)
@command(access="moderator")
async def disable(turn: Turn, frameset: str, frame: str) -> None:
    await turn.show(render.notice(await turn.call(frameset_edits.switch, frameset, suggest.split(frame), False) + "."))


@group.command(description="Moderators: choose the set for the server, a channel or a topic")
@app_commands.describe(
    frameset="Leave empty to take the choice back", channel="Only in this channel", topic="Only for this topic"
)
@app_commands.autocomplete(frameset=suggest.sets, topic=suggest.topics)
@command(access="moderator")
async def use(
    turn: Turn, frameset: str | None = None, channel: AnyChannel | None = None, topic: str | None = None
) -> None:
    if channel and topic:
        raise Refusal("Choose for a channel or for a topic, not both at once.")
    where, place = (f"channel:{channel.id}", f"#{channel.name}") if channel else ("server", "the server")
    if topic:
        found = await identify(turn, topic)
        where, place = f"topic:{found['key']}", f"the topic {quoted(found['name'])}"
    await turn.show(render.notice(await turn.call(frameset_edits.use, frameset, where, place) + "."))


@group.command(description="Moderators: take back the last change to a frame set or a setting")
@command(access="moderator")
async def undo(turn: Turn) -> None:
    change = await turn.call(moderation.undo, turn.is_manager)
    who = f"<@{change.user_id}>" if change.user_id else "a moderator"
    await turn.show(
        render.card("Undone", f"{render.escape(change.summary)} (by {who}, {render.ago(change.created_at)}).")
    )


@group.command(description="Moderators: download a set as a TOML file")
@app_commands.describe(frameset=SET)
@app_commands.autocomplete(frameset=suggest.sets)
@command(access="moderator")
async def export(turn: Turn, frameset: str) -> None:
    found = await find(turn, frameset)
    upload = render.Upload(f"{found.name}.toml", setfile.dump(found).encode())
    await turn.send_files(f"The set {found.name}. /frameset import reads this file.", upload)
