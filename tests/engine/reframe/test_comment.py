"""Reframing texts of several sentences, with a language model that says what each test needs."""

import pytest

from engine import library
from engine.errors import Refusal
from engine.models.language.interface import WriterDown
from engine.reframe.reframer import FRAMES_TRIED, Options, reframe
from engine.values import Frame, FrameSet, Motion, Pool, Topic, Unit
from tests.scripted import script

GENERAL = library.framesets()["general"]
FERRY = Motion("The island ferry should be kept")
STORY = "My dad took the ferry to work for 19 years. When my mom got sick, I crossed on it every night to see her."
COST = "A bridge would cost taxpayers far more money than the ferry does."
CLAIM = "That's why we need to keep the ferry."
COMMENT = f"{STORY} {COST} {CLAIM}"
FAIR = "The poorest islanders deserve a fair and equal way across."


def run(models, text=COMMENT, frameset=GENERAL, pool=None, **options):
    return reframe(models, text, FERRY, frameset, pool, Options(side="pro", **options))


def best(models, *arguments, **options):
    return run(models, *arguments, **options).rewrites[0].draft


def says(monkeypatch, models, *drafts):
    return script(monkeypatch, models, *drafts, judge=lambda request: -9.0 if "moon" in request else 9.0)


def test_an_added_reason_stands_before_the_conclusion_and_every_word_stays(models, monkeypatch):
    writer = says(monkeypatch, models, FAIR)
    draft = best(models, add=("fairness",))
    assert draft.text == f"{STORY} {COST} {FAIR} {CLAIM}"
    assert [draft.text[start:end] for start, end in draft.changes] == [FAIR]
    assert (draft.origin, draft.method, draft.rejected) == ("model", "sentence", ())
    assert {"Facts", "Frame", "Side", "Sense"} <= {check.name for check in draft.checks}
    assert len(writer.prompts) == 2


def test_a_swap_keeps_the_story_and_any_emoji(models, monkeypatch):
    says(monkeypatch, models, FAIR)
    draft = best(models, f"<@12> {STORY} {COST[:-1]} 💸. {CLAIM}", add=("fairness",), remove=("economy",))
    assert draft.text.replace(" 💸", "") == f"<@12> {STORY} {FAIR} {CLAIM}"
    assert "💸" in draft.text


@pytest.mark.parametrize(
    ("bad", "check"),
    [
        ("Norway found that fairer to its poorest people.", "Facts"),
        ("The moon is unfair and treats rich and poor boats unequally.", "Sense"),
        ("The seals enjoy watching the boat go past.", "Frame"),
        ("It is unfair to leave the poorest islanders with", "Wording"),
        ("The writer finds it unfair to the poorest islanders.", "Wording"),
    ],
)
def test_a_failed_draft_is_tried_again_and_why_says_so(models, monkeypatch, bad, check):
    says(monkeypatch, models, bad, FAIR)
    draft = best(models, add=("fairness",))
    assert FAIR in draft.text
    assert [rejected.name for rejected in draft.rejected] == [check]


def test_a_message_gets_a_general_reason_if_the_language_model_only_recites_the_frame(models, monkeypatch):
    recital = f"it serves {GENERAL.frame('community').description.lower()}."
    writer = says(monkeypatch, models, *[recital] * 4)
    draft = best(models, "We should keep the ferry because it is cheap.", add=("community",))
    assert draft.origin == "pool"
    assert "Idea: It is good for families and local communities." in writer.prompts[0].messages[-1]["content"]


def test_four_failures_are_a_refusal_and_each_try_differs(models, monkeypatch):
    writer = says(monkeypatch, models, *[""] * 4)
    with pytest.raises(Refusal, match="no rewrite about fairness"):
        run(models, add=("fairness",))
    assert len({(asked.seed, asked.temperature) for asked in writer.prompts}) == 4


