"""Composing a case or a speech: draft what the pool lacks, choose and order units, and word them."""

import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from engine import library
from engine.compose.arranging import arranged
from engine.compose.blocks import Block, claim_of, essentials, support
from engine.compose.joints import Joiner
from engine.compose.phrasing import Wording, spoken
from engine.compose.shortlist import Wanted, shortlist
from engine.compose.speech import MOST_ARGUMENTS, WORDS_A_MINUTE, as_drafted, length_of, speech
from engine.compose.vetting import Vetter, only_names_a_subject
from engine.errors import Refusal
from engine.frames.tagging import main_frames
from engine.models.registry import Models
from engine.pool.drafting.brief_writer import BriefWriter
from engine.text.normalise import fingerprint
from engine.values import CaseRole, FrameSet, Pool, Side, Strategy, Style, Unit, other_side

BESIDES_POINTS = 3  # the thesis, the objection and its answer
MOST_ROUNDS = 8  # of choosing again without the units that failed their vetting
FULL_ENOUGH = 0.9  # of a speech's time, from which no more is drafted


class NoPoints(Refusal):
    """The pool has nothing for the side."""


@dataclass(frozen=True)
class CaseInput:
    """`side` is relative to the pool's topic."""

    side: Side
    strategy: Strategy
    length: int
    frameset: FrameSet
    frames: tuple[str, ...] = ()
    style: Style = "speech"
    seed: int | None = None
    avoid: Sequence[str] = ()  # earlier cases, which this one must differ from
    recent: Collection[str] = ()  # the texts of units to lean away from
    minutes: int | None = None  # for a speech, in place of `length`
    deepens: Sequence[tuple[CaseRole, str]] = ()  # an earlier case, by its units' fingerprints, to develop a point of


@dataclass(frozen=True)
class Composed:
    text: str
    blocks: list[Block]
    missing_frames: list[str]


def compose(models: Models, pool: Pool, asked: CaseInput, vetter: Vetter, writer: BriefWriter | None) -> Composed:
    """With no writer it drafts nothing. A writer's pool, which grows, replaces `pool`."""
    # Fixed here, so that choosing again changes only what has to change.
    asked = replace(asked, seed=secrets.randbits(32) if asked.seed is None else asked.seed % 2**64)
    return _Composer(models, pool, asked, vetter, writer).composed()


