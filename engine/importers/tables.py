"""Tables of any kind as rows of text: CSV and TSV, JSON Lines, Excel workbooks and a document's tables."""

import csv
import io
import json
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any

from engine.errors import Refusal
from engine.importers.archives import refused_if_corrupt
from engine.importers.documents.blocks import Block
from engine.loading import deferred
from engine.names import quoted

if TYPE_CHECKING:
    import openpyxl
else:
    openpyxl = deferred("openpyxl")
etree, relationships, coordinates = map(deferred, ("lxml.etree", "openpyxl.packaging.relationship", "openpyxl.utils"))

MAX_ROWS = 200_000
MAX_SHEET_COLUMNS = 50
HEADER_WITHIN = 50
DELIMITERS = ",;\t|"
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
FENCE = re.compile(r"^ {0,3}(?:```|~~~)\w*[ \t]*(?=\r|$)", re.MULTILINE)
FORMULA_LINK = re.compile(r'HYPERLINK\("([^"]+)"', re.IGNORECASE)
TOO_MANY_ROWS = f"That file has more than {MAX_ROWS:,} rows. Split it and import each part."


@dataclass(frozen=True, slots=True)
class Row:
    """`links` has the addresses behind cells, by column. `names` are the keys of a JSON object."""

    line: int
    cells: list[str]
    links: Mapping[int, str] | None = None
    names: list[str] | None = None
    fault: str = ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]


@dataclass(frozen=True)
class Sheet:
    """The rows that hold anything. With no `delimiter`, cells may have been merged."""

    rows: list[Row]
    name: str = ""
    delimiter: str = ""
    notes: list[str] = field(default_factory=list)  # what was not read

    def overflow(self, row: Row, header: Sequence[str]) -> str:
        """Why the row does not fit under the header, or ""."""
        is_wider = self.delimiter and any(cell.strip() for cell in row.cells[len(header) :])
        return f'more cells than headers (put text that holds "{self.delimiter}" in quotes)' if is_wider else ""


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*\{\s*"', unfenced(text[:200])))


def unfenced(text: str) -> str:
    """Chat models hand over a table inside a Markdown fence."""
    return FENCE.sub("", text)


def best_header(text: str, score: Callable[[list[str]], Any]) -> tuple[Row, str]:
    """The first line, and the delimiter, that score highest as a header."""
    lines = [line[:10_000] for line in islice(io.StringIO(text, newline=None), HEADER_WITHIN)] or [""]
    found = (
        (Row(number, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])), delimiter)
        for number, line in enumerate(lines, 1)
        for delimiter in DELIMITERS
    )
    return max(found, key=lambda each: score(each[0].cells))


def delimited(text: str, delimiter: str, header_line: int = 1) -> Sheet:
    """Each line above the header is a row of its own, whatever its quotation marks."""
    lines = io.StringIO(unfenced(text), newline=None).readlines()
    above = [_rows([line], number, delimiter, strict=False) for number, line in enumerate(lines[: header_line - 1], 1)]
    try:
        rows = _rows(lines[header_line - 1 :], header_line, delimiter)
    except Refusal:
        if delimiter != "\t":
            raise
        rows = _rows(lines[header_line - 1 :], header_line, delimiter, csv.QUOTE_NONE)  # plain TSV has no quoting
    return Sheet([*(row for rows in above for row in rows), *rows], delimiter=delimiter)


def json_lines(text: str) -> Iterator[Row]:
    """A list of plain values becomes words with spaces between, but only under the key "answers"."""
    if re.match(r"\s*(\[\s*\{|\{\s*\n)", text):
        raise Refusal("That file is JSON, but not JSON Lines. Write one whole object on each line, with no outer list.")
    for number, line in enumerate(io.StringIO(unfenced(text), newline=None), 1):
        try:
            row = json.loads(line) if line.strip() else {}
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            yield Row(number, [], fault="not a JSON object")
        elif row:
            plain = {
                name: value for name, value in row.items() if name == "answers" or not isinstance(value, dict | list)
            }
            fault = "a list or an object where text belongs" if len(plain) < len(row) else ""
            yield Row(number, [as_text(plain.get(name)) for name in row], names=list(row), fault=fault)


def as_text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(str, value))
    return "" if value is None else unicodedata.normalize("NFC", str(value))


