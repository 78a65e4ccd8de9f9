"""A text as numbered sentences, and what edits make of it. Whatever no edit names stays exactly as it was."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from engine.rewrites import Edited
from engine.text.capitals import capitalised, mid_sentence
from engine.text.markup import asides, blanked, plain
from engine.text.sentences import sentence_spans
from engine.text.words import words

LONGEST_SENTENCE = 70  # words, beyond which a run-on is cut
PAIRED = (("**", "**"), ("*", "*"), ("||", "||"), ("~~", "~~"), ('"', '"'), ("(", ")"), ("“", "”"))


@dataclass(frozen=True)
class Edits:
    """Sentences count from 1. The added ones go `after` that one, or else where the last cut was, or at the end."""

    cut: tuple[int, ...] = ()
    reworded: Mapping[int, str] = field(default_factory=dict)
    added: tuple[str, ...] = ()
    after: int | None = None


@dataclass(frozen=True)
class Manuscript:
    text: str

    @cached_property
    def spans(self) -> dict[int, tuple[int, int]]:
        """By number. Quoted lines, code, links, mentions and emoji are in no sentence's words."""
        visible = blanked(self.text)
        spans = (span for span in sentence_spans(visible, LONGEST_SENTENCE) if words(visible[slice(*span)]))
        return dict(enumerate(spans, 1))

    @cached_property
    def said(self) -> dict[int, str]:
        visible = blanked(self.text)
        return {number: " ".join(visible[start:end].split()) for number, (start, end) in self.spans.items()}

    def runs_on(self, number: int) -> bool:
        """Whether it is only a piece of a long sentence, or a line of one, and the next is more of it."""
        is_broken = self.said[number][-1].isalnum() and self.said.get(number + 1, "")[:1].islower()
        return self.spans[number][1] not in self._true_ends or (is_broken and not plain(self.text).islower())

    @cached_property
    def _true_ends(self) -> set[int]:
        return {end for _, end in sentence_spans(blanked(self.text))}

    def edited(self, edits: Edits) -> Edited:
        place = edits.after or max(edits.cut, default=len(self.spans))
        text, position, changes = "", 0, []
        for number, (start, end) in self.spans.items():
            gap, original, position = self.text[position:start], self.text[start:end], end
            text += gap if gap.strip() or text[-1:].strip() else ""
            if "\n" in gap and text and not gap.strip():
                text = text.rstrip() + gap
            new = [edits.reworded[number]] if number in edits.reworded and number not in edits.cut else []
            is_kept = not new and number not in edits.cut
            text += original if is_kept else ""
            for sentence in [*new, *(edits.added if number == place else ())]:
                text = text.removesuffix(",")
                text += ". " if text[-1:].isalnum() else " " if text[-1:].strip() else ""
                changes.append((len(text), len(text) + len(sentence := self._in_voice(sentence))))
                text += sentence
            for aside in () if is_kept else asides(original):
                text += f" {aside}" if text[-1:].strip() else aside
            is_touching = not is_kept or number == place
            text += " " if is_touching and text[-1:].strip() and self.text[end : end + 1].isalnum() else ""
        return Edited((text + self.text[position:]).rstrip(), tuple(changes))

    def keeps_markup(self, draft: str) -> bool:
        """Every mention, link and emoji is still there, and no pair of marks has lost a half."""
        pairs = zip(_open_pairs(draft), _open_pairs(self.text), strict=True)
        return all(now in (0, before) for now, before in pairs) and all(one in draft for one in asides(self.text))

    def _in_voice(self, sentence: str) -> str:
        return mid_sentence(sentence) if plain(self.text).islower() else capitalised(sentence)


def _open_pairs(text: str) -> list[int]:
    said = plain(text)
    return [said.count(one) % 2 if one == other else said.count(one) - said.count(other) for one, other in PAIRED]
