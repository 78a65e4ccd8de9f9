"""Having the language model edit the text, and keeping a record of what the checks found."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count, takewhile

from engine import progress
from engine.argument.claims import demands
from engine.argument.replies import points_back
from engine.checks.facts import invented
from engine.editing.material import near_units
from engine.editing.removal import FAINT, carrying_sentences
from engine.editing.sentences import Edits, Manuscript
from engine.editing.values import Check, Draft, ReframeInput
from engine.frames.tagging import taught_frames
from engine.models.lines import Line, Numbered
from engine.models.registry import Models
from engine.models.task import RETRY_TEMPERATURE, Budget, Flaw, TaskFailed
from engine.motions.affirmative import affirmative
from engine.tasks.edit_toward_frame import Commission, edits_of, findings, task_for
from engine.tasks.soften_sentence import SOFTEN, Jibe
from engine.text.words import stems, words
from engine.values import Unit

CALLS = 5  # for a request
CALLS_A_FRAME = 3
EXAMPLES_SHOWN = 2
MOST_SOFTENED = 2  # sentences, with a call each
BARE_JIBE = 4  # content words beside the insult
MOST_CUT = 0.7  # of the text. Where a frame runs all through it, the frame is also its subject


@dataclass
class _Record:
    """The checks that each line went through, and the lines that stand."""

    checks: dict[Line, list[Check]] = field(default_factory=dict)
    standing: list[Line] = field(default_factory=list)

    def check(self, models: Models, given: Commission, said: Line, earlier: Sequence[Line]) -> Flaw | None:
        ran = self.checks[said] = []
        for name, flaw in findings(models, given, said, earlier):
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
        record, edits, units = _Record(), Edits(), []
        # A second frame is one more reason, beside the edits that were made for the first.
        steps = [
            replace(job, add=job.add[:1]),
            *(replace(job, add=(one,), remove=(), has_audience=False) for one in job.add[1:]),
        ]
        for step in steps:
            unit = (
                next(iter(near_units(self.models, step, step.add[0])), None) if step.add and job.is_side_sure else None
            )
            units += [unit] if unit else []
            try:
                more = self._edits(step, unit, record, edits)
            except TaskFailed:
                return None
            edits = replace(edits, added=(*edits.added, *more.added)) if step is not steps[0] else more
        edited = self.manuscript.edited(edits)
        if job.repeats(edited.text):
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

    def _edits(self, job: ReframeInput, unit: Unit | None, record: _Record, so_far: Edits) -> Edits:
        given = self._commission(job, unit)
        budget = Budget(min(self.calls, CALLS_A_FRAME))
        lines: list[Line] = []
        self.calls -= budget.calls

        def passed(now: Sequence[Line]) -> None:
            lines[:] = now
            if so_far == Edits() and (edits := edits_of(given, now)) != so_far:
                progress.show(self.manuscript.edited(edits).text)

        try:
            replace(task_for(given), check=record.check).run(
                self.models,
                given,
                budget=budget,
                seed=job.seed,
                temperature=RETRY_TEMPERATURE if job.avoid else 0.0,
                on_lines=passed,
            )
        finally:
            self.calls += budget.calls
        record.standing += lines
        rudest = next((one.value for one in lines if one.name == "rudest_words"), "")
        return self._softened(given, edits_of(given, lines), rudest)

    def _softened(self, given: Commission, edits: Edits, rudest: str) -> Edits:
        """A sentence that is little more than an insult is cut, and any other is put politely."""
        said, rude = self.manuscript.said, stems(rudest)
        holding = (number for number, sentence in said.items() if rude & stems(sentence))
        for number in sorted(holding, key=lambda one: -len(rude & stems(said[one])))[:MOST_SOFTENED]:
            sentence = said[number]
            with suppress(TaskFailed):
                found = SOFTEN.run(self.models, Jibe(sentence, rudest))
                is_bare = len(stems(sentence) - rude) <= BARE_JIBE and not (demands(sentence) or invented(sentence))
                if is_bare and number + 1 not in given.leaning and len(edits.cut) + 1 < len(said):
                    softer = replace(edits, cut=(*edits.cut, number), after=max(said))
                elif found.politely:
                    softer = replace(edits, reworded={**edits.reworded, number: found.politely})
                else:
                    continue
                if self.manuscript.keeps_markup(self.manuscript.edited(softer).text):
                    edits = softer
        return edits

    def _commission(self, job: ReframeInput, unit: Unit | None) -> Commission:
        said = self.manuscript.said
        leaning = tuple(number for number, one in said.items() if points_back(one) and not demands(one))
        return Commission(
            my_comment=Numbered(said.values()),
            i_believe=job.view or affirmative(job.position),
            old_angle="; ".join(_angle(job, frame) for frame in job.remove),
            seen_in=self._to_cut(job, leaning),
            material=unit.text if unit else "",
            new_angle=job.concern or "".join(_angle(job, frame) for frame in job.add),
            job=job,
            traces=tuple(
                number
                for number, span in self.manuscript.spans.items()
                if any(job.tagging.strength(frame, *span) >= FAINT for frame in job.remove)
            ),
            leaning=leaning,
        )

    def _to_cut(self, job: ReframeInput, leaning: tuple[int, ...]) -> tuple[int, ...]:
        """The sentences most in a removed frame, with those that point back at them, while enough is left."""
        said = self.manuscript.said
        cut: set[int] = set()
        for number in carrying_sentences(self.models, job, self.manuscript):
            more = cut | {number, *takewhile(leaning.__contains__, count(number + 1))}
            left = self.manuscript.edited(Edits(tuple(more))).text
            is_little = not cut or sum(len(said[one]) for one in more) <= MOST_CUT * len(job.text)
            if is_little and (len(more) < len(said) or len(said) == 1) and self.manuscript.keeps_markup(left):
                cut = more
        return tuple(sorted(cut))


def _angle(job: ReframeInput, frame_id: str) -> str:
    """A moderator's frame may be defined more by its examples than by its description."""
    frame = job.frameset.frame(frame_id)
    shown = () if frame_id in taught_frames(job.frameset) else frame.examples[:EXAMPLES_SHOWN]
    examples = "".join(f'; as in "{example}"' for example in shown)
    return f"{frame_id.replace('-', ' ')} ({frame.description.lower()}{examples})"
