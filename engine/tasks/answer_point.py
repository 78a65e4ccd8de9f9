"""Answer an opponent's main reason as one would in a chat, and ask them a question.

It has no examples, whose brevity a small model copies at the cost of sense. It replies best when it is only started
with a disagreement, but then at times agrees with whatever sounds sensible. So a reply that leans that way is written
again, *held* by a stand that it goes on from.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.checks.repeats import repeated
from engine.checks.side import off_side
from engine.models.lines import Line, as_material, hidden, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task, worst
from engine.text.capitals import capitalised, mid_sentence
from engine.text.sentences import ends_sentence, sentences
from engine.text.words import POINTING, words
from engine.values import Positions, Side

MOST_SENTENCES, MOST_WORDS = 3, 85


@dataclass(frozen=True, kw_only=True)
class Exchange:
    the_debate: str = ""
    you_said: str = ""
    your_opponent_wrote: str
    their_view: str = ""
    your_view: str = ""
    their_reason_to_answer: str = ""
    positions: Positions = hidden(None)
    side: Side | None = hidden(None)  # the reply's, if it is sure
    is_held: bool = hidden(False)
    said: tuple[str, ...] = hidden(())  # replies that must not come again


@dataclass(frozen=True)
class Reply:
    reply: str = line()
    question: str = line(default="")


def stand(given: Exchange) -> str:
    if not given.is_held:
        return "I disagree."
    if given.your_view:
        return f"I disagree. {as_material(given.your_view)}."
    return f"You say that {mid_sentence(as_material(given.their_view))}. I disagree."


def as_sent(given: Exchange, reply: str) -> str:
    """Without the stand, but for a view that the reply goes on to call "it"."""
    rest = " ".join(sentences(reply.removeprefix(stand(given)))[:MOST_SENTENCES])
    leans_on_view = given.is_held and given.your_view and not POINTING.isdisjoint(words(rest)[:1])
    return f"{given.your_view}. {rest}" if leans_on_view else capitalised(rest)


def check(models: Models, given: Exchange, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    text = as_sent(given, said.value) if said.name == "reply" else said.value
    known = (given.your_opponent_wrote, given.you_said, given.positions.pro, given.positions.con)
    if flaw := uncivil(text) or new_facts(text, *known, *(as_sent(given, one.value) for one in earlier)):
        return flaw
    if said.name == "question":
        return None if text.endswith("?") else Flaw("was not a question")
    if not ends_sentence(text):
        return Flaw("broke off")
    flaw = worst(
        repeated(models, text, [given.your_opponent_wrote], "", may_be_alike=True),
        repeated(models, text, given.said, given.positions.pro),
        off_side(models, text, given.positions, given.side) if given.side else None,
    )
    return Flaw(flaw.why) if flaw and not given.is_held else flaw  # a doubt may stand only once it has been held


ANSWER_POINT: Task[Exchange, Reply] = Task(
    "You are a debater. Rebut your opponent in a chat message of two or three short sentences, in everyday words. "
    "Show why their main reason is wrong. No figures, studies or names. Then ask them one short, hard question. "
    'Write two lines, labelled "Reply:" and "Question:".',
    Reply,
    check=check,
    opening=stand,
    most_words=MOST_WORDS,
    max_tokens=190,
)
