"""What a lifted reason, and then the whole draft, must pass. Cheap checks come first, and a failure ends the list."""

from collections.abc import Iterable, Iterator, Sequence

from engine.checks.civility import uncivil
from engine.checks.frame import off_frame
from engine.checks.repeats import repeated
from engine.checks.side import off_side
from engine.editing.sentences import Manuscript
from engine.frames.spans import THRESHOLD
from engine.models.registry import Models
from engine.models.task import Flaw
from engine.motions.positions import positions_of
from engine.rewrites import Check, Edited, ReframeInput
from engine.text.markup import blanked, plain
from engine.text.sentences import sentences
from engine.text.words import words
from engine.values import MODEL_WRITTEN, Unit

MIN_GRAMMAR = 0.5
# Cutting a clause may turn a pronoun into its noun, or leave these with nothing to refer to.
REPLACEABLE = frozenset(("it", "its", "it's", "them", "they", "they're", "theyre", "for", "that", "this", "reason"))


def until_failure(checks: Iterable[Check]) -> tuple[Check, ...]:
    ran = []
    for check in checks:
        ran.append(check)
        if not check.passed:
            break
    return tuple(ran)


def of_reason(models: Models, task: ReframeInput, frame: str, text: str, unit: Unit) -> Iterator[Check]:
    yield Check.of("Novelty", repeated(models, text, [plain(task.text)], "", may_be_alike=True))
    yield Check.of("Civility", uncivil(text))
    flaw = off_frame(task.tagger, text, frame, least=THRESHOLD)
    if flaw and (unit.source, unit.frame) == (MODEL_WRITTEN, frame):
        yield Check("Frame", f"the tagger does not see {frame}, but the library files this point under it")
    else:
        yield Check.of("Frame", flaw)
    yield Check.of("Side", off_side(models, text, positions_of(task.motion), task.side))


def of_draft(models: Models, task: ReframeInput, draft: Edited, kept: Sequence[str]) -> Iterator[Check]:
    """`kept` holds the passages that stay whatever frames they evoke, such as the claim."""
    if task.repeats(draft.text):
        yield Check("Novelty", "the same as before", passed=False)
    is_whole = keeps(kept, draft.text) and Manuscript(task.text).keeps_markup(draft.text)
    yield Check.of("Your words", None if is_whole else Flaw("some were lost"))
    if task.remove:
        [tagging] = task.tagger.tag([plain(draft.text)])
        protected = plain(" ".join(kept)).lower()
        left = (span for span in tagging.spans if tagging.text[span.start : span.end].lower() not in protected)
        frame = next((span.frame for span in left if span.frame in task.remove), None)
        yield Check.of("Removal", Flaw(f"{frame} is still there") if frame else None)
    if not draft.changes:
        yield Check.of("Side", off_side(models, plain(draft.text), positions_of(task.motion), task.side))


def of_joints(models: Models, task: ReframeInput, draft: Edited) -> tuple[Check, float]:
    """The grammar of the sentences whose clauses were moved. They need not be better than the member's own."""
    original = plain(task.text)
    touched = " ".join(said for said in map(plain, sentences(blanked(draft.text))) if said not in original)
    score = float(models.classifiers.grammar([touched or plain(draft.text)])[0])
    is_fluent = score >= MIN_GRAMMAR or score >= models.classifiers.grammar([original])[0]
    return Check.of("Fluency", None if is_fluent else Flaw("reads worse than the original")), score


def keeps(passages: Sequence[str], draft: str) -> bool:
    """Each passage's words are in the draft, in order."""
    drafted = words(plain(draft))
    for passage in passages:
        remaining = iter(drafted)
        if not all(word in remaining for word in words(plain(passage)) if word not in REPLACEABLE):
            return False
    return True
