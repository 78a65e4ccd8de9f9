"""A club's list of motions, as it is kept: a spreadsheet, JSON Lines, or a document with one motion a line."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import PurePath
from typing import TYPE_CHECKING

from engine.errors import Refusal
from engine.guards.length import LONGEST_MOTION, LONGEST_SLIDE
from engine.importers import archives, formats, tables
from engine.importers.documents import headings, word
from engine.importers.documents.blocks import Block
from engine.importers.tables import Row, Sheet
from engine.loading import deferred
from engine.names import quoted, slug
from engine.text.normalise import tidy
from engine.text.sentences import ends_sentence

if TYPE_CHECKING:
    from engine.importers.documents import web
else:
    web = deferred("engine.importers.documents.web")

MAX_MOTIONS, MAX_MEGABYTES = 5000, 4
# The best name first: beside a column of motions, "topic" is a category.
MOTION_HEADERS = (
    re.compile(r"(?:\w+-)?(?:motion|resolution)s?|(?:motion|resolution)-(?:text|wording)"),
    re.compile("text"),
    re.compile("topics?"),
)
SLIDE_HEADERS = ("info", "slide", "context", "background")  # how the header starts
TITLE = "a title or a label"
_BULLET = re.compile(r"(?:[·•▪◦]|[-–*+] |\d{1,4}[.)] |#{1,6} )\s*")
_MOTION_LABEL = re.compile(r"(?i:motion) ?\d*\s*:\s*(?=\S)|[\w -]{1,20}[:–-] (?=TH[A-Z]{0,2} |This [Hh]ouse)")
_SLIDE_LABEL = re.compile(r"(\()?(?:info[ -]?slide|info|slide|context)\s*:\s*(?P<slide>.*)(?(1)\))", re.I | re.DOTALL)
_MARKUP = re.compile(r"</(?:p|div|li|b|i|em|strong|span|a)>|<br ?/?>|&(?:amp|nbsp|quot|#\d+);")
_ROUND = re.compile(r"\d|\b(?:round|(?:quarter|semi|octo)?finals?)\b", re.IGNORECASE)
LONGEST_LABEL = 5  # words


@dataclass(frozen=True)
class Listed:
    """With a `fault` it cannot be used, and with a `doubt` only if a moderator says so."""

    line: int
    text: str
    slide: str = ""
    fault: str = ""
    doubt: str = ""


@dataclass(frozen=True)
class MotionList:
    motions: list[Listed]
    notes: list[str] = field(default_factory=list)


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 1024 * 1024:
        raise Refusal(f"That file is too large for a list of motions: the limit is {MAX_MEGABYTES} MB.")


def read(data: bytes, filename: str) -> MotionList:
    check_size(len(data))
    notes: list[str] = []
    motions: list[Listed] = []
    for each in _opened(data, filename, notes):
        motions += [each] if each.text or each.fault else []
        if len(motions) > MAX_MOTIONS:
            raise Refusal(f"That file has more than {MAX_MOTIONS:,} motions, which is the limit.")
    if not motions:
        raise Refusal("That file holds no motion. Give each one a line, or a row under the header Motion.")
    return MotionList(motions, notes)


def write(motions: Iterable[tuple[str, str]]) -> bytes:
    """Motions with their slides, as JSON Lines."""
    lines = (json.dumps({"motion": text, "slide": slide}, ensure_ascii=False) + "\n" for text, slide in motions)
    return "".join(lines).encode()


def _opened(data: bytes, filename: str, notes: list[str]) -> Iterator[Listed]:
    if data.startswith(formats.ZIP):
        return _document(word.read(data)) if archives.main_folder(data) == "word" else _workbook(data, notes)
    text, suffix = formats.decoded(data), PurePath(filename).suffix.lower()
    if "\0" in text or data.startswith((b"%PDF", b"{\\rtf")) or suffix in (".html", ".htm"):
        raise Refusal("I cannot read motions from that kind of file. Save it as .xlsx, .csv, .docx or .txt.")
    if suffix in tables.JSON_SUFFIXES:
        return map(_json_motion, tables.json_lines(text))
    if suffix in (".md", ".markdown") and re.search(r"^\s*\|?[ :]*-+[ :]*\|", text, re.MULTILINE):
        return _document(web.read_markdown(text))
    top, delimiter = tables.best_header(text, _score)
    if _columns(top.cells) and len(top.cells) > 1:
        return _sheet(tables.delimited(text, delimiter, top.line))
    lines = tables.unfenced(text).expandtabs(4).splitlines()
    if suffix not in (".csv", ".tsv"):
        return _lines([(number, line, line.startswith("#")) for number, line in enumerate(lines, 1)])
    # With no header to say so, only a separator on every line means columns.
    filled = [line for line in text.splitlines() if line.strip()]
    throughout = (mark for mark in tables.DELIMITERS[::-1] if all(mark in line for line in filled))
    return _sheet(tables.delimited(text, next(throughout, ",")))


def _workbook(data: bytes, notes: list[str]) -> Iterator[Listed]:
    sheets = tables.workbook(data, 2 * MAX_MOTIONS)
    notes += [note for sheet in sheets for note in sheet.notes]
    filled = [sheet for sheet in sheets if sheet.rows]
    for sheet in filled:
        is_listed = any(
            _columns(row.cells) or any(map(_is_stated, row.filled)) for row in sheet.rows[: tables.HEADER_WITHIN]
        )
        if is_listed or len(filled) == 1:
            yield from _sheet(sheet)
        else:
            notes.append(f"The sheet {quoted(sheet.name)} was not read: none of its columns is headed Motion.")


def _document(blocks: Sequence[Block]) -> Iterator[Listed]:
    for table, group in groupby(blocks, key=lambda block: block.cell and block.cell[0]):
        if table is not None:
            yield from _sheet(tables.of_blocks(group))
            continue
        lines = []
        for block in group:
            lines += [(block.line, "", False)] * (block.apart or block.is_heading)
            lines.append((block.line, " " * (block.level if block.is_item else 10) + block.text, block.is_heading))
        yield from _lines(lines)


def _columns(headers: Sequence[str]) -> tuple[int, int | None] | None:
    """Where the motions and the slides are, if these are headers."""
    names = [slug(header[:60]) for header in headers]
    motion = next((at for known in MOTION_HEADERS for at, name in enumerate(names) if known.fullmatch(name)), None)
    slide = next((place for place, name in enumerate(names) if name.startswith(SLIDE_HEADERS)), None)
    return None if motion is None else (motion, slide)


def _score(cells: list[str]) -> tuple[bool, bool]:
    """A title can be the one word "Motions" too."""
    is_header = bool(_columns(cells))
    return is_header, is_header and sum(map(bool, cells)) > 1


def _sheet(sheet: Sheet) -> Iterator[Listed]:
    top = max(sheet.rows[: tables.HEADER_WITHIN], key=lambda row: _score(row.cells), default=Row(0, []))
    if not (columns := _columns(top.cells)) or len(top.filled) == 1:
        yield from _unheaded(sheet)
        return
    motion, slide = columns
    if [slug(header) for header in top.cells].count(slug(top.cells[motion])) > 1:
        raise Refusal(f"That file has two columns headed {tidy(top.cells[motion])}. Remove or rename one.")
    for row in sheet.rows:
        cells = row.cells + [""] * len(top.cells)
        if row.line > top.line and (fault := sheet.overflow(row, top.cells)):
            yield Listed(row.line, "", fault=f"there are {fault}")
        elif row.line > top.line and row.cells != top.cells:
            yield _listed(row.line, cells[motion], "" if slide is None else cells[slide])


def _unheaded(sheet: Sheet) -> Iterator[Listed]:
    """Of several cells, the motion is the one that is worded as a motion. A stray comma also makes two cells."""
    lines = []
    for row in sheet.rows:
        first, *others = row.filled
        stated = [cell for cell in row.filled if _is_stated(cell)] if others else [first]
        if len(stated) != 1 or (others and sheet.delimiter and stated == [first]):
            raise Refusal(
                f"Line {row.line} has several cells, and no column is headed Motion. Add that header, or save a plain "
                "list of motions as a .txt file."
            )
        slides = [cell for cell in row.filled if cell != stated[0] and ends_sentence(cell.strip())]
        lines += [(row.line, "", False)] * bool(others)
        lines += [(row.line, tidy(text), False) for text in (*stated, *(f"Info: {slide}" for slide in slides))]
    return _lines(lines)


def _json_motion(row: Row) -> Listed:
    if not (columns := _columns(row.names or [])):
        return Listed(row.line, "", fault='there is no JSON object with the key "motion"')
    return _listed(row.line, row.cells[columns[0]], "" if columns[1] is None else row.cells[columns[1]])


def _lines(lines: Sequence[tuple[int, str, bool]]) -> Iterator[Listed]:
    """Each line has its number, its text with any indent, and whether it is a heading."""
    said = [_bare(text) for _, text, _ in lines if text.strip() and not _SLIDE_LABEL.match(_bare(text))]
    is_formal = 2 * sum(map(_is_stated, said)) >= sum(not _is_label(text) for text in said)
    for is_filled, paragraph in groupby(lines, key=lambda line: bool(line[1].strip())):
        found: list[Listed] = []  # a slide stands here with no text
        indent, is_headed = 0, False
        for number, line, is_heading in paragraph if is_filled else ():
            text, own = _bare(line), len(line) - len(line.lstrip())
            last = found[-1] if found else Listed(0, TITLE, doubt=TITLE)
            is_other = not _is_stated(text)
            is_slide = is_other and not last.doubt and (own > indent or not last.text) and not _is_label(text)
            if (labelled := _SLIDE_LABEL.fullmatch(text)) and is_headed and not last.doubt and len(found) == 1:
                found[-1] = replace(last, slide=labelled["slide"])
            elif labelled:
                found.append(Listed(number, "", labelled["slide"] or " "))
            elif is_slide and (is_formal or own > indent):
                found[-1] = replace(last, slide=f"{last.slide}\n{text}")
            elif is_other and is_formal and ends_sentence(text) and not text.endswith("?") and text.count(" ") > 12:
                found.append(Listed(number, "", text))
            elif not _columns([text]):
                is_title = is_other and (is_heading or _is_label(text) or (is_formal and number == lines[0][0]))
                found.append(Listed(number, text, doubt=TITLE * is_title))
                indent, is_headed = own, is_heading
        yield from (replace(each, text=each.text[:LONGEST_MOTION]) for each in found if each.doubt)
        yield from _with_slides([each for each in found if not each.doubt])


def _with_slides(found: list[Listed]) -> Iterator[Listed]:
    """A paragraph that opens or closes with a slide shows on which side of its motion each one stands."""
    motions = [at for at, each in enumerate(found) if each.text]
    slides = {at: each for at, each in enumerate(found) if not each.text}
    step = 0 if not found or bool(found[0].text) == bool(found[-1].text) else 1 if found[0].text else -1
    for at in motions:
        own = list(slides) if len(motions) == 1 else [at + step] * (at + step in slides)
        yield _listed(found[at].line, found[at].text, "\n".join([found[at].slide, *(slides.pop(n).slide for n in own)]))
    unclear = "I cannot tell whose info slide this is: give it and its motion a paragraph of their own"
    yield from (Listed(slide.line, "", slide.slide, fault=unclear) for slide in slides.values())


def _bare(line: str) -> str:
    text = _without(_BULLET, tidy(line))
    return text[2:-2] if text.startswith("**") and text.endswith("**") else text


def _is_stated(text: str) -> bool:
    text = _bare(text)
    is_worded = headings.motion_in(text[:LONGEST_MOTION], is_title=not ends_sentence(text) or text.count(" ") < 12)[0]
    return bool(is_worded or _MOTION_LABEL.match(text) or "this house" in text.lower()) and not _SLIDE_LABEL.match(text)


def _is_label(text: str) -> bool:
    is_short = text.count(" ") < LONGEST_LABEL and not ends_sentence(text) and not _is_stated(text)
    return text.endswith(":") or " " not in text or (is_short and bool(": " in text or _ROUND.search(text)))


def _listed(line: int, motion: str, slide: str = "") -> Listed:
    text = _without(_MOTION_LABEL, _bare(_as_shown(motion)))
    slide = "\n".join(filter(None, map(tidy, _as_shown(slide).splitlines())))
    slide = labelled["slide"] if (labelled := _SLIDE_LABEL.fullmatch(slide)) else slide
    for name, size, limit in (("motion", len(text), LONGEST_MOTION), ("info slide", len(slide), LONGEST_SLIDE)):
        if size > limit:
            return Listed(line, "", text, fault=f"the {name} has {size:,} characters, and the limit is {limit:,}")
    if not slug(text):
        return Listed(line, "", slide, fault="there is an info slide but no motion" if slide else "")
    return Listed(line, text, slide, doubt="" if " " in text else "one word is not a motion")


def _as_shown(cell: str) -> str:
    """Tabbycat keeps a slide as HTML."""
    return "\n".join(web.lines_of(cell)) if _MARKUP.search(cell) else cell


def _without(opening: re.Pattern[str], text: str) -> str:
    return text[found.end() :] if (found := opening.match(text)) else text
