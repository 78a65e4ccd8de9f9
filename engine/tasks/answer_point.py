"""Answer an opponent's main reason as one would in a chat, and ask them a question.

A small model tends to agree with whatever sounds sensible, whatever it is told, but goes on from its own words. So its
reply is started with a stand, which is never shown. Having it restate their reason first does not hold it: it garbles
the reason, and then answers the garble.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.checks.repeats import repeated
from engine.checks.side import off_side
from engine.models.lines import Line, as_material, hidden, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task
from engine.text.capitals import capitalised, mid_sentence
from engine.text.sentences import ends_sentence, sentences
from engine.values import Positions, Side

STAND = re.compile(r"^(?:You say .*?)?That is wrong(?:\. .*?)?, because\b")  # as a model that cannot be started puts it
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
    reply: str = line("your stand, then two short sentences that defeat their main reason")
    question: str = line("one short question that is hard for them to answer", default="")


def stand(given: Exchange) -> str:
    if given.your_view:
        return f"That is wrong. {as_material(given.your_view)}, because"
    return f"You say that {mid_sentence(as_material(given.their_view))}. That is wrong, because"


def as_sent(given: Exchange, reply: str) -> str:
    rest = STAND.sub("", reply.removeprefix(stand(given)))
    return capitalised(" ".join(sentences(rest.lstrip(" ,:"))[:MOST_SENTENCES]))


def check(models: Models, given: Exchange, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    text = as_sent(given, said.value) if said.name == "reply" else said.value
    known = (given.your_opponent_wrote, given.you_said, given.positions.pro, given.positions.con)
    if flaw := uncivil(text) or new_facts(text, *known, *(as_sent(given, one.value) for one in earlier)):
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
                your_view="We should fund libraries",
            ),
            Reply(
                "That is wrong. We should fund libraries, because not everything is online, and plenty of what is "
                "costs money. If you have no computer, the library is how you get online.",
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
                "You say that we should keep tipping. That is wrong, because good service doesn't depend on tips. "
                "You don't tip your nurse, and she still does a good job.",
                "Why would waiters be the only workers who need tips to care?",
            ),
        ),
    ),
    check,
    opening=stand,
    labels={"question": "Ask them"},
    max_tokens=170,
)
