"""A language model that says what a test tells it to."""

from engine.guards.hatred import HATRED
from engine.models.language.interface import LanguageModel
from engine.models.language.writer import Writer


class Scripted(LanguageModel):
    """Gives its drafts in order, and raises any that is an exception. `judge` gives the odds for a request's text."""

    def __init__(self, drafts, judge):
        super().__init__()
        self.drafts, self.judge, self.prompts = list(drafts), judge, []

    def stream(self, prompt):
        """A draft may be a function of the prompt."""
        self.prompts.append(prompt)
        if prompt.preamble == HATRED.preamble:
            yield "Answer: Yes" if self.judge(prompt.messages[-1]["content"]) >= 8 else "Answer: No"
            return
        draft = self.drafts.pop(0)
        if isinstance(draft, Exception):
            raise draft
        yield from (draft(prompt) if callable(draft) else draft).splitlines(keepends=True)

    def finish(self, prompts):
        self.prompts += prompts
        draft = self.drafts.pop(0)
        if isinstance(draft, Exception):
            raise draft
        return [prompts[0].cut(draft)]

    def odds(self, prompts):
        self.prompts += prompts
        return [self.judge(prompt.messages[-1]["content"]) for prompt in prompts]


def script(monkeypatch, models, *drafts, judge=lambda request: -9.0):
    """Give the small models this language model, for one test."""
    scripted = Scripted(drafts, judge)
    monkeypatch.setattr(models, "writer", Writer(None, lambda: scripted))
    return scripted
