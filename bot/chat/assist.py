"""/reframe, /argue, /frames, /rebut, /critique, /practice and /history."""

from typing import Any, TypeAlias

from discord import app_commands

from bot.chat import render, results, suggest
from bot.chat.turn import Turn, command
from bot.services.assist import follow_ups, sessions
from bot.services.assist.follow_ups import FollowUp
from bot.services.assist.sessions import Origin
from engine.errors import Refusal
from engine.guards.length import LONGEST_SLIDE
from engine.names import parse_side, parse_strategy
from engine.practice.values import Level
from engine.values import Style

HISTORY = 10
TOPIC = "A topic or a motion in your own words. I work it out if you leave this empty"
SLIDE = "The motion's info slide, or a sentence that explains its terms"
Slide: TypeAlias = app_commands.Range[str, 1, LONGEST_SLIDE]
SIDE = "Whether the argument is for or against the motion. I work it out if you leave this empty"


def _step(name: str, origin: Origin | None = None, **request: Any) -> FollowUp:
    return FollowUp(name, request, origin or Origin())


@app_commands.command(description="Restate an argument in another frame")
@app_commands.describe(
    argument="Your claim and its reason",
    add="One frame to bring in, or two with a comma. Leave both empty for suggestions",
    remove="One frame to take out, or two with a comma",
    topic=TOPIC,
    side=SIDE,
    audience="Who you want to convince, such as parents or the city council. I pick frames that they care about",
)
@app_commands.autocomplete(add=suggest.frames, remove=suggest.frames, topic=suggest.topics, side=suggest.stances)
@command()
async def reframe(
    turn: Turn,
    argument: str,
    add: str | None = None,
    remove: str | None = None,
    topic: str | None = None,
    side: str | None = None,
    audience: str | None = None,
) -> None:
    frames = {"add": suggest.split(add), "remove": suggest.split(remove), "audience": audience}
    await results.answer(
        turn, _step("reframe", None, text=argument, topic=topic, side=side and parse_side(side), **frames)
    )


@app_commands.command(description="Compose a case or a timed speech, for or against a motion")
@app_commands.describe(
    topic="A topic, or a motion in your own words",
    stance="pro (for) or con (against)",
    strategy="logos (reasons) or pathos (feeling)",
    frame="One frame to lean on, or two with a comma",
    minutes="For a whole speech: how long it lasts, at 150 words a minute",
    length="For a short case: how many points and other units it has",
    slide=SLIDE,
    style="speech (the default), or outline for speaking notes",
)
@app_commands.autocomplete(
    topic=suggest.topics, stance=suggest.stances, strategy=suggest.strategies, frame=suggest.frames
)
@command()
async def argue(
    turn: Turn,
    topic: str,
    stance: str,
    strategy: str,
    frame: str | None = None,
    length: app_commands.Range[int, 3, 9] | None = None,
    slide: Slide | None = None,
    style: Style | None = None,
    minutes: app_commands.Range[int, 1, 8] | None = None,
) -> None:
    side, appeal = parse_side(stance), parse_strategy(strategy)
    shape = {"frame": suggest.split(frame), "length": length, "minutes": minutes, "style": style or "speech"}
    await results.answer(
        turn, _step("argue", None, topic=topic, slide=slide or "", stance=side, strategy=appeal, **shape)
    )


@app_commands.command(description="Get a prep sheet: each side's arguments, what answers what, and questions to ask")
@app_commands.describe(motion="A topic, or a motion as it was set", slide=SLIDE)
@app_commands.autocomplete(motion=suggest.topics)
@command()
async def brief(turn: Turn, motion: str, slide: Slide | None = None) -> None:
    await results.answer(turn, _step("brief", topic=motion, slide=slide or ""))


@app_commands.command(description="Show which frames an argument uses, and which it leaves out")
@app_commands.describe(argument="The text to mark", topic=TOPIC)
@app_commands.autocomplete(topic=suggest.topics)
@command()
async def frames(turn: Turn, argument: str, topic: str | None = None) -> None:
    await results.answer(turn, _step("frames", text=argument, topic=topic))


@app_commands.command(description="Get the other side's best answer to an argument, and a question to ask")
@app_commands.describe(argument="The point to answer", topic=TOPIC, side=SIDE)
@app_commands.autocomplete(topic=suggest.topics, side=suggest.stances)
@command()
async def rebut(turn: Turn, argument: str, topic: str | None = None, side: str | None = None) -> None:
    await results.answer(turn, _step("rebut", text=argument, topic=topic, side=side and parse_side(side)))


@app_commands.command(description="Find the weakest places in your own argument, and what to say there")
@app_commands.describe(
    argument="Your argument. For a long speech, use Critique in its message's menu", topic=TOPIC, side=SIDE
)
@app_commands.autocomplete(topic=suggest.topics, side=suggest.stances)
@command()
async def critique(turn: Turn, argument: str, topic: str | None = None, side: str | None = None) -> None:
    await results.answer(turn, _step("critique", text=argument, topic=topic, side=side and parse_side(side)))


@app_commands.command(description="Spar with me on any motion, and get coaching at the end")
@app_commands.describe(
    motion="A topic, or a motion in your own words",
    side="Your side: pro (for) or con (against)",
    level="easy gives hints, even (the default) presses what you duck, and hard adds more points",
)
@app_commands.autocomplete(motion=suggest.topics, side=suggest.stances)
@command()
async def practice(turn: Turn, motion: str, side: str, level: Level = "even") -> None:
    step = _step("practice", topic=motion, side=parse_side(side), level=level)
    await turn.show(results.view(await results.carry_out(turn, step)))


@app_commands.command(description="List your own recent results, and reopen one")
@command()
async def history(turn: Turn) -> None:
    recent = await turn.call(sessions.history, HISTORY)
    if not recent:
        raise Refusal("You have no results here yet. Try /reframe or /argue.")
    fields = [
        (
            f"{number}. /{session.command}",
            f"{render.brief(follow_ups.text_of(session), 160)}\n{render.ago(session.created_at)}",
        )
        for number, session in enumerate(recent, 1)
    ]
    buttons = [results.reopen.button(f"Open {number}", session.id) for number, session in enumerate(recent, 1)]
    await turn.show(render.card("Your recent results", fields=fields).with_buttons(buttons[:5], buttons[5:]))


COMMANDS: list[Any] = [reframe, argue, brief, frames, rebut, critique, practice, history]
