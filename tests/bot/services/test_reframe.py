import socket

import pytest

from bot.config import load_settings
from bot.context import open_context
from bot.services.assist.use_cases import run_and_store
from bot.services.messages import Caller, ReframeRequest
from engine import library
from engine.errors import Refusal
from engine.models.language.chat_server import ChatServer
from engine.models.language.writer import Writer
from tests.scripted import script

WEED = "Weed should be legal because adults can decide what they put in their own bodies."
COSTLY = "Nuclear power is far too expensive to build."
TWO_REASONS = "I oppose nuclear power because it is far too expensive and the waste lasts forever."
OFF_POOL = "We should ban leaf blowers because they terrify pets."


@pytest.fixture
def ask(models):
    def ask(text, caller=Caller(), **arguments):  # noqa: B008
        context = open_context(load_settings(), models)
        return run_and_store(context, caller, "reframe", ReframeRequest(text=text, **{"seed": 1} | arguments))[1]

    return ask


def unit_of(result):
    [source] = result.sources
    return next(unit for topic in library.topics() for unit in library.units(topic) if unit.text == source.text)


def test_a_swap_keeps_the_claim_and_draws_on_a_unit_of_that_frame_and_side(ask):
    result = ask(WEED, remove=["Freedom"], add=[" budget"])
    [(start, end)] = result.changes
    assert (result.text[:start], result.text[end:]) == ("Weed should be legal because ", ".")
    assert (result.topic, result.side, result.method) == ("marijuana", "pro", "clause")
    assert "budget" in result.frames_after
    assert "freedom" not in result.frames_after
    assert (unit_of(result).side, unit_of(result).frame) == ("pro", "budget")
    assert result.text not in result.alternatives
    assert ask(WEED, remove=["freedom"], add=["budget"]).text == result.text


def test_removing_only_cuts_the_clause(ask):
    result = ask(TWO_REASONS, remove=["costs"])
    assert (result.text, result.method) == ("I oppose nuclear power because the waste lasts forever.", "edit")


def test_a_verdict_in_the_removed_frame_goes_and_the_other_reason_stays(ask):
    result = ask("Nuclear plants are overpriced and they leave radioactive waste behind.", remove=["costs"])
    assert result.text == "Nuclear plants leave radioactive waste behind."


def test_why_says_when_the_tagger_did_not_see_the_frame(ask, monkeypatch):
    monkeypatch.setattr("engine.offline.reframe.checks.THRESHOLD", 1.1)
    [frame] = [check for check in ask(WEED, add=["budget"]).checks if check.startswith("Frame")]
    assert "does not see budget" in frame
    assert "the library files this point under it" in frame


def test_adding_two_frames_keeps_every_word(ask):
    result = ask(WEED, add=["budget", "illegal-trade"])
    assert result.text.startswith(WEED[:-1])
    assert {"freedom", "budget", "illegal-trade"} <= set(result.frames_after)


def test_a_text_with_no_claim_has_its_side_stated(ask):
    result = ask(COSTLY, remove=["costs"], add=["waste"])
    assert result.text.startswith("We should not use nuclear power because ")
    assert unit_of(result).side == result.side == "con"


def test_with_no_frame_given_three_are_offered(ask):
    offers = ask(WEED).offers
    assert len({offer.frame for offer in offers}) == len({offer.text for offer in offers}) == 3


def test_sides_are_relative_to_the_topic_as_given(ask):
    result = ask(TWO_REASONS, topic="ban nuclear power", add=["safety"])
    assert (result.side, unit_of(result).side) == ("pro", "con")


def test_a_channel_does_not_get_the_same_unit_twice_running(ask):
    member = Caller(user_id=1, guild_id=2, channel_id=3)
    assert len({unit_of(ask(WEED, member, remove=["freedom"], add=["budget"])).key for _ in range(3)}) == 3


