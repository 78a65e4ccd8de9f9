import pytest

from engine.reframe import word_checks
from engine.reframe.writers.brief import Brief
from engine.reframe.writers.lifted_clause import LiftedClause
from engine.reframe.writers.model import clause_of
from engine.text.asides import asides, blanked
from engine.values import Frame

FRAME = Frame("economy", "Money and jobs")


@pytest.mark.parametrize(
    "new",
    [
        "it would create 4,000 jobs",
        "it would save millions every year",
        "it worked well in Colorado",
        "studies show that it works",
        "it has been proven to work",
        'doctors call it "a miracle cure"',
    ],
)
def test_a_number_name_study_or_quotation_needs_a_source(new):
    assert not word_checks.invents_nothing(new, "Weed should be legal.")
    assert word_checks.invents_nothing(new, f"Weed should be legal. {new}")


def test_part_of_a_members_number_is_no_source():
    assert not word_checks.invents_nothing("it costs 20 pounds", "It opened in 2020.")


@pytest.mark.parametrize(
    "new",
    [
        "fossil fuel oil oil gas",
        "it saves <extra_id_1> money too",
        "it would be left out in the",
        "it works",
        "of waste and other things",
    ],
)
def test_stutters_markers_and_stumps_are_not_clean(new):
    assert not word_checks.is_clean(new)
    assert word_checks.is_clean("it brings in tax revenue")


def test_the_claim_must_survive_in_order_but_may_regain_its_noun():
    assert word_checks.keeps_the_claim(["legalise it now"], "Legalise weed now because it pays")
    assert not word_checks.keeps_the_claim(["do not legalise it"], "Do legalise weed because it pays")


def test_half_a_spoiler_or_a_lost_mention_is_caught():
    assert not word_checks.keeps_markup_whole("ban it ||because it stinks||", "ban it ||because it harms teens")
    assert not word_checks.keeps_markup_whole("<@1> ban it", "ban it")


def test_asides_are_blanked_in_place():
    text = "> you said\n<@1> ban it 👩‍🔬 see https://example.org/a. </s>"
    assert asides(text) == ["> you said", "<@1>", "👩‍🔬", "https://example.org/a", "</s>"]
    assert len(blanked(text)) == len(text)
    assert blanked(text).split() == ["ban", "it", "see", "."]


@pytest.mark.parametrize(
    ("answer", "clause"),
    [
        ('"Ban it because it wastes money. Also this."', "it wastes money"),
        ("because it wastes money, which is bad", "it wastes money"),
        ("because it costs time, money, and jobs.", "it costs time, money, and jobs"),
    ],
)
def test_a_models_answer_is_cut_at_the_end_of_the_clause(answer, clause):
    assert clause_of(answer) == clause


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
    assert LiftedClause().write(Brief("Ban zoos", FRAME, source_unit)) == clauses
