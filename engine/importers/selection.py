"""Which of a document's sentences are claims, and for which side, given what the models said of them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine.importers import cleaning
from engine.importers.documents.outline import Outline, Passage
from engine.importers.documents.plain import ends_sentence
from engine.importers.entries import MAX_CHARACTERS, MAX_QUOTE, Entry
from engine.importers.spoken import is_question, opens_on_unnamed, spoken, stands_alone
from engine.text.words import stems, words
from engine.values import Side, other_side

NO_CLAIM = "not an argument on the motion"
WRONG_SIDE = "seems to argue the other side"
TOO_LONG = "too long to say"

FEWEST_WORDS, FEWEST_TAG_WORDS, MOST_WORDS = 6, 3, 50
CLAUSE = 0.45
FIRM = 0.8  # a chance from the stance classifier that counts as its opinion
# The least `Weight.promise` for a claim to be taken without the language model, and for the model to be asked.
SURE_PROMISE, ASKED_PROMISE = 5.2, 4.4
SURE_SIDED_PROMISE, ASKED_SIDED_PROMISE = 4.3, 3.2  # where the file gives the side. The author's marks add to it
UNAIDED_PROMISE = 3.6  # the same, with no language model to ask
CONFIRMED, CONFIRMED_SIDED = 2.0, 1.0  # log odds
AUTHORS_WORD = 1.0  # the log odds that it is worth when the author gives a side, or picks a sentence out
WORDS_A_QUESTION, FEWEST_QUESTIONS = 80, 8
SHORT_ENOUGH_TO_DOUBT = 9  # words
WORDS_A_REWORDING, FEWEST_REWORDINGS = 600, 2
SAME_SUBJECT = 0.5  # nearness of two wordings of one motion
FEWEST_VOTES, LOPSIDED = 3, 0.7
TAG_QUALITY, CHOSEN_QUALITY, PROSE_QUALITY = 1.0, 0.9, 0.75


@dataclass(frozen=True)
class Weight:
    """The chances of each stance, nearness to the motion, how much it judges, and the chance that it is a clause."""

    con: float
    pro: float
    near: float
    judging: float
    clause: float

    @property
    def leans(self) -> Side:
        return "pro" if self.pro >= self.con else "con"

    @property
    def is_firm(self) -> bool:
        return max(self.pro, self.con) >= FIRM

    @property
    def promise(self) -> float:
        """Rises with the odds that the sentence is a claim on the motion."""
        return 4 * self.near + 8 * self.judging - 0.2 * math.log(max(1 - self.pro - self.con, 1e-4))


@dataclass(frozen=True)
class Answer:
    """The language model's log odds that a sentence is a reason for its likely side, and for the other."""

    odds: float
    against: float | None = None


@dataclass(frozen=True)
class Candidate:
    """A passage on its way to being a unit. `side` is what the file gives it, until the models settle it."""

    index: int
    passage: Passage
    text: str
    quote: str
    side: Side | None
    weight: Weight = Weight(0, 0, 0, 0, 0)

    @property
    def likely_side(self) -> Side:
        return self.side or self.weight.leans

    @property
    def is_opposed(self) -> bool:
        """Whether the stance classifier holds it to be on the other side from the one that the file gives."""
        return self.weight.is_firm and self.weight.leans != self.likely_side

    @property
    def may_be_a_phrase(self) -> bool:
        return not ends_sentence(self.quote) or len(words(self.text)) < SHORT_ENOUGH_TO_DOUBT

    @property
    def priority(self) -> float:
        passage = self.passage
        return self.weight.promise + 1.0 * passage.is_tag + 0.8 * passage.marked + 0.4 * bool(passage.cite.citation)


def candidates(outline: Outline, side: Side | None) -> list[Candidate]:
    """`side` is the whole file's. Sections count before it only if there are some for each side."""
    is_two_sided = outline.is_two_sided
    found = []
    for index, passage in enumerate(outline.passages):
        own = passage.side if is_two_sided else side or passage.side
        own = other_side(own) if own and passage.is_theirs else own
        found.append(Candidate(index, passage, spoken(passage.quote), passage.quote, own))
    return found


def unfit(candidate: Candidate, motion: str) -> str:
    """Why the sentence cannot be a unit as it stands, or "". Needs no model."""
    text, length = candidate.text, len(words(candidate.text))
    is_broken = (
        text.count("(") != text.count(")")
        or candidate.quote.endswith(":")
        or not text[0].isalnum()
        and text[0] not in '"“$'
    )
    if length < (FEWEST_TAG_WORDS if candidate.passage.is_tag else FEWEST_WORDS) or is_broken:
        return cleaning.FRAGMENT
    if length > MOST_WORDS or len(text) > MAX_CHARACTERS:
        return TOO_LONG
    if is_question(text):
        return NO_CLAIM
    return "" if stands_alone(text) and not opens_on_unnamed(text, motion) else cleaning.DEPENDENT


