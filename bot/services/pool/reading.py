"""From an opened file to a draft. Only prose with no structure needs the language model."""

from collections import defaultdict
from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import cache
from statistics import fmean
from typing import Any

from bot.context import Context
from bot.services.messages import Caller
from bot.services.pool.drafts import Draft, MotionMissing, SideMissing
from bot.services.pool.import_report import nothing_usable, tally
from bot.services.pool.model_work import Json
from bot.services.pool.steps import Plan, Steps
from engine.errors import Refusal
from engine.guards.abuse import is_abusive
from engine.guards.language import is_english
from engine.importers import cleaning, prose
from engine.importers.addresses import as_link
from engine.importers.columns import Record
from engine.importers.documents.citations import Cite
from engine.importers.documents.headings import refuse_motion_list
from engine.importers.documents.outline import Outline, Stretch
from engine.importers.documents.sections import Camp
from engine.importers.entries import Entry, Unusable, check_length
from engine.importers.files import Table
from engine.importers.maps.entries import from_map
from engine.importers.maps.tree import ArgumentMap
from engine.importers.records import BLANKS, from_record
from engine.names import quoted
from engine.text.normalise import fingerprint
from engine.values import Side, other_side

STEP_SIZES = {"weigh": 16, "lean": 8, "find": 10}
LANGUAGE_SAMPLE, SIDE_SAMPLE = 40, 16  # sentences
FIRM, CLEAR = 0.7, 0.25  # mean leans: to doubt what the file says of its side, and to settle what it does not say
FEWEST_VOTES = 3
NO_SIDE = "under neither side's heading"
NO_WRITER = "No language model was at hand, so only the plainest claims of its prose were taken."


