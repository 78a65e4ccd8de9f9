import subprocess
import sys

import pytest

from engine.text import dictionary
from engine.text.phrases import Phrases
from engine.text.words import negations, stems, uninflected


def test_forms_of_a_word_share_a_stem_and_stop_words_have_none():
    assert stems("We should not be banning the zoo’s cages") == stems("zoos banned a cage") == {"ban", "zoo", "cage"}


def test_inflections_are_one_subject_and_derived_words_are_not():
    groups = ["execution executions", "executive executives", "ban banned banning ban's", "like liked liking"]
    forms = [set(map(uninflected, group.split())) for group in groups]
    assert all(len(one) == 1 for one in forms) and len(set.union(*forms)) == len(groups)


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


def test_phrases_match_whole_words_and_the_longest_first():
    phrases = Phrases("ban, ban on, regulat*, don't")
    assert phrases.opening("Ban on zoos") == "Ban on"
    assert phrases.within("they Don’t") and phrases.within("no regulations")
    assert not phrases.within("an urban banquet")


def test_the_bot_starts_without_the_slow_libraries():
    slow = "{'torch', 'transformers', 'sklearn', 'scipy', 'openai'}"
    code = f"import sys, bot.app, bot.worker.jobs; assert not {slow} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
