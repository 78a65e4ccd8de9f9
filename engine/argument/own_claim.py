"""The motion that a text brings with it, when nobody has named one."""

from contextlib import suppress

from engine.argument.abridging import most_central
from engine.argument.claims import demands
from engine.argument.parts import is_short, outline
from engine.models.language.interface import WriterDown
from engine.models.registry import Models
from engine.models.task import TaskFailed
from engine.motions.positions import statement
from engine.motions.sameness import A_SENTENCE
from engine.tasks.name_motion import NAME_MOTION, Message
from engine.text.markup import plain
from engine.text.sentences import sentences
from engine.text.words import content_words
from engine.values import Motion

LONGEST_MOTION = 200
LONGEST_CLAIM = 30  # words
FEWEST_CONTENT_WORDS = 2
LEAD_INS = ("that's why", "that is why", "which is why", "i think that", "i think", "so", "and", "but", "just")
CHATTER = frozenset({"yeah", "yes", "nah", "ok", "honestly", "ngl", "tbh", "imo", "pls", "please", "already", "lol"})


def own_motion(models: Models, text: str, may_write: bool = True) -> Motion:
    """A short text's plain demand is taken as it stands. The language model, if it may, names any other's motion."""
    read = outline(models.classifiers, text) if is_short(text) else None
    if read and read.subject and demands(read.claim):
        return _claimed(read.claim)
    if may_write and models.has_writer and len(content_words(plain(text))) > FEWEST_CONTENT_WORDS:
        with suppress(WriterDown, TaskFailed):
            return _claimed(NAME_MOTION.run(models, Message(plain(text))).opinion.strip('"'))
    if read is None:
        return _claimed(_main_sentence(models, text))
    if not read.claim and read.subject:  # the text may be on either side of this
        subject = read.subject if read.subject[1:] != read.subject[1:].lower() else read.subject.lower()
        return Motion(f"We should support {subject}"[:LONGEST_MOTION])
    # Even "ban it" says which way the member leans, though not about what.
    demanded = [claim for claim in (read.claim, *read.said("claim")) if demands(claim)]
    is_whole = read.claim and models.classifiers.grammar([f"I think that {read.claim}."])[0] >= A_SENTENCE
    return _claimed(read.claim if is_whole else next(iter(demanded), plain(text)))


def _claimed(claim: str) -> Motion:
    said = claim.split()
    while len(said) > 1 and said[0].lower().strip(",") in CHATTER:
        said.pop(0)
    while len(said) > 1 and said[-1].lower().strip(".!") in CHATTER:
        said.pop()
    claim = " ".join(said).rstrip(",")
    for lead_in in LEAD_INS:
        if claim.lower().replace("’", "'").startswith(f"{lead_in} "):
            claim = claim[len(lead_in) + 1 :]
    return Motion(statement(claim)[:LONGEST_MOTION], claimed=True)


def _main_sentence(models: Models, text: str) -> str:
    """The most central of the sentences that demand something, or else of them all."""
    said = sentences(plain(text), LONGEST_CLAIM)
    stated = [one for one in said if len(content_words(one)) >= FEWEST_CONTENT_WORDS and not one.endswith("?")] or said
    candidates = [sentence for sentence in stated if demands(sentence)] or stated
    return candidates[most_central(models, candidates, plain(text))[0]]
