"""Argdown: [statements] and <arguments>, tied by indented lines that start with + or -."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

import yaml

from engine.errors import Refusal
from engine.importers.maps import inline
from engine.importers.maps.tree import ArgumentMap, Node, Relation, attribution, branches, grown
from engine.importers.parts import KINDS, kind_of
from engine.text.normalise import tidy
from engine.values import Side, Unit

FRONT_MATTER = re.compile(r"(?:^[ \t]*={3,}|\A\s*---)[ \t]*\n(.*?)(?:^[ \t]*(?:={3,}|---)[ \t]*$|\Z)", re.DOTALL | re.M)
COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|(?<!\\)<!--.*?(?:-->|\Z)|(?<!\S)//[^\n]*", re.DOTALL)
# A relation needs no space after it, but "-20" at the start of a line is a number.
MARK = re.compile(
    r"(?P<rule>--)|(?P<relation><[-+_]|[-+_]>|><|[-+]|_(?![^\s<\[]))(?![\d.$£€])\s*|(?P<premise>\(\d+\))\s+|#+\s"
    r"|(?:\*|\d+\.)\s+"
)
TITLED = re.compile(r"(?P<title>\[[^\[\]]+\](?!\()|<[^<>]+>)\s*(?::\s*|$|(?=[#{]))")
DATA = re.compile(r"(?<!\\)\{(?=\s*[\"']?[\w-]+[\"']?:)")
TAG = re.compile(r"(?<!\S)#(?:\([^()]*\)|(?!\d+\b)[\w-]+)\s*")
MENTION = re.compile(r"(?<!\\)@[\[<]([^\[\]<>]+)[\]>]")
THESIS = "[Thesis]"
ROOTS_TRIED = 20


@dataclass
class Item:
    """A line that starts something, with the lines that continue it."""

    line: int
    indent: int
    relation: str
    words: str
    premise: bool = False
    concludes: bool = False


def is_argdown(text: str) -> bool:
    lines = [line.strip() for line in text.splitlines()[:200]]
    marked = ((MARK.match(line), line) for line in lines)
    return any(mark and mark["relation"] and TITLED.match(line, mark.end()) for mark, line in marked) and any(
        TITLED.match(line) for line in lines
    )


def read(text: str) -> ArgumentMap:
    """The thesis is the statement that most of the map bears on."""
    text = "\n".join(text.splitlines())
    front = FRONT_MATTER.search(text)
    title = _data(front[1]).get("title", "") if front else ""
    body = COMMENT.sub(_line_breaks, FRONT_MATTER.sub(_line_breaks, text, 1))
    nodes: dict[str, Node] = {}
    relations: list[Relation] = []
    above: list[tuple[int, str]] = []
    argument = ""
    premises: list[str] = []
    stated: dict[str, bool] = {}  # the statements that start at the margin, and whether each is titled or the first
    for item in _items(body):
        node = _node(item)
        if not item.indent:
            stated[node.id] = stated.get(node.id) or not nodes or bool(TITLED.match(item.words))
        if node.id not in nodes or (node.text and not nodes[node.id].text):
            nodes[node.id] = node
        while above and (above[-1][0] >= item.indent or not item.relation):
            above.pop()
        if item.relation and above:
            relations += _relations(item.relation, node.id, above[-1][1])
        elif item.concludes:
            supporters = [*premises, argument] if argument else premises
            relations += [Relation(supporter, node.id, False) for supporter in supporters]
            premises = []
        elif item.premise:
            premises.append(node.id)
            relations += [Relation(node.id, argument, False)] if argument else []
        else:
            argument, premises = node.id if node.id.startswith("<") else "", []
        if item.concludes and argument:
            relations.append(Relation(node.id, argument, False))
        above.append((item.indent if item.relation else -1, node.id))
    if not relations:
        raise Refusal("That Argdown file has no relations. Put each reason under its claim, indented, after + or -.")
    # A title that is never defined stands for itself.
    kept = [node if node.text else replace(node, text=node.id[1:-1]) for node in nodes.values()]
    argued = Counter(relation.parent for relation in relations)
    roots = sorted(kept, key=lambda node: (node.id.startswith("<"), -argued[node.id]))[:ROOTS_TRIED]
    maps = (grown(title, root, kept, relations) for root in roots)

    def rank(found: ArgumentMap) -> tuple[int, ...]:
        thesis = found.thesis.id
        return bool(found.claims), not thesis.startswith("<"), stated.get(thesis, False), len(found.claims)

    return max(maps, key=rank)


def write(motion: str, positions: Mapping[Side, str], units: Iterable[Unit]) -> str:
    """The units' sides are relative to `motion`. The pro position is the map's thesis."""
    lines = ["===", f"title: {_json(tidy(motion))}", "===", "", f"{THESIS}: {_escaped(positions['pro'])}"]
    titles: dict[str, str] = {}
    for branch in branches(units):
        unit = branch.unit
        title = titles.setdefault(unit.key, f"<{unit.side.title()} {len(titles) + 1}>")
        line = f"{'  ' * len(branch.path)}{'-' if branch.opposes else '+'} {title}"
        if not branch.repeats:
            data = {"citation": attribution(unit), "link": unit.link, "quote": unit.quote}
            data |= {"part": kind_of(unit), "label": unit.label, "question": "" if unit.part else unit.question}
            data = {name: value for name, value in data.items() if value}
            line += f": {_escaped(unit.text)} #{unit.side} {_json(data) if data else ''}"
        lines.append(line.rstrip())
    return "\n".join(lines) + "\n"


def _items(body: str) -> Iterator[Item]:
    item: Item | None = None
    inferring = in_rule = False
    for number, line in enumerate(body.expandtabs(4).split("\n"), 1):
        words = tidy(line)
        mark = MARK.match(words)
        if item and words and not mark and not TITLED.match(words):
            item.words += f" {words}"
            continue
        if item:
            yield item
        item = None
        if mark and mark["rule"]:  # "----", or "--" on either side of the inference's name
            inferring, in_rule = True, words == "--" and not in_rule
        elif words and not in_rule and not words.startswith("#"):
            premise = bool(mark and mark["premise"])
            relation = (mark["relation"] or "") if mark else ""
            indent = len(line) - len(line.lstrip())
            item = Item(number, indent, relation, words[mark.end() if mark else 0 :], premise, premise and inferring)
            inferring = False
    if item:
        yield item


def _node(item: Item) -> Node:
    titled = TITLED.match(item.words)
    words = item.words[titled.end() :] if titled else item.words
    found = DATA.search(words) if words.endswith("}") else None
    data = _data(words[found.start() :]) if found else {}
    end = len(words := words[: found.start()] if found else words)
    for tag in reversed(list(TAG.finditer(words))):  # a tag inside a sentence is one of its words
        end = tag.start() if tag.end() == end else end
    text, link = inline.words_and_link(MENTION.sub(r"\1", words[:end]))
    identifier = titled["title"] if titled else f"[{text}]"
    citation, kind = data.get("citation") or data.get("source", ""), data.get("part", "")
    details = {name: data.get(name, "") for name in ("quote", "label", "question")}
    return Node(identifier, text, item.line, citation, data.get("link") or link, kind=kind * (kind in KINDS), **details)


def _relations(symbol: str, own: str, above: str) -> list[Relation]:
    opposes = "+" not in symbol
    if symbol == "><":
        return [Relation(own, above, True), Relation(above, own, True)]
    return [Relation(above, own, opposes) if symbol.endswith(">") else Relation(own, above, opposes)]


def _data(text: str) -> dict[str, str]:
    """The plain values of a block of YAML. One that cannot be read holds nothing that a claim needs."""
    try:
        data = yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return {}
    items = data.items() if isinstance(data, dict) else ()
    return {name: tidy(value) for name, value in items if isinstance(value, str)}


def _line_breaks(match: re.Match[str]) -> str:
    """What replaces a comment, so that line numbers hold."""
    return "\n" * match[0].count("\n")


def _escaped(text: str) -> str:
    return inline.escaped(text, "/")


def _json(value: object) -> str:
    """JSON is YAML. Nothing in it may look like the start of a comment, or the end of the data."""
    text = json.dumps(value, ensure_ascii=False)
    text = text[0] + text[1:-1].replace("{", "\\u007b").replace("}", "\\u007d") + text[-1]
    return text.replace(" //", " \\u002f/").replace("/*", "\\u002f*").replace("<!--", "\\u003c!--")
