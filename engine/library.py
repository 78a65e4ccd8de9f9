"""The topics, units and frame sets that ship with Rostrum."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from engine.values import Frame, FrameSet, Topic, Unit

ASSETS = Path(__file__).parent / "assets"
WEIGHTS = ASSETS / "weights"
TRAINED_TOPICS = ("nuclear-energy", "minimum-wage", "marijuana", "abortion")


def _frozen(table: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


@cache
def _tables(folder: str) -> tuple[dict[str, Any], ...]:
    return tuple(tomllib.loads(path.read_text("utf-8")) for path in sorted((ASSETS / folder).glob("*.toml")))


@cache
def framesets() -> dict[str, FrameSet]:
    return {
        table["name"]: FrameSet(table["name"], tuple(Frame(**_frozen(frame)) for frame in table["frames"]))
        for table in _tables("framesets")
    }


@cache
def topics() -> dict[str, Topic]:
    return {
        table["id"]: Topic(
            **_frozen({key: value for key, value in table.items() if key not in ("units", "claims")}),
            claims={side: tuple(claims) for side, claims in table["claims"].items()},
        )
        for table in _tables("library")
    }


@cache
def units(topic_id: str) -> tuple[Unit, ...]:
    return tuple(
        Unit(topic=topic_id, **_frozen(unit))
        for table in _tables("library")
        if table["id"] == topic_id
        for unit in table["units"]
    )


@cache
def answered_points(topic_id: str) -> dict[str, list[str]]:
    """For each unit's key, things that the other side says and that the unit answers."""
    if topic_id not in topics():
        return {}
    return tomllib.loads((ASSETS / "answered-points" / f"{topic_id}.toml").read_text("utf-8"))
