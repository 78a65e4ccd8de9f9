import pytest

from engine import library
from engine.frames import reading
from engine.frames.parts import REASONS, outline
from engine.frames.positions import denial, dispute, statement
from engine.frames.tagging import tagger_for
from engine.values import Motion
from scripts import corpora
from scripts.benchmarks.tagger import micro_f1


def test_a_message_is_cut_into_concession_claim_and_reason(models):
    read = outline(models.judge, "Sure, they look nice, but we should ban fireworks because they terrify pets.")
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
    assert reading.detect_side(models, text, Motion(topic.motion, topic), None) == side
    assert reading.detect_side(models, text, Motion("ban weed", topic, reversed=True), None) not in (side, None)


@pytest.mark.parametrize("motion", ["THW ban zoos", "ban zoos", "should we ban zoos?", "We should ban zoos."])
def test_a_motion_becomes_a_statement_with_a_denial(motion):
    assert statement(motion) == "We should ban zoos"
    assert denial(statement(motion)) == "We should not ban zoos"
    assert denial("We shouldn't ban zoos") == "We should ban zoos"
    assert dispute(Motion(motion)) == ("ban", "allow")


@pytest.mark.skipif(not (corpora.DATA / "aac").exists(), reason="the Argument Aspect Corpus is not here")
def test_the_shipped_tagger_reaches_its_f1(models):
    topics = library.TRAINED_TOPICS[:3]
    scores = [micro_f1(tagger_for(models, library.framesets()[topic]), corpora.aac(topic, "dev")) for topic in topics]
    assert sum(scores) / 3 >= 0.59