def test_a_frame_that_rostrum_chose_gets_two_tries_before_the_next(models, monkeypatch):
    writer = says(monkeypatch, models, *[""] * 20)
    with pytest.raises(Refusal):
        run(models)
    assert len(writer.prompts) == 2 * FRAMES_TRIED


def test_a_long_text_is_kept_whole_and_little_of_it_is_read(models, monkeypatch):
    writer = says(monkeypatch, models, FAIR)
    text = "\n\n".join(
        [STORY, *(f"Crossing number {number} was full of people going to work." for number in range(70)), CLAIM]
    )
    assert best(models, text, add=("fairness",)).text.replace(f" {FAIR}", "") == text
    assert len(str(writer.prompts[0].messages).split()) < 240


def test_an_audience_gets_its_frames_and_the_writer_is_not_told_who_they_are(models, monkeypatch):
    writer = says(monkeypatch, models, " equal treatment, taxes.", FAIR, FAIR)
    found = run(models, audience="trade unionists")
    assert found.audience_frames == ["fairness", "economy"]
    assert found.rewrites[0].chosen_frame == "fairness"
    assert "unionists" not in str(writer.prompts[1:])


def test_without_a_language_model_an_audience_must_say_what_it_cares_about(models):
    assert run(models, audience="people who care about equal treatment").audience_frames == ["fairness"]


def test_a_moderators_frame_is_written_from_its_examples(models, monkeypatch):
    examples = ("Visitors fill the hotels every summer.", "Tourists come for the beaches.", "Tourists book hotels.")
    frameset = FrameSet("ours", (*GENERAL.frames, Frame("tourism", "Holidays", examples)))
    writer = says(monkeypatch, models, "The ferry brings the tourists who fill our hotels.")
    assert "tourism" in run(models, frameset=frameset, add=("tourism",)).rewrites[0].frames_after
    assert "hotels" in writer.prompts[0].messages[-1]["content"]


def test_the_clubs_own_point_comes_before_the_language_model(models, monkeypatch):
    says(monkeypatch, models)
    point = "The ferry treats rich and poor alike, and a toll bridge would be unfair."
    unit = Unit("1", "ferry", "pro", "point", point, "fairness", source="club", guild_id=1)
    draft = best(
        models, pool=Pool(Topic("ferry", FERRY.text), (unit,), models.encoder.embed([point])), add=("fairness",)
    )
    assert (draft.origin, draft.source_units) == ("pool", (unit,))


def test_a_failed_language_model_falls_back_on_a_general_reason(models, monkeypatch):
    says(monkeypatch, models, WriterDown("It is down."))
    found = run(models, add=("fairness",))
    assert found.notes == ["It is down."]
    assert found.rewrites[0].draft.text.startswith(STORY)
    assert found.rewrites[0].draft.origin == "pool"


def test_a_sentence_is_checked_against_the_view_that_it_was_written_for(models, monkeypatch):
    monkeypatch.setattr("engine.argument.side.SURE", 50.0)
    monkeypatch.setattr("engine.argument.side.TOSS_UP", 0.0)
    writer = says(monkeypatch, models, " the boat must keep sailing.", FAIR)
    reframe(models, COMMENT, FERRY, GENERAL, None, Options(add=("fairness",)))
    assert "View: The boat must keep sailing" in writer.prompts[-1].messages[-1]["content"]


def test_a_new_sentence_may_touch_the_removed_frame_but_not_rest_on_it(models, monkeypatch):
    touching = "Tolls cost money, and they are unfair discrimination."
    says(monkeypatch, models, "A bridge would cost jobs and raise taxes and prices.", touching)
    found = run(models, add=("fairness",), remove=("economy",))
    assert [str(check) for check in found.rewrites[0].draft.rejected] == ["Frame: brings back economy"]
    assert found.rewrites[0].draft.text == f"{STORY} {touching} {CLAIM}"
    assert "touches on economy" in found.notes[0]
