"""Derive a word list, with each name's capitals, from DeBERTa's vocabulary: python -m scripts.training.spelling"""

import json

from engine.models import hub
from engine.text.dictionary import FILE

# The vocabulary scores each piece by its log-frequency in web text.
RAREST_WORD = -15.2
RAREST_NAME = -14.0
UNLISTED = -15.5
CAPITALISED_BY = 2.0
COMMON_TYPOS = {"definately", "alot", "recieve", "thier", "seperate", "untill", "wich", "ppl"}
NOT_NAMES = {"peoples", "womens", "mens", "childrens", "cant", "ups", "toll", "avenue", "march", "ll", "ve", "re"}


def main() -> None:
    vocabulary = json.loads((hub.fetch(hub.CLASSIFIERS) / "tokenizer.json").read_text("utf-8"))["model"]["vocab"]
    scores = {piece[1:]: score for piece, score in vocabulary if piece[0] == "▁" and piece[1:].isascii()}
    spellings = {}
    for word in sorted(filter(str.isalpha, scores), key=scores.__getitem__):  # the commonest spelling comes last
        lower = word.lower()
        if word == lower:
            listed = scores[word] > RAREST_WORD and word not in COMMON_TYPOS
        else:
            could_be_name = len(word) > 1 and lower not in NOT_NAMES and not lower.endswith(("ing", "ed", "ally"))
            listed = could_be_name and scores[word] > max(RAREST_NAME, scores.get(lower, UNLISTED) + CAPITALISED_BY)
        if listed:
            spellings[lower] = word
    FILE.write_text(json.dumps(sorted(spellings.values()), separators=(",", ":")) + "\n", "utf-8")


if __name__ == "__main__":
    main()
