"""Answer an opponent's main reason as one would in a chat, and ask them a question.

It has no examples, whose brevity a small model copies at the cost of sense. It replies best when it is only started
with a disagreement, but then at times agrees with whatever sounds sensible. So a reply that leans that way is written
again. Told to write for a child, it muddles less.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.checks.repeats import repeated
from engine.checks.side import judged_off_side
from engine.models.lines import Line, hidden, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task, worst
from engine.text.capitals import capitalised
from engine.text.sentences import ends_sentence, sentences
from engine.values import Positions

MOST_SENTENCES = 3
FEWEST_WORDS, MOST_WORDS = 25, 80
DISAGREEING = "I disagree."


@dataclass(frozen=True, kw_only=True)
class Exchange:
    i_said: str = ""
    my_opponent_wrote: str
    they_think: str
    i_think: str
    their_reason_to_answer: str = ""
    positions: Positions = hidden(None)
    said: tuple[str, ...] = hidden(())  # replies that must not come again

    @property
    def known(self) -> tuple[str, ...]:
        return self.my_opponent_wrote, self.i_said, self.positions.pro, self.positions.con


@dataclass(frozen=True)
class Reply:
    reply: str = line()
    question: str = line(default="")


def as_sent(given: Exchange, reply: str) -> str:
    """A reply that has made its point ends before a sentence that brings in a fact. Another try is seldom as good."""
    said = sentences(reply.removeprefix(DISAGREEING))[:MOST_SENTENCES]
    sound = " ".join(takewhile(lambda sentence: not new_facts(sentence, *given.known), said))
    return capitalised(sound if len(sound.split()) >= FEWEST_WORDS else " ".join(said))


def check(models: Models, given: Exchange, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    text = as_sent(given, said.value) if said.name == "reply" else said.value
    if flaw := uncivil(text) or new_facts(text, *given.known, *(as_sent(given, one.value) for one in earlier)):
        return flaw
    if said.name == "question":
        return None if text.endswith("?") else Flaw("was not a question")
    if not ends_sentence(text):
        return Flaw("broke off")
    return worst(
        repeated(models, text, [given.my_opponent_wrote], "", may_be_alike=True),
        repeated(models, text, given.said, given.positions.pro),
        judged_off_side(models, text, Positions(given.i_think, given.they_think), "pro"),
    )


ANSWER_POINT: Task[Exchange, Reply] = Task(
    "You are a sharp debater. You write plainly, as in a chat, and give no figures, studies or names. After your "
    '"Reply:", write a line "Question:", with one hard question for the opponent, in under 15 words.',
    Reply,
    check=check,
    opening=lambda given: DISAGREEING,
    request="Write my reply to them in two short sentences that a child could follow. Take their main reason and show "
    "why it fails. Concede nothing.",
    most_words=MOST_WORDS,
    max_tokens=190,
)
