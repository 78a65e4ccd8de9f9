"""Opening a file of any kind as a table, a map or a document. Needs no model."""

import re
from dataclasses import dataclass
from pathlib import PurePath
from typing import TYPE_CHECKING

from engine.errors import Refusal
from engine.importers import archives, files
from engine.importers.columns import Record
from engine.importers.documents import pdf, plain, word
from engine.importers.documents.blocks import Block
from engine.importers.documents.citations import Cite
from engine.importers.documents.outline import Outline, outline
from engine.importers.maps import argdown, kialo
from engine.importers.maps.tree import ArgumentMap
from engine.loading import deferred

if TYPE_CHECKING:
    import bs4

    from engine.importers.documents import web
else:
    bs4, web = deferred("bs4"), deferred("engine.importers.documents.web")

TABLES = (".csv", ".tsv", ".jsonl", ".ndjson", ".json")
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
BINARY_KINDS = {".docx": "Word file", ".xlsx": "Excel file", ".pdf": "PDF"}
MAX_MAP_CHARACTERS = 5 * archives.MEGABYTE
MARKDOWN = re.compile(r"^#{1,6} \S|\*\*\S[^*\n]*\*\*", re.MULTILINE)
KINDS = "I read .docx, .pdf, .md, .txt, .html, Kialo and Argdown maps, and .xlsx, .csv, .tsv and .jsonl tables."


@dataclass(frozen=True)
class Table:
    records: list[Record]


def opened(data: bytes, filename: str) -> Table | ArgumentMap | Outline:
    """A file's content counts before its name."""
    suffix = PurePath(filename).suffix.lower()
    if data.startswith(ZIP):
        is_word = archives.main_folder(data) == "word"
        return outline(word.read(data), filename) if is_word else Table(files.read_workbook(data))
    if b"%PDF-" in data[:1024] and suffix not in TABLES:
        return outline(pdf.read(data), filename)
    if data.startswith(OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise Refusal(archives.ENCRYPTED)
    if data.startswith((OLD_OFFICE, b"{\\rtf")):
        raise Refusal("That is an old Office format (.doc, .xls or .rtf). Save it as .docx or .xlsx, and import that.")
    if not data.strip():
        raise Refusal("That file is empty.")
    if suffix in BINARY_KINDS:
        raise Refusal(f"That is not a {BINARY_KINDS[suffix]}, or it is corrupt. Save it again, and import the copy.")
    if suffix in (".mht", ".mhtml"):
        return _page(*web.read_archive(data), filename)
    if suffix in (".html", ".htm", ".xhtml") or data[:200].lstrip().lower().startswith((b"<!doctype html", b"<html")):
        return _page(*web.read_page(data), filename)
    return _from_text(decoded(data), filename, suffix)


def decoded(data: bytes) -> str:
    """UTF-8, UTF-16 with its byte-order mark, or what Windows saves in the West."""
    return bs4.UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def _page(blocks: list[Block], credit: Cite, filename: str) -> Outline:
    return outline(blocks, filename, credit)


def _from_text(text: str, filename: str, suffix: str) -> Table | ArgumentMap | Outline:
    if "\0" in text[:2000] and not files.is_table(text):
        raise Refusal(f"That file is not text in an encoding that I know, such as UTF-8. {KINDS}")
    if suffix in TABLES or (suffix not in (".md", ".markdown") and files.is_table(text)):
        return Table(files.read(text, filename))
    if len(text) > MAX_MAP_CHARACTERS:
        raise Refusal("That text is too long: the limit is 5 MB for a map, and 60,000 words for a document. Split it.")
    if kialo.is_kialo(text):
        return kialo.read(text)
    if suffix in (".argdown", ".ad", ".adown") or argdown.is_argdown(text):
        return argdown.read(text)
    text = text.replace("\xa0", " ")  # after a "#" or a "-", Markdown takes no other space
    is_markdown = suffix in (".md", ".markdown") or MARKDOWN.search(text)
    return outline(web.read_markdown(text) if is_markdown else plain.read(text), filename)
