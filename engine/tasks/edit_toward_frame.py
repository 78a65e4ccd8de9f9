"""Edit a member's text so that it argues from another frame.

The model names edits to numbered sentences, and never writes out one that stays. Each job has a form with only the
lines that it needs, since a small model fills in whatever it is offered. A text of one sentence is simply rewritten.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from engine.checks.civility import uncivil
from engine.checks.facts import invented, new_facts
from engine.checks.frame import off_frame
from engine.checks.repeats import repeated
from engine.checks.side import off_side
from engine.editing.sentences import Edits, Manuscript
from engine.editing.values import ReframeInput
from engine.models.lines import Line, Numbered, Numbers, hidden, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task
from engine.motions.positions import positions_of
from engine.tasks.spot_frame import spotted
from engine.text.markup import plain

MOST_REWORDED = 3


@dataclass(frozen=True)
class Commission:
    my_comment: Numbered
    i_believe: str
    old_angle: str = ""
    seen_in: Numbers = ()  # where the tagger sees it. Left to choose, a small model cuts nearly everything
    material: str = ""
    new_angle: str = ""
    job: ReframeInput = hidden(None)
    traces: Numbers = hidden(())  # the sentences in which the old angle may be too
    leaning: Numbers = hidden(())  # the sentences that point back at the one before


@dataclass(frozen=True)
class Rewording:
    sentence: int = line("its number, if one needs other words")
    instead: str = line("that sentence, changed as little as will do")


CUT = "the numbers of the sentences to go"
REASON = "one sentence, under 25 words, on why I am right from the new angle"


@dataclass(frozen=True)
class Addition:
    reason: str = line(REASON)
    after: int | None = line("the number of the sentence that it follows", default=None, drops=True)


@dataclass(frozen=True)
class Removal:
    cut: Numbers = line(CUT, default=(), drops=True)
    rewordings: tuple[Rewording, ...] = line(default=(), most=MOST_REWORDED, drops=True)


@dataclass(frozen=True)
class Swap:
    reason: str = line(REASON)
    cut: Numbers = line(CUT, default=(), drops=True)
    rewordings: tuple[Rewording, ...] = line(default=(), most=MOST_REWORDED, drops=True)


@dataclass(frozen=True)
class Appeal:
    """Asked whether there is an insult, a small model says no. So it quotes the worst words, which are then judged."""

    rudest_words: str = line("the one to three rudest words of my comment, copied")
    reason: str = line(REASON)


@dataclass(frozen=True)
class Rewrite:
    message: str = line("my whole message")


def edits_of(given: Commission, lines: Sequence[Line]) -> Edits:
    """Where no cut of the model's has passed, the tagger's is made."""
    said = {one.name: one.value for one in lines}
    if "message" in said:
        return Edits(reworded={1: said["message"]})
    reworded = {one.value: new.value for one, new in pairwise(lines) if new.name == "instead"}
    cut = set(said.get("cut") or given.seen_in)
    for number in given.leaning:
        if number - 1 in cut:  # it would point at nothing
            cut.add(number)
    return Edits(
        tuple(sorted(cut - set(reworded))), reworded, (said["reason"],) if "reason" in said else (), said.get("after")
    )


def findings(
    models: Models, given: Commission, said: Line, earlier: Sequence[Line]
) -> Iterator[tuple[str, Flaw | None]]:
    """Each check of the line by name, the cheap ones first."""
    job, manuscript = given.job, Manuscript(given.job.text)
    if said.name == "rudest_words":  # which nobody is shown
        return
    if isinstance(said.value, str):
        yield "Civility", uncivil(said.value)
        yield "Facts", new_facts(said.value, plain(job.text), job.motion.text, job.position, given.material)
    else:
        yield "Your words", _misplaced(given, said, earlier, manuscript)
    if said.name in ("instead", "message"):
        yield "Your words", _misreworded(given, said, earlier)
    draft = manuscript.edited(edits_of(given, [*earlier, said])).text
    yield "Your words", None if manuscript.keeps_markup(draft) else Flaw("broke a quotation, a bracket or markup")
    if said.name == "reason" or (said.name == "message" and job.add):
        before = [plain(job.text), *map(plain, job.avoid)]
        yield "Novelty", repeated(models, said.value, before, "", may_be_alike=True)
        if not job.concern:  # an audience's value need not lie squarely in any frame
            flaw = off_frame(job.tagger, said.value, job.add[0], job.remove)
            yield "Frame", None if flaw and spotted(models, job.frameset.frame(job.add[0]), said.value) else flaw
    if said.name in ("reason", "message") and job.is_side_sure:
        yield "Side", off_side(models, said.value, positions_of(job.motion), job.side)


def check(models: Models, given: Commission, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    return next((flaw for _, flaw in findings(models, given, said, earlier) if flaw), None)


def _misplaced(given: Commission, said: Line, earlier: Sequence[Line], manuscript: Manuscript) -> Flaw | None:
    numbers, every = set(said.value if said.name == "cut" else (said.value,)), set(manuscript.said)
    if not numbers <= every:
        return Flaw("named a sentence that is not there")
    if said.name == "after" and (said.value + 1 in given.leaning or manuscript.is_enclosed(said.value)):
        return Flaw("parted two sentences that belong together")
    if said.name == "cut" and not numbers <= {*given.seen_in, *given.traces, *given.leaning}:
        return Flaw("cut more than the old angle")
    if said.name == "cut" and set(edits_of(given, [said]).cut) == every:
        return Flaw("cut everything")
    if said.name == "cut" and given.seen_in and numbers.isdisjoint(given.seen_in):
        return Flaw("kept the old angle")
    if said.name == "sentence" and not {said.value - 1, said.value} & {*edits_of(given, earlier).cut, *given.seen_in}:
        return Flaw("named a sentence that no cut touches")
    return None


def _misreworded(given: Commission, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    number = earlier[-1].value if earlier else 1
    original, is_old_angle = given.my_comment[number - 1], number in given.seen_in
    if not is_old_angle and (lost := invented(original, said.value)):
        return Flaw(f"lost {lost[0]!r}. Keep my facts")
    return None


FERRY = Numbered(("My dad has taken that ferry for 19 years.", "A bridge would cost a fortune.", "So leave it alone!"))
TIPS = Numbered(("tipping is a joke", "bosses are just scumbags dodging wages", "i got £4 for a whole shift once"))
LIGHTS = Numbered(("Dark streets are a gift to muggers.", "They love them.", "I never voted for this stupid plan."))
KEEP_FERRY, END_TIPS = "We should keep the ferry", "Waiters need a wage instead of tips"
KEEP_LIGHTS = "Street lights should not go off at night"
ECONOMY, SECURITY = "economy (money, costs, taxes)", "security (crime, danger)"
COMMUNITY, HEALTH = "community (family, belonging)", "health (illness, wellbeing)"
VOICE = (
    "You are editing your own comment in a debate. Be blunt, use short everyday words, and concede nothing. Say what "
    "really happens, and to whom. Use the material if it fits. Give no figures, names or studies, and nothing new "
    "about yourself."
)


def _task(job: str, answer: type[Any], *examples: tuple[Commission, Any], **labels: str) -> Task[Commission, Any]:
    labels = {"reason": "My new point", **labels}
    return Task(f"{VOICE} {job}", answer, examples, check, labels=labels, max_tokens=260)


ADD = _task(
    "Add one new point.",
    Addition,
    (
        Commission(FERRY, KEEP_FERRY, new_angle=COMMUNITY),
        Addition("That boat is where neighbours meet, and we'd be strangers without it.", 2),
    ),
    (
        Commission(LIGHTS, KEEP_LIGHTS, new_angle=HEALTH),
        Addition("And when old people can't see the kerb, they fall and end up in hospital.", 3),
    ),
)
CUTTING = "Cut the old angle, and keep your claim and story. Reword a sentence only if it points at one that is cut."
REMOVE = _task(
    CUTTING,
    Removal,
    (Commission(FERRY, KEEP_FERRY, ECONOMY, (2,)), Removal((2,))),
    (
        Commission(LIGHTS, KEEP_LIGHTS, SECURITY, (1, 2)),
        Removal((1, 2), (Rewording(3, "I never voted for this stupid plan to turn the lights off."),)),
    ),
)
SWAP = _task(
    f"Make a new point that stands by itself. {CUTTING}",
    Swap,
    (
        Commission(FERRY, KEEP_FERRY, ECONOMY, (2,), new_angle=COMMUNITY),
        Swap("The ferry is where neighbours meet, and we'd be strangers without it.", (2,)),
    ),
    (
        Commission(LIGHTS, KEEP_LIGHTS, SECURITY, (1, 2), new_angle=HEALTH),
        Swap("Keep the street lights on, because old people fall in the dark and end up in hospital.", (1, 2)),
    ),
)
APPEAL = _task(
    "Find its rudest words, and add one new point.",
    Appeal,
    (
        Commission(TIPS, END_TIPS, new_angle="rewarding hard work"),
        Appeal(
            rudest_words="scumbags",
            reason="and anyone who works hard all night should know they'll be paid for it.",
        ),
    ),
    (
        Commission(FERRY, KEEP_FERRY, new_angle="children's safety"),
        Appeal(
            rudest_words="leave it alone",
            reason="A bridge would send lorries past the school gate, and kids would get hurt.",
        ),
    ),
)
REWRITE = _task(
    "Rewrite your message. Keep its claim and its facts, insult nobody, drop the old angle, and bring in the new.",
    Rewrite,
    (
        Commission(Numbered(("keep the ferry, a bridge costs too much",)), KEEP_FERRY, ECONOMY, new_angle=COMMUNITY),
        Rewrite("keep the ferry, it's the one place where the whole island gets to chat"),
    ),
    (
        Commission(
            Numbered(("Only an idiot would turn the lights off, I walk home at 2am.",)),
            KEEP_LIGHTS,
            new_angle="thriving local shops",
        ),
        Rewrite("Don't turn the lights off, I walk home at 2am, and shops lose trade when nobody dares go out."),
    ),
    message="Rewritten",
)


def task_for(given: Commission) -> Task[Commission, Any]:
    job = given.job
    if len(given.my_comment) == 1 and (job.remove or job.has_audience):
        return REWRITE
    if job.remove:
        return SWAP if job.add else REMOVE
    return APPEAL if job.has_audience else ADD
