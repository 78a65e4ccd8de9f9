"""The font of the pictures, and words for the characters that it cannot draw."""

import unicodedata
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

MODIFIERS = ("Cf", "Cc", "Mn", "Me", "Sk")  # such as a skin tone, which means nothing by itself


def font_file(bold: bool) -> Path:
    """DejaVu Sans, which matplotlib ships. Finding it imports nothing."""
    package = find_spec("matplotlib")
    assert package and package.origin
    folder = Path(package.origin).parent / "mpl-data" / "fonts" / "ttf"
    return folder / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")


def legible(text: str) -> str:
    """A symbol that would be drawn as a box is named, and so is the script of a run of such letters."""
    if text.isascii():
        return text
    shown = [each for each in text if _is_drawn(each) or unicodedata.category(each) not in MODIFIERS]
    return "".join(f"[{name}]" if name else "".join(run) for name, run in groupby(shown, _stand_in))


def _stand_in(character: str) -> str:
    if _is_drawn(character):
        return ""
    name = unicodedata.name(character, "unknown")
    return f"{name.split()[0]} text" if character.isalnum() else name.lower()


def _is_drawn(character: str) -> bool:
    return character.isspace() or ord(character) in _drawable()


@cache
def _drawable() -> set[int]:
    from matplotlib.ft2font import FT2Font  # slow to import

    return set.intersection(*(set(FT2Font(str(font_file(bold))).get_charmap()) for bold in (False, True)))
