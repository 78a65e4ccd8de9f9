"""A language model that says what a test tells it to."""

from engine.guards.hatred import HATRED
from engine.models.language.interface import LanguageModel
from engine.models.language.writer import Writer


class Scripted(LanguageModel):
    """Gives its drafts in order, and raises any that is an exception. `is_hateful` is its verdict for the guard."""

    def __init__(self, drafts, is_hateful=False):
        super().__init__()
        self.drafts, self.is_hateful, self.prompts = list(drafts), is_hateful, []

    def stream(self, prompt):
        """A draft may be a function of the prompt."""
        self.prompts.append(prompt)
        if prompt.preamble == HATRED.preamble:
            yield "Answer: Yes" if self.is_hateful else "Answer: No"
            return
        draft = self.drafts.pop(0)
        if isinstance(draft, Exception):
            raise draft
        yield from (draft(prompt) if callable(draft) else draft).splitlines(keepends=True)


def script(monkeypatch, models, *drafts, is_hateful=False):
    """Give the small models this language model, for one test."""
    scripted = Scripted(drafts, is_hateful)
    monkeypatch.setattr(models, "writer", Writer(None, lambda: scripted))
    return scripted
