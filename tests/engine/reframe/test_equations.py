import math

import pytest
import torch
from transformers import AutoTokenizer

from engine.config import PaperSettings, Weights, with_boldness
from engine.models import hub
from engine.reframe.paper.equations import Metrics, frame_validity, framed_logits
from engine.reframe.paper.vocabulary import count
from engine.values import Span


def test_equation_1_boosts_by_the_range_of_each_row():
    logits = torch.tensor([[2.0, -3.0, 7.0], [0.0, 1.0, -1.0]])
    boosted = framed_logits(logits, torch.tensor([0.5, 1.0, 0.0]), 0.2)
    # Ranges of 10 and 2: 2 + 0.2 * 10 * 0.5, -3 + 0.2 * 10, and so on.
    assert boosted.flatten().tolist() == pytest.approx([3.0, -1.0, 7.0, 0.2, 1.4, -1.0])


def test_equation_1_leaves_a_forbidden_token_forbidden_and_out_of_the_range():
    boosted = framed_logits(torch.tensor([[-math.inf, 1.0, 5.0]]), torch.tensor([1.0, 1.0, 0.0]), 0.5)
    assert boosted[0].tolist() == [-math.inf, 3.0, 5.0]


def test_equation_2_with_the_papers_weights():
    metrics = Metrics(validity=0.5, proximity=0.8, topic=0.6, frame=0.4, grammar=0.9)
    assert metrics.score(Weights()) == pytest.approx(2 + 0.8 + 0.6 + 0.2 + 1.8)


@pytest.mark.parametrize(
    ("predicted", "target", "validity"),
    [
        ({"waste": 0.9, "costs": 0.5}, {"waste", "safety"}, 0.9 / 2.5),
        ({"waste": 0.8}, {"waste"}, 0.8),
        ({}, {"waste"}, 0.0),
        ({"costs": 0.7}, set(), 0.0),
        ({}, set(), 1.0),
    ],
)
def test_equation_3(predicted, target, validity):
    assert frame_validity(predicted, target) == pytest.approx(validity)


def test_specificity_is_the_smoothed_share_of_labelled_occurrences():
    tokenizer = AutoTokenizer.from_pretrained(hub.fetch(PaperSettings().model))
    waste = [Span(0, 5, "waste", 1.0)]
    assert count(tokenizer, [("waste lasts", waste), ("waste leaks", waste), ("a waste of time", [])]) == {
        "waste": {"▁waste": 0.5}
    }


def test_bolder_presets_push_the_frame_and_let_go_of_the_original():
    careful, balanced, bold = (with_boldness(PaperSettings(), name) for name in ("careful", "balanced", "bold"))
    assert balanced == PaperSettings()
    assert (careful.strength, bold.strength) == (0.1, 0.4)
    assert careful.weights.proximity > balanced.weights.proximity > bold.weights.proximity
