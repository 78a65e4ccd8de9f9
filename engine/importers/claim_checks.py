"""What the models say of a document's sentences. Each takes a few at a time, as plain values."""

from collections.abc import Sequence

from engine.checks.facts import invented
from engine.importers.spoken import spoken, stands_alone
from engine.models.language.prompts import prompt
from engine.models.registry import Models
from engine.text.sentences import sentences
from engine.text.words import negations, stems

ENTAILMENT = 1  # its place in the classifier's relations
ENTAILED = 0.8
# A claim is nearer to the first kind of sentence than to the second.
JUDGEMENTS = (
    "It does good and has many benefits.",
    "It improves lives and reduces harm.",
    "It causes harm and makes things worse.",
    "It is dangerous, costly and unfair.",
    "It violates people's rights.",
    "It leads to better outcomes.",
    "Critics argue that it has negative effects.",
    "Supporters argue that it helps people.",
)
BACKGROUND = (
    "The law was passed in 2007.",
    "The term is defined as a kind of practice.",
    "It is legal in some countries and banned in others.",
    "The organisation was founded and published a report.",
    "There are several types and methods.",
    "The history of the debate is long.",
)


def weigh(models: Models, position: str, texts: Sequence[str], doubtful: Sequence[int]) -> list[dict[str, float]]:
    """For each text, the fields of a `selection.Weight`. The `doubtful` ones may be phrases and not sentences."""
    encoder, classifiers = models.encoder, models.classifiers
    axis = models.load("claim axis", lambda: encoder.embed(JUDGEMENTS).mean(0) - encoder.embed(BACKGROUND).mean(0))
    motion, *vectors = encoder.embed([position, *texts])
    stances = classifiers.stances([(text, position) for text in texts])
    # Only a clause can follow these words.
    framed = [f"It is true that {texts[index][:1].lower()}{texts[index][1:]}" for index in doubtful]
    clauses = dict(zip(doubtful, classifiers.grammar(framed).tolist(), strict=True))
    return [
        {"con": con, "pro": pro, "near": float(vector @ motion), "judging": float(vector @ axis)}
        | {"clause": clauses.get(index, 1.0)}
        for index, (vector, (con, pro, _)) in enumerate(zip(vectors, stances.tolist(), strict=True))
    ]


def confirm(models: Models, pairs: Sequence[Sequence[str]]) -> list[float]:
    """For each position and text, the log odds that the text is a reason for the position."""
    return models.writer.odds([prompt("import-reason", position=position, text=text) for position, text in pairs])


def reword(models: Models, pairs: Sequence[Sequence[str]]) -> list[str]:
    """For each passage and its last sentence, that sentence made to stand alone, or "" if the draft is not faithful."""
    prompts = [prompt("import-alone", before=quote.removesuffix(last), text=last) for quote, last in pairs]
    drafts = [spoken(draft) if draft.strip() else "" for draft in models.writer.finish(prompts)]
    entailed = entail(models, [(quote, draft) for (quote, _), draft in zip(pairs, drafts, strict=True)])
    return [
        draft if holds and _is_same_point(draft, last) else ""
        for draft, holds, (_, last) in zip(drafts, entailed, pairs, strict=True)
    ]


def entail(models: Models, pairs: Sequence[Sequence[str]]) -> list[bool]:
    """For each quote and claim, whether the quote entails it and holds its every number and name."""
    chances = models.classifiers.relations([(quote, claim) for quote, claim in pairs])[:, ENTAILMENT]
    return [
        bool(chance >= ENTAILED and not invented(claim, quote))
        for chance, (quote, claim) in zip(chances, pairs, strict=True)
    ]


def _is_same_point(draft: str, original: str) -> bool:
    is_whole = len(sentences(draft)) == 1 and 2 * len(stems(draft) & stems(original)) > len(stems(original))
    return is_whole and stands_alone(draft) and len(negations(draft)) == len(negations(original))
