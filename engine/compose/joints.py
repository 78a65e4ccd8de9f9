"""Joining blocks into prose, or listing them as notes. The joining words are in assets/joints.toml."""

import tomllib
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from engine.compose.blocks import Block, read_out
from engine.compose.phrasing import Wording
from engine.library import ASSETS
from engine.text.citations import OMISSION, spoken_citation
from engine.text.sentences import sentences
from engine.text.words import words
from engine.values import MODEL_DRAFTED, Strategy, Unit

BULLETS = {
    "opening": "- Open:",
    "thesis": "- Position:",
    "point": "- Point:",
    "objection": "- They will say:",
    "answer": "  - Answer:",
    "weighing": "- Weigh:",
    "close": "- Close:",
}
DEVELOPMENT = {"why": "Why", "example": "Example", "evidence": "Evidence", "matters": "It matters", "moving": "Feel it"}
FEWEST_FOR_A_ROADMAP = 3
LONG_POINT = 35  # words, from which it needs a paragraph of its own


@cache
def _joints() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "joints.toml").read_text("utf-8"))


@dataclass
class Joiner:
    """`said` gives a unit as it is to be spoken. `headings` are points that only name their subject."""

    said: Callable[[Unit], Wording]
    headings: Collection[Unit]
    strategy: Strategy
    rng: np.random.Generator
    used: list[str] = field(default_factory=list)

    def prose(self, blocks: Sequence[Block], is_speech: bool) -> str:
        places = _places(blocks)
        labels = [block.unit.label for block, place in zip(blocks, places, strict=True) if place.endswith("point")]
        text = ""
        for at, (place, block) in enumerate(zip(places, blocks, strict=True)):
            passage = " ".join([self._joined(place, block.unit, is_speech), *map(self._developed, block.development)])
            if place == "opening_thesis" and is_speech and all(labels) and len(labels) >= FEWEST_FOR_A_ROADMAP:
                listed = f"{', '.join(labels[:-1])}, and {labels[-1]}"
                passage += " " + self._pick(_joints()["roadmap"]).format(labels=listed)
            is_led_into = places[at - 1 : at + 1] == ["opening_thesis", "opening"]
            stands_apart = is_speech or len(passage.split()) > LONG_POINT or "answer" in places[at - 1 : at]
            is_new = place == "objection" or (stands_apart and place not in ("answer", "opening_thesis"))
            text += ("\n\n" if is_new and not is_led_into and (is_speech or at > 1) else " ") + passage
        if is_speech and "close" not in places:
            thesis = next(block.unit for block in blocks if block.role == "thesis")
            text += f"\n\n{self._joined('thesis', thesis, is_speech)}"
        return text.strip()

    def notes(self, blocks: Sequence[Block]) -> str:
        """A bullet for each unit. Of a long part that is not evidence, only the sentence that starts it."""
        lines = []
        for place, block in zip(_places(blocks), blocks, strict=True):
            sentence = self.said(block.unit).sentence
            is_whole = block.unit.stands_alone and block.unit.part != "answer"
            label = f"({block.unit.label}) " if block.unit.label else ""
            lines.append(f"{BULLETS[place.split('_')[-1]]} {label}{sentence if is_whole else _cue(sentence)}")
            for unit in block.development:
                whole = self._developed(unit)
                lines.append(f"  - {DEVELOPMENT[unit.part]}: {_cue(whole) if unit.is_by_model else whole}")
        return "\n".join(lines)

    def _joined(self, place: str, unit: Unit, is_speech: bool) -> str:
        worded, options = self.said(unit), _joints()[self.strategy].get(place, [""])
        rank = place.replace("opening", "first")
        if unit in self.headings and place.endswith("point"):
            return self._pick(_joints()["signposts"][rank]).format(label=worded.clause.rstrip("."))
        if is_speech and place.endswith("point"):
            options = _joints()["signposts" if unit.label[:1].isalpha() else "bare_signposts"][rank]
        elif is_speech and place == "opening_thesis":
            options = [""]
        elif place == "answer" and unit.source == MODEL_DRAFTED:
            options = _joints()["drafted_answer"]
        joint = self._pick([option for option in options if _suits(option, worded.clause, place)] or [""])
        is_sentence = not joint or joint.endswith(".")
        return f"{joint.format(label=unit.label)} {worded.sentence if is_sentence else worded.clause}".strip()

    def _developed(self, unit: Unit) -> str:
        source, read = spoken_citation(unit.citation), read_out(unit)
        if unit.part != "evidence":
            return self.said(unit).sentence
        read += "" if read.rstrip("\"'”’)").endswith((".", "!", "?", "…")) else "."
        is_named = bool(source) and (unit.citation in read or source in read)
        source = source or urlsplit(unit.link).netloc.removeprefix("www.")
        if is_named or not source:
            return read.replace(OMISSION, " ")
        if not unit.quote:
            return _joints()["paraphrase"].format(source=source, words=read)
        is_wrapped = read[0] in '"“' and read[-1] in '"”' and sum(map(read.count, '"“”')) == 2
        quoted = (read[1:-1] if is_wrapped else read).replace('"', "'").replace(OMISSION, f'"{OMISSION}"')
        return self._pick(_joints()["evidence"]).format(source=source, words=quoted)

    def _pick(self, options: Sequence[str]) -> str:
        """Prefer one that shares no opening word with those before, and no colon straight after another."""
        repeats = [
            2 * sum(option.split()[:1] == earlier.split()[:1] for earlier in self.used)
            + (option.endswith(":") and any(earlier.endswith(":") for earlier in self.used[-1:]))
            for option in options
        ]
        self.used.append(options[int(np.argmin(repeats + self.rng.random(len(options))))])
        return self.used[-1]


def _places(blocks: Sequence[Block]) -> list[str]:
    places: list[str] = []
    for block in blocks:
        if not block.unit.stands_alone:
            places.append(block.unit.part)
        elif block.role == "con":
            places.append("objection")
        elif block.role == "thesis":
            places.append("opening_thesis" if set(places) <= {"opening"} else "thesis")
        else:
            places.append("answer" if places[-1:] == ["objection"] else "point")
    points = [at for at, place in enumerate(places) if place == "point"]
    if len(points) > 2:
        places[points[-1]] = "last_point"
    if points and "answer" not in places[: points[0]]:
        places[points[0]] = "first_point" if points[0] else "opening_point"
    return places


def _suits(joint: str, clause: str, place: str) -> bool:
    first, *more = sentences(clause)
    if not joint or joint.endswith("."):
        return True
    if joint.endswith(":"):
        return ":" not in clause or place == "objection"
    if joint.endswith("that") and (first.endswith("?") or (more and place == "objection")):
        return False  # a second sentence would sound like the speaker's own
    return len(joint.split()) > 2 or words(joint)[-1] not in words(first)


def _cue(text: str) -> str:
    """Enough of its start to bring the rest to mind."""
    first, *more = sentences(text)
    return f"{first} {more[0]}" if more and len(first.split()) < LONG_POINT // 3 else first
