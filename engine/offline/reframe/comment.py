"""A longer text loses the sentence that rests most on each removed frame, and gains whole units."""

from collections.abc import Sequence

from engine.argument.claims import demands
from engine.argument.replies import points_back
from engine.editing.removal import carrying_sentences
from engine.editing.sentences import Edits, Manuscript
from engine.models.registry import Models
from engine.rewrites import Edited, ReframeInput


class CommentEditor:
    def __init__(self, models: Models, task: ReframeInput) -> None:
        self._manuscript = Manuscript(task.text)
        said = self._manuscript.said
        loose = (
            number
            for number in carrying_sentences(models, task, self._manuscript)
            if not demands(said[number]) and not (number + 1 in said and points_back(said[number + 1]))
        )
        self._cut = tuple(sorted(list(loose)[: len(task.remove)]))
        self.removed = tuple(said[number] for number in self._cut)
        self.kept = [sentence for number, sentence in said.items() if number not in self._cut]
        self.leaves_a_reason = len(self.kept) > 1
        # A text that ends on its demand still does.
        self._after = len(said) - 1 if not self._cut and len(said) > 1 and demands(said[len(said)]) else None

    def edited(self, reasons: Sequence[str]) -> Edited:
        return self._manuscript.edited(Edits(self._cut, added=tuple(reasons), after=self._after))
