"""Opening a file of any kind as a table, a map or a document. Needs no model."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import PurePath
from typing import TYPE_CHECKING

from engine.errors import Refusal
from engine.importers import archives, files, prep_sheet
from engine.importers.documents import pdf, plain, word
from engine.importers.documents.blocks import Block
from engine.importers.documents.citations import Cite
from engine.importers.documents.outline import Outline, outline
from engine.importers.files import Table
from engine.importers.maps import argdown, kialo
from engine.importers.maps.tree import ArgumentMap
from engine.importers.tables import FENCE
from engine.loading import deferred
from engine.values import Side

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
class Document:
    blocks: list[Block]
    credit: Cite = Cite()


def opened(data: bytes, filename: str, side: Side | None = None) -> Table | ArgumentMap | Outline:
    """A file's content counts before its name. `side` is the one that the whole file is said to argue."""
    found = contents(data, filename)
    if isinstance(found, Document):
        return prep_sheet.read(found.blocks) or outline(found.blocks, filename, side, found.credit)
    return found


def contents(data: bytes, filename: str) -> Table | ArgumentMap | Document:
    suffix = PurePath(filename).suffix.lower()
    if data.startswith(ZIP):
        is_word = archives.main_folder(data) == "word"
        return Document(word.read(data)) if is_word else files.read_workbook(data)
    if b"%PDF-" in data[:1024] and suffix not in TABLES:
        return Document(pdf.read(data))
    if data.startswith(OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise Refusal(archives.ENCRYPTED)
    if data.startswith((OLD_OFFICE, b"{\\rtf")):
        raise Refusal("That is an old Office format (.doc, .xls or .rtf). Save it as .docx or .xlsx, and import that.")
    if not data.strip():
        raise Refusal("That file is empty.")
    if suffix in BINARY_KINDS:
        raise Refusal(f"That is not a {BINARY_KINDS[suffix]}, or it is corrupt. Save it again, and import the copy.")
    if suffix in (".mht", ".mhtml"):
        return Document(*web.read_archive(data))
    if suffix in (".html", ".htm", ".xhtml") or data[:200].lstrip().lower().startswith((b"<!doctype html", b"<html")):
        return Document(*web.read_page(data))
    return _from_text(decoded(data), filename, suffix)


def decoded(data: bytes) -> str:
    """UTF-8, UTF-16 with its byte-order mark, or what Windows saves in the West."""
    text = bs4.UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return unicodedata.normalize("NFC", text or "")


def _from_text(text: str, filename: str, suffix: str) -> Table | ArgumentMap | Document:
    if "\0" in text[:2000] and not files.is_table(text):
        raise Refusal(f"That file is not text in an encoding that I know, such as UTF-8. {KINDS}")
    is_named_markdown = suffix in (".md", ".markdown")
    if suffix in TABLES or ((not is_named_markdown or FENCE.search(text)) and files.is_table(text)):
        return files.read(text, filename)
    if len(text) > MAX_MAP_CHARACTERS:
        raise Refusal("That text is too long: the limit is 5 MB for a map, and 60,000 words for a document. Split it.")
    if kialo.is_kialo(text):
        return kialo.read(text)
    if suffix in (".argdown", ".ad", ".adown") or argdown.is_argdown(text):
        return argdown.read(text)
    text = text.replace("\xa0", " ")  # after a "#" or a "-", Markdown takes no other space
    is_markdown = is_named_markdown or MARKDOWN.search(text)
    return Document(web.read_markdown(text) if is_markdown else plain.read(text))
