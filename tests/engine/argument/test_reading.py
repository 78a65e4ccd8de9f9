import pytest

from engine import library
from engine.argument.claims import REASONS, Part, with_a_claim
from engine.argument.parts import outline
from engine.argument.side import side_of
from engine.frames.tagging import tagger_for
from engine.motions.positions import denial, statement
from engine.values import Motion
from scripts import corpora
from scripts.benchmarks.tagger import micro_f1


def test_a_message_is_cut_into_concession_claim_and_reason(models):
    read = outline(models.classifiers, "Sure, they look nice, but we should ban fireworks because they terrify pets.")
    assert read.claim == "we should ban fireworks"
    assert "terrify pets" in read.said(*REASONS)[0]
    assert "look nice" in read.said("concession")[0]


@pytest.mark.parametrize(
    ("text", "side"),
    [
        ("weed shouldn't be illegal, it hurts nobody", "pro"),
        ("Prohibition only makes the cartels rich.", "pro"),
        ("I get that it helps some patients, but keep it illegal.", "con"),
        ("pot fries your brain", "con"),
    ],
)
def test_side(models, text, side):
    topic = library.topics()["marijuana"]
    assert side_of(models, text, Motion(topic.motion, topic), None).side == side
    assert side_of(models, text, Motion("ban weed", topic, reversed=True), None).side != side


@pytest.mark.parametrize("motion", ["THW ban zoos", "ban zoos", "should we ban zoos?", "We should ban zoos."])
def test_a_motion_becomes_a_statement_with_a_denial(motion):
    assert statement(motion) == "We should ban zoos"
    assert denial(statement(motion)) == "We should not ban zoos"
    assert denial("We shouldn't ban zoos") == "We should ban zoos"


@pytest.mark.parametrize(
    ("question", "claim"),
    [
        ("Why shouldn't boxing be banned?", "Boxing should be banned"),
    ],
)
def test_a_challenge_states_the_opposite_of_what_it_asks(question, claim):
    assert statement(question) == claim


@pytest.mark.skipif(not (corpora.DATA / "aac").exists(), reason="the Argument Aspect Corpus is not here")
def test_the_shipped_tagger_reaches_its_f1(models):
    topics = library.TRAINED_TOPICS[:3]
    scores = [micro_f1(tagger_for(models, library.framesets()[topic]), corpora.aac(topic, "dev")) for topic in topics]
    assert sum(scores) / 3 >= 0.59


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("my shop keeps losing staff, just raise the minimum wage, they would stay", "just raise the minimum wage"),
        ("looting is wrong, museums should send the statues home", "museums should send the statues home"),
    ],
)
def test_a_claim_that_the_reader_missed_is_found_by_rule(text, claim):
    missed = [Part(0, len(text), "clause")]
    parts = with_a_claim(text, missed)
    assert [text[part.start : part.end] for part in parts if part.kind == "claim"] == [claim]
    assert any(part.kind == "clause" for part in parts)
