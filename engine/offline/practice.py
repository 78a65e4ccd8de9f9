"""What a reply does with a point, judged with no language model by what it resembles."""

from engine.models.registry import Models
from engine.tasks.hear_reply import EXAMPLES, Act
from engine.text.sentences import sentences
from engine.text.words import content_words

STOCK_ACTS: tuple[Act, ...] = ("asks for a source", "gives in", "only denies it")
MOST_IN_A_STOCK_ACT = 3  # content words: with more, a reply argues
SAME_ACT = 0.4  # the cosine with a sentence of the task's examples
TAKES_UP = 0.3  # the closeness to a point, beyond the motion


def act_of(models: Models, reply: str, closeness: float) -> Act:
    """`closeness` is the reply's to the point."""
    if len(content_words(reply)) <= MOST_IN_A_STOCK_ACT:
        known = [
            (said, heard.act) for turn, heard in EXAMPLES if heard.act in STOCK_ACTS for said in sentences(turn.reply)
        ]
        vectors = models.encoder.embed([reply, *(said for said, _ in known)])
        cosines = vectors[1:] @ vectors[0]
        if cosines.max() >= SAME_ACT:
            return known[int(cosines.argmax())][1]
    return "answers the point" if closeness >= TAKES_UP else "changes the subject"
