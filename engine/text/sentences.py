"""Where a text's sentences end."""

import re

SENTENCE_END = re.compile(r"(?<!\b[A-Za-z]\.[A-Za-z])(?<!\bvs)(?<!\bDr)(?<!\bMr)[.!?…]+[\"'”’)*_~|]*(?=\s|$)|\n")


def sentence_ends(words: str) -> list[int]:
    return sorted({*(match.end() for match in SENTENCE_END.finditer(words)), len(words)})
