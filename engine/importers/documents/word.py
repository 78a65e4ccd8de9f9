"""Word files as their author sees them: headings, lists, tables, links, footnotes and the words marked to be read."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from engine.importers.archives import refused_if_corrupt
from engine.importers.documents import blocks
from engine.importers.documents.blocks import BODY, ITEM, TITLE, Block, Cell, Run, block_of, within_limit
from engine.importers.documents.plain import with_typed_lists
from engine.loading import deferred
from engine.text.normalise import tidy

if TYPE_CHECKING:
    import docx
else:
    docx = deferred("docx")
oxml = deferred("docx.oxml")

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # a second copy of a text box
SPECIAL = {f"{W}tab": " ", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
OFF = ("0", "false", "off", "none", "auto", "FFFFFF", "ffffff", "white")
MARKS = {"b": blocks.BOLD, "u": blocks.UNDERLINED, "highlight": blocks.HIGHLIGHTED, "shd": blocks.HIGHLIGHTED}
UNSEEN = ("vanish", "strike", "dstrike")
BODY_OUTLINE = "9"
DEEPEST_STYLE = 10
HYPERLINK = re.compile(r'HYPERLINK\s+"?([^"\s]+)')
RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")


@dataclass(frozen=True)
class Style:
    name: str
    level: int
    looks: dict[str, bool]


NO_STYLE = Style("", BODY, {})


def read(data: bytes) -> list[Block]:
    """Tracked changes are read as if accepted."""
    with refused_if_corrupt("Word file"):
        return with_typed_lists(within_limit(_Document(data).blocks()))


class _Document:
    def __init__(self, data: bytes) -> None:
        document = docx.Document(io.BytesIO(data))
        self.body = document.element.body
        defined = {style.get(f"{W}styleId"): style for style in document.styles.element.iter(f"{W}style")}
        self.styles = {name: _style(style, defined) for name, style in defined.items()}
        related = document.part.rels
        self.links = {name: link.target_ref for name, link in related.items() if link.is_external}
        self.notes = {
            (f"{note.tag}Reference", note.get(f"{W}id")): tidy("".join(text.text or "" for text in note.iter(f"{W}t")))
            for link in related.values()
            if link.reltype.endswith(("/footnotes", "/endnotes"))
            for note in oxml.parse_xml(link.target_part.blob)
        }
        self.cells: dict[Any, Cell] = {
            cell: (number, row_number, column)
            for number, table in enumerate(self.body.iter(f"{W}tbl"))
            for row_number, row in enumerate(table.findall(f"{W}tr"))
            for column, cell in enumerate(row.findall(f"{W}tc"))
        }

    def blocks(self) -> Iterator[Block]:
        for paragraph in self.body.iter(f"{W}p"):
            style = self.styles.get(_value(paragraph, "pPr", "pStyle"), NO_STYLE)
            if style.name.startswith("toc") or next(paragraph.iterancestors(FALLBACK), None) is not None:
                continue
            own = _level(paragraph)
            level = min(own, style.level) if style.level < ITEM or own == BODY else own
            lines: list[list[Run]] = [[]]
            for run in self._runs(paragraph, style):
                first, *others = run.text.split("\n")
                lines[-1].append(replace(run, text=first))
                lines += [[replace(run, text=other)] for other in others]
            found = [block_of(line, level, quoted="quote" in style.name) for line in lines]
            for number, block in enumerate([block for block in found if block.text] or found):
                under = BODY if number and block.is_item else level
                yield replace(block, level=under, cell=self.cells.get(paragraph.getparent()))

    def _runs(self, paragraph: Any, style: Style) -> Iterator[Run]:
        field, before = "", ""
        for run in paragraph.iter(f"{W}r"):
            parent = run.getparent()
            looks = style.looks | self.styles.get(_value(run, "rPr", "rStyle"), NO_STYLE).looks | _looks(run)
            is_unseen = any(map(looks.get, UNSEEN)) or parent.tag in (f"{W}moveFrom", f"{W}del")
            if is_unseen or next(run.iterancestors(f"{W}p")) is not paragraph:
                continue
            field += "".join(part.text or "" for part in run.findall(f"{W}instrText"))
            instructed = HYPERLINK.search(parent.get(f"{W}instr") or field)
            link = self.links.get(parent.get(RELATIONSHIP)) or (instructed[1] if instructed else "")
            if any(part.get(f"{W}fldCharType") == "end" for part in run):
                field = ""
            text = "".join(SPECIAL.get(part.tag) or (part.text or "") * (part.tag == f"{W}t") for part in run)
            if _value(run, "rPr", "vertAlign") == "superscript" and before.isdigit():
                text = text.translate(RAISED)  # or ten squared would read as 102
            before = text[-1:] or before
            # A link is underlined whether or not anyone marked it.
            marks = (mark for name, mark in MARKS.items() if looks.get(name) and not (link and name == "u"))
            note = " ".join(filter(None, (self.notes.get((part.tag, part.get(f"{W}id"))) for part in run)))
            yield Run(text, max(marks, default=0), link, note)


def _value(element: Any, *path: str) -> str | None:
    found = element.find("/".join(W + name for name in path))
    return None if found is None else found.get(f"{W}val", "")


def _style(style: Any, defined: dict[str, Any]) -> Style:
    """What a style does not set comes from the one that it is based on."""
    chain = [style]
    while (base := defined.get(_value(chain[-1], "basedOn") or "")) is not None and len(chain) < DEEPEST_STYLE:
        chain.append(base)
    name = (_value(style, "name") or "").lower()
    setting = (each for each in chain if _level(each) != BODY or _value(each, "pPr", "outlineLvl") == BODY_OUTLINE)
    level = TITLE if name == "title" else _level(next(setting, style))
    return Style(name, level, {look: is_on for each in reversed(chain) for look, is_on in _looks(each).items()})


def _level(element: Any) -> int:
    if (outline := _value(element, "pPr", "outlineLvl")) not in (None, BODY_OUTLINE):
        return int(outline or 0) + 1
    kind, _, number = (_value(element, "name") or "").lower().partition(" ")
    if kind == "heading" and number.isdigit():
        return int(number)
    if _value(element, "pPr", "numPr", "numId") not in (None, "0"):
        by_style = int(number[-1]) - 1 if number[-1:].isdigit() else 0  # as in "List Bullet 2"
        return ITEM + int(_value(element, "pPr", "numPr", "ilvl") or by_style)
    return BODY


def _looks(element: Any) -> dict[str, bool]:
    """The properties that it turns on or off."""
    found = {part.tag.removeprefix(W): part for part in element.iterfind(f"{W}rPr/*")}
    values = {
        name: part.get(f"{W}fill", "auto") if name == "shd" else part.get(f"{W}val") for name, part in found.items()
    }
    # A page that was pasted in brings its background along, so only a vivid shade is a highlight.
    if re.fullmatch("[0-9A-Fa-f]{6}", shade := values.get("shd") or "") and _is_grey(bytes.fromhex(shade)):
        values["shd"] = "none"
    return {name: value not in OFF for name, value in values.items()}


def _is_grey(colour: bytes) -> bool:
    return max(colour) - min(colour) < 32
