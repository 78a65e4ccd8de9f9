"""Filling in the prompt files of engine/assets/prompts. Their README gives the format."""

import tomllib
from dataclasses import replace
from functools import cache
from typing import Any

from engine.library import ASSETS
from engine.models.language.interface import ChatMessage, Prompt
from engine.text.normalise import tidy

# Chat models write their control tokens in angle or square brackets.
DEFUSED = str.maketrans("<>[]｜", "‹›()|")


def prompt(name: str, /, *, seed: int = 0, temperature: float | None = None, **fields: str) -> Prompt:
    """The named file's instruction and examples, then its request with these fields."""
    file = _file(name)
    values = {field: as_material(text) for field, text in fields.items()}
    return Prompt(
        (*_preamble(name), {"role": "user", "content": _filled(file["request"], values)}),
        opening=_filled(file.get("opening", ""), values),
        max_tokens=file.get("max_tokens", Prompt.max_tokens),
        stop=tuple(file.get("stop", Prompt.stop)),
        temperature=file.get("temperature", 0.0) if temperature is None else temperature,
        seed=seed % 2**31,
        preamble=_preamble(name),
    )


def following(first: Prompt, answer: str, second: Prompt) -> Prompt:
    """The second request as the next turn after the first and its answer, which the model need not read again."""
    said = {"role": "assistant", "content": f"{first.opening} {as_material(answer)}"}
    return replace(second, messages=(*first.messages, said, second.messages[-1]), preamble=first.preamble)


def cue(name: str, line: str, /, **fields: str) -> str:
    """The words with which the named file starts that kind of line."""
    return _filled(_file(name)["cues"][line], {field: as_material(text) for field, text in fields.items()})


def as_material(text: str) -> str:
    """One line, with nothing that could open a turn of the conversation or a field of the request."""
    return tidy(text).translate(DEFUSED)


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / "prompts" / f"{name}.toml").read_text("utf-8"))


@cache
def _preamble(name: str) -> tuple[ChatMessage, ...]:
    file = _file(name)
    messages = [{"role": "system", "content": file.get("instruction", "").strip()}]
    for example in file.get("examples", ()):
        answer = f"{_filled(file.get('opening', ''), example)} {example['answer']}".strip()
        messages += [
            {"role": "user", "content": _filled(file["request"], example)},
            {"role": "assistant", "content": answer},
        ]
    return tuple(messages)


def _filled(template: str, values: dict[str, str]) -> str:
    """A line whose fields are all empty is left out."""
    lines = []
    for line in template.strip().splitlines():
        used = [field for field in values if f"{{{field}}}" in line]
        if not used or any(values[field] for field in used):
            lines.append(line.format_map(values))
    return "\n".join(lines).strip()
