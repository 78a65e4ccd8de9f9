import pytest

from engine.reframe import word_checks
from engine.reframe.units import lifted_clause
from engine.text.markup import asides, blanked


@pytest.mark.parametrize(
    "new",
    [
        "fossil fuel oil oil gas",
        "it saves <extra_id_1> money too",
        "it would be left out in the",
        "it works",
    ],
)
def test_stutters_markers_and_stumps_are_not_clean(new):
    assert not word_checks.is_clean(new)
    assert word_checks.is_clean("it brings in tax revenue")


def test_the_claim_must_survive_in_order_but_may_regain_its_noun():
    assert word_checks.keeps(["legalise it now"], "Legalise weed now because it pays")
    assert not word_checks.keeps(["do not legalise it"], "Do legalise weed because it pays")


def test_half_a_spoiler_or_a_lost_mention_is_caught():
    assert not word_checks.keeps_markup_whole("ban it ||because it stinks||", "ban it ||because it harms teens")
    assert not word_checks.keeps_markup_whole("<@1> ban it", "ban it")


def test_asides_are_blanked_in_place():
    text = "> you said\n<@1> ban it 👩‍🔬 see https://example.org/a. </s>"
    assert asides(text) == ["> you said", "<@1>", "👩‍🔬", "https://example.org/a", "</s>"]
    assert len(blanked(text)) == len(text)
    assert blanked(text).split() == ["ban", "it", "see", "."]


@pytest.mark.parametrize(
    ("source_unit", "clauses"),
    [
        ("Zoos cost a fortune to run, and the money is needed.", ["Zoos cost a fortune to run"]),
        ("We should ban zoos because they cost a fortune to run.", ["they cost a fortune to run"]),
        ("If we close all of the zoos, we save money.", []),
        ("Zoos cost a fortune to run.", []),
    ],
)
def test_only_a_reason_that_stands_alone_is_lifted_from_a_unit(source_unit, clauses):
    assert lifted_clause(source_unit) == "".join(clauses)
