"""/debate next, pause and resume: who has the floor, and for how long."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat import render
from bot.chat.controls import PRIMARY, action
from bot.chat.debate import ballots, closing, speeches, timekeeper, write_up
from bot.chat.debate.group import group
from bot.chat.render import Reply
from bot.chat.turn import Turn, command
from bot.services.debate import clock
from bot.services.debate.record import Record

NO_PERMISSION = "I may not send messages here, so I cannot call time after a restart. A moderator can allow that."


@group.command(name="next", description="Call the next speaker and start their clock")
@command()
async def next_speaker(turn: Turn) -> None:
    await turn.announce(await _move(turn, clock.advance))


@group.command(description="Stop the speaker's clock")
@command()
async def pause(turn: Turn) -> None:
    await turn.publish(_held_to_slow_mode(await _move(turn, clock.pause), "pause"))


@group.command(description="Start the speaker's clock again")
@command()
async def resume(turn: Turn) -> None:
    await turn.publish(_held_to_slow_mode(await _move(turn, clock.resume), "resume"))


@action("next", "update")
async def call_next(turn: Turn, debate_id: str, slot: str) -> None:
    await turn.announce(await _move(turn, clock.advance, int(debate_id), int(slot)))
    if int(slot) and (pressed := turn.interaction.message):  # its countdown must not run on beside the new one
        over = render.card(pressed.embeds[0].title or "", "Finished.") if pressed.embeds else Reply(pressed.content)
        await turn.show(replace(over, is_call=True))


@action("pause", "update")
async def pause_clock(turn: Turn, debate_id: str, slot: str) -> None:
    await turn.show(await _move(turn, clock.pause, int(debate_id), int(slot)))


@action("resume", "update")
async def resume_clock(turn: Turn, debate_id: str, slot: str) -> None:
    await turn.show(await _move(turn, clock.resume, int(debate_id), int(slot)))


@action("hand-over", "update")
async def hand_over(turn: Turn, debate_id: str, slot: str) -> None:
    turn.require_voice()
    found = await turn.call(clock.hand_over, turn.is_moderator, int(debate_id), int(slot))
    await turn.show(replace(_card(found, ""), is_call=True))


async def _move(
    turn: Turn, move: Callable[..., Record], debate_id: int | None = None, slot: int | None = None
) -> Reply:
    turn.require_voice()
    found = await turn.call(move, timekeeper.now(), turn.is_moderator, debate_id, slot)
    timekeeper.watch(turn.bot, found.debate.id, found.debate.guild_id, turn.interaction.followup)
    allowed = turn.interaction.app_permissions
    may_call = allowed.send_messages_in_threads if turn.caller.parent_channel_id else allowed.send_messages
    return replace(_card(found, "" if may_call else NO_PERMISSION), is_call=True)


def _held_to_slow_mode(card: Reply, wait: str) -> Reply:
    """A round has only so many speakers to call, but it can be paused without end."""
    return replace(card, is_call=False, wait=wait)


def _card(found: Record, remark: str) -> Reply:
    key, slot, slots, state = found.debate.id, clock.slot_of(found), found.format.slots, found.clock
    if slot is None or state is None:
        card = render.card("The speeches are over", "Those who did not speak can vote now. Ending shows the count.")
        return card.with_buttons(
            [ballots.ask.button("Vote", key, style=PRIMARY), closing.end_debate.button("End", key)]
        )
    who = write_up.mentions(clock.speakers(found, slot)) or "Nobody has this seat. Take it with `/debate join`"
    if state.ends_at:
        time, toggle = f"Time is up {render.ago(state.ends_at)}.", pause_clock.button("Pause", key, state.slot)
    else:
        time = f"**Paused**, with {write_up.duration(state.seconds_left or 0)} left."
        toggle = resume_clock.button("Resume", key, state.slot)
    after = "".join(f" Next: {each.title}." for each in slots[state.slot + 1 : state.slot + 2])
    footer = f"{state.slot + 1} of {len(slots)}.{after} {remark}"
    other_seat = slot.speakers[0][1] if state.seat else slot.or_seat
    buttons = [
        call_next.button(write_up.next_label(found), key, state.slot + 1, style=PRIMARY),
        toggle,
        speeches.write.button("Add a speech", key),
        hand_over.button(f"Speaker {other_seat} gives it", key, state.slot) if other_seat else None,
    ]
    return render.card(slot.title, f"{who}: {slot.minutes} minutes.\n{time}", footer=footer).with_buttons(buttons)
