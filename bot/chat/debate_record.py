"""A debate in words: its summary, the advice under its map, and its exports."""

import json

from bot.chat import render
from bot.chat.cards import SIDE_WORDS
from bot.chat.render import Field, counted, escape, names
from bot.services.debate.debates import Record
from engine.values import Side, other_side

SIDES: tuple[Side, Side] = ("pro", "con")


def suggestion(record: Record) -> str:
    return "\n".join(
        f"Arguing {SIDE_WORDS[side]}? The other side's favourite frame is **{frame}**."
        for side in SIDES
        for frame, _ in record.uses(other_side(side)).most_common(1)
    )


def summary(record: Record) -> list[Field]:
    """The same facts for each side. It quotes nobody, since a posted message is beyond the reach of an erasure."""
    fields = []
    for side in SIDES:
        made = record.on(side)
        members = counted(len({point.user_id for point in made}), "member")
        used = names(f"{frame} ({count})" for frame, count in record.uses(side).most_common())
        lines = f"{counted(len(made), 'point')} from {members}.\nFrames: {used}.\n"
        lines += f"Not taken up by the other side: {names(record.unanswered(side))}."
        fields.append((SIDE_WORDS[side].capitalize(), lines if made else "No points."))
    fields.append(("Where the sides met", names(record.clashes, "They shared no frame.")))
    if unplaced := record.on(None):
        fields.append(("With no side", counted(len(unplaced), "point")))
    return fields


def as_markdown(record: Record) -> str:
    lines = [f"# {render.brief(record.debate.motion, 300)}", ""]
    for heading, text in summary(record):
        lines += [f"## {heading}", "", text.replace("\n", " "), ""]
    lines += ["## Points", ""]
    for point in record.points:
        side = SIDE_WORDS[point.side] if point.side else "no side"
        when = f"{point.created_at:%Y-%m-%d %H:%M} UTC"
        lines += [
            f"**{escape(point.author)}**, {side}, {when} (frames: {names(point.frames)})",
            "",
        ]
        lines += [*(f"> {line}" for line in escape(point.text).splitlines()), ""]
    return "\n".join(lines)


def as_json(record: Record) -> str:
    document = {
        "motion": record.debate.motion,
        "topic": record.debate.topic,
        "frameset": record.debate.frameset,
        "ended": record.debate.ended_at is not None,
        "frames": {side: record.uses(side) for side in SIDES},
        "clashes": record.clashes,
        "unanswered": {side: record.unanswered(side) for side in SIDES},
        "points": [
            {name: getattr(point, name) for name in ("author", "side", "text", "frames")}
            | {"at": f"{point.created_at:%Y-%m-%dT%H:%M:%SZ}"}
            for point in record.points
        ],
    }
    return json.dumps(document, indent=1, ensure_ascii=False)
