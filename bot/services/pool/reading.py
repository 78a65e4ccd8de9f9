"""From an opened file to a draft. A table needs no model, and a map no language model."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import cache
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
from engine.importers import cleaning, selection
from engine.importers.addresses import as_link
from engine.importers.columns import Record
from engine.importers.documents.headings import refuse_motion_list
from engine.importers.documents.outline import Outline
from engine.importers.entries import BLANKS, Unusable, check_length, from_record
from engine.importers.formats import Table
from engine.importers.maps.entries import from_claim
from engine.importers.maps.tree import ArgumentMap
from engine.importers.selection import Answer, Candidate, Weight
from engine.names import quoted
from engine.text.normalise import fingerprint
from engine.values import Side, other_side

STEP_SIZES = {"weigh": 16, "entail": 16, "confirm": 4, "reword": 2}
LANGUAGE_SAMPLE = 40  # sentences
UNPLACED = "not tied to the thesis"
NO_WRITER = "No language model was at hand, so only the plainest claims were taken."


class Reading(Steps):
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
            self._table(file.records)
        elif isinstance(file, ArgumentMap):
            yield from self._map(file)
        else:
            yield from self._document(file)
        if not self.draft.entries:
            raise nothing_usable(self.draft.skipped, self.draft.counted)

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
        for record in records:
            try:
                entry = from_record(record, self.source, self.topic, self.side)
                if any(map(abusive_label, (entry.topic, entry.motion, entry.source))):
                    raise Unusable(cleaning.ABUSE)
            except Unusable as unusable:
                self.draft.skip(str(unusable), record.line)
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
        topic, side = self.topic or found.thesis.text.removesuffix("."), self.side
        check_length("topic", topic)
        positions = yield {"kind": "positions", "name": topic}
        if not self.topic or fingerprint(found.thesis.text) in map(fingerprint, (topic, positions["pro"])):
            side = "pro"
        elif not side:
            work = {"kind": "weigh", "position": positions["pro"], "texts": [found.thesis.text], "doubtful": []}
            weight = Weight(**(yield work)["rows"][0])
            if not weight.is_firm or weight.near < selection.SAME_SUBJECT:
                raise SideMissing(f"I cannot tell which side of your motion {quoted(found.thesis.text)} is on.")
            side = weight.leans
        if self.topic:
            self.draft.notes.append(f"The map's thesis, {quoted(found.thesis.text)}, is taken as {side}.")
        for node in found.unplaced:
            self.draft.skip(UNPLACED, node.line)
        for claim in found.claims:
            try:
                self.draft.offer(from_claim(claim, topic, side, self.source))
            except Unusable as unusable:
                self.draft.skip(str(unusable), claim.line)

    def _document(self, outline: Outline) -> Plan:
        self.draft.counted = "sentences"
        quotes = [passage.quote for passage in outline.passages]
        _check_english(quotes)
        if not quotes:
            return
        if not (topic := self.topic or outline.motion):
            raise MotionMissing
        check_length("topic", topic)
        positions = yield {"kind": "positions", "name": topic}
        fit, dependent = self._sift(selection.candidates(outline, self.side or outline.side), positions["pro"])
        fit += yield from self._reword(dependent, outline, positions["pro"])
        weighed = yield from self._weigh(fit, positions["pro"])
        answers = yield from self._ask(selection.worth_asking(weighed, outline), positions)
        if self.topic and selection.is_reversed(weighed, answers.values()):
            if outline.is_two_sided:
                raise MotionMissing("That file's two sides seem to be those of the opposite motion. Turn yours round.")
            if not self.side:
                raise SideMissing("That file's name or title gives one side, but it reads like the other.")
            self.draft.notes.append(f"You gave its side as {self.side}, but it reads like the other. Check the units.")
        kept = []
        for each in weighed:
            if reason := selection.verdict(each, answers.get(each.index), NO_WRITER not in self.draft.notes):
                self.draft.skip(reason, each.passage.paragraph)
            else:
                kept.append(each)
        if not kept and weighed and not any(each.side for each in weighed):
            raise SideMissing("I cannot tell which side that file argues, or find a claim on the motion in it.")
        for entry in selection.entries((yield from self._rest_on_cards(kept, outline)), topic, self.source):
            self.draft.offer(entry)

    def _sift(self, candidates: list[Candidate], motion: str) -> tuple[list[Candidate], list[Candidate]]:
        """Those that can be said as they stand, and those that lean on the sentence before."""
        fit, dependent = [], []
        for each in candidates:
            reason = selection.unfit(each, motion)
            if not reason:
                fit.append(each)
            elif reason == cleaning.DEPENDENT:
                dependent.append(each)
            else:
                self.draft.skip(reason, each.passage.paragraph)
        return fit, dependent

    def _weigh(self, candidates: list[Candidate], position: str) -> Generator[Json, Json, list[Candidate]]:
        self.stage, self.done, self.total = "Reading sentences", 0, len(candidates)
        weighed = []
        by_length = sorted(candidates, key=lambda each: len(each.text))  # so that little of a step is padding
        for start in range(0, len(by_length), STEP_SIZES["weigh"]):
            chunk = by_length[start : start + STEP_SIZES["weigh"]]
            doubtful = [place for place, each in enumerate(chunk) if each.may_be_a_phrase]
            work = {"kind": "weigh", "position": position, "texts": [each.text for each in chunk], "doubtful": doubtful}
            rows = (yield work)["rows"]
            weighed += [replace(each, weight=Weight(**row)) for each, row in zip(chunk, rows, strict=True)]
            self.done = len(weighed)
        return weighed

    def _reword(
        self, dependent: list[Candidate], outline: Outline, motion: str
    ) -> Generator[Json, Json, list[Candidate]]:
        chosen = selection.worth_rewording(dependent, outline)
        pairs = [(each.passage.in_context, each.quote) for each in chosen]
        texts = yield from self._in_steps("Wording claims", "reword", pairs)
        worded = {
            each.index: replace(each, text=text, quote=each.passage.in_context)
            for each, text in zip(chosen, texts, strict=False)
            if text and not selection.unfit(replace(each, text=text), motion)
        }
        for each in dependent:
            if each.index not in worded:
                self.draft.skip(cleaning.DEPENDENT, each.passage.paragraph)
        return list(worded.values())

    def _ask(self, asked: list[Candidate], positions: Json) -> Generator[Json, Json, dict[int, Answer]]:
        asked.sort(key=lambda each: each.likely_side)  # so that the model reads each position once
        pairs = [(positions[each.likely_side], each.text) for each in asked]
        first = list(zip(asked, (yield from self._in_steps("Checking claims", "confirm", pairs)), strict=False))
        doubtful = [(each, odds) for each, odds in first if selection.needs_other_side(each, odds)]
        pairs = [(positions[other_side(each.likely_side)], each.text) for each, _ in doubtful]
        second = zip(doubtful, (yield from self._in_steps("Checking sides", "confirm", pairs)), strict=False)
        answers = {each.index: Answer(odds) for each, odds in first}
        return answers | {each.index: Answer(odds, against) for (each, odds), against in second}

    def _rest_on_cards(self, kept: list[Candidate], outline: Outline) -> Generator[Json, Json, list[Candidate]]:
        """A tag is credited to its card only if the card bears it out."""
        tagged = selection.evidence_for(kept, outline)
        holds = yield from self._in_steps("Checking tags", "entail", [(card.quote, tag.text) for tag, card in tagged])
        cited = {
            tag.index: selection.resting_on(tag, card) for (tag, card), ok in zip(tagged, holds, strict=True) if ok
        }
        return [cited.get(each.index, each) for each in kept]

    def _in_steps(self, stage: str, kind: str, pairs: Sequence[tuple[str, str]]) -> Generator[Json, Json, list[Any]]:
        """An answer for each pair, or for only the first ones if the language model fails."""
        self.stage, self.done, self.total = stage, 0, len(pairs)
        answers: list[Any] = []
        for start in range(0, len(pairs), STEP_SIZES[kind]):
            rows = (yield {"kind": kind, "pairs": pairs[start : start + STEP_SIZES[kind]]})["rows"]
            if rows is None:
                self.draft.notes += [NO_WRITER] * (NO_WRITER not in self.draft.notes)
                break
            answers += rows
            self.done = len(answers)
        return answers


def _check_english(texts: list[str]) -> None:
    sample = [text for text in texts if text.count(" ") > 4]
    sample = sample[:: max(1, len(sample) // LANGUAGE_SAMPLE)]
    if 2 * sum(map(is_english, sample)) < len(sample):
        raise Refusal("That file is not in English, and I can only argue in English. Translate it first.")
