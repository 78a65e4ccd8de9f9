"""What a new reason, and then the whole draft, must pass. The cheap checks run first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from engine.argument.parts import Outline
from engine.frames.spans import THRESHOLD
from engine.guards.abuse import is_abusive
from engine.models.registry import Models
from engine.motions.positions import position
from engine.reframe import word_checks
from engine.reframe.task import Draft, Method, ReframeInput
from engine.text.asides import blanked, plain
from engine.text.sentences import sentence_ends
from engine.values import MODEL_WRITTEN, Unit

PASSED = (
    "on frame",
    "fluent",
    "same side",
    "claim kept",
    "no new number, name or quotation",
    "no repetition or leftover markers",
    "no abuse",
    "really changed",
)
# docs/reframing.md has the agreement of these thresholds with people's ratings.
FLUENT = 0.5
FLUENT_FOR_A_MODEL = 0.7  # its clause after a tidy position, so no member's slang lowers the score
SUPPORTS = 0.25  # asked of a model's words; low, since a bare "it costs jobs" does not say what "it" is
OPPOSES = 0.9  # forbidden to a unit's own words, whose side is already known


@dataclass(frozen=True)
class Reason:
    text: str
    frame: str
    method: Method
    source_unit: Unit | None

    @property
    def is_quoted(self) -> bool:
        return self.source_unit is not None and self.text.lower() in self.source_unit.text.lower()


@dataclass(frozen=True)
class Checks:
    models: Models
    task: ReframeInput
    outline: Outline

    def reasons(self, reasons: Sequence[Reason], wanted: int) -> list[Reason]:
        """The first `wanted` that pass."""
        sound = [reason for reason in dict.fromkeys(reasons) if self._well_worded(reason)]
        taggings = self.task.tagger.tag([reason.text for reason in sound])
        scored = [
            (tagging.strength(reason.frame) >= THRESHOLD, reason)
            for reason, tagging in zip(sound, taggings, strict=True)
            if not set(tagging.evoked) & set(self.task.remove)
        ]
        # A library unit was written for its frame, which outweighs a tagger that fails to see it.
        waiting = [reason for seen, reason in scored if seen]
        waiting += [reason for seen, reason in scored if not seen and _written_for_its_frame(reason)]
        passed: list[Reason] = []
        while waiting and len(passed) < wanted:
            batch, waiting = waiting[: wanted - len(passed)], waiting[wanted - len(passed) :]
            passed += self._well_formed(self._on_side(batch))
        return passed

    def drafts(self, drafts: Sequence[Draft]) -> list[Draft]:
        claims = self.outline.said("claim")
        sound = [
            draft
            for draft in {draft.text: draft for draft in drafts}.values()
            if word_checks.words_of(draft.text) not in map(word_checks.words_of, (self.task.text, "", *self.task.avoid))
            and word_checks.keeps_the_claim(claims, draft.text)
            and word_checks.keeps_markup_whole(self.task.text, draft.text)
            and not is_abusive(draft.text)
        ]
        sound = [draft for draft in sound if self._drops_removed_frames(draft, claims)]
        grammar = self.models.classifiers.grammar([self._touched(draft) for draft in sound])
        return [
            replace(draft, passed=PASSED, grammar=float(score))
            for draft, score in zip(sound, grammar, strict=True)
            if (score >= FLUENT or score >= self._members_own_grammar) and (draft.changes or self._still_on_side(draft))
        ]

    def _well_worded(self, reason: Reason) -> bool:
        sources = f"{self.task.text} {self.task.motion.text} {reason.source_unit.text if reason.source_unit else ''}"
        return (
            (reason.method == "bridge" or word_checks.is_clean(reason.text))
            and word_checks.invents_nothing(reason.text, sources)
            and word_checks.says_something_new(reason.text, self.task.text)
            and not is_abusive(reason.text)
        )

    def _on_side(self, reasons: list[Reason]) -> list[Reason]:
        stances = self.models.classifiers.stances([(reason.text, self._position) for reason in reasons])
        return [
            reason
            for reason, (con, pro, _) in zip(reasons, stances, strict=True)
            if (con < OPPOSES if reason.is_quoted else pro >= SUPPORTS)
        ]

    def _well_formed(self, reasons: list[Reason]) -> list[Reason]:
        written = [reason for reason in reasons if not reason.is_quoted]
        scores = self.models.classifiers.grammar([f"{self._position} because {reason.text}." for reason in written])
        garbled = [reason for reason, score in zip(written, scores, strict=True) if score < FLUENT_FOR_A_MODEL]
        return [reason for reason in reasons if reason not in garbled]

    def _still_on_side(self, draft: Draft) -> bool:
        return bool(self.models.classifiers.stances([(plain(draft.text), self._position)])[0, 0] < OPPOSES)

    def _drops_removed_frames(self, draft: Draft, claims: list[str]) -> bool:
        """The claim stays whatever it evokes, so only the rest is held to this."""
        if not self.task.remove:
            return True
        [tagging] = self.task.tagger.tag([plain(draft.text)])
        left = [tagging.text[span.start : span.end] for span in tagging.spans if span.frame in self.task.remove]
        return all(words.lower() in " ".join(claims).lower() for words in left)

    def _touched(self, draft: Draft) -> str:
        """The sentences that are not the member's as they stood. The rest is not ours to mark."""
        words, original = blanked(draft.text), plain(self.task.text)
        ends = sentence_ends(words)
        sentences = [" ".join(words[start:end].split()) for start, end in zip([0, *ends], ends, strict=False)]
        return " ".join(sentence for sentence in sentences if sentence not in original) or plain(draft.text)

    @cached_property
    def _members_own_grammar(self) -> float:
        """A draft need not be better written than the text it keeps."""
        return float(self.models.classifiers.grammar([plain(self.task.text)])[0])

    @property
    def _position(self) -> str:
        return position(self.task.motion, self.task.side)


def _written_for_its_frame(reason: Reason) -> bool:
    source_unit = reason.source_unit
    return bool(
        source_unit and reason.is_quoted and source_unit.source == MODEL_WRITTEN and source_unit.frame == reason.frame
    )
