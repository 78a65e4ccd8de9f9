"""What Discord would reject in a request body: its OpenAPI schema, and the limits that the schema leaves out."""

import json
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

Json = dict[str, Any]

# specs/openapi.json of the GitHub repository discord/discord-api-spec
SPEC = Path(os.environ.get("ROSTRUM_TEST_OPENAPI", Path(__file__).parents[3] / "shared" / "discord" / "openapi.json"))
NO_SPEC = f"Discord's schema is not at {SPEC}, so bodies are not checked against it (set ROSTRUM_TEST_OPENAPI)"
SLASH_NAME = re.compile(r"[a-z0-9_-]{1,32}")


def schema_faults(method: str, route: str, body: Any) -> Iterator[str]:
    if error := best_match(_validator(method, route).iter_errors(body)):
        yield f"{error.json_path}: {error.message[:200]}"


def limit_faults(route: str, body: Any) -> Iterator[str]:
    if route.endswith("/commands"):
        for command in body:
            yield from _over(f"the text of /{command['name']}", _command_length(command), 8000)
            if command.get("type", 1) == 1:
                yield from _option_faults(command)
    elif not route.endswith("/callback"):
        yield from _message_faults(body)
    elif body["type"] == 8:
        yield from _choice_faults(body["data"]["choices"])
    elif body["type"] == 9:
        yield from _over("a modal's components", len(body["data"]["components"]), 5)
    else:
        yield from _message_faults(body.get("data") or {})


@cache
def _spec() -> Json:
    spec: Json = json.loads(SPEC.read_text("utf-8"))
    return spec


@cache
def _validator(method: str, route: str) -> Draft202012Validator:
    schema = _spec()["paths"][route][method.lower()]["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator(schema | {"components": _spec()["components"]})


def _over(what: str, size: int, limit: int) -> Iterator[str]:
    if size > limit:
        yield f"{what}: {size} is over {limit}"


def _message_faults(message: Json) -> Iterator[str]:
    embeds, rows = message.get("embeds") or [], message.get("components") or []
    yield from _over("content", len(message.get("content") or ""), 2000)
    yield from _over("all embeds together", sum(map(_embed_length, embeds)), 6000)
    yield from _over("rows of buttons", len(rows), 5)
    ids = [item["custom_id"] for row in rows for item in row["components"] if "custom_id" in item]
    if len(ids) != len(set(ids)):
        yield "two buttons share a custom_id"
    if message.get("content") and message.get("allowed_mentions") != {"parse": []}:
        yield "the content may ping"


def _embed_length(embed: Json) -> int:
    parts = [embed, embed.get("footer", {}), embed.get("author", {}), *embed.get("fields", ())]
    return sum(len(part.get(key) or "") for part in parts for key in ("title", "description", "text", "name", "value"))


def _choice_faults(choices: list[Json]) -> Iterator[str]:
    yield from _over("choices", len(choices), 25)
    for choice in choices:
        yield from _over("a choice's value", len(str(choice["value"])), 100)


def _option_faults(option: Json) -> Iterator[str]:
    if not SLASH_NAME.fullmatch(option["name"]):
        yield f"the name {option['name']} is not allowed"
    inner = option.get("options", [])
    required = [bool(one.get("required")) for one in inner]
    if required != sorted(required, reverse=True):
        yield f"{option['name']} has a required option after an optional one"
    yield from _choice_faults(option.get("choices", []))
    for one in inner:
        yield from _option_faults(one)


def _command_length(part: Json) -> int:
    own = sum(len(str(part.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(_command_length, [*part.get("options", ()), *part.get("choices", ())]))
