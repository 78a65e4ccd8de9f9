"""Kialo's text export: numbered claims, each Pro or Con of the claim above it."""

import re
from collections.abc import Iterable, Iterator, Mapping

from engine.errors import Refusal
from engine.importers.maps import inline
from engine.importers.maps.tree import ArgumentMap, Node, Relation, attribution, branches, grown
from engine.text.normalise import tidy
from engine.values import Side, Unit

TITLE = "Discussion Title:"
NUMBERED = re.compile(r"(?P<id>\d+(?:\.\d+)*)\.(?:\s+(?P<stance>Pro|Con|Thesis)\s?:|(?=\s)|$)\s*(?P<text>.*)", re.I)
REFERENCE = re.compile(r"-> See (?:(?P<id>\d+(?:\.\d+)*)|[^:]*:?\s*)")
FOOTNOTE = re.compile(r"\s?\[(\d+)\](?!\()")
# A citation or a link that follows the claim's last sentence, as `write` puts it.
CREDIT = re.compile(r"(?<=[.!?\"”]) (?:\((?P<bare>[^()]+)\)|\[(?P<linked>[^\[\]]+)\]\((?P<link>\S+)\))$")
UNNAMED = "source"


def is_kialo(text: str) -> bool:
    numbered = (NUMBERED.match(line.strip()) for line in text.splitlines()[:200])
    return any(match and match["stance"] and "." in match["id"] for match in numbered)


def read(text: str) -> ArgumentMap:
    """Of several theses, the first is the map's, and the claims under the others are unplaced."""
    body, _, sources = "\n".join(map(tidy, text.splitlines())).partition("\nSources:\n")
    lines = body.split("\n")
    links = {note[1]: line.split()[-1] for line in sources.split("\n") if (note := FOOTNOTE.match(line))}
    title = next((line.removeprefix(TITLE).strip() for line in lines if line.startswith(TITLE)), "")
    nodes: dict[str, Node] = {}
    stances: dict[str, str] = {}
    same_as = {}
    for number, identifier, stance, words in _entries(lines):
        if identifier in stances:
            raise Refusal(f"Line {number} of that Kialo export repeats the number {identifier}. Export it again.")
        stances[identifier] = stance
        reference = REFERENCE.match(words)
        if reference and reference["id"]:
            same_as[identifier] = reference["id"]
        else:
            nodes[identifier] = _node(identifier, words[reference.end() if reference else 0 :], number, links)
    relations = []
    for identifier, stance in stances.items():
        if stance in ("pro", "con"):
            parent = identifier.rpartition(".")[0]
            relations.append(
                Relation(same_as.get(identifier, identifier), same_as.get(parent, parent), stance == "con")
            )
    argued = {relation.parent for relation in relations}
    theses = [node for node in nodes.values() if stances[node.id] in ("", "thesis") and node.id in argued]
    if not theses:
        raise Refusal('That Kialo export has no thesis, such as "1. Zoos should be banned.", with claims under it.')
    return grown(title, theses[0], nodes.values(), relations)


def write(motion: str, positions: Mapping[Side, str], units: Iterable[Unit]) -> str:
    """The units' sides are relative to `motion`. Theses are left out, since the pro position is the map's."""
    lines = [f"{TITLE} {tidy(motion)}", "", f"1. {inline.escaped(positions['pro'], '()')}"]
    for branch in branches(units):
        words = f"-> See {_number(branch.repeats)}" if branch.repeats else _credited(branch.unit)
        lines.append(f"{_number(branch.path)} {'Con' if branch.opposes else 'Pro'}: {words}")
    return "\n".join(lines) + "\n"


def _entries(lines: list[str]) -> Iterator[tuple[int, str, str, str]]:
    """Each claim's line, number, stance and words. The words may run on over the lines below."""
    starts = [(index, match) for index, line in enumerate(lines) if (match := NUMBERED.match(line))]
    starts = [(index, match) for index, match in starts if match["stance"] or len(match["id"]) == 1]
    for (index, match), end in zip(starts, [*(index for index, _ in starts[1:]), len(lines)], strict=False):
        words = tidy(" ".join([match["text"], *lines[index + 1 : end]]))
        yield index + 1, match["id"], (match["stance"] or "").lower(), words


def _node(identifier: str, words: str, line: int, links: Mapping[str, str]) -> Node:
    credit = CREDIT.search(words)
    quote = words[: credit.start()] if credit else words
    text, link = inline.words_and_link(FOOTNOTE.sub("", quote))
    link = link or next((links[note] for note in FOOTNOTE.findall(quote) if note in links), "")
    if not credit:
        return Node(identifier, text, quote, line, link=link)
    citation = inline.words_and_link(credit["bare"] or credit["linked"])[0]
    return Node(identifier, text, quote, line, "" if citation == UNNAMED else citation, credit["link"] or link)


def _number(path: tuple[int, ...]) -> str:
    return "".join(f"{step}." for step in (1, *path))


def _credited(unit: Unit) -> str:
    text, credit = inline.escaped(unit.text, "()"), inline.escaped(attribution(unit), "()")
    if unit.link:
        return f"{text} [{credit or UNNAMED}]({unit.link})"
    return f"{text} ({credit})" if credit else text
