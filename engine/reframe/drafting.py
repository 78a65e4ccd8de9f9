"""Putting new reasons into the member's text, and trying again until a draft passes the checks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.models.language.interface import WriterDown
from engine.models.registry import Models
from engine.reframe import checks, reasons
from engine.reframe.clauses.editor import ClauseEditor
from engine.reframe.comment import CommentEditor
from engine.reframe.paper.ranking import ranked
from engine.reframe.task import Check, Draft, Method, Reason, ReframeInput

Editor = ClauseEditor | CommentEditor


class Drafter:
    """For one request. A language model that fails is not asked again, and `notes` says so."""

    def __init__(self, models: Models, editor: Editor) -> None:
        self.models, self.editor = models, editor
        self.may_write = models.has_writer
        self.notes: list[str] = []
        self._rejected: list[Check] = []

    def drafts(self, task: ReframeInput, wanted: int) -> list[Draft]:
        """Up to `wanted` drafts from the first source whose reasons pass, best first."""
        self._rejected = []
        try:
            return self._first_passing(task, wanted)
        except WriterDown as fault:
            self.may_write = False
            self.notes.append(str(fault))
            return self._first_passing(task, wanted)

    def _first_passing(self, task: ReframeInput, wanted: int) -> list[Draft]:
        if not task.add:
            return self._checked(task, [()]) if self.editor.leaves_a_reason else []
        sources = [self._passing_reasons(task, frame, wanted) for frame in task.add]
        found: list[list[Reason]] = [[] for _ in sources]
        while any(batches := [next(source, []) for source in sources]):
            found = [batch or earlier for batch, earlier in zip(batches, found, strict=True)]
            if not all(found):
                break
            choices = [[batch[turn % len(batch)] for batch in found] for turn in range(max(map(len, found)))]
            if drafts := self._checked(task, choices):
                return ranked(self.models, task, drafts)
        return []

    def _passing_reasons(self, task: ReframeInput, frame: str, wanted: int) -> Iterator[list[Reason]]:
        if isinstance(self.editor, ClauseEditor):
            batches = reasons.for_message(self.models, task, self.editor.claim, frame, self.may_write)
        else:
            batches = reasons.for_comment(self.models, task, self.editor.gist, frame, self.may_write)
        tried: set[str] = set()
        for batch in batches:
            passed: list[Reason] = []
            for reason in (reason for reason in batch if reason.text not in tried):
                tried.add(reason.text)
                ran = checks.until_failure(checks.of_reason(self.models, task, reason))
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
            written = [edited.text[start:end] for start, end in edited.changes if _method(chosen) == "sentence"]
            ran = checks.until_failure(checks.of_draft(self.models, task, edited, [*self.editor.kept, *written]))
            if ran[-1].passed and isinstance(self.editor, ClauseEditor):
                fluency, grammar = checks.of_joints(self.models, task, edited)
                ran += (fluency,)
            if self._passed(ran):
                drafts[edited.text] = Draft(
                    *edited,
                    method=_method(chosen),
                    origin="pool" if chosen and all(reason.origin == "pool" for reason in chosen) else "model",
                    source_units=tuple(reason.unit for reason in chosen if reason.unit),
                    checks=tuple(dict.fromkeys([*(check for reason in chosen for check in reason.checks), *ran])),
                    rejected=tuple(self._rejected),
                    grammar=grammar,
                )
        return list(drafts.values())

    def _passed(self, ran: tuple[Check, ...]) -> bool:
        if not ran[-1].passed:
            self._rejected.append(ran[-1])
        return ran[-1].passed


def _method(chosen: Sequence[Reason]) -> Method:
    methods = [reason.method for reason in chosen]
    return "bridge" if "bridge" in methods else methods[0] if methods else "edit"