class FileReading(Steps):
    """`draft` is whole once it is `ready`. Any step may raise MotionMissing or SideMissing."""

    def __init__(
        self,
        context: Context,
        caller: Caller,
        file: Table | ArgumentMap | Outline,
        source: str,
        topic: str,
        side: Side | None,
    ) -> None:
        super().__init__(context, caller)
        self.source, self.topic, self.side = source, topic, side
        self.draft = Draft()
        self._start(self._read(file))

    def _read(self, file: Table | ArgumentMap | Outline) -> Plan:
        if isinstance(file, Table):
            self.draft.notes += file.notes
            self._table(file.records)
        elif isinstance(file, ArgumentMap):
            yield from self._map(file)
        else:
            yield from self._document(file)
        # On Discord a moderator can still put back what was left out.
        if not (self.draft.entries if self.caller.user_id else self.draft.accepted()):
            raise nothing_usable(self.draft.all_skipped(), self.draft.counted)

    def _table(self, records: list[Record]) -> None:
        readable = [record for record in records if "text" in record.cells]
        if readable and not any("stance" in record.cells for record in readable):
            refuse_motion_list([record.cells["text"] for record in readable])
            if not self.side:
                raise SideMissing("That table has no column for: stance.")
        if readable and not self.topic and not any("topic" in record.cells or record.title for record in readable):
            raise MotionMissing("That table has no column for: topic.")
        bad_links, shortened = [], []
        abusive_label = cache(is_abusive)
        developed = {record.cells.get("develops") for record in records} - {""}
        # A motion that was given cannot stand for several in the file.
        topic = self.topic if len({record.title for record in records} - {""}) < 2 else ""
        for record in records:
            try:
                entry = from_record(record, self.source, topic if record.title else self.topic, self.side)
                entry = replace(entry, is_marked=True) if entry.key in developed else entry
                if any(map(abusive_label, (entry.topic, entry.motion, entry.source))):
                    raise Unusable(cleaning.ABUSE)
            except Unusable as unusable:
                self.draft.skip(str(unusable), record.line, record.cells.get("text", ""))
                continue
            if self.draft.offer(entry):
                link = record.cells.get("link", "")
                bad_links += [record.line] * (link.lower() not in BLANKS and not as_link(link))
                shortened += [record.line] * (entry.text != record.cells["text"])
        for what, why, lines in (
            ("Links left out", "not a web address", bad_links),
            ("Texts cut to their first sentences", "over 500 characters", shortened),
        ):
            self.draft.notes += [f"{what}, {counted.describe()}" for counted in tally({why: lines}) if lines]

    def _map(self, found: ArgumentMap) -> Plan:
        self.draft.counted = "claims"
        _check_english([claim.text for claim in found.claims])
        thesis = found.thesis.text
        topic, side = self.topic or thesis.removesuffix("."), self.side
        positions = yield from self._positions(topic)
        if not self.topic or fingerprint(thesis) in map(fingerprint, (topic, positions["pro"])):
            side = "pro"
        elif not side:
            [lean] = yield from self._ask("lean", positions, [thesis])
            if abs(lean) < FIRM:
                raise SideMissing(f"I cannot tell which side of your motion {quoted(thesis)} is on.")
            side = "pro" if lean > 0 else "con"
        if self.topic:
            self.draft.notes.append(f"The map's thesis, {quoted(thesis)}, is taken as {side}.")
        self._offer(from_map(found, topic, side), topic)

    def _document(self, outline: Outline) -> Plan:
        self.draft.counted = "passages"
        by_motion = defaultdict(list)
        for stretch in outline.stretches:
            by_motion[stretch.motion].append(stretch)
        texts = [entry.text for stretch in outline.stretches for entry in stretch.entries]
        _check_english(texts + [node.block.text[:300] for stretch in outline.stretches for node in stretch.prose])
        for motion, stretches in by_motion.items():
            if not (topic := motion if len(by_motion) > 1 else self.topic or motion):
                raise MotionMissing
            positions = yield from self._positions(topic)
            is_restated = fingerprint(topic) != fingerprint(motion)
            sides = yield from self._sides(stretches, outline, positions, is_restated)
            for stretch in stretches:
                side = sides.get(stretch.camp)
                entries = [
                    entry if side != "con" else replace(entry, side=other_side(entry.side)) for entry in stretch.entries
                ]
                if side is None:
                    entries = [
                        replace(each, left_out=each.left_out or NO_SIDE * (not each.develops)) for each in entries
                    ]
                entries += yield from self._claims(list(prose.sentences_of(stretch.prose)), side, positions)
                self._offer(entries, topic, outline.credit)

    def _sides(
        self, stretches: list[Stretch], outline: Outline, positions: Json, is_restated: bool
    ) -> Generator[Json, Json, dict[Camp | None, Side | None]]:
        """The side of what is under each heading. The classifier never moves a unit: at most it raises a question."""
        camps = list(dict.fromkeys(stretch.camp for stretch in stretches if stretch.camp))
        points = {camp: _points([each for each in stretches if each.camp == camp]) for camp in (*camps, None)}
        is_two_sided = len({camp.side for camp in camps}) > 1 or (len(camps) > 1 and camps[0].heading)
        sides: dict[Camp | None, Side | None]
        if not any(points.values()) and (is_two_sided or not (self.side or outline.side)) and is_restated:
            return {}  # an article's "Pros" are those of its subject, which the motion may be to ban
        if not is_two_sided and not outline.is_ours:
            side = self.side or (camps[0].side if camps else outline.side)
            if not side and points[None]:
                raise SideMissing("That file does not say which side it argues. If both, head them For and Against.")
            sides = dict.fromkeys(points, side)
        elif any(camp.heading for camp in camps):
            return (yield from self._sides_by_subject(camps, points, positions))
        else:
            sides = {camp: camp.side for camp in camps}
        if is_restated:
            doubt = CLEAR if is_two_sided else FIRM
            sided = [(entry, side) for camp, side in sides.items() if side for entry in points[camp]]
            if len(sided) >= FEWEST_VOTES and (yield from self._lean(sided, positions)) < -doubt:
                if is_two_sided or outline.is_ours:
                    raise MotionMissing(
                        "That file's two sides seem to be those of the opposite motion. Turn yours round."
                    )
                if not self.side:
                    raise SideMissing("That file's name or title gives one side, but it reads like the other.")
                self.draft.notes.append(
                    f"You gave its side as {self.side}, but it reads like the other. Check the units."
                )
        return sides

    def _sides_by_subject(
        self, camps: list[Camp], points: dict[Camp | None, list[Entry]], positions: Json
    ) -> Generator[Json, Json, dict[Camp | None, Side | None]]:
        """ "For zoos" is against a ban on them, so what stands under the headings shows which way round they are."""
        are_rivals = len({camp.side for camp in camps}) == 1
        sides: dict[Camp, Side] = {
            camp: "pro" if (camp.subject == camps[0].subject if are_rivals else camp.side == camps[0].side) else "con"
            for camp in camps
        }
        first = self.side
        if not first:
            lean = yield from self._lean([(entry, sides[camp]) for camp in camps for entry in points[camp]], positions)
            if abs(lean) < CLEAR:
                raise SideMissing(
                    f"I cannot tell which side of the motion {quoted(camps[0].heading or camps[0].side)} is on."
                )
            first = "pro" if lean > 0 else "con"
        sides = sides if first == "pro" else {camp: other_side(side) for camp, side in sides.items()}
        self.draft.notes += [
            f"{quoted(camp.heading)} is taken as {side}." for camp, side in sides.items() if camp.heading
        ]
        return {**sides}  # type: ignore[dict-item]

    def _lean(self, sided: list[tuple[Entry, Side]], positions: Json) -> Generator[Json, Json, float]:
        """From -1 if all the points read like the other side from the one that they are given, to 1."""
        sample = sided[:: len(sided) // SIDE_SAMPLE + 1]
        leans = yield from self._ask("lean", positions, [entry.text for entry, _ in sample])
        return fmean(
            [lean if entry.side == side else -lean for lean, (entry, side) in zip(leans, sample, strict=True)] or [0]
        )

    def _claims(self, sentences: list[Entry], side: Side | None, positions: Json) -> Generator[Json, Json, list[Entry]]:
        """Every sentence, with those that are no claims left out."""
        fit = [at for at, each in enumerate(sentences) if not each.left_out]
        weights = yield from self._ask("weigh", positions, [sentences[at].text for at in fit])
        promises, leans = ({at: weight[place] for at, weight in zip(fit, weights, strict=True)} for place in (0, 1))
        # Where the file takes a side, most of what it says is for that side.
        bonus = prose.SIDED_BONUS if side else 0
        shown = [at for at in fit if promises[at] + bonus >= prose.WORTH_SHOWING]
        found: dict[int, Side] = {}
        self.stage, self.done, self.total = "Finding claims", 0, len(shown)
        for start in range(0, len(shown), STEP_SIZES["find"]):
            chunk = shown[start : start + STEP_SIZES["find"]]
            work = {"kind": "find", "positions": positions, "texts": [sentences[at].text for at in chunk]}
            rows = None if NO_WRITER in self.draft.notes else (yield work)["rows"]
            if rows is None:
                self.draft.notes += [NO_WRITER] * (NO_WRITER not in self.draft.notes)
                plain = (at for at in chunk if promises[at] + bonus >= prose.PLAIN_CLAIM and abs(leans[at]) >= FIRM)
                found |= {at: "pro" if leans[at] > 0 else "con" for at in plain}
            else:
                found |= {chunk[place]: said for place, said in rows}
            self.done += len(chunk)
        for at, each in enumerate(sentences):
            leaning: Side = "con" if leans.get(at, 0) < 0 else "pro"
            # An author reports the other side's claims too, so a sentence needs two opinions on its side.
            is_agreed = (side in (leaning, found.get(at))) if side else found.get(at) == leaning
            reason = each.left_out or (prose.NO_CLAIM if at not in found else "" if is_agreed else prose.SIDE_UNCLEAR)
            sentences[at] = replace(each, side=side or leaning, left_out=reason)
        return sentences

    def _offer(self, entries: list[Entry], topic: str, credit: Cite = Cite()) -> None:  # noqa: B008
        for entry in entries:
            if not (entry.part or entry.quote or entry.source):  # the quote shows that it is the author's own claim
                entry = replace(entry, quote=entry.text.removesuffix("."))
            cite = Cite(entry.citation, entry.link) if entry.citation else Cite("", entry.link).filled_from(credit)
            self.draft.offer(
                replace(entry, topic=topic, source=entry.source or self.source, citation=cite.citation, link=cite.link)
            )

    def _positions(self, topic: str) -> Generator[Json, Json, Json]:
        check_length("topic", topic)
        return (yield {"kind": "positions", "name": topic})

    def _ask(self, kind: str, positions: Json, texts: Sequence[str]) -> Generator[Json, Json, list[Any]]:
        self.stage, self.done, self.total = "Reading", 0, len(texts)
        rows: list[Any] = []
        for start in range(0, len(texts), STEP_SIZES[kind]):
            rows += (yield {"kind": kind, "positions": positions, "texts": texts[start : start + STEP_SIZES[kind]]})[
                "rows"
            ]
            self.done = len(rows)
        return rows


def _points(stretches: list[Stretch]) -> list[Entry]:
    return [entry for stretch in stretches for entry in stretch.entries if not (entry.part or entry.left_out)]


def _check_english(texts: list[str]) -> None:
    sample = [text for text in texts if text.count(" ") > 4]
    sample = sample[:: max(1, len(sample) // LANGUAGE_SAMPLE)]
    if 2 * sum(map(is_english, sample)) < len(sample):
        raise Refusal("That file is not in English, and I can only argue in English. Translate it first.")
