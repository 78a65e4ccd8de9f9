"""A debate as files: Markdown to read, JSON for programs, and Argdown for argument maps."""

import json
import re
from collections.abc import Sequence

from bot.chat import render
from bot.chat.cards import SIDE_WORDS
from bot.chat.debate import write_up
from bot.chat.render import Upload, escape, names
from bot.services.debate.coaching import Advice
from bot.services.debate.record import Record
from engine.ballots import standings
from engine.flow.argdown import argdown
from engine.flow.sheet import HEADINGS
from engine.flow.values import ROUGH


def files(found: Record, advice: Sequence[Advice]) -> list[Upload]:
    """`advice` is for the chair's copy."""
    return [
        Upload("debate.md", _markdown(found, advice).encode()),
        Upload("debate.json", _json(found, advice).encode()),
        Upload("debate.argdown", argdown(found.debate.motion, found.sheet).encode()),
    ]


def feedback_file(found: Record, advice: Sequence[Advice]) -> Upload:
    return Upload("feedback.md", "\n".join([_title(found), "", *_feedback(advice)]).encode())


def _title(found: Record) -> str:
    return f"# {escape(' '.join(found.debate.motion.split()))}"


def _feedback(advice: Sequence[Advice]) -> list[str]:
    lines = []
    for each in advice:
        lines += [f"## Feedback for {render.brief(each.speaker, 80)}", ""]
        lines += [*(f"- {escape(line)}" for line in each.lines()), ""]
    return lines


def _markdown(found: Record, advice: Sequence[Advice]) -> str:
    sheet = found.sheet
    lines = [_title(found), "", f"Format: {found.format.name}", ""]
    if found.debate.slide:
        lines += ["## Info slide", "", *_quoted(found.debate.slide), ""]
    for heading, text in write_up.summary(found):
        lines += [f"## {heading}", "", text.replace("\n", "  \n"), ""]
    lines += ["## Flow", "", *[ROUGH, ""] * found.is_rough]
    for point in sheet.points:
        targets = {"answers": sheet.answered_by(point), "concedes": sheet.conceded_by(point)}
        linked = [f"{kind} {', '.join(map(sheet.label, each))}" for kind, each in targets.items() if each]
        lines.append(f"- {write_up.claim(sheet, point)} ({'; '.join([*linked, sheet.state(point)])})")
    lines += ["", *_feedback(advice), "## Speeches", ""]
    for speech in found.speeches:
        side = SIDE_WORDS[speech.side] if speech.side else "no side"
        when = f"{speech.created_at:%Y-%m-%d %H:%M} UTC"
        lines += [f"**{render.brief(speech.author, 80)}**, {side}, {when} (frames: {names(speech.frames)})", ""]
        lines += [*_quoted(speech.text), ""]
    return re.sub(r"&(?=\w+;)", r"\\&", "\n".join(lines))


def _quoted(text: str) -> list[str]:
    """Markdown knows more than Discord does: a line of = makes a heading, "1)" a list, and an indent code."""
    lines = (escape(line.strip()) for line in text.splitlines())
    return ["> " + re.sub(r"^(\d+(?=\))|(?==))", r"\1\\", line) for line in lines]


def _json(found: Record, advice: Sequence[Advice]) -> str:
    debate, sheet, ballots = found.debate, found.sheet, found.ballots
    places = {speech.id: place for place, speech in enumerate(found.speeches, 1)}
    placed = standings(found.format, ballots or [])
    firsts = {each.team: each.firsts for each in placed}
    document = {
        "motion": debate.motion,
        "slide": debate.slide,
        "format": debate.format,
        "topic": debate.topic,
        "frameset": debate.frameset,
        "ended": debate.ended_at is not None,
        "votes": None if ballots is None else {team.name: firsts[team] for team in found.format.teams},
        "ranking": [{"team": each.team.name, "place": each.place, "points": each.points} for each in placed]
        if ballots and found.format.ranked
        else None,
        "rough": found.is_rough,
        "frames": {side: found.uses(side) for side in HEADINGS},
        "clashes": found.shared_frames,
        "unanswered": {side: found.unanswered(side) for side in HEADINGS},
        "feedback": {each.speaker: each.lines() for each in advice},
        "points": [
            {name: getattr(speech, name) for name in ("author", "side", "text", "frames")}
            | {"at": f"{speech.created_at:%Y-%m-%dT%H:%M:%SZ}"}
            for speech in found.speeches
        ],
        "flow": [
            {"id": sheet.label(point), "message": places[point.speech]}
            | {name: getattr(point, name) for name in ("speaker", "side", "claim", "quote")}
            | {
                "answers": list(map(sheet.label, sheet.answered_by(point))),
                "concedes": list(map(sheet.label, sheet.conceded_by(point))),
                "state": sheet.state(point),
            }
            for point in sheet.points
        ],
    }
    return json.dumps(document, indent=1, ensure_ascii=False)
