"""Saved web pages, and Markdown by way of the HTML that it stands for. Nothing is fetched."""

import email
import email.policy
import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from bs4 import BeautifulSoup, NavigableString, Tag
from markdown_it import MarkdownIt

from engine.errors import Refusal
from engine.importers.archives import MEGABYTE, refused_if_corrupt
from engine.importers.documents.blocks import (
    BODY,
    BOLD,
    HIGHLIGHTED,
    ITEM,
    TITLE,
    UNDERLINED,
    Block,
    Cell,
    Run,
    block_of,
    check_length,
    within_limit,
)
from engine.importers.documents.citations import Cite, cite_line, first_link
from engine.importers.documents.headings import labelled
from engine.importers.documents.plain import with_typed_lists
from engine.text.sentences import ends_sentence

MAX_PAGE_BYTES = 5 * MEGABYTE
FURNITURE = {
    *("head", "script", "style", "noscript", "template", "svg", "iframe", "nav", "footer", "aside", "button", "select"),
    *("figcaption", "dialog", "del", "s", "strike"),
}
HEADINGS = {f"h{level}": level for level in range(1, 7)}
BREAKS = {
    *("p", "div", "li", "br", "td", "th", "dt", "dd", "blockquote", "section", "article", "header", "pre", "hr"),
    *HEADINGS,
}
MARKS = {"b": BOLD, "strong": BOLD, "u": UNDERLINED, "ins": UNDERLINED, "mark": HIGHLIGHTED}
FRONT_MATTER = re.compile(r"\A---\n(?=[a-z_-]+:)(?:(?:[\w-]+:|[ \t-]).*\n){1,100}?---\n")
# Signs that Markdown would take for its own: "2*3", ">50%", "~5".
SIGNS = re.compile(r"(?<=\d)\*+(?=\d)|(?<=\w)(?<!\*)\*(?=\d)|(?<![^\s])>(?=[=$£€]?\d)")
FOOTNOTE = re.compile(r"^\[\^([\w-]+)\]: *(.*)$", re.MULTILINE)
LIST_ITEM = re.compile(r" *(?:[-*+•]|\d{1,3}[.)]) +(?![-* ]*$)")
DEEPEST_LIST = 20
NOTE_MARK = re.compile(r"\[\^([\w-]+)\]")


@dataclass(frozen=True)
class Setting:
    """What the elements round some words say of them."""

    level: int = BODY
    lists: int = 0
    mark: int = 0
    quoted: bool = False
    link: str = ""
    cell: Cell | None = None


def read_markdown(text: str) -> list[Block]:
    check_length(len(text.split()), 0)
    text = FRONT_MATTER.sub("", "\n".join(text.splitlines()))
    text = SIGNS.sub(lambda signs: "".join(f"\\{sign}" for sign in signs[0]), text)
    notes = {name: html.escape(note) for name, note in FOOTNOTE.findall(text)}
    text = NOTE_MARK.sub(lambda mark: f'<sup data-note="{notes.get(mark[1], "")}"></sup>', FOOTNOTE.sub("", text))
    # People indent their outlines freely, and keep no code in them.
    parser = MarkdownIt("commonmark", {"maxNesting": 60}).enable(["table", "strikethrough"]).disable("code")
    return with_typed_lists(
        within_limit(_blocks(BeautifulSoup(parser.render("\n".join(_with_regular_lists(text))), "lxml"), by_line=True))
    )


def _with_regular_lists(text: str) -> Iterator[str]:
    """People nest a list by any indent, and Markdown only by one that reaches the words of the item above."""
    indents: list[int] = []
    for line in text.expandtabs(4).split("\n"):
        words, item = line.lstrip(" "), LIST_ITEM.match(line)
        indent = len(line) - len(words)
        # Numbers are often aligned on the right, so one column makes no difference.
        while words and indents and (indents[-1] >= indent - 1 or len(indents) > DEEPEST_LIST):
            if not (item or indent == 0 or indents[-1] >= indent):
                break
            indents.pop()
        yield "  " * len(indents) + (f"- {line[item.end() :]}" if item else words)
        indents += [indent] * bool(item)


def read_page(data: bytes) -> tuple[list[Block], Cite]:
    """The page's article, and whom to credit for it."""
    if len(data) > MAX_PAGE_BYTES:
        raise Refusal(f"That web page is too large: the limit is {MAX_PAGE_BYTES // MEGABYTE} MB. Paste its text.")
    page = BeautifulSoup(data, "lxml")
    articles = page.find_all("article")
    main = articles[0] if len(articles) == 1 else page.find("main") or page
    blocks = within_limit(_blocks(main))
    if title := page.find("h1") or page.title:
        heading = block_of([Run(title.get_text())], TITLE)
        blocks = within_limit([heading, *(block for block in blocks if block.text != heading.text)])
    return with_typed_lists(blocks), _credit(page)


