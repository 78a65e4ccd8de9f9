"""Rewriting a comment sentence by sentence: every sentence that stays is the member's, word for word."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from engine.argument.reader import Passage, Reading
from engine.models.registry import Models
from engine.reframe import connectives, removal
from engine.reframe.connectives import ALSO, BUT, POINTING_BACK, PRONOUNS, THEREFORE
from engine.reframe.task import Edited, ReframeInput
from engine.reframe.voice import Voice
from engine.text.markup import asides, plain
from engine.text.words import words

FIRST_PERSON = frozenset(("i", "i'm", "i've", "i'd", "my", "me"))
NEEDS_THE_LAST = (*POINTING_BACK, *PRONOUNS)
CONTINUES_THE_LAST = (*NEEDS_THE_LAST, *ALSO, *BUT, *THEREFORE)
CLOSING_MARKS = "\"'”’)*"
SHORTEST_THOUGHT = 5  # words: a shorter sentence, such as "Disgusting.", remarks on the one before
MOST_CUT = 0.6  # of the comment. Where a frame runs all through it, the frame is also its subject
GIST_WORDS = 60


def story(reading: Reading) -> list[Passage]:
    """The runs of evidence that tell of the member or their people."""
    runs: list[list[Passage]] = [[]]
    for sentence in reading.sentences:
        if sentence.role == "evidence":
            runs[-1].append(sentence)
        else:
            runs.append([])
    personal = (run for run in runs if any(FIRST_PERSON.intersection(words(one.text)) for one in run))
    return [sentence for run in personal for sentence in run]


class CommentEditor:
    def __init__(self, models: Models, task: ReframeInput, reading: Reading) -> None:
        self.task, self.reading = task, reading
        self.voice = Voice(task.text, "", task.motion.topic)
        self.story = story(reading)
        self.cut = self._to_cut(models)
        self.staying = [sentence for sentence in reading.sentences if sentence not in self.cut]
        self.kept = [sentence.text for sentence in self.staying]
        self.place = self._place()

    @property
    def leaves_a_reason(self) -> bool:
        return any(sentence.role in ("reason", "evidence") for sentence in self.staying)

    @property
    def gist(self) -> str:
        """What a unit must fit: the sentence that it will follow, the claim and the main reasons, in their order."""
        before = [sentence for sentence in self.staying if sentence.end <= self.place][-1:]
        claims = [sentence for sentence in self.staying if sentence.role == "claim"]
        reasons = [
            one for reason in self.reading.reasons for one in self.staying if one.start <= reason.start < one.end
        ]
        shown: dict[int, str] = {}
        room = GIST_WORDS
        for sentence in dict.fromkeys([*before, *claims[:1], *reasons, *self.staying]):
            said = plain(sentence.text).split()
            if len(said) <= room or not shown:
                shown[sentence.start] = " ".join(said[:room])
                room -= min(room, len(said))
        return " ".join(shown[start] for start in sorted(shown))

    def edited(self, reasons: Sequence[str]) -> Edited:
        new = [self.voice.sentence(reason) for reason in reasons]
        shows_side = any(new or sentence.role in ("claim", "reason") for sentence in self.staying)
        if self.cut and not shows_side:
            new.insert(0, self.voice.sentence(self.task.position))  # what was cut was all that showed the side
        before = self._remaining(0, self.place).rstrip(" \t")
        after = self._remaining(self.place, len(self.task.text))
        if not new:
            return Edited(self._remaining(0, len(self.task.text)).strip(), ())
        before = before.lstrip()
        if before and not before.endswith("\n"):
            before += ". " if plain(before)[-1:].isalnum() and before[-1].isalnum() else " "
        added = " ".join(new)
        after = after if after[:1].isspace() else f" {after}"
        return Edited((before + added + after).rstrip(), ((len(before), len(before) + len(added)),))

    def _remaining(self, start: int, end: int) -> str:
        """The text between the offsets. A sentence that is cut leaves its mentions, links and emoji."""
        text, remaining = self.task.text, ""
        for sentence in self.cut:
            if start <= sentence.start < end:
                remaining += text[start : sentence.start] + " ".join(asides(sentence.text))
                start = sentence.end
                if not remaining[-1:].strip():
                    start = end - len(text[start:end].lstrip(" \t"))
        return remaining + text[start:end]

    def _to_cut(self, models: Models) -> list[Passage]:
        """The sentences most in a removed frame, and those that point back at them. The claim and the story stay."""
        sentences = self.reading.sentences
        open_to_change = [one for one in sentences if one.role != "claim" and one not in self.story]
        reasons = [one for one in open_to_change if one.role == "reason"]
        # Where the frame is plainly in what must stay, no other sentence is cut on a guess.
        in_doubt = not set(self.task.remove) <= set(self.task.tagging.evoked)
        carriers = removal.carriers(models, self.task, open_to_change, reasons if in_doubt else [])
        cut: set[Passage] = set()
        for carrier in sorted(carriers, key=lambda one: -removal.weight(self.task, one)):
            following = sentences[sentences.index(carrier) + 1 :]
            leaning = takewhile(lambda one: one in open_to_change and _depends(one, NEEDS_THE_LAST), following)
            more = cut | {carrier, *leaning}
            if not cut or sum(len(one.text) for one in more) <= MOST_CUT * len(self.task.text):
                cut = more
        return [sentence for sentence in sentences if sentence in cut]

    def _place(self) -> int:
        """The offset of the new sentence.

        It stands where the last one was cut, or else after the last reason that the next sentence does not carry on
        from. It opens the text only if the rest cannot.
        """
        if self.cut and not (self.staying and self.cut[-1].start < self.staying[0].start):
            return self.cut[-1].start
        if self.cut and _depends(self.staying[0], CONTINUES_THE_LAST):
            return self.cut[-1].start
        for sentence, following in reversed(list(pairwise([*self.staying, None]))):
            if sentence and sentence.role in ("reason", "evidence") and self._can_part(sentence, following):
                return sentence.end
        return len(self.task.text.rstrip())

    def _can_part(self, sentence: Passage, following: Passage | None) -> bool:
        before = self.task.text[: sentence.end]
        is_quoting = before.count('"') % 2 or before.count("“") > before.count("”") or before.count("||") % 2
        if following is None or is_quoting:
            return following is None
        if following.role == "claim" and connectives.opens(THEREFORE, following.text):
            return True
        in_story = sentence in self.story and following in self.story
        is_statement = plain(sentence.text).rstrip(CLOSING_MARKS).endswith((".", "!"))
        return is_statement and not (in_story or _depends(following, CONTINUES_THE_LAST))


def _depends(sentence: Passage, openings: tuple[str, ...]) -> bool:
    said = plain(sentence.text)
    return connectives.opens(openings, said) or 0 < len(said.split()) < SHORTEST_THOUGHT
