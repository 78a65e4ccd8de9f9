"""A sentence of prose as a debater would say it, and whether it can be said without the ones before it."""

import re

from engine.importers.documents.citations import BRACKETED
from engine.text.sentences import ends_sentence
from engine.text.words import content_words, words

# Footnote marks and list numbers, also where one is stuck between two sentences.
NOTE_MARK = re.compile(r" ?\[(?:\d{1,3}|ref|citation needed)\]|^\(\d{1,2}\) |(?<=[a-z]{2}[.!?”])\d{1,2}$")
LEAD_INS = (
    *("however", "furthermore", "moreover", "additionally", "in addition", "also", "finally", "first", "firstly"),
    *("second", "secondly", "third", "thirdly", "therefore", "thus", "so", "and", "but", "yet", "yes", "no", "judge"),
    *("in fact", "indeed", "for example", "for instance", "on the contrary", "in any case", "all told", "naturally"),
    *("as a result", "consequently", "similarly", "likewise", "meanwhile", "nevertheless", "overall", "in conclusion"),
    *("along with this", "on the other hand", "in contrast", "in the end", "again", "besides", "after all"),
)
CONJUNCTIONS = ("and", "but", "yet", "also", "therefore", "thus", "clearly")
POINTERS = frozenset(["this", "these", "those", "he", "she", "his", "her", "him", "said", "latter", "former", "such"])
PRONOUNS = frozenset(["it", "it's", "its", "they", "they're", "they've", "their", "them", "then"])
POSSESSIVES = ("its", "their")
ONLY_FIRST = frozenset(
    ["that", "that's", "which", "instead", "otherwise", "then", "because", "or", "both", "here", "another"]
)
WRITER = frozenset(["i", "i'm", "i've", "my", "me"])
NO_POINTER = frozenset([("those", "who"), ("those", "with"), ("those", "in"), ("such", "as"), ("said", "that")])
EMPTY_IT = frozenset(["to", "that", "for"])  # as in "it is wrong to"
PRONOUN_REACH, EMPTY_IT_REACH = 3, 7  # words


def spoken(sentence: str) -> str:
    """Without the words that tie it to the sentence before, its notes, and quotation marks round the whole."""
    text = NOTE_MARK.sub("", BRACKETED.sub("", sentence)).strip(" ,;:") or sentence
    while True:
        opening, _, rest = text.partition(", ")
        first, _, others = text.partition(" ")
        if rest and opening.lower() in LEAD_INS:
            text = rest
        elif others and first.lower() in CONJUNCTIONS:
            text = others
        else:
            break
    marks = sum(map(text.count, '"“”'))
    if (marks == 2 and text[0] in '"“' and text[-1] in '"”') or marks == 1:
        text = text.translate(dict.fromkeys(map(ord, '"“”'))).rstrip(",; ")
    return text[:1].upper() + text[1:] + ("" if ends_sentence(text) else ".")


def stands_alone(text: str) -> bool:
    """Whether none of its first words points to something outside it."""
    said = words(text)
    if not said or said[0] in ONLY_FIRST:
        return False
    for place, word in enumerate(said[:PRONOUN_REACH]):
        following = said[place + 1 : place + EMPTY_IT_REACH]
        if word in WRITER or (word in POINTERS and (word, *following[:1]) not in NO_POINTER):
            return False
        is_empty_it = word == "it's" or (word == "it" and following[:1] in (["is"], ["would"]))
        if word in POSSESSIVES and place > 1 and content_words(said[0]) and said[place - 1] != "of":
            continue  # its owner is named, as in "Smokers harm their children"
        if word in PRONOUNS and not (is_empty_it and EMPTY_IT.intersection(following)):
            return False
    return True
