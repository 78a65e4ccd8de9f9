"""Answer an opponent's main reason as one would in a chat, and ask them a question.

The model argues against the writer's view, which is more often read right than their side. A small one tends to agree
with whatever sounds sensible, so its reply starts with a denial, which is never shown. Having it restate their reason
first does harm: it garbles the reason, and then answers the garble.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.checks.repeats import repeated
from engine.checks.side import off_side
from engine.models.lines import Line, hidden, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task
from engine.text.capitals import capitalised
from engine.text.sentences import ends_sentence, sentences
from engine.values import Positions, Side

DENIAL = "That is wrong, because"
MOST_SENTENCES = 3


@dataclass(frozen=True, kw_only=True)
class Exchange:
    you_said: str = ""
    your_opponent_wrote: str
    their_view: str = ""
    your_view: str = ""
    their_reason_to_answer: str = ""
    positions: Positions = hidden(None)
    side: Side | None = hidden(None)  # the reply's, if it is sure
    said: tuple[str, ...] = hidden(())  # replies that must not come again


@dataclass(frozen=True)
class Reply:
    reply: str = line("two short sentences that defeat their main reason")
    question: str = line("one short question that is hard for them to answer", default="")


def as_sent(reply: str) -> str:
    return capitalised(" ".join(sentences(reply.removeprefix(DENIAL).strip())[:MOST_SENTENCES]))


def check(models: Models, given: Exchange, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    text = as_sent(said.value) if said.name == "reply" else said.value
    known = (given.your_opponent_wrote, given.you_said, given.positions.pro, given.positions.con)
    if flaw := uncivil(text) or new_facts(text, *known, *(as_sent(one.value) for one in earlier)):
        return flaw
    if said.name == "question":
        return None if text.endswith("?") else Flaw("was not a question")
    if not ends_sentence(text):
        return Flaw("broke off")
    return (
        repeated(models, text, [given.your_opponent_wrote], "", may_be_alike=True)
        or repeated(models, text, given.said, given.positions.pro)
        or (off_side(models, text, given.positions, given.side) if given.side else None)
    )


ANSWER_POINT: Task[Exchange, Reply] = Task(
    "You are a sharp, friendly debater in a group chat. You disagree with your opponent. Show why their main reason "
    "fails, briefly and in everyday words. Concede nothing. Say only what is true, with no figures, studies or names.",
    Reply,
    (
        (
            Exchange(
                your_opponent_wrote="I haven't set foot in a library for years. Everything is online now, so why are "
                "we still paying for them? What a waste.",
                their_view="Libraries are a waste of money",
            ),
            Reply(
                f"{DENIAL} plenty of books aren't online unless you pay. And for people with no computer, the "
                "library is how they get online in the first place.",
                "Where should someone with no internet go to apply for a job?",
            ),
        ),
        (
            Exchange(
                you_said="Tips leave waiters unsure whether they can pay the rent.",
                your_opponent_wrote="its a few slow nights at worst, and without tips nobody would bother to give good "
                "service",
                their_view="We should keep tipping",
            ),
            Reply(
                f"{DENIAL} you don't tip your nurse, and she still does a good job. Most people leave the same tip "
                "whatever happens, so it hardly rewards effort.",
                "Why would waiters be the only workers who need tips to care?",
            ),
        ),
    ),
    check,
    opening=lambda _: DENIAL,
    labels={"question": "Ask them"},
    max_tokens=170,
)
