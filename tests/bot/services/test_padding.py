from contextlib import suppress

from bot.config import load_settings
from bot.context import open_context
from bot.services.assist.use_cases import run_and_store
from bot.services.messages import Caller, RebutRequest
from engine.errors import Refusal

POINT = "Nuclear power is too expensive"
PROSE = f"{POINT} to build. Every recent plant has run years late and billions over budget, and customers pay for it. "


def test_a_point_padded_with_commas_costs_the_classifier_about_as_much_as_prose(models, monkeypatch):
    context, encode, read = open_context(load_settings(), models), models.classifiers.encode, []

    def counted(*arguments, **options):
        batch = encode(*arguments, **options)
        read.append(batch["input_ids"].numel())
        return batch

    def tokens_for(text):
        read.clear()
        with suppress(Refusal):
            run_and_store(context, Caller(), "rebut", RebutRequest(text=text[:1500], topic="nuclear-energy"))
        return sum(read)

    monkeypatch.setattr(models.classifiers, "encode", counted)
    prose = tokens_for(PROSE * 20)
    assert 0 < tokens_for(POINT + "," * 1500) <= 1.5 * prose
