"""Style features. Empath, VADER and our own word classes replace the paper's LIWC, NRC and MPQA."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from empath import Empath
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from engine.text.words import words
from engine.values import Vectors

# Empath's other categories name subjects, and would sort units by topic.
EMOTIONS = {
    "anger": ("anger", "rage", "hate", "aggression"),
    "fear": ("fear", "horror", "nervousness"),
    "sadness": ("sadness", "suffering", "pain", "torment"),
    "disgust": ("disgust", "shame"),
    "joy": ("joy", "cheerfulness", "optimism", "pride"),
    "affection": ("love", "affection", "sympathy"),
    "trust": ("trust",),
    "kin": ("family", "children", "friends"),
}
# A word that ends in * stands for every word that starts so.
WORD_CLASSES = {
    "we": "we us our ours ourselves",
    "you": "you your yours yourself",
    "person": "she her he his him someone somebody anyone nobody everyone who whose",
    "cause": "because since therefore thus hence cause* lead* result* due effect* means allow* provid* encourag*",
    "condition": "if unless whether when once",
    "contrast": "but yet although though while whereas instead rather",
    "comparison": "more less fewer than higher lower better worse cheaper easier reduc* increas* improv* decreas*",
    "hedge": "may might could often usually generally likely tend* some most many largely",
    "necessity": "must should need* ought cannot",
    "absolute": "never ever every always nothing forever nobody none",
    "negation": "not no without",
    "measure": "cost* rate* tax* econom* efficien* regulat* evidence data research* percent market* system* resource* "
    "standard* revenue* fund* budget* level* access* effective* industr* product* population* benefit*",
    "outrage": "cruel* barbar* inhuman* evil* horr* terribl* disgust* disgrace* shame* outrag* abhorr* appall* brutal* "
    "betray* insult* greed* prey* ruthless* vile heartless* senseless* despicable obscene monstrous murder* "
    "slaughter* tortur* sicken* unforgiv* humiliat* degrading spit* slap trampl* rob robs robbed robbing awful",
    "distress": "suffer* agon* heartbreak* heartache desperat* despair* miser* grie* terrif* frighten* fear* afraid "
    "dread* lonel* helpless* defenceless defenseless innocent* vulnerable trapped starv* tragic* tragedy devastat* "
    "ruin* destroy* shatter* crush* pain painful* hurt* die dies died dying tears cry* nightmare* bullied struggl*",
    "devotion": "love loved loves loving dream* hope hopes hopeless* proud* pride courage* brave* precious beautiful "
    "magnificent majestic cherish* sacred deserve* dignity honour* honor* sacrific* joy* heart hearts soul* hero* "
    "fought comfort blessing* miracle* lifeline",
    "loved_ones": "mother* father* daughter* son sons baby babies grand* widow* family families child children kids",
}
NAMES = (*EMOTIONS, *WORD_CLASSES, "positive", "negative", "abstract", "word_length", "exclaims", "asks")
ABSTRACT = ("tion", "tions", "ment", "ments", "ity", "ance", "ence", "ive", "ical")


class Lexicons(NamedTuple):
    emotions: list[set[str]]  # Empath's words for each of EMOTIONS
    classes: list[tuple[set[str], tuple[str, ...]]]  # the whole words and the beginnings of each of WORD_CLASSES
    valences: dict[str, float]  # VADER's: below 0 for an unpleasant word


def features(texts: Sequence[str]) -> Vectors:
    """A row for each text and a column for each of NAMES."""
    return np.array([_of_text(text) for text in texts], dtype=np.float32).reshape(len(texts), len(NAMES))


@lru_cache(maxsize=4096)
def _of_text(text: str) -> Vectors:
    # The "we" of a motion unites nobody.
    said = text.lower().replace("we should", "should").replace("we need", "need")
    parts = [part for word in words(said) for part in word.split("'") if part.isalpha()] or [""]
    # Square roots, so that the fifth emotional word counts for less than the first.
    counts = np.sqrt(np.sum([_of_word(word) for word in parts], axis=0))
    word_length = math.fsum(map(len, parts)) / len(parts)
    return np.append(counts, [word_length, "!" in text, "?" in text])


@lru_cache(maxsize=16384)
def _of_word(word: str) -> Vectors:
    emotions, classes, valences = lexicons()
    valence = valences.get(word, 0.0)
    return np.array(
        [
            *(word in terms for terms in emotions),
            *(word in whole or word.startswith(beginnings) for whole, beginnings in classes),
            max(valence, 0.0),
            max(-valence, 0.0),
            len(word) > 7 and word.endswith(ABSTRACT),
        ],
        dtype=np.float32,
    )


@cache
def lexicons() -> Lexicons:
    categories = Empath().cats  # its analyze() rebuilds an index on every call
    emotions = [{term for name in names for term in categories[name]} for names in EMOTIONS.values()]
    classes = [
        (set(terms), tuple(term[:-1] for term in terms if term.endswith("*")))
        for terms in map(str.split, WORD_CLASSES.values())
    ]
    return Lexicons(emotions, classes, SentimentIntensityAnalyzer().lexicon)
