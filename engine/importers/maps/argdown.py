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
from engine.names import slug
from engine.text.normalise import tidy
from engine.values import Side, Unit

FRONT_MATTER = re.compile(r"\A\s*={3,}\n(.*?)\n={3,}", re.DOTALL)
COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--.*?(?:-->|\Z)|(?<!\S)//[^\n]*", re.DOTALL)
MARK = re.compile(r"(?P<relation><[-+_]|[-+_]>|><|[-+_])\s+|(?P<premise>\(\d+\))\s+|(?P<rule>--)|#+\s|(?:\*|\d+\.)\s+")
TITLED = re.compile(r"(?P<title>\[[^\[\]]+\](?!\()|<[^<>]+>)\s*(?::\s*|$|(?=[#{]))")
DATA = re.compile(r"(?<!\\)\{.*\}\s*$")
TAG = re.compile(r"(?<!\S)#(?:\([^()]*\)|[\w-]+)")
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
    front = FRONT_MATTER.match(text)
    title = _data(front[1]).get("title", "") if front else ""
    body = COMMENT.sub(_line_breaks, FRONT_MATTER.sub(_line_breaks, text))
    nodes: dict[str, Node] = {}
    relations: list[Relation] = []
    above: list[tuple[int, str]] = []
    argument = ""
    premises: list[str] = []
    for item in _items(body):
        node = _node(item)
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
    related = {end for relation in relations for end in (relation.child, relation.parent)}
    # A title that is never defined stands for itself.
    kept = [node if node.text else replace(node, text=node.id[1:-1], quote=node.id[1:-1]) for node in nodes.values()]
    kept = [node for node in kept if node.id in related]
    argued = Counter(relation.parent for relation in relations)
    roots = sorted(kept, key=lambda node: (node.id.startswith("<"), -argued[node.id]))[:ROOTS_TRIED]
    maps = (grown(title, root, kept, relations) for root in roots)
    return max(maps, key=lambda each: (bool(each.claims), not each.thesis.id.startswith("<"), len(each.claims)))


def write(motion: str, positions: Mapping[Side, str], units: Iterable[Unit]) -> str:
    """The units' sides are relative to `motion`. Theses are left out, since the pro position is the map's."""
    lines = ["===", f"title: {_json(tidy(motion))}", "===", "", f"{THESIS}: {_escaped(positions['pro'])}"]
    titles: dict[str, str] = {}
    for branch in branches(units):
        unit = branch.unit
        title = titles.setdefault(unit.key, f"<{unit.side.title()} {len(titles) + 1}>")
        line = f"{'  ' * len(branch.path)}{'-' if branch.opposes else '+'} {title}"
        if not branch.repeats:
            data = {"citation": attribution(unit), "link": unit.link, "quote": unit.quote}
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
    data = _data(found[0]) if (found := DATA.search(words)) else {}
    words = words[: found.start()] if found else words
    tags = [tag for tag in TAG.finditer(words) if not TAG.sub("", words[tag.start() :]).strip()]
    quote = (words[: tags[0].start()] if tags else words).strip()
    text, link = inline.words_and_link(MENTION.sub(r"\1", TAG.sub("", quote)))
    identifier = titled["title"] if titled else f"[{slug(text)}]"
    citation = data.get("citation") or data.get("source", "")
    return Node(identifier, text, data.get("quote") or quote, item.line, citation, data.get("link") or link)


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
    """JSON is YAML. Nothing in it may look like the start of a comment."""
    text = json.dumps(value, ensure_ascii=False)
    return text.replace(" //", " \\u002f/").replace("/*", "\\u002f*").replace("<!--", "\\u003c!--")