@dataclass
class _Composer:
    models: Models
    stored: Pool
    asked: CaseInput
    vetter: Vetter
    writer: BriefWriter | None

    @property
    def pool(self) -> Pool:
        return self.writer.pool if self.writer else self.stored

    def composed(self) -> Composed:
        asked = self.asked
        blocks = self._deepened() if asked.deepens else self._speech() if asked.minutes else self._case()
        tags = (block.unit for block in blocks if block.development and not block.unit.is_by_model)
        headings = [tag for tag in tags if only_names_a_subject(self.models, self._said(tag).sentence)]
        joiner = Joiner(self._said, headings, asked.strategy, np.random.default_rng(asked.seed))
        text = joiner.notes(blocks) if asked.style == "outline" else joiner.prose(blocks, bool(asked.minutes))
        frames = dict(zip(self.pool.units, self._frames(), strict=True)) if asked.frames else {}
        used = {frames.get(block.unit) for block in blocks if block.role != "con"}
        return Composed(text, blocks, [frame for frame in asked.frames if frame not in used])

    def _case(self) -> list[Block]:
        asked = self.asked

        def choose() -> list[Block]:
            rng = np.random.default_rng(asked.seed)
            wanted = self._wanted()
            short = shortlist(self.pool, wanted, rng)
            given = [[unit for unit in short.units if self._is_in(unit, text)] for text in asked.avoid]
            return [Block(*part) for part in arranged(short, wanted, given, rng)]

        self._fill_gaps(max(1, asked.length - BESIDES_POINTS) + len(asked.avoid))
        blocks, pool = self._vetted(choose), self.pool
        for block in _points(blocks):
            own = [unit for unit in essentials(pool, block.unit, "logos") if not unit.is_by_model]
            block.add(pool, *own)
            if own and self.writer and all(unit.is_by_model for unit in pool.parts_of(block.unit, "matters")):
                self.writer.develop(block.unit)
                pool = self.pool
                block.add(pool, *pool.parts_of(block.unit, "matters")[:1])
        for block in _points(blocks):  # where the points have run out, their reasons make up the length
            if sum(1 + len(one.development) for one in blocks) < asked.length:
                block.add(pool, *support(pool, block.unit, asked.strategy)[:1])
        return blocks

    def _speech(self) -> list[Block]:
        asked, writer = self.asked, self.writer
        minutes = asked.minutes or 1

        def choose() -> list[Block]:
            return speech(self.pool, self._wanted(), minutes, np.random.default_rng(asked.seed))

        if writer is None:
            return self._vetted(choose)
        writer.add_theses()
        if blocks := self._drafted_whole(writer, minutes):
            return blocks
        self._fill_gaps(min(minutes, 2) + len(asked.avoid))
        blocks = self._vetted(choose)
        writer.round_off(asked.side, asked.strategy, [block.unit for block in _points(blocks)])
        for _ in range(2 * MOST_ARGUMENTS):
            blocks = self._vetted(choose)
            points = [block.unit for block in _points(blocks)]
            is_full = length_of(blocks) >= FULL_ENOUGH * WORDS_A_MINUTE * minutes
            needy = [point for point in points if not is_full or self._is_bare_evidence(point)]
            if any(map(writer.develop, needy)):
                continue
            if is_full or len(points) >= MOST_ARGUMENTS or not writer.side(asked.side, asked.strategy):
                break
        return blocks

    def _drafted_whole(self, writer: BriefWriter, minutes: int) -> list[Block]:
        """Nothing if there are people's own points to build the speech on, or frames to draft points for."""
        asked = self.asked
        if asked.frames or any(not unit.is_by_model for unit in self._usable(asked.side, asked.strategy, 1)):
            return []
        count = minutes + (asked.strategy == "logos" and minutes > 2)  # sober arguments come out shorter
        writer.speech(asked.side, asked.strategy, min(count, MOST_ARGUMENTS) + len(asked.avoid))
        if not (arguments := writer.arguments(asked.side, asked.strategy)):
            return []
        self._fill_gaps(0)
        return as_drafted(self.pool, self._wanted(), minutes, arguments)

    def _deepened(self) -> list[Block]:
        """The earlier case, with the first point that can be developed further developed in full."""
        known = {fingerprint(unit.text): unit for unit in (*self.pool.units, *self.pool.development)}
        blocks: list[Block] = []
        for role, mark in self.asked.deepens:
            if (unit := known.get(mark)) is None:
                raise Refusal("The pool has changed since this case was made. Press Another, and develop that one.")
            if blocks and unit in support(self.pool, blocks[-1].unit, "pathos"):
                blocks[-1].development.append(unit)
            else:
                blocks.append(Block(role, unit))
        for block in _points(blocks):
            if self.writer and (block.unit.is_by_model or not self.pool.parts_of(block.unit, "why")):
                self.writer.develop(block.unit)
            if set(whole := support(self.pool, block.unit, self.asked.strategy)) - set(block.development):
                block.add(self.pool, *whole)
                return blocks
        made = {claim_of(self.pool, block.unit) for block in blocks}
        for unit in compress(self.pool.units, self._allowed()):
            whole = support(self.pool, unit, self.asked.strategy)
            if whole and not unit.part and unit.side == self.asked.side and unit not in made:
                block = Block("pro", unit)
                blocks.insert(blocks.index((_points(blocks) or blocks)[0]), block)
                block.add(self.pool, *whole)
                return blocks
        raise Refusal("I have nothing more with which to develop these points. Press Another for different ones.")

    def _fill_gaps(self, wanted: int) -> None:
        """Draft the side until it has that many points, in the frames asked for, and an answer to an objection."""
        asked, writer = self.asked, self.writer
        if writer is None:
            return
        writer.add_theses()
        for frame in asked.frames:
            framed = zip(self.pool.units, self._frames(), strict=True)
            if not any((unit.side, unit.role, its) == (asked.side, "point", frame) for unit, its in framed):
                writer.side(asked.side, asked.strategy, asked.frameset.frame(frame))
        for _ in range(wanted):
            if len(self._usable(asked.side, asked.strategy, wanted)) < wanted:
                writer.side(asked.side, asked.strategy)
        allowed = {unit.key: unit for unit in compress(self.pool.units, self._allowed())}
        if not any(key in allowed for unit in allowed.values() if unit.side == asked.side for key in unit.answers):
            ours, theirs = self._usable(asked.side, asked.strategy, 2), self._usable(other_side(asked.side), "logos", 1)
            # A point from a club's document leans on its cards or its link, and is no objection without them.
            whole = (unit for unit in theirs if unit.is_by_model or not (unit.quote or self.pool.parts_of(unit)))
            writer.exchange(asked.side, ours, next(whole, None))

    def _usable(self, side: Side, appeal: Strategy, most: int) -> list[Unit]:
        """Points that pass their vetting. People's own serve either appeal."""
        points = [
            unit
            for unit in compress(self.pool.units, self._allowed())
            if (unit.side, unit.role, unit.part) == (side, "point", "")
            if not unit.is_by_model or (unit.appeal == appeal and not unit.answers)
        ]
        found: list[Unit] = []
        for unit in sorted(points, key=lambda unit: (unit.is_by_model, -unit.quality))[: most + MOST_ROUNDS]:
            found += [unit] if len(found) < most and self.vetter.passes(unit) else []
        return found

    def _vetted(self, choose: Callable[[], list[Block]]) -> list[Block]:
        for _ in range(MOST_ROUNDS):
            blocks = choose()
            verdicts = [self.vetter.passes(block.unit) for block in blocks]
            if all(verdicts):
                break
        return blocks

    def _wanted(self) -> Wanted:
        asked, units, allowed = self.asked, self.pool.units, self._allowed()
        ours = [unit for unit in compress(units, allowed) if (unit.side, unit.role) == (asked.side, "point")]
        if not any(not unit.part and not (unit.is_by_model and unit.answers and not unit.question) for unit in ours):
            raise NoPoints("The pool has no points for that side.")
        in_frame = np.array([frame in asked.frames for frame in self._frames()])
        seen = asked.avoid if asked.minutes else ()
        recent = [unit.text in asked.recent or any(self._is_in(unit, text) for text in seen) for unit in units]
        is_linked = self.writer is not None and any(unit.answers for unit in ours)
        return Wanted(
            asked.side, asked.strategy, asked.length, in_frame, np.array(allowed), np.array(recent), is_linked
        )

    def _allowed(self) -> list[bool]:
        return [
            not self.vetter.has_failed(unit) and (unit.role == "thesis" or frame not in self.asked.frameset.disabled)
            for unit, frame in zip(self.pool.units, self._frames(), strict=True)
        ]

    def _frames(self) -> list[str]:
        """Each unit's frame in the set asked for, if that matters. Units are stored with one of their topic's set."""
        pool, frameset = self.pool, self.asked.frameset
        shipped = library.framesets()[pool.topic.frameset]
        is_shipped = frameset.name == shipped.name and {frame.id for frame in frameset.frames} <= set(shipped.ids)
        if is_shipped or not (self.asked.frames or frameset.disabled):
            return [unit.frame for unit in pool.units]
        if pool not in self._tagged:
            whole = FrameSet(frameset.name, frameset.frames)
            self._tagged[pool] = main_frames(self.models, whole, [unit.text for unit in pool.units], pool.vectors)
        return self._tagged[pool]

    @cached_property
    def _tagged(self) -> dict[Pool, list[str]]:
        return {}

    def _is_bare_evidence(self, point: Unit) -> bool:
        return bool(self.pool.parts_of(point, "evidence")) and not self.pool.parts_of(point, "matters")

    def _said(self, unit: Unit) -> Wording:
        return spoken(self.vetter.mended(unit), self.pool.topic)

    def _is_in(self, unit: Unit, text: str) -> bool:
        return self._said(unit).clause[1:] in text  # its first letter may be a capital there


def _points(blocks: list[Block]) -> list[Block]:
    """Those that make a point of the speaker's own, and do not answer an objection."""
    return [
        block
        for before, block in zip([None, *blocks], blocks, strict=False)
        if block.role == "pro" and block.unit.stands_alone and not (before and before.role == "con")
    ]
