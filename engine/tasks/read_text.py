"""Say what a text claims, and how likely its writer is to agree with a position.

The claim is asked for without the motion, which a small model would copy or turn round.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.models.language.interface import CutOff, Odds
from engine.models.lines import Line, as_material, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task
from engine.text.capitals import capitalised
from engine.text.sentences import first_sentences
from engine.text.words import words

# The task that goes on to edit the text starts alike, so that the model reads it only once.
DEBATER = "You are a sharp debater. You write plainly, as in a chat, and give no figures, studies or names."
SAYING = "I say that"
BARE_ANSWERS = {"yes": 4.0, "no": -4.0}  # as log odds, from a back end that gives none
ANSWER_TOKENS = 2


@dataclass(frozen=True)
class Comment:
    i_wrote: str


@dataclass(frozen=True)
class Opinion:
    claim: str = line()

    @property
    def view(self) -> str:
        return capitalised(first_sentences(self.claim, 1).removeprefix(SAYING).strip(" ."))


def check(models: Models, given: Comment, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    view = Opinion(said.value).view
    return uncivil(view) or new_facts(view, given.i_wrote) if view else Flaw("was empty")


READ_TEXT: Task[Comment, Opinion] = Task(
    DEBATER,
    Opinion,
    check=check,
    opening=lambda given: SAYING,
    request="What is my main claim? Say it bluntly, in my own everyday words, in under 10 words, with no reason.",
    max_tokens=60,
    calls=2,
)


def agreement(models: Models, given: Comment, opinion: Opinion, position: str) -> float:
    """The log odds of Yes. A small model leans one way whatever is asked, so compare those of two positions."""
    odds: Odds = {}
    first, said = READ_TEXT.prompt(given), ""
    messages = (
        *first.messages,
        {"role": "assistant", "content": READ_TEXT.form.written(opinion)},
        {"role": "user", "content": f'Would I agree with this? "{as_material(position)}." Yes or No.'},
    )
    prompt = replace(first, messages=messages, opening="", max_tokens=ANSWER_TOKENS, on_odds=odds.update)
    with suppress(CutOff):
        for piece in models.writer.stream(prompt):
            said += piece
    if odds:
        least = min(odds.values())
        return odds.get("Yes", least) - odds.get("No", least)
    return BARE_ANSWERS.get("".join(words(said)[:1]), 0.0)
