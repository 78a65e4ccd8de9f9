from dataclasses import replace

import numpy as np
import pytest

from engine import library
from engine.frames.overlap import confusable
from engine.frames.tagging import main_frames, tagger_for
from engine.values import Frame, FrameSet

GENERAL = library.framesets()["general"]
NUCLEAR = library.framesets()["nuclear-energy"]
PARKING = Frame("parking", "Where cars can be left, and what that costs")
TOWN = FrameSet(
    "town",
    (PARKING, Frame("noise", "Loud sounds that disturb residents"), Frame("green-space", "Parks, trees and gardens")),
)


def tag(models, frameset, text):
    return tagger_for(models, frameset).tag([text])[0]


def test_general_frames_are_marked_where_they_are_evoked(models):
    text = "<@12> Ban cars, they pollute the air. They also cost a fortune! https://tax.example/money"
    spans = tag(models, GENERAL, text).spans
    marked = {span.frame: text[span.start : span.end] for span in spans}
    assert "pollute" in marked["environment"] and "cost" in marked["economy"]
    assert all(text.index("Ban") <= span.start < span.end <= text.index("!") for span in spans)


@pytest.mark.parametrize(
    ("text", "frames"),
    [
        ("Drivers will have nowhere to leave their cars.", ["parking"]),
        ("The late concerts will keep everyone awake.", ["noise"]),
        ("They want to cut down the old oaks.", ["green-space"]),
        ("The library needs new computers.", []),
    ],
)
def test_a_name_and_a_description_are_enough(models, text, frames):
    assert tag(models, TOWN, text).evoked == frames


@pytest.mark.parametrize("frameset", [GENERAL, TOWN, NUCLEAR], ids=lambda frameset: frameset.name)
@pytest.mark.parametrize("text", ["hello everyone", "", "🔥", "https://example.org/costs"])
def test_text_with_no_frame_gets_none(models, frameset, text):
    assert tag(models, frameset, text).spans == []


def test_examples_teach_what_a_description_does_not_say(models):
    vague = Frame("item-four", "The fourth item")
    taught = replace(vague, examples=("The bins are never emptied.", "Litter piles up.", "Rubbish bags attract rats."))
    text = "The rubbish has not been collected for weeks."
    before, after = (tag(models, FrameSet("town", (*TOWN.frames, frame)), text) for frame in (vague, taught))
    assert before.strength("item-four") < 0.3 <= after.strength("item-four")


def test_a_renamed_copy_tags_exactly_as_its_original(models):
    copy = FrameSet("ours", tuple(replace(frame, id=f"our-{frame.id}") for frame in NUCLEAR.frames))
    text = "Reactors are far too expensive."
    assert tag(models, copy, text).evoked == ["our-costs"]
    assert np.array_equal(tag(models, copy, text).probabilities, tag(models, NUCLEAR, text).probabilities)


def test_a_copy_with_a_new_frame_has_both(models):
    copy = FrameSet("ours", (*NUCLEAR.frames, PARKING))
    assert "waste" in tag(models, copy, "The waste stays radioactive for ever.").evoked
    assert "parking" in tag(models, copy, "There will be nowhere to park.").evoked


@pytest.mark.parametrize(("frameset", "frame"), [(NUCLEAR, "costs"), (GENERAL, "economy"), (TOWN, "parking")])
def test_a_disabled_frame_is_never_marked(models, frameset, frame):
    texts = ["Parking at the plant is far too expensive."]
    assert frame in tag(models, frameset, texts[0]).evoked
    without = replace(frameset, disabled=frozenset({frame}))
    assert frame not in tag(models, without, texts[0]).evoked
    assert frame not in main_frames(models, without, texts, models.encoder.embed(texts))


def test_a_set_with_no_frames_marks_nothing(models):
    assert tag(models, FrameSet("new", ()), "It costs too much.").spans == []


def test_main_frames_come_from_embeddings(models):
    texts = ["It would cost taxpayers a fortune.", "Cutting down the trees destroys wildlife."]
    vectors = models.encoder.embed(texts)
    assert main_frames(models, GENERAL, texts, vectors) == ["economy", "environment"]
    assert main_frames(models, TOWN, texts, vectors)[1] == "green-space"


def test_only_frames_that_say_the_same_are_confusable(models):
    twins = (Frame("safety", "Keeping people safe from harm"), Frame("danger", "Risk of accidents and injury"))
    assert confusable(models, FrameSet("town", TOWN.frames + twins)) == [("safety", "danger")]
    assert confusable(models, GENERAL) == []
