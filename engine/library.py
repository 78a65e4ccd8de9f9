"""The topics, units and frame sets that ship with Rostrum."""

import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any

from engine.values import SIDES, STRATEGIES, Frame, FrameSet, Side, Topic, Unit, other_side

ASSETS = Path(__file__).parent / "assets"
WEIGHTS = ASSETS / "weights"
LIBRARY = ASSETS / "library"
BODY = ("[[", "[pro]", "[con]")  # what ends a file's head
TRAINED_TOPICS = ("nuclear-energy", "minimum-wage", "marijuana", "abortion")


def _frozen(table: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


@cache
def framesets() -> dict[str, FrameSet]:
    tables = (tomllib.loads(path.read_text("utf-8")) for path in sorted((ASSETS / "framesets").glob("*.toml")))
    return {
        table["name"]: FrameSet(table["name"], tuple(Frame(**_frozen(frame)) for frame in table["frames"]))
        for table in tables
    }


@cache
def topics() -> dict[str, Topic]:
    """Read from the head of each file alone, since parsing them all would take seconds."""
    found = {}
    for path in sorted(LIBRARY.glob("*.toml")):
        with path.open(encoding="utf-8") as lines:
            head = tomllib.loads("".join(takewhile(lambda line: not line.startswith(BODY), lines)))
        found[head["id"]] = Topic(**_frozen(head))
    return found


@lru_cache(maxsize=64)
def units(topic_id: str) -> tuple[Unit, ...]:
    """Empty for a topic that is not the library's."""
    if topic_id not in topics():
        return ()
    table = tomllib.loads(_text(topic_id))
    whole = (unit for side in SIDES if side in table for unit in _side(topic_id, side, table[side]))
    return (*whole, *(Unit(topic=topic_id, **_frozen(unit)) for unit in table.get("units", ())))


@cache
def size(topic_id: str, side: Side) -> int:
    """How many theses and points the side has, counted without parsing the file."""
    return sum(map(_text(topic_id).count, (f"\n[{side}]", f"\n[[{side}.arguments]]", f'\nside = "{side}"')))


def _text(topic_id: str) -> str:
    return (LIBRARY / f"{topic_id}.toml").read_text("utf-8")


def _side(topic_id: str, side: Side, table: dict[str, Any]) -> Iterator[Unit]:
    thesis = Unit(f"{side}-thesis", topic_id, side, "thesis", table["thesis"], table["arguments"][0]["frame"])
    yield thesis
    for name in ("opening", "moving_opening", "weighing", "close", "moving_close"):
        yield _part(thesis, name, table[name])
    for argument in table["arguments"]:
        frame, named = argument["frame"], {key: argument[key] for key in ("question", "label")}
        point = Unit(f"{side}-{frame}", topic_id, side, "point", argument["claim"], frame, **named)
        yield point
        yield from (_part(point, name, argument[name]) for name in ("why", "example", "matters", "moving"))
        objection = _part(point, "objection", argument["objection"])
        yield replace(objection, side=other_side(side), answers=(point.key,))
        yield replace(_part(point, "answer", argument["answer"]), answers=(objection.key,))


def _part(owner: Unit, name: str, text: str) -> Unit:
    part: Any = name.removeprefix("moving_")
    key, appeal = f"{owner.key}-{name.replace('_', '-')}", STRATEGIES[name.startswith("moving")]
    question = owner.question if name in ("moving", "answer") else ""
    return replace(owner, key=key, text=text, appeal=appeal, develops=owner.key, part=part, label="", question=question)
