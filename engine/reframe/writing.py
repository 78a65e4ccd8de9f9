"""Having the language model edit the text, and keeping a record of what the checks found."""

from collections.abc import Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from engine import progress
from engine.argument.claims import demands
from engine.argument.parts import is_short
from engine.checks.facts import invented
from engine.editing.cutting import lead_of, leans_back, to_cut, unwanted
from engine.editing.material import near_units
from engine.editing.removal import Sentence, weight
from engine.editing.sentences import Edits, Manuscript
from engine.models.lines import Line
from engine.models.registry import Models
from engine.models.task import RETRY_TEMPERATURE, Budget, Flaw, TaskFailed
from engine.motions.affirmative import affirmative
from engine.rewrites import Check, Draft, ReframeInput
from engine.tasks.edit_toward_frame import MATTERS, Commission, as_sent, findings, task_for
from engine.tasks.quote_insult import QUOTE_INSULT, Remark
from engine.tasks.soften_sentence import Jibe, softened
from engine.text.markup import plain
from engine.text.words import stems, words
from engine.values import Unit

CALLS = 5  # for a request
CALLS_A_FRAME = 3
MOST_SOFTENED = 2  # sentences, with a call each
SAID_ALREADY = 0.6  # of a belief's words
BESIDES = "Besides,"
BARE_JIBE = 4  # content words beside the insult


@dataclass
class _Record:
    """The checks that each line went through, and the lines that stand."""

    checks: dict[Line, list[Check]] = field(default_factory=dict)
    standing: list[Line] = field(default_factory=list)

    def check(self, models: Models, given: Commission, said: Line, earlier: Sequence[Line]) -> Flaw | None:
        ran = self.checks[said] = []
        for name, flaw in findings(models, given, said):
            ran.append(Check.of(name, flaw))
            if flaw:
                return flaw
        return None


