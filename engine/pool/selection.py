"""Which of a document's sentences are claims, and for which side, given what the models said of them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine.pool import cleaning
from engine.pool.documents.outline import Outline, Passage
from engine.pool.documents.plain import ends_sentence
from engine.pool.entries import MAX_CHARACTERS, MAX_QUOTE, Entry
from engine.pool.spoken import is_question, spoken, stands_alone
from engine.text.words import stems, words
from engine.values import Side, other_side

NO_CLAIM = "not an argument on the motion"
WRONG_SIDE = "seems to argue the other side"
TOO_LONG = "too long to say"

FEWEST_WORDS, FEWEST_TAG_WORDS, MOST_WORDS = 6, 3, 50
CLAUSE = 0.45
FIRM = 0.8  # a chance from the stance classifier that counts as its opinion
# Of `Weight.promise`: for a claim in prose on the small models' word alone, for one that the language model is asked
# about, and for one whose side the file gives.
SURE_PROMISE, ASKED_PROMISE, SIDED_PROMISE = 4.6, 3.6, 2.2
CONFIRMED = 0.0  # log odds
WORDS_A_QUESTION, FEWEST_QUESTIONS = 100, 8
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
class Candidate:
    """A passage on its way to being a unit. `side` is what the file gives it, until the models settle it."""

    index: int
    passage: Passage
    text: str
    quote: str
    side: Side | None
    weight: Weight = Weight(0, 0, 0, 0, 0)

    @property
    def is_chosen(self) -> bool:
        """Whether the author picked it out."""
        return self.passage.is_tag or self.passage.marked

    @property
    def may_be_a_phrase(self) -> bool:
        return not ends_sentence(self.quote)

    @property
    def priority(self) -> float:
        return self.weight.promise + 2 * self.passage.is_tag + self.passage.marked + 0.5 * bool(self.passage.cite)


def candidates(outline: Outline, side: Side | None) -> list[Candidate]:
    """`side` is the whole file's. Sections count before it only if there are some for each side."""
    is_two_sided = len({passage.side for passage in outline.passages} - {None}) > 1
    found = []
    for index, passage in enumerate(outline.passages):
        own = passage.side if is_two_sided else side or passage.side
        own = other_side(own) if own and passage.is_theirs else own
        found.append(Candidate(index, passage, spoken(passage.quote), passage.quote, own))
    return found


def unfit(candidate: Candidate) -> str:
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
    return "" if stands_alone(text) else cleaning.DEPENDENT


def worth_rewording(dependent: Iterable[Candidate], outline: Outline) -> list[Candidate]:
    """The few that the author marked or cited, and whose missing words may be in the sentence before."""
    able = [each for each in dependent if 0 < len(each.passage.in_context) <= MAX_CHARACTERS]
    valued = [each for each in able if each.side and (each.passage.marked or each.passage.cite)]
    valued.sort(key=lambda each: (not each.passage.marked, len(each.passage.in_context)))
    return valued[: max(FEWEST_REWORDINGS, outline.words // WORDS_A_REWORDING)]


def is_reversed(weighed: Iterable[Candidate]) -> bool:
    """Whether the sentences mostly argue against the sides that the file gives them."""
    votes = [each.weight.leans != each.side for each in weighed if each.side and each.weight.is_firm]
    return len(votes) >= FEWEST_VOTES and sum(votes) >= LOPSIDED * len(votes)


def verdict(candidate: Candidate, odds: float | None) -> str:
    """Why the sentence is left out, or "". `odds` is the language model's answer, if it was asked."""
    weight = candidate.weight
    if weight.clause < CLAUSE:
        return cleaning.FRAGMENT
    opposes = bool(candidate.side) and weight.is_firm and weight.leans != candidate.side
    if odds is not None:
        is_kept = odds > CONFIRMED
    elif candidate.side:
        is_backed = weight.is_firm and weight.promise >= SIDED_PROMISE
        is_kept = not opposes and (is_backed or candidate.passage.is_tag or (candidate.is_chosen and weight.is_firm))
    else:
        is_kept = weight.is_firm and (weight.promise >= SURE_PROMISE or candidate.passage.is_tag)
    return "" if is_kept else WRONG_SIDE if opposes else NO_CLAIM


def worth_asking(weighed: Iterable[Candidate], outline: Outline) -> list[Candidate]:
    """The likeliest claims that the file and the small models do not settle between them."""

    def is_open(each: Candidate) -> bool:
        weight = each.weight
        if not each.side:
            return weight.is_firm and (weight.promise >= ASKED_PROMISE or each.passage.is_tag)
        is_settled = weight.is_firm and weight.leans == each.side and not verdict(each, None)
        return not is_settled and (each.is_chosen or bool(each.passage.cite) or weight.promise >= SIDED_PROMISE)

    unsettled = [each for each in weighed if each.weight.clause >= CLAUSE and is_open(each)]
    unsettled.sort(key=lambda each: -each.priority)
    return unsettled[: max(FEWEST_QUESTIONS, outline.words // WORDS_A_QUESTION)]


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
    theirs = {each.index: each.side or each.weight.leans for each in kept if each.passage.is_theirs}
    found = []
    for each in sorted(kept, key=lambda each: each.index):
        passage, side = each.passage, each.side or each.weight.leans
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
