"""Kialo's text export: numbered claims, each Pro or Con of the claim above it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from engine.errors import Refusal
from engine.importers.addresses import LINK
from engine.importers.maps import inline
from engine.importers.maps.tree import ArgumentMap, Node, Relation, attribution, branches, grown
from engine.importers.parts import KINDS, QUESTION, kind_of
from engine.text.normalise import tidy
from engine.values import Side, Unit

TITLE = "Discussion Title:"
NUMBERED = re.compile(r"(?P<id>\d+(?:\.\d+)*)\.(?:\s+(?P<stance>Pro|Con|Thesis)\s?:|(?=\s)|$)\s*(?P<text>.*)", re.I)
REFERENCE = re.compile(r"-> See (?:(?P<id>\d+(?:\.\d+)*)|[^:]*:?\s*)")
FOOTNOTE = re.compile(r"\s?\[(\d+)\](?!\()")
LABEL = re.compile(r"\*\*(?P<label>(?:\\.|[^\\*])+)\*\*: ")
QUOTE = " Quote: "


def is_kialo(text: str) -> bool:
    numbered = (NUMBERED.match(line.strip()) for line in text.splitlines()[:200])
    return any(match and match["stance"] and "." in match["id"] for match in numbered)


def read(text: str) -> ArgumentMap:
    """Of several theses, the first is the map's, and the claims under the others are unplaced."""
    body, _, sources = "\n".join(map(tidy, text.splitlines())).partition("\nSources:\n")
    lines = body.split("\n")
    notes = {note[1]: line[note.end() :] for line in sources.split("\n") if (note := FOOTNOTE.match(line))}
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
            nodes[identifier] = _node(identifier, words[reference.end() if reference else 0 :], number, notes)
    for asked in [node for node in nodes.values() if node.kind == QUESTION]:
        if parent := nodes.get(asked.id.rpartition(".")[0]):
            nodes[parent.id] = replace(parent, question=asked.text)
            del nodes[asked.id], stances[asked.id]
    relations = []
    for identifier, stance in stances.items():
        if stance in ("pro", "con"):
            above = identifier.rpartition(".")[0]
            relations.append(Relation(same_as.get(identifier, identifier), same_as.get(above, above), stance == "con"))
    argued = {relation.parent for relation in relations}
    theses = [node for node in nodes.values() if stances[node.id] in ("", "thesis") and node.id in argued]
    if not theses:
        raise Refusal('That Kialo export has no thesis, such as "1. Zoos should be banned.", with claims under it.')
    return grown(title, theses[0], nodes.values(), relations)


def write(motion: str, positions: Mapping[Side, str], units: Iterable[Unit]) -> str:
    """The units' sides are relative to `motion`, and the pro position is the map's thesis."""
    lines = [f"{TITLE} {tidy(motion)}", "", f"1. {_escaped(positions['pro'])}"]
    sources: dict[str, int] = {}
    found = branches(units)
    children = Counter(branch.path[:-1] for branch in found)
    claims = {}
    for branch in found:
        unit = branch.unit
        source = f"{_escaped(attribution(unit))} {unit.link}{QUOTE * bool(unit.quote)}{_escaped(unit.quote)}".strip()
        note = f" [{sources.setdefault(source, len(sources) + 1)}]" if source else ""
        opening = f"{kind_of(unit)}: " if kind_of(unit) else f"**{_escaped(unit.label)}**: " * bool(unit.label)
        words = f"-> See {_number(branch.repeats)}" if branch.repeats else f"{opening}{_escaped(unit.text)}{note}"
        claims[branch.path] = f"{'Con' if branch.opposes else 'Pro'}: {words}"
        if unit.question and not (unit.part or branch.repeats):
            claims[*branch.path, children[branch.path] + 1] = f"Pro: {QUESTION}: {_escaped(unit.question)}"
    lines += [f"{_number(path)} {claim}" for path, claim in sorted(claims.items())]
    if sources:
        lines += ["", "Sources:", *(f"[{number}] {source}" for source, number in sources.items())]
    return "\n".join(lines) + "\n"


def _entries(lines: list[str]) -> Iterator[tuple[int, str, str, str]]:
    """Each claim's line, number, stance and words. The words may run on over the lines below."""
    starts = [(index, match) for index, line in enumerate(lines) if (match := NUMBERED.match(line))]
    starts = [(index, match) for index, match in starts if match["stance"] or len(match["id"]) == 1]
    for (index, match), end in zip(starts, [*(index for index, _ in starts[1:]), len(lines)], strict=False):
        words = tidy(" ".join([match["text"], *lines[index + 1 : end]]))
        yield index + 1, match["id"], (match["stance"] or "").lower(), words


def _node(identifier: str, words: str, line: int, notes: Mapping[str, str]) -> Node:
    kind, _, rest = words.partition(": ")
    kind, words = (kind, rest) if kind in KINDS or kind == QUESTION else ("", words)
    label = LABEL.match(words)
    source = next((notes[note] for note in FOOTNOTE.findall(words) if note in notes), "")
    words = FOOTNOTE.sub(lambda mark: "" if mark[1] in notes else mark[0], words[label.end() if label else 0 :])
    text, linked = inline.words_and_link(words)
    credit, _, quote = source.partition(QUOTE)
    link = found[0] if (found := LINK.search(credit)) else ""
    citation, quote, named = (
        inline.words_and_link(markup.strip())[0]
        for markup in (credit.replace(link, ""), quote, label[1] if label else "")
    )
    return Node(identifier, text, line, citation, link or linked, quote, kind, named)


def _number(path: tuple[int, ...]) -> str:
    return "".join(f"{step}." for step in (1, *path))


def _escaped(text: str) -> str:
    """Kialo escapes brackets. A colon is escaped only where it would read as one of our labels."""
    escaped = inline.escaped(text, "()").replace(QUOTE.lstrip(), "Quote\\: ")
    return escaped.replace(":", "\\:", 1) if text.partition(": ")[0] in (*KINDS, QUESTION) else escaped
