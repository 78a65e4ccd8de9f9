"""Write one more reason for a member's own view, from another frame.

The model writes a single sentence and chooses no cuts: a small one cuts the claim, and loses the voice of whatever it
writes out. The lines are not described, since it then writes longer and stiffer ones. Its answer is started
with the view, which holds it to that side.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.checks.frame import off_frame
from engine.checks.repeats import repeated
from engine.checks.side import PLAINLY_OPPOSED
from engine.models.lines import Line, as_material, hidden, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task
from engine.rewrites import ReframeInput
from engine.tasks.spot_frame import spotted
from engine.text.markup import plain


@dataclass(frozen=True)
class Commission:
    my_comment: str  # without what is cut
    i_believe: str
    material: str = ""
    new_angle: str = ""
    lead: str = hidden("")  # the member's claim, where the new reason is to finish their own sentence
    job: ReframeInput = hidden(None)


@dataclass(frozen=True)
class Addition:
    i_believe: str = line()
    reason: str = line()


@dataclass(frozen=True)
class Appeal:
    """Asked whether there is an insult, a small model says no. So it quotes the worst words, which are then judged."""

    i_believe: str = line()
    reason: str = line()
    rudest_words: str = line()


def findings(models: Models, given: Commission, said: Line) -> Iterator[tuple[str, Flaw | None]]:
    """Each check of the line by name, the cheap ones first."""
    job = given.job
    if said.name != "reason":  # nobody is shown the others
        return
    yield "Civility", uncivil(said.value)
    yield "Facts", new_facts(said.value, plain(job.text), job.motion.text, job.position, given.material)
    yield "Novelty", repeated(models, said.value, [plain(job.text), *map(plain, job.avoid)], "", may_be_alike=True)
    yield "Side", _opposed(models, given, said.value)
    if not job.concern:  # an audience's value need not lie squarely in any frame
        flaw = off_frame(job.tagger, said.value, job.add[0], job.remove)
        yield "Frame", None if flaw and spotted(models, job.frameset.frame(job.add[0]), said.value) else flaw


def check(models: Models, given: Commission, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    return next((flaw for _, flaw in findings(models, given, said) if flaw), None)


def _opposed(models: Models, given: Commission, reason: str) -> Flaw | None:
    """It is read against the member's view, since their side of the motion may have been misread."""
    [[against, support, _]] = models.classifiers.stances([(reason, given.i_believe)])
    lean = float(support - against)
    # Any doubt about the frame is below 1, and a sentence on the wrong side is worse.
    return Flaw("went against what I believe", doubt=1 - lean) if lean < PLAINLY_OPPOSED else None


FERRY = Commission(
    "My dad has taken that ferry for 19 years. Leave it alone!",
    "We should keep the ferry",
    new_angle="economy (money, costs, taxes)",
)
TIPS = Commission(
    "yes, bosses are just scumbags dodging wages", "Waiters need a wage instead of tips", new_angle="safety at work"
)
ON_FERRY = (FERRY.i_believe, "A bridge would cost a fortune, and we'd be the ones paying for it.")
ON_TIPS = (TIPS.i_believe, "A waitress who lives on tips can't afford to tell a creep to back off.")
VOICE = (
    "Give one more reason for your belief, from the new angle. Write one short, blunt sentence in everyday words, on "
    "what really happens and to whom. No figures, names or studies."
)
REASON = "Another reason in under 18 words"


def _task(instruction: str, answer: type[Any], *answers: Any) -> Task[Commission, Any]:
    return Task(
        instruction,
        answer,
        tuple(zip((FERRY, TIPS), answers, strict=True)),
        check,
        opening=lambda given: f"{as_material(given.i_believe)}\n{REASON}: {as_material(given.lead)}",
        reminder=lambda given: f'Start with "{given.lead}".' if given.lead else "",
        labels={"reason": REASON},
    )


ADD = _task(VOICE, Addition, Addition(*ON_FERRY), Addition(*ON_TIPS))
APPEAL = _task(
    f"{VOICE} Then copy the one to three rudest words of your comment.",
    Appeal,
    Appeal(*ON_FERRY, "Leave it alone"),
    Appeal(*ON_TIPS, "scumbags"),
)