class Reviser:
    """For one request, whose drafts share a budget of calls."""

    def __init__(self, models: Models, text: str) -> None:
        self.models, self.manuscript, self.calls = models, Manuscript(text), CALLS

    def draft(self, job: ReframeInput) -> Draft | None:
        """None if nothing passes the checks. Raises WriterDown."""
        record, units = _Record(), []
        carrying = unwanted(self.models, job, self.manuscript)
        cut = to_cut(self.models, job, self.manuscript, carrying) if carrying else ()
        # The new sentence states the position, so it reads as an opening or a close, and breaks up a middle.
        edits = Edits(cut, after=1 if 1 in cut and job.is_side_sure else len(self.manuscript.said))
        left = [number for number in carrying if number not in cut]
        for frame in job.add:
            # A second frame is one more reason, beside the edits that were made for the first.
            step = replace(job, add=(frame,), audience=job.audience if frame == job.add[0] else "")
            unit = next(iter(near_units(self.models, step, frame)), None) if job.is_side_sure else None
            units += [unit] if unit else []
            try:
                edits = self._with_reason(step, unit, record, edits, left if frame == job.add[0] else [])
            except TaskFailed:
                return None
        edited = self.manuscript.edited(edits)
        if job.repeats(edited.text) or not self.manuscript.keeps_markup(edited.text):
            return None
        new = [*edits.added, *edits.reworded.values()]
        is_lifted = bool(new) and all(words(one) in (words(unit.text) for unit in units) for one in new)
        return Draft(
            *edited,
            method="bridge" if is_lifted else "sentence" if new else "edit",
            origin="pool" if is_lifted else "model",
            source_units=tuple(units),
            checks=tuple(dict.fromkeys(check for line in record.standing for check in record.checks[line])),
            rejected=tuple(ran[-1] for line, ran in record.checks.items() if line not in record.standing),
            removed=tuple(self.manuscript.said[number] for number in sorted({*edits.cut, *edits.reworded})),
        )

    def _with_reason(
        self, job: ReframeInput, unit: Unit | None, record: _Record, so_far: Edits, carrying: Sequence[int]
    ) -> Edits:
        number, lead = (0, "") if so_far.after == 1 and so_far.cut else self._to_finish(job, carrying, bool(so_far.cut))
        belief, left = self._belief(job), replace(so_far, reworded={number: lead}) if number else so_far
        given = Commission(
            i_wrote=plain(self.manuscript.edited(left).text),
            i_think=belief,
            an_argument_that_may_help=unit.text if unit else "",
            start_with=lead or (f"{belief}, because" if job.is_side_sure else MATTERS),
            job=job,
        )
        budget = Budget(min(self.calls, CALLS_A_FRAME))
        edits = so_far
        self.calls -= budget.calls

        def with_sentence(sentence: str) -> Edits:
            reason = given.reason_in(sentence)
            if number and reason != sentence:
                return replace(so_far, reworded={number: sentence})
            if (
                job.is_side_sure
                and reason != sentence
                and not reason.startswith("of ")
                and self._has_just_said(belief, so_far)
            ):
                sentence = f"{BESIDES} {reason}"
            return replace(so_far, added=(*so_far.added, sentence))

        def passed(lines: Sequence[Line]) -> None:
            nonlocal edits
            [reason] = lines
            record.standing.append(reason)
            edits = with_sentence(as_sent(self.models, given, reason.value))
            progress.show(self.manuscript.edited(edits).text)

        try:
            replace(task_for(job), check=record.check).run(
                self.models,
                given,
                budget=budget,
                seed=job.seed,
                temperature=RETRY_TEMPERATURE if job.avoid else 0.0,
                on_lines=passed,
            )
        finally:
            self.calls += budget.calls
        return self._softened(edits) if job.audience else edits

    @cached_property
    def _rudest(self) -> str:
        with suppress(TaskFailed):
            return QUOTE_INSULT.run(self.models, Remark(plain(self.manuscript.text))).rudest_words
        return ""

    def _softened(self, edits: Edits) -> Edits:
        """A sentence that is little more than an insult is cut, and any other is put politely."""
        said, rude = self.manuscript.said, stems(self._rudest)
        gone = {*edits.cut, *edits.reworded}
        holding = (number for number, sentence in said.items() if rude & stems(sentence) and number not in gone)
        for number in sorted(holding, key=lambda one: -len(rude & stems(said[one])))[:MOST_SOFTENED]:
            sentence = said[number]
            with suppress(TaskFailed):
                politely = softened(self.models, Jibe(sentence, self._rudest))
                politely = politely or _without_jibe(sentence, rude)
                is_leant_on = leans_back(self.manuscript, number + 1, is_claim=demands(said.get(number + 1, "")))
                if _is_bare_jibe(sentence, rude) and not is_leant_on and len(edits.cut) + 1 < len(said):
                    softer = replace(edits, cut=(*edits.cut, number))
                elif politely:
                    softer = replace(edits, reworded={**edits.reworded, number: politely})
                else:
                    continue
                if self.manuscript.keeps_markup(self.manuscript.edited(softer).text):
                    edits = softer
        return edits

    def _belief(self, job: ReframeInput) -> str:
        """Where their side is in doubt it is their own view, so that the wrong one is not put in their mouth."""
        return affirmative(job.position) if job.is_side_sure else job.view

    def _has_just_said(self, belief: str, edits: Edits) -> bool:
        """Whether the belief is in what comes right before a new sentence."""
        place = edits.after or 0
        kept = [said for number, said in self.manuscript.said.items() if number <= place and number not in edits.cut]
        before = [*kept, *edits.added][-1:]
        return len(stems(belief) & stems(" ".join(before))) >= SAID_ALREADY * len(stems(belief))

    def _to_finish(self, job: ReframeInput, carrying: Sequence[int], has_cut: bool) -> tuple[int, str]:
        """Of the sentences that could not go: one that holds a claim and the old reason, and its words before that.

        Where nothing was cut, a short text's sentence may go whole, since the new one states the member's position.
        """
        for number in carrying:
            lead, (start, _) = lead_of(self.models, self.manuscript.said[number]), self.manuscript.spans[number]
            if lead and (demands(lead) or not weight(job, Sentence(start, start + len(lead), number))):
                return number, lead
        may_go = carrying if job.is_side_sure and is_short(job.text) and not has_cut else []
        return next((number for number in may_go if not leans_back(self.manuscript, number + 1)), 0), ""


def _is_bare_jibe(text: str, rude: Set[str]) -> bool:
    return len(stems(text) - rude) <= BARE_JIBE and not (demands(text) or invented(text))


def _without_jibe(sentence: str, rude: Set[str]) -> str:
    """What follows an opening clause that is only an insult. Empty if there is no such clause."""
    first, _, rest = sentence.partition(", ")
    return rest if rude & stems(first) and _is_bare_jibe(first, rude) and not rude & stems(rest) else ""
