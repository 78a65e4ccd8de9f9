"""Pool files as tables: CSV, TSV and JSON Lines, in and out, and Excel workbooks in."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from engine.errors import Refusal
from engine.importers import columns
from engine.importers.archives import MEGABYTE, refused_if_corrupt
from engine.importers.columns import COLUMNS, FORMULA, Header, Record, Row
from engine.loading import deferred
from engine.text.normalise import tidy

if TYPE_CHECKING:
    import openpyxl
else:
    openpyxl = deferred("openpyxl")

MAX_BYTES = 50 * MEGABYTE
MAX_ROWS = 200_000
MAX_SHEET_COLUMNS = 50
HEADER_WITHIN = 50
DELIMITERS = ",;\t|"
FORMATS = ("csv", "tsv", "jsonl")
TOO_MANY_ROWS = f"That file has more than {MAX_ROWS:,} rows. Split it and import each part."


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise Refusal(f"That file is too large: the limit is {limit // MEGABYTE} MB. Split it and import each part.")


def is_table(text: str) -> bool:
    """Whether text of no stated format is one."""
    return _is_json(text) or not set(_header(text)[0].missing) - {"topic"}


def read(text: str, filename: str) -> list[Record]:
    is_json = PurePath(filename).suffix.lower() in (".jsonl", ".ndjson", ".json") or _is_json(text)
    return _counted(_json_lines(text) if is_json else _table(text))


def read_workbook(data: bytes) -> list[Record]:
    """Every visible sheet that has a header."""
    with refused_if_corrupt("Excel file"):
        sheets = [_sheet(title, rows) for title, rows in visible_sheets(data)]
        usable = [(header, rows) for header, rows in sheets if "text" not in header.missing] or sheets[:1]
        return _counted(chain.from_iterable(columns.records(*sheet, fills_down=True) for sheet in usable))


def write(rows: Iterable[Mapping[str, Any]], file_format: str) -> bytes:
    if file_format == "jsonl":
        return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()
    output = io.StringIO()
    writer = csv.writer(output, delimiter="\t" if file_format == "tsv" else ",", lineterminator="\n")
    writer.writerow(COLUMNS)
    for row in rows:
        cells = (_as_text(row[name]) for name in COLUMNS)
        writer.writerow(f"'{cell}" if FORMULA.match(cell) else cell for cell in cells)
    return output.getvalue().encode()


def format_of(filename: str) -> str:
    suffix = PurePath(filename).suffix.lower().removeprefix(".")
    if suffix not in FORMATS:
        raise Refusal("The file's name must end in .csv, .tsv or .jsonl, which sets its format.")
    return suffix


def _counted(found: Iterable[Record]) -> list[Record]:
    records = list(islice(found, MAX_ROWS + 1))
    if len(records) > MAX_ROWS:
        raise Refusal(TOO_MANY_ROWS)
    if not records:
        raise Refusal("That file has no rows. Give each unit a row with its topic, stance and text.")
    return records


def _is_json(text: str) -> bool:
    return bool(re.match(r'\s*\{\s*"', text))


def _as_text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(str, value))
    return "" if value is None else tidy(str(value))


def _json_lines(text: str) -> Iterator[Record]:
    if re.match(r"\s*(\[\s*\{|\{\s*\n)", text):
        raise Refusal("That file is JSON, but not JSON Lines. Write one whole object on each line, with no outer list.")
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            yield Record(number, {}, fault="not a JSON object")
            continue
        places, corpus = columns.layout(list(row))
        values = list(row.values())
        if any(isinstance(values[place], dict | list) for column, place in places.items() if column != "answers"):
            yield Record(number, {}, fault="a list or an object where text belongs")
        else:
            yield Record(number, {column: _as_text(values[place]) for column, place in places.items()}, corpus)


def visible_sheets(data: bytes) -> list[tuple[str, Iterator[Row]]]:
    """Each one's title and rows. A formula counts as the value that was last saved for it."""

    def rows(sheet: Any) -> Iterator[Row]:
        sheet.reset_dimensions()  # programs often state them wrongly
        for line, row in enumerate(sheet.iter_rows(max_col=MAX_SHEET_COLUMNS, values_only=True), 1):
            if any(cell is not None for cell in row):
                yield line, [_as_text(cell) for cell in row]

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    return [(sheet.title, rows(sheet)) for sheet in book.worksheets if sheet.sheet_state == "visible"]


def _sheet(title: str, remaining: Iterator[Row]) -> tuple[Header, Iterator[Row]]:
    top = list(islice(remaining, HEADER_WITHIN))
    header = columns.find_header(top, title)
    return header, chain((row for row in top if row[0] > header.line), remaining)


def _table(text: str) -> Iterator[Record]:
    header, delimiter = _header(text)
    if "text" in header.missing:
        return columns.records(header, [])
    try:
        rows = _rows(text, header.line, delimiter, csv.QUOTE_MINIMAL)
    except Refusal:
        if delimiter != "\t":
            raise
        rows = _rows(text, header.line, delimiter, csv.QUOTE_NONE)  # plain TSV has no quoting
    return columns.records(header, rows, delimiter=delimiter)


def _header(text: str) -> tuple[Header, str]:
    """The line that names most of the required columns, under whichever delimiter makes it do so."""
    lines = [line[:10_000] for line in islice(io.StringIO(text, newline=None), HEADER_WITHIN)]

    def split(delimiter: str) -> list[Row]:
        cells = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []) for line in lines)
        return list(enumerate(cells, 1))

    found = [(columns.find_header(split(delimiter)), delimiter) for delimiter in DELIMITERS]
    return min(found, key=lambda each: (each[0].rank, -len(each[0].places)))


def _rows(text: str, header_line: int, delimiter: str, quoting: Any) -> list[Row]:
    """The rows under the header that hold anything, each with the line that it starts on."""
    csv.field_size_limit(MAX_BYTES)  # so that a long cell costs only its own row
    lines = islice(io.StringIO(text, newline=None), header_line, None)
    reader = csv.reader(lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    line = header_line + 1
    try:
        for row in reader:
            if any(cell.strip() for cell in row) and len(rows) <= MAX_ROWS:
                rows.append((line, row))
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        raise Refusal(
            f"Line {line} cannot be read ({error}). Check that its quotation marks are closed, and that those "
            "inside a cell are doubled."
        ) from None
    return rows
