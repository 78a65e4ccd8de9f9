from itertools import pairwise

import pytest

from engine import library
from engine.argument.framing import frame_spans
from engine.values import Frame, FrameSet
from tests.scripted import script

GENERAL = library.framesets()["general"]
OURS = FrameSet("ours", (*GENERAL.frames, Frame("incentives", "How people change their behaviour under a rule")))
TEXT = "landlords will just sell up or switch to airbnb"


@pytest.mark.parametrize(("said", "is_seen"), [(f"It does: Yes\nWords: {TEXT}", True), ("It does: No", False)])
def test_the_language_model_finds_a_moderators_frame_beside_the_taggers(models, monkeypatch, said, is_seen):
    tagged = frame_spans(models, OURS, TEXT)
    script(monkeypatch, models, said)
    spans = frame_spans(models, OURS, TEXT)
    assert {span.frame for span in spans if span not in tagged} == ({"incentives"} if is_seen else set())
    assert set(tagged) <= set(spans) and all(first.end <= second.start for first, second in pairwise(spans))


def test_it_is_not_asked_about_built_in_frames(models, monkeypatch):
    writer = script(monkeypatch, models)
    assert frame_spans(models, GENERAL, TEXT) and not writer.prompts
