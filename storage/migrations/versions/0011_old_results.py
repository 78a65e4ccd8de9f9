"""The sessions that the first release wrote, in the shape of later ones."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

Json = dict[str, Any]
REQUESTS: dict[str, Json] = {
    "reframe": {"audience": None},
    "argue": {"slide": "", "style": "speech"},
    "rebut": {"answered": []},
}
REWRITE: Json = {"origin": "pool", "rejected": []}
RESULTS: dict[str, Json] = {
    "reframe": {**REWRITE, "audience": "", "audience_frames": []},
    "argue": {"brief": None},
    "rebut": {"answers": "", "origin": "pool"},
}
POINT = dict.fromkeys(("question", "source", "quote", "answer", "concession"), "") | {"source_given": False}

sessions = sa.table(
    "sessions",
    sa.column("id", sa.BigInteger),
    sa.column("command", sa.Text),
    *(sa.column(name, sa.JSON(none_as_null=True)) for name in ("request", "result", "state")),
)


def upgrade() -> None:
    connection = op.get_bind()
    for key in connection.scalars(sa.select(sessions.c.id)).all():
        old = connection.execute(sa.select(sessions).filter_by(id=key)).one()._asdict()
        new = old | {"request": REQUESTS.get(old["command"], {}) | old["request"]}
        if old["result"]:
            new["result"] = _result(old["command"], old["result"])
            if old["state"].keys() & {"earlier", "summary"}:
                new |= _as_practice(new["request"], new["result"], old["state"])
        if new != old:
            connection.execute(sa.update(sessions).filter_by(id=key).values(new))


def _result(command: str, old: Json) -> Json:
    result = _quoted(RESULTS.get(command, {}) | old)
    if "offers" in result:
        result["offers"] = [_quoted(REWRITE | offer) for offer in result["offers"]]
    return result | {"positions": result.get("positions") or _positions(result["motion"].rstrip(". "))}


def _quoted(part: Json) -> Json:
    return part | {name: [{"quote": ""} | unit for unit in part[name]] for name in ("sources", "units") if name in part}


def _positions(motion: str) -> Json:
    for said, denied in (("We should not ", "We should "), ("We should ", "We should not ")):
        if motion.startswith(said):
            return {"pro": motion, "con": denied + motion.removeprefix(said)}
    return {"pro": motion, "con": f"No to “{motion}”"}


def _as_practice(request: Json, result: Json, state: Json) -> Json:
    """A match was kept in the state of rebuttals: the earlier points, and all of them once it was over."""
    source, earlier = result["sources"][0], state.get("earlier", [])
    text = source["text"] if result["origin"] == "model" else result["text"]
    point = {
        "text": text,
        "answered": False,
        "question": result["question"],
        "source": source["source"],
        "quote": source["quote"],
    }
    return {
        "command": "practice",
        "request": request | {"side": "con" if result["side"] == "pro" else "pro", "match": _match(earlier)},
        "result": result | {"match": _match(state.get("summary") or [*earlier, point])},
        "state": {name: value for name, value in state.items() if name not in ("earlier", "summary")},
    }


def _match(points: list[Json]) -> Json:
    return {"points": [POINT | point for point in points], "assertions": [], "admitted": [], "over": False}