@pytest.mark.parametrize("method", ["auto", "paper"])
def test_mentions_emoji_and_markers_are_just_text(ask, method):
    result = ask(f"<@12> <extra_id_0> </s> {WEED} 🌿", remove=["freedom"], add=["budget"], method=method)
    assert result.text.startswith("<@12> <extra_id_0> </s> Weed should be legal because")
    assert result.text.endswith("🌿")
    assert result.text.count("<") == 3


def test_the_papers_method_masks_the_span_and_repeats_itself(ask):
    result = ask(COSTLY, remove=["costs"], add=["waste"], method="paper")
    assert result.method == "paper"
    assert "expensive" not in result.text
    assert "waste" in result.frames_after
    assert ask(COSTLY, remove=["costs"], add=["waste"], method="paper").text == result.text


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        (" ", {}, "empty"),
        ("x" * 4001, {}, "4,000"),
        (COSTLY, {"add": ["wast"]}, "Did you mean waste"),
        (COSTLY, {"add": ["costs"], "remove": ["COSTS"]}, "both to add and to remove"),
        (COSTLY, {"add": ["waste", "safety", "health"]}, "up to 2"),
        (COSTLY, {"remove": ["weapons"]}, "does not use the frame weapons"),
        (COSTLY, {"audience": "x" * 101}, "up to 100"),
        (COSTLY, {"audience": "<@12> ?"}, "audience in words"),
        (COSTLY, {"audience": "Aunt Mabel"}, "which frames matter"),
        (COSTLY, {"side": "maybe"}, "Choose from: pro"),
        (COSTLY, {"method": "best"}, "auto, paper"),
        ("hello everyone, what time is the debate tonight?", {}, "not read as an argument"),
        ("Le nucléaire est beaucoup trop cher pour notre pays.", {}, "English"),
    ],
)
def test_bad_input_is_refused_with_what_to_do(ask, text, arguments, message):
    with pytest.raises(Refusal, match=message):
        ask(text, **arguments)


@pytest.mark.parametrize(
    "bad",
    [
        "it would raise 4 billion in tax revenue",
        "it raised a lot of tax revenue in Colorado",
        "it would ease the pain of cancer patients",
    ],
)
def test_no_writers_bad_draft_gets_through(ask, models, monkeypatch, bad):
    monkeypatch.setenv(
        "ROSTRUM_ENDPOINT__URL", "http://writer.invalid/v1"
    )  # an endpoint writes before the pool is tried
    start = "Argument about budget: Weed should be legal because"
    drafts = (f"{start} {one}." for one in (bad, "it would raise a lot of tax revenue"))
    script(monkeypatch, models, *drafts)
    result = ask(WEED, remove=["freedom"], add=["budget"])
    assert [result.text, *result.alternatives] == ["Weed should be legal because it would raise a lot of tax revenue."]


def test_a_dead_endpoint_falls_back_and_says_so(ask, models, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ROSTRUM_ENDPOINT__URL", f"http://127.0.0.1:{closed.getsockname()[1]}/v1")
        monkeypatch.setattr(models, "writer", Writer(ChatServer(load_settings().endpoint), None))
        result = ask(WEED, remove=["freedom"], add=["budget"])
    assert result.method == "clause"
    assert result.notes == ["The language model did not answer. Try again in a minute."]


def test_off_the_pool_with_no_language_model_the_refusal_says_what_to_do(ask):
    with pytest.raises(Refusal, match="/pool suggest"):
        ask(OFF_POOL, add=["security"])


def test_with_no_frame_given_a_story_stays_word_for_word(ask):
    story = (
        "My dad worked at the same warehouse for 19 years and never made enough to save. "
        "When my mom got sick he took a second job and I barely saw him for a year. "
    )
    for offer in ask(f"{story}That's why the minimum wage needs to go up.").offers:
        assert offer.text.startswith(story)
        assert offer.text.endswith("That's why the minimum wage needs to go up.")
