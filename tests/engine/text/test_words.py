import pytest

from engine.text import dictionary
from engine.text.words import negations, stems


def test_forms_of_a_word_share_a_stem_and_stop_words_have_none():
    assert stems("We should not be banning the zoo’s cages") == stems("zoos banned a cage") == {"ban", "zoo", "cage"}


def test_negations_are_found_however_they_are_typed():
    assert negations("It doesn’t work, I dont care, and it is NOT a notable knot") == ["doesn't", "dont", "not"]


@pytest.mark.parametrize(
    ("slip", "meant"), [("recieve", "receive"), ("goverment", "government"), ("marijuna", "marijuana")]
)
def test_a_slip_is_no_word_and_can_be_corrected(slip, meant):
    assert not dictionary.is_word(slip)
    assert dictionary.corrected(slip) == meant


@pytest.mark.parametrize("word", ["homeostatic", "decriminalise", "carceral", "tiktok", "gonna", "colour"])
def test_rare_words_jargon_and_british_spellings_are_words(word):
    assert dictionary.is_word(word)


def test_names_are_told_from_ordinary_words():
    assert [dictionary.as_written(word) for word in ("france", "nato", "turkey")] == ["France", "NATO", "turkey"]
    assert [dictionary.is_ordinary(word) for word in ("outlawing", "france", "okonkwo")] == [True, False, False]
