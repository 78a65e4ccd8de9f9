"""Write one more reason for a member's own view, from another frame.

The model writes a single sentence and chooses no cuts: a small one cuts the claim, and loses the voice of whatever it
writes out. Its answer is started with the view and "because", so what follows has to be a reason for that view. It has
no examples, whose brevity it copies at the cost of sense. Told to write for a child, it keeps to one plain thought.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.checks.frame import off_frame
from engine.checks.repeats import repeated
from engine.checks.side import PLAINLY_OPPOSED
from engine.frames.tagging import taught_frames
from engine.models.lines import Line, as_material, hidden, is_label, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task
from engine.rewrites import ReframeInput
from engine.tasks.spot_frame import spotted
from engine.text.markup import plain
from engine.text.sentences import first_sentences
from engine.text.words import words

ENOUGH_WORDS, MOST_WORDS = 11, 24  # of a reason
LONGEST_ITEM = 4  # words between commas that are an item of a list, or an aside
EXAMPLES_SHOWN = 2  # of a moderator's frame
WELL_FORMED = 0.9  # by the grammar classifier
MATTERS = "This matters because"


@dataclass(frozen=True)
class Commission:
    i_wrote: str  # without what is cut
    i_think: str
    an_argument_that_may_help: str
    start_with: str  # the view and "because", or the member's own words where the reason is to finish their sentence
    job: ReframeInput = hidden(None)

    @property
    def run_up(self) -> str:
        """Words before the start, which say what "this" is and are not sent."""
        return f"{as_material(self.i_think)}. " if self.start_with == MATTERS else ""

    def reason_in(self, sentence: str) -> str:
        """What the model added to the start. All of it, if it began in its own way."""
        said, length = sentence.split(), len(self.start_with.split())
        return " ".join(said[length:]) if words(" ".join(said[:length])) == words(self.start_with) else sentence


@dataclass(frozen=True)
class Addition:
    reason: str = line()


def as_sent(models: Models, given: Commission, said: str) -> str:
    """One sentence. A long one ends at the first comma after a whole reason, since what trails is where it strays."""
    sentence = first_sentences(said.removeprefix(given.run_up), 1)
    if len(given.reason_in(sentence).split()) <= MOST_WORDS:
        return sentence
    parts, ends = sentence.split(", "), []
    for count in range(given.start_with.count(", ") + 1, len(parts)):
        head, following = ", ".join(parts[:count]), parts[count : count + 2]
        is_in_list = len(following[0].split()) <= LONGEST_ITEM or any(
            words(one)[:1] in (["and"], ["or"]) for one in following
        )
        if len(given.reason_in(head).split()) >= ENOUGH_WORDS and not is_in_list:
            ends.append(f"{head}.")
    chances = models.classifiers.grammar(ends)
    return next((end for end, chance in zip(ends, chances, strict=True) if chance >= WELL_FORMED), sentence)


def findings(models: Models, given: Commission, said: Line) -> Iterator[tuple[str, Flaw | None]]:
    """Each check of the line by name, the cheap ones first."""
    job = given.job
    sentence = as_sent(models, given, said.value)
    reason, material = given.reason_in(sentence), given.an_argument_that_may_help
    yield "Civility", uncivil(sentence)
    yield (
        "Facts",
        new_facts(sentence, plain(job.text), job.motion.text, job.position, given.i_think, material, job.audience),
    )
    yield "Novelty", repeated(models, reason, [plain(job.text), *map(plain, job.avoid)], "", may_be_alike=True)
    yield "Side", _opposed(models, given, reason)
    if not job.concern:  # an audience's value need not lie squarely in any frame
        flaw = off_frame(job.tagger, reason, job.add[0], job.remove)
        yield "Frame", None if flaw and spotted(models, job.frameset.frame(job.add[0]), reason) else flaw


def check(models: Models, given: Commission, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    return next((flaw for _, flaw in findings(models, given, said) if flaw), None)


def _opposed(models: Models, given: Commission, reason: str) -> Flaw | None:
    """It is read against the member's view, since their side of the motion may have been misread."""
    [[against, support, _]] = models.classifiers.stances([(reason, given.i_think)])
    lean = float(support - against)
    # Any doubt about the frame is below 1, and a sentence on the wrong side is worse.
    return Flaw("went against what I believe", doubt=1 - lean) if lean < PLAINLY_OPPOSED else None


def task_for(job: ReframeInput) -> Task[Commission, Addition]:
    """The angle is in the line's label too, or a small model gives its favourite argument whatever it is asked for."""
    label, angle = _for_audience(job) if job.concern else _in_frame(job)
    label = label if is_label(label) else "Argument"
    return Task(
        "You are a sharp debater. You write plainly, as in a chat, and give no figures, studies or names.",
        Addition,
        check=check,
        opening=lambda given: given.run_up + as_material(given.start_with),
        request=f"Give me one more argument for my side. It must be about {as_material(angle)}. Give the most obvious "
        f'one, in one short sentence that a child could follow, labelled "{label}:".',
        labels={"reason": label},
        max_tokens=120,
    )


def _for_audience(job: ReframeInput) -> tuple[str, str]:
    """Given all of their values, the model lists them all."""
    return f"Argument about {job.concern}", f"{job.concern}, which matters to {job.audience}"


def _in_frame(job: ReframeInput) -> tuple[str, str]:
    """A moderator's frame may be defined more by its examples than by its description."""
    frame = job.frameset.frame(job.add[0])
    shown = () if frame.id in taught_frames(job.frameset) else frame.examples[:EXAMPLES_SHOWN]
    name, meaning = frame.id.replace("-", " "), frame.description.lower() + "".join(f'; as in "{one}"' for one in shown)
    return f"Argument about {name}", f"{name} ({meaning})"
