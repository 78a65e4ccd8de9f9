"""Word and Excel files are zip archives. What they would unpack to is checked before anything is unpacked."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from engine.errors import Refusal

MEGABYTE = 1024 * 1024
MAX_UNPACKED = 100 * MEGABYTE
MAX_WORD_XML = 20 * MEGABYTE  # it is held whole, at many times this size
MAX_PARTS = 5000
ENCRYPTED = "That file is encrypted. Save a copy without the password, and import that."


@contextmanager
def refused_if_corrupt(kind: str) -> Iterator[None]:
    """The libraries raise almost anything at a damaged file."""
    try:
        yield
    except (Refusal, MemoryError):
        raise
    except Exception:
        raise Refusal(f"That {kind} is corrupt or cut short. Open it, save it again, and import the copy.") from None


def main_folder(data: bytes) -> str:
    """ "word" or "xl"."""
    with refused_if_corrupt("file"), zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    folders = {part.filename.partition("/")[0] for part in parts}
    unpacked = sum(part.file_size for part in parts)
    markup = sum(part.file_size for part in parts if not part.filename.startswith("word/media/"))
    for size, limit in ((unpacked, MAX_UNPACKED), (markup if "word" in folders else 0, MAX_WORD_XML)):
        if size > limit:
            raise Refusal(
                f"That file is too large once unzipped, as a zip bomb is: it unpacks to {size / MEGABYTE:,.0f} MB, "
                f"and the limit is {limit // MEGABYTE} MB. If it is a real document, split it."
            )
    if len(parts) > MAX_PARTS:
        raise Refusal(f"That file has {len(parts):,} zipped parts, and the limit is {MAX_PARTS:,}. Split it.")
    if any(part.flag_bits & 1 for part in parts):
        raise Refusal(ENCRYPTED)
    if known := folders & {"word", "xl"}:
        return min(known)
    raise Refusal("That is a zip archive, but not a Word or Excel file. Unzip it, or save it as .docx or .xlsx.")
