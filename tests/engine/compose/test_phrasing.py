import pytest

from engine.compose.appeal import appeals
from engine.compose.blemishes import blemishes
from engine.compose.phrasing import wording
from engine.values import Topic, Unit

WHALING = Topic("whaling", "We should ban whaling")


def crowd(text, side="pro"):
    return Unit("key", "topic", side, "point", text, source="crowd.csv")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("whalers in japan dont need the meat ,i think", "Whalers in Japan don't need the meat, I think."),
        ("and whales are rare. they breed slowly!!", "Whales are rare. They breed slowly!"),
        ("WHALES ARE RARE", "Whales are rare."),
        ("see https://example.org/japan for the count", "See https://example.org/japan for the count."),
        ("it is wrong to kill whales", "It is wrong to kill whales."),
        ("we should ban whaling because whales feel pain just as people do", "Whales feel pain just as people do."),
    ],
)
def test_crowd_text_is_put_right(typed, said):
    assert wording(crowd(typed), WHALING).sentence == said


def test_a_claim_stays_when_its_reason_points_back_to_it():
    text = "we should ban whaling because it leaves too few whales in the sea"
    assert wording(crowd(text), WHALING).clause == f"{text}."


@pytest.mark.parametrize(
    ("typed", "clause"),
    [
        ("Japan hunts whales", "Japan"),
        ("New Zealand hunts none", "New"),
        ("Banning Japan's hunt works", "banning"),
        ("Until Japan stops, whales die", "until"),
        ("Col. Mori hunts whales", "Col."),
    ],
)
def test_only_names_keep_their_capital_after_a_connective(typed, clause):
    assert wording(crowd(typed), WHALING).clause.split()[0] == clause


@pytest.mark.parametrize(
    "flawed",
    [
        "whaling removes animals that the ocean enviornment needs in order to stay healthy",
        "whaling removes animals that the ocean needs, it is bad for all of the fish",
        "this practice removes animals that the ocean needs in order to stay healthy",
    ],
)
def test_slips_count_against_a_unit(flawed):
    clean = "whaling removes animals that the ocean needs in order to stay healthy"
    assert blemishes(crowd(clean), WHALING) == 0
    assert blemishes(crowd(flawed), WHALING) > 2


def test_appeals():
    texts = ["it is barbaric to make innocent animals die in agony", "quotas reduce the cost of regulating the market"]
    assert appeals(texts) == ["pathos", "logos"]
    assert appeals([]) == []


@pytest.mark.parametrize(("part", "said"), [("", "whales breed slowly."), ("why", "furthermore, whales breed slowly.")])
def test_a_clubs_point_loses_a_connective_that_would_follow_ours(part, said):
    text = "Furthermore, whales breed slowly."
    unit = Unit("key", "topic", "pro", "point", text, source="case.docx", quote=text, part=part)
    assert wording(unit, WHALING).clause == said
