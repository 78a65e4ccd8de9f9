"""Comparing texts by the telling words that they share."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from engine import loading
from engine.text.words import content_words, stem
from engine.values import Vectors

sklearn_text = loading.deferred("sklearn.feature_extraction.text")


def content_stems(text: str) -> list[str]:
    return [stem(word) for word in content_words(text)]


class WordIndex:
    """The TF-IDF weights of some documents: a term counts for more the fewer of them use it."""

    def __init__(self, documents: Sequence[str], terms: Callable[[str], Iterable[str]] = content_stems) -> None:
        self._terms = terms
        self._vectorizer = sklearn_text.TfidfVectorizer(analyzer=terms, sublinear_tf=True, dtype=np.float32)
        self._weights = self._vectorizer.fit_transform(documents)

    def cosines(self, text: str) -> Vectors:
        """With each document. They shrink with the share of the text's terms that no document has."""
        terms = set(self._terms(text))
        known = len(terms & self._vectorizer.vocabulary_.keys()) / max(1, len(terms))
        cosines: Vectors = self._weights @ self._vectorizer.transform([text]).toarray()[0] * known**0.5
        return cosines