def of_blocks(blocks: Iterable[Block]) -> Sheet:
    """The blocks of one of a document's tables."""
    rows = []
    for _, group in groupby(blocks, key=lambda block: block.cell and block.cell[1]):
        row = list(group)
        cells = [""] * MAX_SHEET_COLUMNS
        for block in row:
            if block.cell and 0 <= (column := block.cell[2]) < MAX_SHEET_COLUMNS:
                cells[column] = f"{cells[column]}\n{block.text}".strip()
        rows.append(Row(row[0].line, cells))
    return Sheet(rows)


def workbook(data: bytes, most_rows: int = MAX_ROWS) -> list[Sheet]:
    """As its author sees it. A formula counts as the value that was last saved for it."""
    with refused_if_corrupt("Excel file"), zipfile.ZipFile(io.BytesIO(data)) as archive:
        markup = (archive.read(name) for name in archive.namelist() if re.fullmatch(r"xl/worksheets/[^/]+", name))
        # Counted in the markup, since parsing so many takes half a minute.
        if sum(b"v>" in row or b"is>" in row for each in markup for row in each.split(b"row>")) > most_rows + 1:
            raise Refusal(TOO_MANY_ROWS.replace(f"{MAX_ROWS:,}", f"{most_rows:,}"))
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        return [_sheet(archive, sheet) for sheet in book.worksheets]


def _sheet(archive: zipfile.ZipFile, sheet: Any) -> Sheet:
    if sheet.sheet_state != "visible":
        return Sheet([], sheet.title, notes=[f"The hidden sheet {quoted(sheet.title)} was not read."])
    hidden, links = _hidden_and_links(archive, sheet._worksheet_path)
    sheet.reset_dimensions()  # programs often state them wrongly
    rows = [
        Row(line, [as_text(cell) for cell in row], links.get(line))
        for line, row in enumerate(sheet.iter_rows(max_col=MAX_SHEET_COLUMNS, values_only=True), 1)
        if row.count(None) < len(row)
    ]
    seen = [row for row in rows if row.line not in hidden]
    note = f"Hidden rows of the sheet {quoted(sheet.title)} that were not read: {len(rows) - len(seen):,}."
    return Sheet(seen, sheet.title, notes=[note] * (len(seen) < len(rows)))


def _hidden_and_links(archive: zipfile.ZipFile, path: str) -> tuple[set[int], dict[int, dict[int, str]]]:
    """openpyxl gives neither when it streams a sheet."""
    listed = relationships.get_rels_path(path)
    related = relationships.get_dependents(archive, listed) if listed in archive.namelist() else []
    targets = {each.Id: each.Target for each in related}
    hidden: set[int] = set()
    links: dict[int, dict[int, str]] = {}
    tags = ("{*}row", "{*}f", "{*}hyperlink")
    for _, element in etree.iterparse(archive.open(path), tag=tags, resolve_entities=False):
        if element.tag.endswith("row"):
            hidden |= {int(element.get("r", 0))} if element.get("hidden") in ("1", "true") else set()
            element.clear()
            continue
        formula = FORMULA_LINK.search(element.text or "")
        target = next((targets.get(value) for name, value in element.items() if name.endswith("}id")), None)
        place = element.getparent().get("r") if formula else element.get("ref")
        if place and (link := formula[1] if formula else target):
            line, column = coordinates.coordinate_to_tuple(place.partition(":")[0])
            links.setdefault(line, {})[column - 1] = link
    return hidden, links


def _rows(
    lines: list[str], first: int, delimiter: str, quoting: Any = csv.QUOTE_MINIMAL, strict: bool = True
) -> list[Row]:
    csv.field_size_limit(2**30)  # so that a long cell costs only its own row
    reader = csv.reader(lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=strict)
    rows: list[Row] = []
    line = first
    try:
        for cells in reader:
            rows += [Row(line, cells)] if any(cell.strip() for cell in cells) else []
            line = first + reader.line_num
            if len(rows) > MAX_ROWS + 1:
                raise Refusal(TOO_MANY_ROWS)
    except csv.Error as error:
        raise Refusal(
            f"Line {line} cannot be read ({error}). Check that its quotation marks are closed, and that those "
            "inside a cell are doubled."
        ) from None
    return rows
