import pytest
import torch
from transformers import AutoModelForSequenceClassification

from engine.argument.side import side_of
from engine.checks.side import judged_off_side
from engine.config import ModelSettings
from engine.errors import Refusal
from engine.models import hub
from engine.models.judge import Judge
from engine.models.registry import Models
from engine.values import Motion, Positions
from tests.scripted import script

LATE = Positions("Libraries should open late", "Libraries should close early")
HINTED = (
    "I finish my shift at seven, and by then the doors are locked. What use is a library to me? The council says that "
    "nobody would come in the evening. Well, I would, and so would half of the people I work with."
)


@pytest.fixture(scope="module")
def judge():
    if not Models(ModelSettings()).has_judge:
        pytest.skip("the judge cannot be downloaded here")
    return Judge(torch.device("cpu"))


@pytest.fixture
def judging(models, judge, monkeypatch):
    monkeypatch.setattr(models, "has_judge", True)
    monkeypatch.setitem(models._loaded, "judge", judge)
    return models


def test_half_weights_give_the_odds_of_the_stock_model_in_any_batch(judge):
    pairs = [(HINTED, LATE.pro), ("Shut them at five.", LATE.pro)]
    stock = AutoModelForSequenceClassification.from_pretrained(hub.fetch(hub.JUDGE), dtype=torch.float32).eval()
    with torch.inference_mode():
        logits = [stock(**judge.tokenizer(*pair, return_tensors="pt")).logits[0] for pair in pairs]
    assert judge.odds(pairs) == pytest.approx([float(one[0] - one[1]) for one in logits], abs=0.01)
    assert judge.model.deberta.encoder.layer[0].output.dense.weight.dtype == torch.float16


def test_a_text_and_a_claim_of_any_length_are_judged(judge):
    assert judge.odds([(HINTED * 40, LATE.pro * 200)]).shape == (1,)


@pytest.mark.parametrize(("positions", "side"), [(LATE, "pro"), (Positions(LATE.con, LATE.pro), "con")])
def test_a_side_that_the_judge_is_sure_of_needs_no_language_model(judging, monkeypatch, positions, side):
    writer = script(monkeypatch, judging)
    verdict = side_of(judging, HINTED, Motion(positions.pro, positions=positions), None)
    assert (verdict.side, verdict.sure, writer.prompts) == (side, True, [])


@pytest.mark.parametrize(("side", "is_doubted"), [("pro", False), ("con", True)])
def test_the_judge_reads_a_replys_side_whatever_the_classifier_says(judging, monkeypatch, side, is_doubted):
    monkeypatch.setattr("engine.checks.side.leans", lambda *_: [1.0 if is_doubted else -1.0])
    assert bool(judged_off_side(judging, HINTED, LATE, side)) == is_doubted


def test_a_judge_that_cannot_be_downloaded_is_done_without_and_tried_once(monkeypatch, caplog):
    tries = []

    def offline(name):
        tries.append(name)
        raise Refusal("No network.")

    monkeypatch.setattr(hub, "fetch", offline)
    models = Models(ModelSettings())
    assert (models.has_judge, models.has_judge, tries) == (False, False, [hub.JUDGE])
    assert "No network." in caplog.text