def read_archive(data: bytes) -> tuple[list[Block], Cite]:
    """A page that a browser saved as one file, MHTML."""
    with refused_if_corrupt("web page"):
        message: Any = email.message_from_bytes(data, policy=email.policy.default)
        return read_page(message.get_body(("html",)).get_payload(decode=True))


def lines_of(markup: str) -> list[str]:
    return [block.text for block in _blocks(BeautifulSoup(markup, "lxml"))]


def _credit(page: BeautifulSoup) -> Cite:
    said = {str(tag.get("name") or tag.get("property")): str(tag.get("content", "")) for tag in page.find_all("meta")}
    canonical = page.find("link", rel="canonical")
    author = "" if "/" in said.get("author", "") else said.get("author", "")
    name, year = (
        author or said.get("og:site_name", ""),
        (said.get("article:published_time") or said.get("date", ""))[:4],
    )
    citation = block_of([Run(f"{name} {year if year.isdigit() else ''}" if name else "")]).text
    return Cite(citation, first_link(str(canonical.get("href")) if canonical else said.get("og:url", "")))


def _blocks(root: Tag, by_line: bool = False) -> Iterator[Block]:
    """Without recursion, since pages nest deeply. None on the stack marks the end of a block."""
    stack: list[tuple[Any, Setting]] = [(None, Setting()), (root, Setting())]
    runs: list[Run] = []
    opened, cell, is_apart, item = Setting(), (0, 0, 0), True, None
    while stack:
        node, setting = stack.pop()
        if runs and (node is None or node.name in BREAKS):
            yield _block(runs, opened, is_apart)
            runs, is_apart = [], node is None or node.name != "br"
        if type(node) is NavigableString and (runs or node.strip()):
            if not runs:  # only the first paragraph of a list's item is the item
                opened, item = setting if item or setting.level < ITEM else replace(setting, level=BODY), None
            first, *lines = node.split("\n") if by_line else [node]
            runs.append(Run(first, setting.mark, setting.link))
            for line in lines:
                if _stands_apart(runs, line):
                    yield _block(runs, opened, is_apart)
                    runs, opened, is_apart = [], replace(opened, level=BODY), False
                runs.append(Run(f" {line}", setting.mark, setting.link))
        elif isinstance(node, Tag) and not _is_furniture(node):
            table, row, column = cell
            moved = {"table": (table + 1, -1, -1), "tr": (table, row + 1, -1)}
            is_cell = node.name in ("td", "th")
            cell = (table, row, column + 1) if is_cell else moved.get(node.name, cell)
            inner = replace(setting, cell=cell) if is_cell else _inside(node, setting)
            item = node if node.name == "li" else item
            runs += [Run("", note=str(node["data-note"]))] if by_line and node.has_attr("data-note") else []
            stack += [(None, setting)] if node.name in BREAKS else []
            stack += [(child, inner) for child in reversed(node.contents)]


def _block(runs: list[Run], setting: Setting, is_apart: bool) -> Block:
    return replace(block_of(runs, setting.level, setting.quoted), cell=setting.cell, apart=is_apart)


def _stands_apart(runs: list[Run], line: str) -> bool:
    """Markdown runs lines together, but a card's tag, citation and passage are often typed on lines of their own."""
    above = next((run for run in reversed(runs) if run.text.strip()), Run(""))
    opening = next((run.text for run in runs[:2] if run.text.strip()), "")
    lines = (Block(text.strip()) for text in (line, above.text, opening))
    return bool(above.mark or labelled(line.strip())[0] or not line.strip() and ends_sentence(above.text)) or any(
        map(cite_line, lines)
    )


def _is_furniture(tag: Tag) -> bool:
    is_hidden = tag.has_attr("hidden") or "display:none" in str(tag.get("style", "")).replace(" ", "")
    return is_hidden or tag.name in FURNITURE or tag.get("role") in ("navigation", "banner", "contentinfo")


def _inside(tag: Tag, setting: Setting) -> Setting:
    if tag.name in HEADINGS:
        return replace(setting, level=HEADINGS[tag.name])
    if tag.name in ("ul", "ol"):
        return replace(setting, lists=setting.lists + 1)
    if tag.name == "li":
        return replace(setting, level=min(ITEM + max(0, setting.lists - 1), BODY - 1))
    if tag.name == "blockquote":
        return replace(setting, quoted=True, level=BODY)
    if tag.name == "a":
        return replace(setting, link=first_link(str(tag.get("href", ""))))
    return replace(setting, mark=max(setting.mark, MARKS.get(tag.name, 0)))
