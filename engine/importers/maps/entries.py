"""A map's claims as entries for the pool. Needs no model."""

from dataclasses import replace

from engine.importers import parts
from engine.importers.addresses import as_link
from engine.importers.entries import MAX_CHARACTERS, MAX_PART, MAX_QUOTE, Entry, by_argument, in_pieces
from engine.importers.maps.tree import ArgumentMap, Claim
from engine.values import Side, other_side

UNPLACED = "not tied to the thesis"
# The deeper a claim lies, the more it is about the claim above it and the less about the motion.
QUALITY_BY_DEPTH = (1.0, 0.85, 0.7, 0.6, 0.5)


def from_map(found: ArgumentMap, topic: str, thesis_side: Side) -> list[Entry]:
    """A claim that supports another develops the point above it. One that opposes another is a point of its own."""
    placed: dict[str, Entry] = {}
    rests = []
    unplaced = [Claim(**vars(node)) for node in found.unplaced]
    for claim in sorted([*found.claims, *unplaced], key=lambda claim: claim.depth):
        entry = _entry(claim, topic, thesis_side if claim.side == "pro" else other_side(thesis_side))
        entry = parts.as_kind(entry, claim.kind) if claim.kind else entry
        if above := placed.get(claim.parent):
            point = placed.get(above.develops, above)
            if entry.part or (above.side == entry.side == point.side and point.role == "point" and not point.part):
                part = entry.part or ("evidence" if entry.link else "why")
                entry = replace(entry, develops=point.key, part=part, quality=point.quality)
        elif entry.part != "reading":
            entry = replace(entry, part="", left_out="" if claim.parent else UNPLACED)
        text, *rest = list(in_pieces(claim.text, MAX_PART if entry.part else MAX_CHARACTERS)) or [""]
        placed[claim.id] = replace(entry, text=text)
        owner = entry.develops or entry.key
        further = replace(entry, develops=owner, part=entry.part or "why", answers=(), label="", question="", quote="")
        rests += [replace(further, text=piece, key=f"{entry.key}+{at}") for at, piece in enumerate(rest)]
    return by_argument(sorted([*placed.values(), *rests], key=lambda entry: entry.line))


def _entry(claim: Claim, topic: str, side: Side) -> Entry:
    is_by_model = claim.citation in parts.BY_MODEL
    return Entry(
        topic,
        side,
        claim.text,
        source=claim.citation if is_by_model else "",
        link=as_link(claim.link),
        quality=QUALITY_BY_DEPTH[min(claim.depth, len(QUALITY_BY_DEPTH)) - 1],
        question=claim.question[:MAX_CHARACTERS],
        key=claim.id,
        answers=claim.answers,
        line=claim.line,
        quote=next(in_pieces(claim.quote, MAX_QUOTE), ""),
        citation="" if is_by_model else claim.citation[:MAX_CHARACTERS],
        label=claim.label[:MAX_CHARACTERS],
        is_marked=bool(claim.text),
    )
