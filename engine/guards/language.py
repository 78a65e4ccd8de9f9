"""Telling English, however it is typed, from other languages and from noise."""

import re
import unicodedata
from collections import Counter

from engine.models.registry import Models
from engine.text.prose import prose

# Frequent words of other languages in the Latin script, less those that English or its chat also uses.
FOREIGN = frozenset(
    """le la les des du un une est sont et que qui pas ne nous vous je il ils elle pour dans avec sur au aux ce cette
    ces mais tres trop parce faut doit etre devrait leur tout tous bonjour merci cher oui suis mauvais c'est n'est
    el los las una unos es por porque para del se muy pero mas como debe deberia ser esta este estoy hay su sus al lo
    todos hola gracias nada yo creo y en de bueno malo caro ya
    der das den dem ein eine einen ist sind und nicht ich wir sie zu mit fur auf weil sehr sollte sollten werden wird
    auch aber von im dass kein keine nein sein muss zum wie geht guten gut schlecht teuer ja
    het een zijn niet van voor omdat moet moeten dat ik wij te op ook maar naar worden wordt geen heel veel deze dit
    di che non sono della dei gli perche piu questo molto troppo deve essere dovrebbe
    nao um uma os sao muito mais voce deveria isso em com
    och att ar inte det som og ikke er jag jeg nie jest sie na bardzo bir ve bu icin cok degil
    yang dan tidak itu ini untuk karena harus ang ng mga hai nahi hain ka ki ke kwa ni""".split()  # noqa: SIM905
) - {"ya", "im", "yo", "op", "um", "er", "gut", "heel", "non", "dan"}
CHAT = frozenset(
    """a i u r y ur im ya yo ok idk imo imho tbh ngl lol lmao lmfao rofl omg wtf smh fr bc cuz coz cos pls plz ppl
    rn tho thru gonna wanna gotta kinda sorta dunno bruh nah yep yup nope meh ftw af asf btw irl iirc afaik gg thx
    sux gud dat dis da b4 govt gov thw thbt ubi hw uni nuke vape crypto tiktok covid haha hahaha hmm dont cant wont
    isnt arent doesnt didnt shouldnt wouldnt couldnt thats theyre youre ive aint lowkey deffo sus yall shud wud cud
    bcoz rly srsly am an as at be by do go he hi if in is it me my no of oh on or so to
    up us we tv uk eu ai""".split()  # noqa: SIM905
) - {"y"}
ENDINGS = re.compile(r"(?:'\w+|s|es|ed|ing|ly|er|ers|ness|less|ful|able|ism|ist|ists|ity|i[sz](?:e|es|ed|ing|ation))$")
BEGINNINGS = re.compile(r"^(?:un|de|re|non|anti|over|under|pro|mis|dis)")
WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
KEY_RUN = re.compile(r"asdf|sdfg|dfgh|fghj|ghjk|hjkl|qwer|uiop|zxcv|xcvb")
USUAL = 4  # words of the vocabulary that must share a run of three letters
COMMON_RANK = 8000  # the encoder's vocabulary is in order of frequency, and its tail holds names and foreign words


def vocabulary(models: Models) -> dict[str, int]:
    """The whole words that the encoder knows, with their ranks."""
    return models.load("vocabulary", lambda: models.encoder.tokenizer.get_vocab())


def words_of(text: str) -> list[str]:
    """The prose's words in lower case, without accents or decorative letter forms."""
    letters = unicodedata.normalize("NFKD", prose(text)).replace("’", "'")
    return WORD.findall(
        "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf")).lower()
    )


def is_word(models: Models, word: str) -> bool:
    known = vocabulary(models)
    bare = ENDINGS.sub("", word)
    forms = {bare, bare + "e", ENDINGS.sub("", bare), BEGINNINGS.sub("", bare), BEGINNINGS.sub("", word)}
    forms |= {word.removesuffix("s"), word.replace("is", "iz"), word.replace("our", "or"), word + "ed"}
    return word in CHAT or (len(word) > 2 and word in known) or any(len(form) > 2 and form in known for form in forms)


def is_english(models: Models, text: str) -> bool:
    words = words_of(text)
    latin = [word for word in words if word.isascii()]
    if 2 * len("".join(latin)) <= len("".join(words)):
        return False
    return sum(_evidence(models, word) for word in latin) > 0


def _evidence(models: Models, word: str) -> float:
    """How much a word speaks for English, or below zero, against it."""
    if word in CHAT:
        return 1.0 if len(word) > 2 else 0.5
    if word in FOREIGN or re.match(r"(?:[ldjcns]|qu)'\w{2}", word):
        return -1.5
    if len(word) < 3 or len(set(word)) == 1 or KEY_RUN.search(word):
        return -0.3
    if vocabulary(models).get(word.partition("'")[0], COMMON_RANK) < COMMON_RANK:
        return 1.0
    held_down = {word, re.sub(r"(.)\1{2,}", r"\1", word), re.sub(r"(.)\1{2,}", r"\1\1", word)}
    if any(is_word(models, form) for form in held_down):
        return 0.5
    # A rare word or a typo still runs its letters together as English does.
    strange = sum(trigram not in _usual_trigrams(models) for trigram in _trigrams(word))
    return 0.1 if not strange and len(word) > 4 else 0.0 if strange <= len(word) / 5 else -0.7


def _trigrams(word: str) -> list[str]:
    padded = f" {word} "
    return [padded[start : start + 3] for start in range(len(word))]


def _usual_trigrams(models: Models) -> frozenset[str]:
    def count() -> frozenset[str]:
        counts = Counter(trigram for word in vocabulary(models) if word.isalpha() for trigram in _trigrams(word))
        return frozenset(trigram for trigram, seen in counts.items() if seen >= USUAL)

    return models.load("usual trigrams", count)
