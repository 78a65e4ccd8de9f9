"""A club's list of motions, as it is kept: a spreadsheet, JSON Lines, or a document with one motion a line."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import PurePath

from engine.errors import Refusal
from engine.guards.length import LONGEST_MOTION, LONGEST_SLIDE
from engine.importers import archives, files, formats
from engine.importers.documents import word
from engine.importers.files import DELIMITERS, HEADER_WITHIN
from engine.names import slug
from engine.text.normalise import tidy

MAX_MOTIONS, MAX_MEGABYTES = 5000, 4
# The best name first: beside a column of motions, "topic" is a category.
MOTION_HEADERS = ("motion", "motions", "motion-text", "resolution", "resolutions", "text", "topic")
SLIDE_HEADERS = ("info", "slide", "context")  # how the header starts
_BULLET = re.compile(r"(?:[·•▪◦]|[-–*+] |\d{1,4}[.)] )\s*")
_MOTION_LABEL = re.compile(r"motion ?\d*\s*:\s*", re.IGNORECASE)
_SLIDE_LABEL = re.compile(r"(\()?(?:info[ -]?slide|info|slide)\s*:\s*(?P<slide>.*)(?(1)\))", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class Row:
    line: int
    text: str
    slide: str = ""
    fault: str = ""  # why it cannot be used


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 1024 * 1024:
        raise Refusal(f"That file is too large for a list of motions: the limit is {MAX_MEGABYTES} MB.")


def read(data: bytes, filename: str) -> list[Row]:
    check_size(len(data))
    rows = list(islice((row for row in _opened(data, filename) if row.text or row.fault), MAX_MOTIONS + 1))
    if len(rows) > MAX_MOTIONS:
        raise Refusal(f"That file has more than {MAX_MOTIONS:,} motions, which is the limit.")
    if not rows:
        raise Refusal("That file holds no motion. Give each one a line, or a row under the header Motion.")
    return rows


def write(motions: Iterable[tuple[str, str]]) -> bytes:
    """Motions with their slides, as JSON Lines."""
    lines = (json.dumps({"motion": text, "slide": slide}, ensure_ascii=False) + "\n" for text, slide in motions)
    return "".join(lines).encode()


def _opened(data: bytes, filename: str) -> Iterator[Row]:
    if data.startswith(formats.ZIP):
        if archives.main_folder(data) != "word":
            return _workbook(data)
        return _text(["" if block.is_heading else block.text for block in word.read(data)])
    text, suffix = formats.decoded(data), PurePath(filename).suffix.lower()
    if "\0" in text or data.startswith((b"%PDF", b"{\\rtf")) or suffix in (".html", ".htm"):
        raise Refusal("I cannot read motions from that kind of file. Save it as .xlsx, .csv, .docx or .txt.")
    lines = io.StringIO(text, newline=None).readlines()
    if suffix in (".jsonl", ".ndjson", ".json"):
        return _json_lines(lines)
    return _table(lines) or (_one_column(lines) if suffix in (".csv", ".tsv") else _text(lines))


def _workbook(data: bytes) -> Iterator[Row]:
    """Every sheet with a column of motions, or else the first, if it is a plain list."""
    with archives.refused_if_corrupt("Excel file"):
        sheets = [list(islice(rows, HEADER_WITHIN + MAX_MOTIONS + 1)) for _, rows in files.visible_sheets(data)]
    tops = [
        [(place, cells) for place, (_, cells) in enumerate(rows[:HEADER_WITHIN]) if _columns(cells)] for rows in sheets
    ]
    for rows, top in zip(sheets, tops, strict=True):
        if top:
            place, headers = max(top, key=lambda header: _is_wide(header[1]))
            yield from _under(headers, rows[place + 1 :], ",")
    if sheets and not any(tops):
        yield from _unheaded(sheets[0])


def _row(line: int, motion: str, slide: str = "") -> Row:
    text = _without(_MOTION_LABEL, _without(_BULLET, tidy(motion)))
    slide = "\n".join(filter(None, map(tidy, slide.splitlines())))
    slide = labelled["slide"] if (labelled := _SLIDE_LABEL.fullmatch(slide)) else slide
    for name, size, limit in (("motion", len(text), LONGEST_MOTION), ("info slide", len(slide), LONGEST_SLIDE)):
        if size > limit:
            return Row(line, "", fault=f"the {name} has {size:,} characters, and the limit is {limit:,}")
    if not slug(text):
        return Row(line, "", fault="there is an info slide but no motion" if slide else "")
    return Row(line, text, slide) if " " in text else Row(line, "", fault="one word is not a motion")


def _without(opening: re.Pattern[str], text: str) -> str:
    return text[found.end() :] if (found := opening.match(text)) else text


def _columns(headers: Sequence[str]) -> tuple[int, int | None] | None:
    """Where the motions and the slides are, if these are headers."""
    names = [slug(header) for header in headers]
    motion = next((names.index(name) for name in MOTION_HEADERS if name in names), None)
    slide = next((place for place, name in enumerate(names) if name.startswith(SLIDE_HEADERS)), None)
    return None if motion is None else (motion, slide)


def _is_wide(cells: Sequence[str]) -> bool:
    return sum(map(bool, cells)) > 1


def _table(lines: list[str]) -> Iterator[Row] | None:
    """The rows under the first line that heads a column as motions. A title can be the one word "Motions" too."""
    found = []
    for number, line in enumerate(lines[:HEADER_WITHIN], 1):
        for delimiter in DELIMITERS:
            headers = next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True), [])
            if _columns(headers):
                found.append((_is_wide(headers), number, delimiter, headers))
    if not found:
        return None
    _, number, delimiter, headers = max(found, key=lambda header: header[0])
    return _under(headers, _cells(lines, number, delimiter), delimiter) if len(headers) > 1 else None


def _under(headers: list[str], rows: Iterable[tuple[int, list[str]]], delimiter: str) -> Iterator[Row]:
    motion, slide = _columns(headers) or (0, None)
    if [slug(header) for header in headers].count(slug(headers[motion])) > 1:
        raise Refusal(f"That file has two columns headed {tidy(headers[motion])}. Remove or rename one.")
    for line, cells in rows:
        cells += [""] * (len(headers) - len(cells))
        if any(cell.strip() for cell in cells[len(headers) :]):
            yield Row(
                line, "", fault=f'there are more cells than headers (put text that holds "{delimiter}" in quotes)'
            )
        elif cells != headers:
            yield _row(line, cells[motion], "" if slide is None else cells[slide])


def _cells(lines: list[str], skipped: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines[skipped:], delimiter=delimiter, skipinitialspace=True, strict=True)
    line = skipped + 1
    try:
        for cells in reader:
            yield line, cells
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise Refusal(f"Line {line} cannot be read ({error}). Check that its quotation marks are closed.") from None


def _one_column(lines: list[str]) -> Iterator[Row]:
    # With no header to say so, only a separator on every line means columns.
    throughout = (mark for mark in DELIMITERS[::-1] if all(mark in line for line in lines if line.strip()))
    return _unheaded(_cells(lines, 0, next(throughout, ",")))


def _unheaded(rows: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    for line, cells in rows:
        filled = [cell for cell in cells if cell.strip()]
        if len(filled) > 1:
            raise Refusal(
                f"Line {line} has several cells, and no column is headed Motion. Add that header, or save a plain "
                "list of motions as a .txt file."
            )
        if filled and not _columns(filled):
            yield _row(line, filled[0])


def _text(lines: list[str]) -> Iterator[Row]:
    """A line labelled as an info slide belongs to the one motion in its paragraph."""
    numbered = [(number, tidy(line)) for number, line in enumerate(lines, 1)]
    for _, paragraph in groupby(numbered, key=lambda entry: bool(entry[1])):
        entries = [(number, _without(_BULLET, line)) for number, line in paragraph if not _is_heading(line)]
        slides = {number: line for number, line in entries if _SLIDE_LABEL.fullmatch(line)}
        motions = [(number, line) for number, line in entries if number not in slides]
        if len(motions) == 1:
            yield _row(*motions[0], "\n".join(slides.values()))
            continue
        if entries and (entries[0][0] in slides) != (entries[-1][0] in slides):
            # A paragraph that opens or closes with a slide shows on which side of its motion each one stands.
            step = -1 if entries[0][0] in slides else 1
            yield from [_row(number, line, slides.pop(number + step, "")) for number, line in motions]
        else:
            yield from (_row(number, line) for number, line in motions)
        unclear = "I cannot tell whose info slide this is: give it and its motion a paragraph of their own"
        yield from (Row(number, "", fault=unclear) for number in slides)


def _is_heading(line: str) -> bool:
    return not line or line.startswith(("# ", "##")) or line.endswith(":") or bool(_columns([line]))


def _json_lines(lines: list[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        try:
            row = json.loads(line) if line.strip() else {"motion": ""}
        except (ValueError, RecursionError):
            row = None
        if isinstance(row, dict) and _columns(list(row)):
            cells = [value if isinstance(value, str) else "" for value in row.values()]
            yield from _under(list(row), [(number, cells)], ",")
        else:
            yield Row(number, "", fault='there is no JSON object with the key "motion"')
