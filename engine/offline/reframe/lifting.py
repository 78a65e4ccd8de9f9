"""The entry point for reframing with no language model: every new word is lifted from a unit of the pool."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine.editing.material import is_clubs, near_units, source_units
from engine.models.registry import Models
from engine.offline.reframe import checks, connectives
from engine.offline.reframe.comment import CommentEditor
from engine.offline.reframe.editor import ClauseEditor
from engine.rewrites import Check, Draft, Method, ReframeInput
from engine.text.markup import plain
from engine.text.sentences import sentences
from engine.values import MODEL_DRAFTED, Unit

LONGEST_MESSAGE = 40  # words: a longer text is a comment, whose sentences are kept or cut whole
MOST_SENTENCES = 3
LIFTED_WORDS = range(5, 17)
SUBORDINATING = tuple("if when because since as for in while although though by with without after unless".split())  # noqa: SIM905


@dataclass(frozen=True)
class Reason:
    text: str
    method: Method
    unit: Unit
    checks: tuple[Check, ...] = ()


def is_message(text: str) -> bool:
    return len(plain(text).split()) <= LONGEST_MESSAGE and len(sentences(plain(text))) <= MOST_SENTENCES


def lifted_clause(text: str) -> str:
    """The reason in a unit that stands alone: its first clause, or what follows "because". Empty if there is none."""
    clause, comma, _ = text.partition(", ")
    if not comma:
        clause = text.partition(" because ")[2].rstrip(".!")
    stands_alone = not connectives.opens((*SUBORDINATING, "of"), clause) and not set(clause) & set(".;!?")
    return clause if stands_alone and len(clause.split()) in LIFTED_WORDS else ""


class Lifter:
    """For one text, and the frames to be removed from it."""

    def __init__(self, models: Models, task: ReframeInput) -> None:
        self.models = models
        self.editor = ClauseEditor(models, task) if is_message(task.text) else CommentEditor(models, task)
        self._rejected: list[Check] = []

    def drafts(self, task: ReframeInput, wanted: int, is_choosy: bool = False) -> list[Draft]:
        """Up to `wanted` drafts from the first source whose reasons pass.

        If it `is_choosy`, it takes only the club's points and clauses that were written to be lifted.
        """
        self._rejected = []
        if not task.add:
            return self._checked(task, [()]) if self.editor.leaves_a_reason else []
        sources = [self._passing(task, frame, wanted, is_choosy) for frame in task.add]
        found: list[list[Reason]] = [[] for _ in sources]
        while any(batches := [next(source, []) for source in sources]):
            found = [batch or earlier for batch, earlier in zip(batches, found, strict=True)]
            if not all(found):
                break
            choices = [[batch[turn % len(batch)] for batch in found] for turn in range(max(map(len, found)))]
            if drafts := self._checked(task, choices):
                return drafts
        return []

    def _batches(self, task: ReframeInput, frame: str, is_choosy: bool) -> Iterator[list[Reason]]:
        if isinstance(self.editor, CommentEditor):
            yield _whole(near_units(self.models, task, frame) or source_units(self.models, task, frame))
            return
        units = source_units(self.models, task, frame)
        stale = [unit for unit in units if unit.text in task.recent_units]
        clubs = [unit for unit in units if unit not in stale and is_clubs(unit)]
        others = [unit for unit in units if unit not in stale and unit not in clubs]
        yield from (_clauses(clubs), _whole(clubs))
        yield _clauses([unit for unit in others if not unit.label and not (is_choosy and unit.source == MODEL_DRAFTED)])
        if not is_choosy:
            yield from (_whole(others), _clauses([unit for unit in stale if not unit.label]), _whole(stale))

    def _passing(self, task: ReframeInput, frame: str, wanted: int, is_choosy: bool) -> Iterator[list[Reason]]:
        for batch in self._batches(task, frame, is_choosy):
            passed: list[Reason] = []
            for reason in batch:
                ran = checks.until_failure(checks.of_reason(self.models, task, frame, reason.text, reason.unit))
                if self._passed(ran):
                    passed.append(replace(reason, checks=ran))
                if len(passed) == wanted:
                    yield passed
                    passed = []
            if passed:
                yield passed

    def _checked(self, task: ReframeInput, choices: Sequence[Sequence[Reason]]) -> list[Draft]:
        drafts: dict[str, Draft] = {}
        for chosen in choices:
            edited, grammar = self.editor.edited([reason.text for reason in chosen]), None
            ran = checks.until_failure(checks.of_draft(self.models, task, edited, self.editor.kept))
            if ran[-1].passed and isinstance(self.editor, ClauseEditor):
                fluency, grammar = checks.of_joints(self.models, task, edited)
                ran += (fluency,)
            if self._passed(ran):
                drafts[edited.text] = Draft(
                    *edited,
                    method=min((reason.method for reason in chosen), key="bridge".__ne__, default="edit"),
                    origin="pool" if chosen else "model",
                    source_units=tuple(reason.unit for reason in chosen),
                    checks=tuple(dict.fromkeys([*(check for reason in chosen for check in reason.checks), *ran])),
                    rejected=tuple(self._rejected),
                    removed=self.editor.removed,
                    grammar=grammar,
                )
        return list(drafts.values())

    def _passed(self, ran: tuple[Check, ...]) -> bool:
        if not ran[-1].passed:
            self._rejected.append(ran[-1])
        return ran[-1].passed


def _clauses(units: Sequence[Unit]) -> list[Reason]:
    return [Reason(clause, "clause", unit) for unit in units if (clause := lifted_clause(unit.text))]


def _whole(units: Sequence[Unit]) -> list[Reason]:
    return [Reason(unit.text, "bridge", unit) for unit in units]