def worth_rewording(dependent: Iterable[Candidate], outline: Outline) -> list[Candidate]:
    """The few that the author marked or cited, and whose missing words may be in the sentence before."""
    able = [each for each in dependent if 0 < len(each.passage.in_context) <= MAX_CHARACTERS]
    valued = [each for each in able if each.side and (each.passage.marked or each.passage.cite)]
    valued.sort(key=lambda each: (not each.passage.marked, len(each.passage.in_context)))
    return valued[: max(FEWEST_REWORDINGS, outline.words // WORDS_A_REWORDING)]


def is_reversed(weighed: Iterable[Candidate], answers: Iterable[Answer]) -> bool:
    """Whether the sentences mostly argue against the sides that the file gives them, by every model that was asked."""
    by_classifier = [each.is_opposed for each in weighed if each.side and each.weight.is_firm]
    by_writer = [answer.against > answer.odds for answer in answers if answer.against is not None]
    return len(by_classifier) >= FEWEST_VOTES and all(
        sum(votes) >= LOPSIDED * len(votes) for votes in (by_classifier, by_writer)
    )


def is_plain(candidate: Candidate) -> bool:
    """Whether the file and the small models agree on it so well that nothing need be asked."""
    is_backed = candidate.weight.is_firm or candidate.passage.is_tag
    return bool(candidate.side) and is_backed and not candidate.is_opposed and candidate.priority >= SURE_SIDED_PROMISE


def worth_asking(weighed: Iterable[Candidate], outline: Outline) -> list[Candidate]:
    """The likeliest claims that are not plain. Their number grows with the document's length, and no faster."""
    unsettled = [
        each
        for each in weighed
        if each.weight.clause >= CLAUSE and not is_plain(each) and (each.side or each.weight.is_firm)
        if each.priority >= (ASKED_SIDED_PROMISE if each.side else ASKED_PROMISE)
    ]
    unsettled.sort(key=lambda each: -each.priority)
    return unsettled[: max(FEWEST_QUESTIONS, outline.words // WORDS_A_QUESTION)]


def needs_other_side(candidate: Candidate, odds: float) -> bool:
    """The language model says Yes to many a reason for either side, so a doubtful one is put to it both ways."""
    return _is_confirmed(candidate, odds) and (not candidate.side or candidate.is_opposed)


def verdict(candidate: Candidate, answer: Answer | None, has_writer: bool) -> str:
    """Why the sentence is left out, or ""."""
    if candidate.weight.clause < CLAUSE:
        return cleaning.FRAGMENT
    if answer and answer.against is not None and answer.against > answer.odds + AUTHORS_WORD * bool(candidate.side):
        return WRONG_SIDE
    if answer:
        return "" if _is_confirmed(candidate, answer.odds) else NO_CLAIM
    if is_plain(candidate):
        return ""
    if has_writer:
        return NO_CLAIM
    if not candidate.side:
        return "" if candidate.weight.is_firm and candidate.priority >= SURE_PROMISE else NO_CLAIM
    # The classifier often mistakes the side of evidence, so the author's word counts for what they marked or cited.
    is_vouched_for = not candidate.is_opposed or candidate.passage.marked or bool(candidate.passage.cite)
    return NO_CLAIM if candidate.priority < UNAIDED_PROMISE else "" if is_vouched_for else WRONG_SIDE


def _is_confirmed(candidate: Candidate, odds: float) -> bool:
    is_chosen = candidate.passage.marked or candidate.passage.is_tag
    return odds > (CONFIRMED_SIDED - AUTHORS_WORD * is_chosen if candidate.side else CONFIRMED)


def evidence_for(tags: Iterable[Candidate], outline: Outline) -> list[tuple[Candidate, Passage]]:
    """Each tag that heads a card, with the card's sentence that shares most of its words."""
    cards: dict[int | None, list[Passage]] = {}
    for passage in outline.passages:
        if passage.is_card and len(passage.quote) <= MAX_QUOTE:
            cards.setdefault(passage.under, []).append(passage)
    return [
        (tag, max(cards[tag.index], key=lambda card: (len(stems(card.quote) & stems(tag.text)), card.marked)))
        for tag in tags
        if tag.index in cards and not tag.passage.is_theirs
    ]


def resting_on(tag: Candidate, card: Passage) -> Candidate:
    return replace(tag, quote=card.quote, passage=replace(tag.passage, cite=card.cite))


def entries(kept: Sequence[Candidate], topic: str, source: str) -> list[Entry]:
    """A sentence under the other side's point answers it."""
    theirs = {each.index: each.likely_side for each in kept if each.passage.is_theirs}
    found = []
    for each in sorted(kept, key=lambda each: each.index):
        passage, side = each.passage, each.likely_side
        is_answer = passage.under in theirs and theirs[passage.under or 0] != side
        quality = TAG_QUALITY if passage.is_tag else CHOSEN_QUALITY if passage.marked or passage.cite else PROSE_QUALITY
        found.append(
            Entry(
                topic,
                side,
                each.text,
                source=source,
                link=passage.cite.link,
                quality=PROSE_QUALITY if passage.is_theirs else quality,
                key=f"sentence-{each.index}",
                answers=(f"sentence-{passage.under}",) * is_answer,
                line=passage.paragraph,
                quote=each.quote,
                citation=passage.cite.citation[:MAX_CHARACTERS],
            )
        )
    return found
