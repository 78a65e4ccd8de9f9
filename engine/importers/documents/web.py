"""Saved web pages, and Markdown by way of the HTML that it stands for. Nothing is fetched."""

import email
import email.policy
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from bs4 import BeautifulSoup, NavigableString, Tag
from markdown_it import MarkdownIt

from engine.errors import Refusal
from engine.importers.archives import MEGABYTE, refused_if_corrupt
from engine.importers.documents.blocks import BODY, ITEM, TITLE, Block, Run, block_of, check_length, within_limit
from engine.importers.documents.citations import Cite, cite_line, first_link
from engine.importers.documents.headings import side_by_side
from engine.importers.documents.plain import with_typed_lists

MAX_PAGE_BYTES = 5 * MEGABYTE
FURNITURE = {
    *("head", "script", "style", "noscript", "template", "svg", "iframe", "nav", "footer", "aside", "button", "select"),
    *("figcaption", "dialog", "del", "s"),
}
HEADINGS = {f"h{level}": level for level in range(1, 7)}
BREAKS = {
    *("p", "div", "li", "br", "td", "th", "dt", "dd", "blockquote", "section", "article", "header", "pre", "hr"),
    *HEADINGS,
}
MARKS = {"b", "strong", "u", "mark"}
FRONT_MATTER = "---\n"


@dataclass(frozen=True)
class Setting:
    """What the elements round some words say of them."""

    level: int = BODY
    lists: int = 0
    marked: bool = False
    quoted: bool = False
    link: str = ""


def read_markdown(text: str) -> list[Block]:
    check_length(len(text.split()), 0)
    text = "\n".join(text.splitlines())
    if text.startswith(FRONT_MATTER):
        text = text.partition(f"\n{FRONT_MATTER}")[2] or text
    # People indent their outlines freely, and keep no code in them.
    parser = MarkdownIt("commonmark", {"maxNesting": 60}).enable(["table", "strikethrough"]).disable("code")
    return with_typed_lists(within_limit(_blocks(BeautifulSoup(parser.render(text), "lxml"), by_line=True)))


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
        blocks = [heading, *(block for block in blocks if block.text != heading.text)] if heading.text else blocks
    return with_typed_lists(blocks), _credit(page)


def read_archive(data: bytes) -> tuple[list[Block], Cite]:
    """A page that a browser saved as one file, MHTML."""
    with refused_if_corrupt("web page"):
        message: Any = email.message_from_bytes(data, policy=email.policy.default)
        return read_page(message.get_body(("html",)).get_payload(decode=True))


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
    opened = Setting()
    while stack:
        node, setting = stack.pop()
        if runs and (node is None or node.name in BREAKS):
            yield block_of(runs, opened.level, opened.quoted)
            runs = []
        if type(node) is NavigableString and (runs or node.strip()):
            opened = opened if runs else setting
            first, *lines = node.split("\n") if by_line else [node]
            runs.append(Run(first, setting.marked, setting.link))
            for line in lines:
                if _stands_apart(runs, line):
                    yield block_of(runs, opened.level, opened.quoted)
                    runs, opened = [], replace(opened, level=BODY)
                runs.append(Run(f" {line}", setting.marked, setting.link))
        elif isinstance(node, Tag) and not _is_furniture(node):
            inner = _inside(node, setting)
            stack += [(None, setting)] if node.name in BREAKS else []
            rows = node.find_all("tr") if node.name == "table" else []
            by_column = side_by_side([row.find_all(["td", "th"], recursive=False) for row in rows], Tag.get_text)
            stack += [(child, inner) for child in reversed(by_column or node.contents)]


def _stands_apart(runs: list[Run], line: str) -> bool:
    """Markdown runs lines together, but a card's tag, citation and passage are often typed on lines of their own."""
    above = next((run for run in reversed(runs) if run.text.strip()), Run(""))
    return above.marked or bool(cite_line(line.strip()) or cite_line(above.text.strip()))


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
    return replace(setting, marked=True) if tag.name in MARKS else setting
