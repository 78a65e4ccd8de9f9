"""What a member's reply does: ask for a source, concede, answer a point, or merely assert."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from engine.argument.reader import Reading
from engine.models.language.interface import WriterDown
from engine.models.registry import Models
from engine.practice.script import SCRIPT
from engine.practice.values import Match
from engine.rebut.units import MIN_MEETING_ODDS, meeting_odds
from engine.text.markup import plain
from engine.text.sentences import sentence_spans
from engine.text.words import content_words, words
from engine.values import Pool, Vectors

SAME_MOVE = 0.62  # the cosine with an example from which a sentence asks for a source, or concedes
LONGEST_MOVE = 12  # words: a longer sentence argues as well
MOVES = ("asks_for_source", "concedes", "disagrees")
# Cosines between a reply and a point that it takes up, and one that it meets squarely.
TAKES_UP, SQUARELY = 0.3, 0.6
CENTRED_TAKES_UP, CENTRED_SQUARELY = 0.05, 0.45  # once the average of the topic's units is taken out
FEWEST_TO_AVERAGE = 20
SQUARE_ODDS = -2.0  # of `meeting_odds`: the better half of real answers
LONGEST_CHECKED = 400  # characters of a reply that the language model reads
FEWEST_TO_ANSWER = 4  # content words, in a reply where the reader finds no reason
FEWEST_TO_REASON = 7  # content words, below which a single statement has no room for its own support


@dataclass(frozen=True)
class Heard:
    asks_for_source: bool
    concession: str  # the member's words
    argument: str  # the rest of the reply


@dataclass(frozen=True)
class Hit:
    place: int  # of the point, in the match
    words: str  # the member's sentence that comes nearest to it
    square: bool


def hear(models: Models, reply: str) -> Heard:
    asks, concession, arguing = False, "", []
    for start, end in sentence_spans(reply):
        move = _stock_move(models, plain(reply[start:end]))
        if move == "asks_for_source":
            asks = True
        elif move == "concedes":
            concession = reply[start:end]
        else:
            arguing.append((start, end))
    return Heard(asks, concession, reply[arguing[0][0] : arguing[-1][1]] if arguing else "")


def is_answerable(reading: Reading) -> bool:
    """False for a bare verdict. The reader alone would miss a reply that bears on a point and not on the motion."""
    return bool(reading.reasons) or is_question(reading) or len(content_words(reading.text)) >= FEWEST_TO_ANSWER


def is_question(reading: Reading) -> bool:
    return plain(reading.text).endswith("?")


def gives_a_reason(reading: Reading) -> bool:
    """Whether something in the reply supports something else in it."""
    return len(reading.reasons) > 1 or len(content_words(reading.text)) >= FEWEST_TO_REASON


def hits(models: Models, pool: Pool | None, reading: Reading, match: Match) -> list[Hit]:
    """The open points that the reply takes up."""
    places = [place for place, point in enumerate(match.points) if not point.answered]
    sentences = [sentence.text for sentence in reading.sentences] or [reading.text]
    if not places:
        return []
    texts = [plain(reading.text), *map(plain, sentences), *(match.points[place].text for place in places)]
    vectors, (loosely, squarely) = _comparable(models.encoder.embed(texts), pool)
    cosines = vectors[-len(places) :] @ vectors[: -len(places)].T
    nearest = [sentences[int(row[1:].argmax())] for row in cosines]
    whole = cosines[:, 0]
    if models.has_writer:
        with suppress(WriterDown):
            # A reply need share no words with the latest point. Of the earlier ones, only the nearest is asked about.
            asked = sorted({len(places) - 1, int(whole.argmax())})
            reply = texts[0][:LONGEST_CHECKED]
            odds = {row: meeting_odds(models, match.points[places[row]].text, reply) for row in asked}
            return [
                Hit(places[row], nearest[row], odds[row] >= SQUARE_ODDS)
                for row in asked
                if odds[row] >= MIN_MEETING_ODDS
            ]
    return [Hit(places[row], nearest[row], bool(whole[row] >= squarely)) for row in np.flatnonzero(whole >= loosely)]


def _stock_move(models: Models, sentence: str) -> str | None:
    """The one of MOVES that the sentence makes, if any."""
    heard, said = SCRIPT["heard"], f" {' '.join(words(sentence))} "
    if sentence.endswith("?") and any(f" {phrase} " in said for phrase in heard["source_phrases"]):
        return "asks_for_source"
    if len(sentence.split()) > LONGEST_MOVE:
        return None
    examples = models.load("practice moves", lambda: {move: models.encoder.embed(heard[move]) for move in MOVES})
    vector = models.encoder.embed([sentence])[0]
    cosine, move = max((float((examples[move] @ vector).max()), move) for move in MOVES)
    return move if cosine >= SAME_MOVE else None


def _comparable(vectors: Vectors, pool: Pool | None) -> tuple[Vectors, tuple[float, float]]:
    """All of a topic's texts are alike, so their average is taken out where the pool is large enough to give it."""
    if not pool or len(pool.units) < FEWEST_TO_AVERAGE:
        return vectors, (TAKES_UP, SQUARELY)
    centred = vectors - pool.vectors.mean(axis=0)
    return centred / np.linalg.norm(centred, axis=1, keepdims=True), (CENTRED_TAKES_UP, CENTRED_SQUARELY)
