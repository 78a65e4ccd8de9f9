"""A brief as a prep sheet in Markdown or Word, and such a sheet read back, with whatever was typed into it."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from engine.importers import parts
from engine.importers.addresses import as_link
from engine.importers.documents.blocks import Block
from engine.importers.documents.outline import Outline, Stretch
from engine.importers.documents.sections import Camp
from engine.importers.entries import MAX_CHARACTERS, MAX_PART, MAX_QUOTE, Entry, in_pieces
from engine.loading import deferred
from engine.text.normalise import tidy
from engine.values import Side, Unit

if TYPE_CHECKING:
    import docx
else:
    docx = deferred("docx")

TITLE, CLAIM, ANSWERS, ANSWERED_BY = "Prep sheet", "Claim", "Answers", "Answered by"
SOURCE, CITATION, LINK, QUOTE = "Source", "Citation", "Link", "Card"
SIDE_NAMES: dict[Side, str] = {"pro": "For", "con": "Against"}
NUMBER = re.compile(r"(?:For|Against) \d+(?:\.\d+)?")
READING = parts.NAMES["reading"]
ESCAPED = str.maketrans({mark: f"\\{mark}" for mark in "\\`*_[]<>#|~&"})
NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF))
TAG_LEVEL = 4  # where debaters' card-cutting templates keep their tags


@dataclass(frozen=True)
class Line:
    label: str
    text: str
    heading: int = 0  # its level
    is_detail: bool = False  # of the line above it


def markdown(motion: str, positions: Mapping[Side, str], units: Iterable[Unit]) -> str:
    written = []
    for line in _lines(motion, positions, units):
        text = f"<{line.text}>" if line.label == LINK else tidy(line.text).translate(ESCAPED)
        if line.heading:
            written += ["", f"{'#' * line.heading} {line.label}{': ' * bool(text)}{text}", ""]
        else:
            written.append(f"  - *{line.label}:* {text}" if line.is_detail else f"- **{line.label}:** {text}")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(written)).strip() + "\n"


def word(motion: str, positions: Mapping[Side, str], units: Iterable[Unit]) -> bytes:
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    styles = {name: document.styles[name] for name in ("Normal", "Quote", "Title", "Heading 1", f"Heading {TAG_LEVEL}")}
    headings = [*styles][2:]
    for line in _lines(motion, positions, units):
        text = tidy(line.text).translate(NOT_XML)
        if line.heading:
            document.add_paragraph(f"{line.label}{': ' * bool(text)}{text}", styles[headings[line.heading - 1]])
            continue
        paragraph = document.add_paragraph(style=styles["Quote"] if line.label == QUOTE else None)
        paragraph.paragraph_format.left_indent = docx.shared.Cm(line.is_detail)
        paragraph.add_run(f"{line.label}: ").bold = True
        paragraph.add_run(text)
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def read(blocks: Sequence[Block]) -> Outline | None:
    """None for any other document."""
    label, _, motion = blocks[0].text.partition(": ") if blocks else ("", "", "")
    if label != TITLE or not any(block.is_heading and NUMBER.match(block.text) for block in blocks):
        return None
    entries: list[Entry] = []
    side: Side = "pro"
    owner, count = None, 0  # where the point or thesis in hand is among the entries, and how many parts it has
    for block in blocks[1:]:
        label, _, text = block.text.partition(": ")
        new = Entry(
            "", side, text, key=label if NUMBER.fullmatch(label) else f"p{block.line}", line=block.line, is_marked=True
        )
        if block.is_heading and label in (*SIDE_NAMES.values(), READING):
            side, owner = {"For": "pro", "Against": "con"}.get(label, side), None  # type: ignore[assignment]
        elif block.is_heading or (
            owner is None and label != READING and not (entries and label in (LINK, SOURCE, CITATION))
        ):
            is_ours = label == parts.THESIS or NUMBER.fullmatch(label)
            owner, count = len(entries), 0
            entries.append(
                replace(new, text=text if is_ours else block.text, role="thesis" if label == parts.THESIS else "point")
            )
        elif label == CLAIM and owner is not None:
            entries[owner] = replace(entries[owner], label=entries[owner].text, text=text)
        elif label in (parts.QUESTION, ANSWERS) and owner is not None:
            point, number = entries[owner], NUMBER.match(text)
            answers = (*point.answers, number[0]) if number else point.answers
            entries[owner] = replace(point, answers=answers) if label == ANSWERS else replace(point, question=text)
        elif label in (SOURCE, CITATION, LINK, QUOTE):
            link = as_link(block.links[0][1] if block.links else text)
            field, value = {LINK: ("link", link), QUOTE: ("quote", text[:MAX_QUOTE])}.get(
                label, (label.lower(), text[:MAX_CHARACTERS])
            )
            entries[-1] = replace(entries[-1], **{field: value})  # type: ignore[arg-type]
        elif label != ANSWERED_BY:
            count += 1
            entries += _part(
                new if label in parts.KINDS else replace(new, text=block.text), label, entries, owner, count
            )
    return Outline(
        [Stretch(motion, Camp("pro"), [each for entry in entries for each in _within_limit(entry)])], is_ours=True
    )


def _part(entry: Entry, label: str, entries: list[Entry], owner: int | None, number: int) -> list[Entry]:
    entry = parts.as_kind(entry, label if parts.KINDS.get(label) else parts.NAMES["why"])
    if owner is None:
        return [entry]
    point = entries[owner]
    entry = replace(entry, develops=point.key, key=f"{point.key}.{number}", source=point.source)
    if entry.part == "objection":
        return [replace(entry, side="con" if point.side == "pro" else "pro", answers=(point.key,))]
    return [
        replace(entry, answers=(entries[-1].key,))
        if (entry.part, entries[-1].part) == ("answer", "objection")
        else entry
    ]


def _within_limit(entry: Entry) -> Iterator[Entry]:
    for at, text in enumerate(in_pieces(entry.text, MAX_PART if entry.part else MAX_CHARACTERS)):
        further = {"key": f"{entry.key}+{at}", "develops": entry.develops or entry.key, "part": entry.part or "why"}
        yield replace(entry, text=text, **further if at else {})  # type: ignore[arg-type]


def _lines(motion: str, positions: Mapping[Side, str], units: Iterable[Unit]) -> Iterator[Line]:
    """The units' sides are relative to `motion`."""
    known = {unit.key: unit for unit in parts.worth_writing(units)}
    development, answered_by = defaultdict(list), defaultdict(list)
    for unit in sorted(known.values(), key=lambda unit: bool(unit.part) and unit.stands_alone):  # the exchange last
        development[unit.develops].append(unit)
        for key in () if unit.part else unit.answers:
            answered_by[key].append(unit)
    numbers = {}
    for side, name in SIDE_NAMES.items():
        points = (unit for unit in development[""] if (unit.side, parts.kind_of(unit)) == (side, ""))
        for number, point in enumerate(points, 1):
            numbers[point.key] = f"{name} {number}"
            numbers |= {part.key: f"{name} {number}.{at}" for at, part in enumerate(development[point.key], 1)}
    yield Line(TITLE, motion, 1)
    for side, name in SIDE_NAMES.items():
        yield Line(name, positions[side], 2)
        own = [unit for unit in development[""] if unit.side == side]
        for unit in sorted((unit for unit in own if not unit.part), key=lambda unit: unit.role != "thesis"):
            yield Line(numbers.get(unit.key, parts.THESIS), unit.label or unit.text, 3)
            yield from [Line(CLAIM, unit.text)] * bool(unit.label)
            yield from (replace(line, is_detail=False) for line in _details(unit))
            for part in development[unit.key]:
                yield Line(parts.kind_of(part), part.text)
                yield from _details(part, unit.source)
            answered = [known[key] for key in unit.answers if key in known]
            for label, others in ((ANSWERS, answered), (ANSWERED_BY, answered_by[unit.key])):
                yield from (Line(label, f"{numbers[each.key]} ({each.text})") for each in others if each.key in numbers)
            yield from [Line(parts.QUESTION, unit.question)] * bool(unit.question)
        if reading := [unit for unit in own if unit.part]:
            yield Line(READING, "", 3)
            yield from (line for unit in reading for line in (Line(READING, unit.text), *_details(unit)))


def _details(unit: Unit, known_source: str = "") -> list[Line]:
    source = "" if unit.source == known_source or unit.citation or unit.link else unit.source
    details = {SOURCE: source, CITATION: unit.citation, LINK: unit.link, QUOTE: unit.quote}
    return [Line(label, text, is_detail=True) for label, text in details.items() if text]
