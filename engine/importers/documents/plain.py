"""Plain text, and the lines of a PDF: wrapped lines are joined, and typed numbers and bullets give the outline."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from engine.importers.documents.blocks import BODY, ITEM, Block, Run, block_of, check_length, within_limit
from engine.importers.documents.citations import cite_line
from engine.text.dictionary import is_word
from engine.text.sentences import CLOSERS, ends_sentence

LIST_MARK = re.compile(
    r"(?:(?P<number>\(?\d{1,2}[.)])|(?P<letter>\(?(?:[a-zA-H]|[ivx]+|[IVX]+)[.)])|[-–*+])\s+"
    r"|>\s+(?![\d$£€])|[•◦▪●○■·]\s*"
)
WRAPPED_SHARE = 0.15  # of lines that carry on a sentence, from which a text counts as wrapped
FULL_LINE = 0.8  # of the usual width


def read(text: str) -> list[Block]:
    check_length(len(text.split()), 0)
    paragraphs = list(_paragraphs([line.rstrip() for line in text.expandtabs(4).splitlines()]))
    blocks = within_limit(block_of([Run(paragraph)]) for paragraph in paragraphs)
    return with_typed_lists(
        blocks, [len(each) - len(each.lstrip()) for each in paragraphs if block_of([Run(each)]).text]
    )


def with_typed_lists(blocks: Sequence[Block], indents: Sequence[int] = ()) -> list[Block]:
    """Blocks that start with a number or a bullet become items. A new indent or kind of mark opens a deeper list."""
    lists: list[tuple[int, str]] = []
    found = []
    for block, indent in zip(blocks, indents or [0] * len(blocks), strict=True):
        mark = LIST_MARK.match(block.text)
        if not mark or block.level != BODY:
            found.append(block.cut(mark.end()) if mark and mark.lastgroup and block.is_heading else block)
            continue
        kind = mark.lastgroup or mark[0][0]
        # Numbers are often aligned on the right, so one column makes no difference.
        lists = [(start, other) for start, other in lists if start <= indent + 1]
        same = (depth for depth, (start, other) in enumerate(lists) if other == kind and start >= indent - 1)
        lists[next(same, len(lists)) :] = [(indent, kind)]
        notes = tuple((at - mark.end(), note) for at, note in block.notes)
        item = replace(block.cut(mark.end()), level=min(ITEM + len(lists) - 1, BODY - 1), notes=notes)
        found.append(replace(item, level=BODY, quoted=True) if kind == ">" else item)
    return [block for block in found if block.text]


def _paragraphs(lines: list[str]) -> Iterator[str]:
    filled = [line for line in lines if line]
    if not filled:
        return
    width = sorted(map(len, filled))[len(filled) * 9 // 10]
    is_wrapped = sum(_carries_on(*pair) for pair in pairwise(filled)) >= WRAPPED_SHARE * len(filled)
    parts: list[str] = []
    above, gap = "", False
    for line in lines:
        if not line:
            gap = True
            continue
        words = line.lstrip()
        needed = width if ends_sentence(above) else FULL_LINE * width
        is_full = len(above) + len(words.split()[0]) >= needed
        stands_apart = ends_sentence(above) and (
            cite_line(Block(words)) or (len(line) < width / 2 and not ends_sentence(line))
        )
        flows = is_full and not (gap or stands_apart or LIST_MARK.match(words))
        if parts and is_wrapped and (flows or (_carries_on(above, line) and (is_full or not gap))):
            parts[-1:] = [_before_break(parts[-1], words), words]
        else:
            yield from ["".join(parts)] if parts else []
            yield from [""] * gap
            parts = [line]
        above, gap = line, False
    yield "".join(parts)


def _carries_on(above: str, line: str) -> bool:
    words = line.lstrip()
    starts_anew = LIST_MARK.match(words) or words.startswith(("http", "www."))
    return words[0].islower() and not starts_anew and not ends_sentence(above)


def _before_break(line: str, following: str) -> str:
    """A hyphen at the end of a line goes, unless it joins two words that do not make one."""
    if not (line.endswith("-") and line[-2:-1].isalpha()):
        return f"{line} "
    head, tail = (block_of([Run(part)]).text.lower() for part in (line.split()[-1][:-1], following.split()[0]))
    tail = tail.rstrip(f".,;:!?{CLOSERS}")
    is_compound = (
        "://" in head or not following[0].islower() or (is_word(head) and is_word(tail) and not is_word(head + tail))
    )
    return line if is_compound else line[:-1]
