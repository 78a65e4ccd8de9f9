"""Word files: heading styles, list levels, and the marks that debaters put on what they read aloud."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.importers.archives import refused_if_corrupt
from engine.importers.documents.blocks import BODY, ITEM, TITLE, Block, Run, block_of, within_limit
from engine.importers.documents.headings import side_by_side
from engine.importers.documents.plain import with_typed_lists
from engine.loading import deferred

if TYPE_CHECKING:
    import docx
else:
    docx = deferred("docx")

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # a second copy of a text box
SPECIAL = {f"{W}tab": " ", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
OFF = ("0", "false", "none", "auto", "FFFFFF")
BODY_OUTLINE = "9"


@dataclass(frozen=True)
class Style:
    name: str = ""
    level: int = BODY
    marked: bool = False


def read(data: bytes) -> list[Block]:
    """Tracked changes are read as if accepted."""
    with refused_if_corrupt("Word file"):
        document = docx.Document(io.BytesIO(data))
        styles = {style.style_id: _style(style) for style in document.styles}
        links = {name: link.target_ref for name, link in document.part.rels.items() if link.is_external}
        for table in list(document.element.body.iter(f"{W}tbl")):
            _read_by_column(table)
        paragraphs = document.element.body.iter(f"{W}p")
        blocks = (block for paragraph in paragraphs for block in _blocks(paragraph, styles, links))
        return with_typed_lists(within_limit(blocks))


def _read_by_column(table: Any) -> None:
    rows = [row.findall(f"{W}tc") for row in table.findall(f"{W}tr")]
    table.extend(side_by_side(rows, lambda cell: "".join(text.text or "" for text in cell.iter(f"{W}t"))))


def _value(element: Any, *path: str) -> str | None:
    found = element.find("/".join(W + name for name in path))
    return None if found is None else found.get(f"{W}val", "")


def _style(style: Any) -> Style:
    name = (style.name or "").lower()
    return Style(name, TITLE if name == "title" else _level(style.element), _is_marked(style.element))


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


def _is_marked(element: Any) -> bool:
    return any(_value(element, "rPr", mark) not in (None, *OFF) for mark in ("b", "u", "highlight"))


def _blocks(paragraph: Any, styles: dict[str, Style], links: dict[str, str]) -> Iterator[Block]:
    style = styles.get(_value(paragraph, "pPr", "pStyle") or "", Style())
    if style.name.startswith("toc") or next(paragraph.iterancestors(FALLBACK), None) is not None:
        return
    own = _level(paragraph)
    level = min(own, style.level) if style.level < ITEM or own == BODY else own
    lines: list[list[Run]] = [[]]
    for run in paragraph.iter(f"{W}r"):
        is_hidden = _value(run, "rPr", "vanish") not in (None, *OFF) or run.getparent().tag == f"{W}moveFrom"
        if is_hidden or next(run.iterancestors(f"{W}p")) is not paragraph:
            continue
        text = "".join(SPECIAL.get(part.tag) or (part.text or "") * (part.tag == f"{W}t") for part in run)
        link = links.get(run.getparent().get(RELATIONSHIP), "")
        by_style = styles.get(_value(run, "rPr", "rStyle") or "", Style()).marked
        marked = not link and (_is_marked(run) or by_style)
        first, *others = text.split("\n")
        lines[-1].append(Run(first, marked, link))
        lines += [[Run(other, marked, link)] for other in others]
    for line in lines:
        yield block_of(line, level, quoted="quote" in style.name)
