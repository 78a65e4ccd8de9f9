"""Putting entries on a topic: which one, in which direction, and with which thesis."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from engine.errors import Refusal
from engine.importers.entries import Entry, Unusable
from engine.models.registry import Models
from engine.motions import imported, topics
from engine.names import slug
from engine.text.normalise import fingerprint
from engine.values import Motion, Strategy, Topic, Unit

DERIVED = "derived from the motion"
DERIVED_QUALITY = 0.6  # below any thesis that someone wrote and left unrated


def destination(models: Models, known: Sequence[Topic], name: str, motion: str = "") -> tuple[Topic, bool]:
    """The known topic that equals the motion (or, without one, the name), else a new one; and if it is reversed."""
    wording = imported.motion_of(motion or name)
    by_id = {topic.id: topic for topic in known}
    named = by_id.get(imported.topic_id(name))
    if named and (not motion or slug(named.motion) in (slug(motion), slug(wording))):
        return named, False
    typed = motion or name
    # An unknown id goes by its words, since one that is spelt nearly like another would be refused as a slip.
    for spelling in dict.fromkeys([typed, wording] if " " in typed else [wording]):
        try:
            found = topics.resolve(models, known, spelling)
        except Refusal as refusal:
            if refusal.__cause__:  # a fault of the machine, such as a failed download, and not of the topic
                raise
            raise Unusable(str(refusal)) from None
        if found.topic:
            return found.topic, found.reversed
    # An id always spells its motion, since a server and the operator who pick the same id share the topic.
    identifier = imported.topic_id(name if slug(imported.motion_of(name)) == slug(wording) else wording)
    return by_id.get(identifier) or imported.topic_for(identifier, wording), False


def derived_theses(topic: Topic, units: Collection[Unit]) -> list[Entry]:
    """A thesis for each side that has points and none."""
    roles = {(unit.side, unit.role) for unit in units if not unit.part}
    return [
        Entry(
            topic.id,
            side,
            imported.thesis(topic.motion, side),
            "thesis",
            DERIVED,
            quality=DERIVED_QUALITY,
            derived=True,
        )
        for side in ("pro", "con")
        if (side, "point") in roles and (side, "thesis") not in roles
    ]


def aligned(entry: Entry, topic: Topic, reverse: bool) -> Entry:
    """The entry with its side relative to the topic. One that only states its side is a thesis, whatever it says."""
    side = Motion(topic.motion, topic, reverse).translate(entry.side)
    states_side = fingerprint(entry.text) == fingerprint(imported.thesis(topic.motion, side))
    return replace(entry, side=side, role="thesis" if states_side and not entry.part else entry.role)


def identity(unit: Entry | Unit, develops: str) -> str:
    """An imported unit's key. Two arguments may rest on one card, so a part is told apart by what it develops."""
    return fingerprint(f"{develops} {unit.part} {unit.text} {unit.link}" if unit.part else unit.text)


def as_unit(entry: Entry, topic: Topic, frame: str, appeal: Strategy) -> Unit:
    return Unit(
        key=identity(entry, entry.develops),
        topic=topic.id,
        side=entry.side,
        role=entry.role,
        text=entry.text,
        frame=frame,
        appeal=entry.appeal or appeal,
        source=entry.source,
        link=entry.link,
        quality=entry.quality,
        answers=entry.answers,
        question=entry.question,
        quote=entry.quote,
        citation=entry.citation,
        develops=entry.develops,
        part=entry.part,
        label=entry.label,
    )
