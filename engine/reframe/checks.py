"""What a new reason, and then the whole draft, must pass. Cheap checks come first, and a failure ends the list.

docs/measurements/reframing.md says how the thresholds were set.
"""

from collections.abc import Iterable, Iterator, Sequence

from engine.checks.facts import invented
from engine.frames.spans import THRESHOLD
from engine.guards.abuse import is_abusive
from engine.models.language.prompts import prompt
from engine.models.registry import Models
from engine.reframe import word_checks
from engine.reframe.task import Check, Edited, Reason, ReframeInput
from engine.text.capitals import capitalised
from engine.text.markup import blanked, plain
from engine.text.sentences import sentences
from engine.text.words import words
from engine.values import MODEL_WRITTEN

MIN_GRAMMAR = 0.5
MIN_WRITTEN_GRAMMAR = 0.5
MIN_WRITTEN_FRAME = 0.1  # lower than the tagger's own threshold, since the sentence was written to order
MIN_SENSE = 3.0  # the language model's log odds
MIN_SENSE_IF_BACKED = 0.0  # for a comment's sentence that the stance classifier also reads as for the member's side
MAX_OPPOSITION = 0.9  # the stance classifier's probability of the other side


def until_failure(checks: Iterable[Check]) -> tuple[Check, ...]:
    ran = []
    for check in checks:
        ran.append(check)
        if not check.passed:
            break
    return tuple(ran)


def of_reason(models: Models, task: ReframeInput, reason: Reason) -> Iterator[Check]:
    is_written = reason.origin == "model"
    if is_written:
        yield _check("Wording", word_checks.is_clean(reason.text), "no markup or stutter", "garbled or unfinished")
        facts = invented(
            reason.text, task.text, task.motion.text, task.position, reason.unit.text if reason.unit else ""
        )
        yield _check(
            "Facts", not facts, "no new number, name, study or quotation", "an unsourced number, name or study"
        )
    is_new = word_checks.says_something_new(reason.text, task.text)
    yield _check("Novelty", is_new, "says something that you had not", "repeats what you said")
    yield _check("Civility", not is_abusive(reason.text), "attacks nobody", "attacks someone")
    yield _frame(task, reason)
    # A sentence is written for the member's view, which is more often right than the side that it was put on.
    position = capitalised(task.view) if task.view and reason.method == "sentence" else task.position
    against, in_favour = _stance(models, reason.text, position)
    yield _side(against, in_favour)
    if is_written:
        said = (
            f"{reason.text.rstrip('.')}." if reason.method == "sentence" else f"{task.position} because {reason.text}."
        )
        grammar = float(models.classifiers.grammar([said])[0])
        yield Check("Grammar", f"{grammar:.0%} likely to be well formed", grammar >= MIN_WRITTEN_GRAMMAR)
        [odds] = models.writer.odds([prompt("sound-reason", position=position, reason=reason.text)])
        yield _check(
            "Sense",
            odds >= (MIN_SENSE_IF_BACKED if reason.method == "sentence" and in_favour > against else MIN_SENSE),
            "the language model finds it a sensible reason for your side",
            "the language model doubts that it supports your side",
        )


def of_draft(models: Models, task: ReframeInput, draft: Edited, kept: Sequence[str]) -> Iterator[Check]:
    """`kept` holds the passages that stay whatever frames they evoke, such as the claim and the story."""
    if words(plain(draft.text)) in (words(plain(text)) for text in (task.text, "", *task.avoid)):
        yield Check("Novelty", "the same as before", passed=False)
    is_whole = word_checks.keeps(kept, draft.text) and word_checks.keeps_markup_whole(task.text, draft.text)
    yield _check("Your words", is_whole, "your claim and any story, links and mentions are kept", "some were lost")
    if task.remove:
        yield _removal(task, draft, kept)
    if not draft.changes:
        yield _side(*_stance(models, plain(draft.text), task.position))


def of_joints(models: Models, task: ReframeInput, draft: Edited) -> tuple[Check, float]:
    """The grammar of the sentences whose clauses were moved. They need not be better than the member's own."""
    original = plain(task.text)
    touched = " ".join(said for said in map(plain, sentences(blanked(draft.text))) if said not in original)
    score = float(models.classifiers.grammar([touched or plain(draft.text)])[0])
    if score >= MIN_GRAMMAR:
        return Check("Fluency", f"the changed sentences are {score:.0%} likely to be well formed"), score
    is_no_worse = score >= models.classifiers.grammar([original])[0]
    return _check("Fluency", is_no_worse, "reads no worse than the original", "reads worse than the original"), score


def _check(name: str, passed: bool, if_so: str, if_not: str) -> Check:
    return Check(name, if_so if passed else if_not, bool(passed))


def _frame(task: ReframeInput, reason: Reason) -> Check:
    [tagging] = task.tagger.tag([reason.text])
    strength, unit = tagging.strength(reason.frame), reason.unit
    # A comment's frame is often its subject too, which no sentence can avoid. It must then be the lesser one.
    allowed = strength if reason.method == "sentence" else 0.0
    if removed := [one for one in task.remove if one in tagging.evoked and tagging.strength(one) > allowed]:
        return Check("Frame", f"brings back {min(removed)}", passed=False)
    if strength >= THRESHOLD:
        return Check("Frame", f"the tagger sees {reason.frame} ({strength:.0%})")
    if reason.origin == "model" and strength >= MIN_WRITTEN_FRAME:
        return Check("Frame", f"the tagger sees only a trace of {reason.frame} ({strength:.0%})")
    unseen = f"the tagger does not see {reason.frame} ({strength:.0%})"
    is_filed = reason.origin == "pool" and unit and unit.source == MODEL_WRITTEN and unit.frame == reason.frame
    return _check("Frame", bool(is_filed), f"{unseen}, but the library files this point under it", unseen)


def _stance(models: Models, text: str, position: str) -> tuple[float, float]:
    against, in_favour, _ = models.classifiers.stances([(text, position)])[0]
    return float(against), float(in_favour)


def _side(against: float, in_favour: float) -> Check:
    found = f"the stance classifier reads it as {in_favour:.0%} for your side and {against:.0%} against"
    return Check("Side", found, against < MAX_OPPOSITION)


def _removal(task: ReframeInput, draft: Edited, kept: Sequence[str]) -> Check:
    [tagging] = task.tagger.tag([plain(draft.text)])
    left = [span for span in tagging.spans if span.frame in task.remove]
    if not left:
        return Check("Removal", f"the tagger does not see {' or '.join(task.remove)} in the rewrite")
    protected = plain(" ".join(kept)).lower()
    only_there = all(tagging.text[span.start : span.end].lower() in protected for span in left)
    frame = left[0].frame
    return _check(
        "Removal",
        only_there,
        f"{frame} is left only in words that the argument needs",
        f"{frame} is still there",
    )
