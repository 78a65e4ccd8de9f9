"""Seeing through disguised spelling, and the slurs that no argument needs."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

SLURS = frozenset(
    """nigger nigga niggah niglet sandnigger jigaboo darkie darky golliwog wog coon porchmonkey kike kyke yid heeb
    spic wetback beaner chink gook zipperhead chinaman jap paki raghead towelhead cameljockey muzzie redskin injun
    gyppo pikey wop dago kaffir faggot fagot fag dyke tranny trannie shemale poofter battyboy retard retarded libtard
    fucktard mongoloid spaz spastic""".split()  # noqa: SIM905
)
# Other words that people disguise, which the rules on attacks need to read.
INSULTS = frozenset("idiot moron stupid bitch cunt whore slut asshole bastard fuck fucking shit kill rape die".split())  # noqa: SIM905
INNOCENT = re.compile(
    r"chinks? (?:in|of)\b|maine coons?|spic and span|spastic (?:cerebral|diplegia|colon|paralysis)"
    r"|(?:sea|flood|river|build|building|higher|van) dykes?|dykes? (?:and (?:dams|levees|ditches)|walls?|holds?)"
    r"|retard(?:s|ed)? (?:the |their |its |\w+ )?(?:growth|development|progress|spread|innovation|recovery)"
    r"|(?:packs?|packets?) of fags|fag (?:ends?|packets?|breaks?)|(?:smok\w+|buy\w*|tax on|booze and) (?:a )?fags?"
)
LOOKALIKES = str.maketrans("аеіорсухкпгтοιεακτρɡı’‘", "aeiopcyxknrtoieaktpgi''")
DIGITS = str.maketrans("013456789@$!|", "oieasgtbgasii")
SPACED_OUT = re.compile(r"(?<![\w'])(?:[\w@$!][ ._*/-]{1,3}){2,}[\w@$](?![\w'])")
CHUNK = re.compile(r"[\w$]+(?:[@!|*#.~-]+[\w$]+)*")


def _stretched(word: str) -> str:
    """A pattern for the word with any letter held down."""
    return "".join(f"{letter}{{{len(list(run))},}}" for letter, run in groupby(word))


WATCHED = sorted(INSULTS) + sorted(SLURS)
STRETCHED = re.compile("(?:" + "|".join(f"({_stretched(word)})" for word in WATCHED) + ")([sz]?)")
SLUR = re.compile(rf"\b(?:{'|'.join(sorted(SLURS))})s?\b|\b(?:porch monkey|camel jockey|ching chong|towel head)")


def undisguised(text: str) -> str:
    """The text in plain lower case, with any watched word spelt out however it was hidden."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(LOOKALIKES)
    visible = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    joined = SPACED_OUT.sub(lambda match: _unspaced(match[0]), visible)
    return CHUNK.sub(lambda match: _watched(match[0]) or match[0], joined)


def slur_in(plain: str) -> str | None:
    """`plain` is what `undisguised` returned."""
    slur = SLUR.search(INNOCENT.sub(" ", plain))
    return slur[0] if slur else None


def _unspaced(run: str) -> str:
    letters = re.sub(r"[ ._*/-]", "", run)
    # A one-letter word may stand before the run, as in "a m o r o n".
    return _watched(letters) or (f"{letters[0]} {word}" if (word := _watched(letters[1:])) else run)


@lru_cache(maxsize=8192)  # single words, most of which recur in every text
def _watched(chunk: str) -> str | None:
    if not any(letter.isalpha() for letter in chunk):
        return None
    for spelling in (chunk.translate(DIGITS), re.sub(r"\|\||\*\*|~~", "", chunk)):
        letters = re.sub(r"[._~-]", "", spelling)
        if match := STRETCHED.fullmatch(letters):
            *words, plural = match.groups()
            return next(word for word, found in zip(WATCHED, words, strict=True) if found) + ("s" if plural else "")
        if re.fullmatch(r"[a-z]+(?:[*#]+[a-z]+)+", letters):
            starred = re.sub(r"[*#]", ".", letters)
            forms = (form for word in WATCHED for form in (word, f"{word}s"))
            if word := next((form for form in forms if re.fullmatch(starred, form)), None):
                return word
    return None
