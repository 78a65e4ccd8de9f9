"""The words of a text: their stems, and which of them are stop words or negations."""

import re
from functools import lru_cache
from os.path import commonprefix

from snowballstemmer import stemmer

WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
WORD_OR_MARK = re.compile(r"\w+(?:['’]\w+)*|[^\w\s]")
BRITISH_ISE = re.compile(r"(?<=\w{3}[ldnmrtv])is(?=e[ds]?\b|ing\b|ation)")
INFLECTION = re.compile(r"[eisy]*(?:ed|ings?)?$")

# Words that hold a sentence together and name nothing. Negations change its meaning, so they are listed apart.
STOP_WORDS = frozenset(
    """a an the and or but so if as of to in on at by for from with into about than that this these those it its they
    them their he she his her him we us our you your i me my is are was were be been being am do does did have has had
    will would shall should can could may might must ought there which who whom what when where whether because since
    also just very too up down out then it's that's they're there's i'm i've we're we've you're
    lol imo tbh ngl""".split()  # noqa: SIM905
)
NEGATIONS = frozenset(
    """not no never none nobody nothing nowhere neither nor cannot without
    dont doesnt didnt isnt arent wasnt werent aint cant wont couldnt shouldnt wouldnt mustnt hasnt havent
    hadnt""".split()  # noqa: SIM905
)


def words(text: str) -> list[str]:
    """In lower case, without punctuation."""
    return WORD.findall(text.casefold().replace("’", "'"))


def with_ize(text: str) -> str:
    """With "legalise" and its like spelt "legalize"."""
    return BRITISH_ISE.sub("iz", text)


def word_offsets(text: str) -> list[tuple[int, int]]:
    """Where each word and each punctuation mark starts and ends."""
    return [match.span() for match in WORD_OR_MARK.finditer(text)]


@lru_cache(maxsize=32768)
def stem(word: str) -> str:
    """What the forms of a lower-case word share: "ban" for "bans", "banned" and "banning"."""
    root: str = stemmer("english").stemWord(with_ize(word))  # a new one, since threads cannot share it
    return root


@lru_cache(maxsize=32768)
def uninflected(word: str) -> str:
    """The stem with any suffix that makes another word, for telling subjects apart: "execution" is not "executive"."""
    word = with_ize(word.removesuffix("'s"))
    root, bare = stem(word), INFLECTION.sub("", word)
    suffix = bare[len(commonprefix([bare, root])) :]
    return root if suffix == root[-1:] else root + suffix  # "banned" only doubles its last letter


def is_negation(word: str) -> bool:
    """For a word as `words` gives it."""
    return word.replace("'", "") in NEGATIONS


def negations(text: str) -> list[str]:
    return [word for word in words(text) if is_negation(word)]


def content_words(text: str) -> list[str]:
    """The words that are neither stop words nor negations, in order."""
    return [word for word in words(text) if word not in STOP_WORDS and not is_negation(word)]


def stems(text: str) -> frozenset[str]:
    """The stems of the content words, for asking what two texts share."""
    return frozenset(map(stem, content_words(text)))
