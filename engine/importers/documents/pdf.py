"""PDFs that hold their words as text."""

import io
import logging
from collections import Counter
from typing import TYPE_CHECKING

from engine.errors import Refusal
from engine.importers.archives import ENCRYPTED, MEGABYTE, refused_if_corrupt
from engine.importers.documents import plain
from engine.importers.documents.blocks import Block, check_length
from engine.loading import deferred

if TYPE_CHECKING:
    import pypdf
else:
    pypdf = deferred("pypdf")

MAX_PAGES = 200
MAX_PAGE_BYTES, MAX_CONTENT_BYTES = 2 * MEGABYTE, 20 * MEGABYTE
FEWEST_WORDS_A_PAGE = 5  # a scanner's stamp or a page number is not the text
SPACE_WIDTH = 120  # thousandths of the font size, where the font does not say
NO_DIGITS = str.maketrans("", "", "0123456789 ")
TOO_LARGE = (
    "That PDF is too large once unpacked: the limit is 2 MB of drawing a page, and 20 MB in all. Save it as text."
)


def read(data: bytes) -> list[Block]:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # its warnings quote the file
    with refused_if_corrupt("PDF"):
        try:
            pages = _pages(data)
        except pypdf.errors.FileNotDecryptedError:
            raise Refusal(ENCRYPTED) from None
        except pypdf.errors.LimitReachedError:
            raise Refusal(TOO_LARGE) from None
    if sum(len(page.split()) for page in pages) < FEWEST_WORDS_A_PAGE * max(1, len(pages)):
        raise Refusal("That PDF has no text: it seems to be scanned. Run it through OCR first, or paste its words.")
    return plain.read("\n".join(_without_margins(pages)).replace(". . .", "..."))


def _pages(data: bytes) -> list[str]:
    reader = pypdf.PdfReader(io.BytesIO(data))
    if len(reader.pages) > MAX_PAGES:
        raise Refusal(f"That PDF has {len(reader.pages):,} pages, and the limit is {MAX_PAGES}. Split it.")
    drawn, size = [], 0
    for page in reader.pages:
        contents = page.get_contents()
        own = 0 if contents is None else len(contents.get_data())
        size += own
        if own > MAX_PAGE_BYTES or size > MAX_CONTENT_BYTES:
            raise Refusal(TOO_LARGE)
        drawn.append(own > 0)
    pages, words = [], 0
    for page, has_content in zip(reader.pages, drawn, strict=True):
        pages.append(_text_of(page) if has_content else "")
        words += len(pages[-1].split())
        check_length(words, 0)
    return pages


def _text_of(page: "pypdf.PageObject") -> str:
    """The lines in reading order, with the indents that the layout gives them.

    The layout alone would run two columns together, and lose the narrow spaces of justified lines.
    """
    laid_out = page.extract_text(extraction_mode="layout").splitlines()
    indents = {"".join(line.split()): len(line) - len(line.lstrip()) for line in laid_out}
    lines = page.extract_text(space_width=SPACE_WIDTH).splitlines()
    if sum(" " not in line.strip() for line in lines) > len(laid_out):  # some programs place each word by itself
        return "\n".join(laid_out)
    return "\n".join(" " * indents.get("".join(line.split()), 0) + line.strip() for line in lines if line.strip())


def _without_margins(pages: list[str]) -> list[str]:
    """Without page numbers, and the headers and footers that most pages repeat."""
    lined = [page.strip("\n").splitlines() for page in pages if page.strip()]
    edges = Counter(edge for lines in lined for edge in {lines[0].translate(NO_DIGITS), lines[-1].translate(NO_DIGITS)})
    for lines in lined:
        for end in (-1, 0):
            edge = lines[end].translate(NO_DIGITS) if lines else None
            if edge == "" or (edge and edges[edge] > max(1, len(lined) / 2)):
                del lines[end]
    return ["\n".join(lines).strip("\n") for lines in lined]
