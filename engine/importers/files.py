"""Pool files: CSV, TSV and JSON Lines, in and out, and Excel workbooks in."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath
from typing import Any

from engine.errors import Refusal
from engine.importers import columns, tables
from engine.importers.archives import MEGABYTE
from engine.importers.columns import COLUMNS, FORMULA, Record
from engine.names import quoted
from engine.text.normalise import tidy

MAX_BYTES = 50 * MEGABYTE
FORMATS = ("csv", "tsv", "jsonl")


@dataclass(frozen=True)
class Table:
    records: list[Record]
    notes: Sequence[str] = ()  # what was not read


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise Refusal(f"That file is too large: the limit is {limit // MEGABYTE} MB. Split it and import each part.")


def is_table(text: str) -> bool:
    """Whether text of no stated format is one."""
    return tables.is_json(text) or columns.Header.of(tables.best_header(text, columns.score)[0]).is_whole


def read(text: str, filename: str) -> Table:
    if PurePath(filename).suffix.lower() in tables.JSON_SUFFIXES or tables.is_json(text):
        return Table(_counted(map(columns.json_record, tables.json_lines(text))))
    top, delimiter = tables.best_header(text, columns.score)
    columns.Header.of(top).check()
    return Table(_counted(columns.records(tables.delimited(text, delimiter, top.line))))


def read_workbook(data: bytes) -> Table:
    """Every visible sheet that has a header. The others are named."""
    sheets = tables.workbook(data)
    filled = [sheet for sheet in sheets if sheet.rows]
    usable = [sheet for sheet in filled if "text" not in columns.header_of(sheet).missing] or filled[:1]
    notes = [note for sheet in sheets for note in sheet.notes]
    notes += [
        f"The sheet {quoted(sheet.name)} was not read: none of its columns is headed text, argument or point."
        for sheet in filled
        if all(sheet is not other for other in usable)
    ]
    return Table(_counted(record for sheet in usable for record in columns.records(sheet)), notes)


def write(rows: Iterable[Mapping[str, Any]], file_format: str) -> bytes:
    if file_format == "jsonl":
        return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()
    output = io.StringIO()
    writer = csv.writer(output, delimiter="\t" if file_format == "tsv" else ",", lineterminator="\n")
    writer.writerow(COLUMNS)
    for row in rows:
        cells = (tidy(tables.as_text(row[name])) for name in COLUMNS)
        writer.writerow(f"'{cell}" if FORMULA.match(cell) else cell for cell in cells)
    return output.getvalue().encode()


def format_of(filename: str) -> str:
    suffix = PurePath(filename).suffix.lower().removeprefix(".")
    if suffix not in FORMATS:
        raise Refusal("The file's name must end in .csv, .tsv or .jsonl, which sets its format.")
    return suffix


def _counted(found: Iterator[Record]) -> list[Record]:
    records = list(islice(found, tables.MAX_ROWS + 1))
    if len(records) > tables.MAX_ROWS:
        raise Refusal(tables.TOO_MANY_ROWS)
    if not records:
        raise Refusal("That file has no rows. Give each unit a row with its topic, stance and text.")
    return records
