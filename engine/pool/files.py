"""Pool files as tables of text: CSV, TSV and JSON Lines, in and out."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath
from typing import Any

from engine.errors import Refusal
from engine.names import slug
from engine.text.normalise import tidy

MEGABYTE = 1024 * 1024
MAX_BYTES = 50 * MEGABYTE
MAX_ROWS = 200_000
HEADER_WITHIN = 50
DELIMITERS = ",;\t|"
FORMATS = ("csv", "tsv", "jsonl")
COLUMNS = (
    *("topic", "stance", "text", "role", "source", "quality"),
    *("link", "frame", "appeal", "question", "key", "answers", "motion"),
)
# For each column, the headers that may stand for it. The first one present is read.
HEADERS = {name: (name,) for name in COLUMNS} | {
    "topic": ("topic", "motion"),
    "stance": ("stance", "side", "stance-wa"),
    "text": ("text", "argument", "key-point"),
    "quality": ("quality", "wa"),
    "link": ("link", "url"),
    "agreement": ("stance-wa-conf",),
}
REQUIRED = ("topic", "stance", "text")
CORPORA = {"IBM-Rank-30k": {"argument", "wa", "stance-wa"}, "ArgKP": {"arg-id", "argument"}}
# A cell that already looks escaped is escaped again, so that importing takes off exactly what exporting put on.
FORMULA = re.compile("'*[=+\\-@＝＋－＠]")


@dataclass(frozen=True, slots=True)
class Record:
    """One row, by column. `corpus` names the crowd corpus whose headers it has, and `fault` why it is unreadable."""

    line: int
    cells: Mapping[str, str]
    corpus: str = ""
    fault: str = ""


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise Refusal(f"That file is too large: the limit is {limit // MEGABYTE} MB. Split it and import each part.")


def read(data: bytes, filename: str) -> list[Record]:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal('That file is not UTF-8 text. Save it as "CSV UTF-8" and import it again.') from None
    is_json = PurePath(filename).suffix.lower() in (".jsonl", ".ndjson", ".json") or re.match(r'\s*\{\s*"', text)
    records = list(islice(_json_lines(text) if is_json else _table(text), MAX_ROWS + 1))
    if len(records) > MAX_ROWS:
        raise Refusal(f"That file has more than {MAX_ROWS:,} rows. Split it and import each part.")
    if not records:
        raise Refusal("That file has no rows. Give each unit a row with its topic, stance and text.")
    return records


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


def _layout(headers: Sequence[str]) -> tuple[dict[str, int], str]:
    """Where each known column is, and which corpus has these headers."""
    names = [slug(header) for header in headers]
    found = {column: [names.index(name) for name in known if name in names] for column, known in HEADERS.items()}
    corpus = next((corpus for corpus, own in CORPORA.items() if own <= set(names)), "")
    return {column: places[0] for column, places in found.items() if places}, corpus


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
        places, corpus = _layout(list(row))
        values = list(row.values())
        if any(isinstance(values[place], dict | list) for column, place in places.items() if column != "answers"):
            yield Record(number, {}, fault="a list or an object where text belongs")
        else:
            yield Record(number, {column: _as_text(values[place]) for column, place in places.items()}, corpus)


def _table(text: str) -> Iterator[Record]:
    header_line, delimiter, headers = _find_header(text)
    places, corpus = _layout(headers)
    names = [slug(header) for header in headers]
    for column, place in places.items():
        if names.count(names[place]) > 1:
            raise Refusal(f"The header on line {header_line} has two {column} columns. Remove or rename one.")
    try:
        rows = _rows(text, header_line, delimiter, csv.QUOTE_MINIMAL)
    except Refusal:
        if delimiter != "\t":
            raise
        rows = _rows(text, header_line, delimiter, csv.QUOTE_NONE)  # plain TSV has no quoting
    for line, row in rows:
        if any(cell.strip() for cell in row[len(headers) :]):
            yield Record(line, {}, fault=f'more cells than headers (put text that holds "{delimiter}" in quotes)')
        elif row != headers:
            cells = {column: _unescaped(tidy(row[place])) for column, place in places.items() if place < len(row)}
            yield Record(line, cells, corpus)


def _unescaped(cell: str) -> str:
    return cell.removeprefix("'") if FORMULA.match(cell) else cell


def _find_header(text: str) -> tuple[int, str, list[str]]:
    """The first line that names the required columns, under whichever delimiter makes it do so."""
    closest: tuple[str, ...] = REQUIRED
    for number, line in enumerate(islice(io.StringIO(text, newline=None), HEADER_WITHIN), 1):
        for delimiter in DELIMITERS:
            headers = next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True), [])
            missing = tuple(column for column in REQUIRED if column not in _layout(headers)[0])
            if not missing:
                return number, delimiter, headers
            closest = min(closest, missing, key=len)
    if "\0" in text:
        raise Refusal('That file is not UTF-8 text. Save it as "CSV UTF-8" and import it again.')
    raise Refusal(
        f"That file has no column for: {', '.join(closest)}. Start it with the header row topic,stance,text "
        "and give each unit a row."
    )


def _rows(text: str, header_line: int, delimiter: str, quoting: Any) -> list[tuple[int, list[str]]]:
    """The rows under the header that hold anything, each with the line that it starts on."""
    lines = islice(io.StringIO(text, newline=None), header_line, None)
    reader = csv.reader(lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)
    rows: list[tuple[int, list[str]]] = []
    line = header_line + 1
    try:
        for row in reader:
            if any(cell.strip() for cell in row) and len(rows) <= MAX_ROWS:
                rows.append((line, row))
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        raise Refusal(
            f"Line {line} cannot be read ({error}). Check that its quotation marks are closed, that those inside "
            "a cell are doubled, and that its text has at most 500 characters."
        ) from None
    return rows
