import pytest

from engine.motions import imported
from engine.motions.positions import plain_positions, positions_of
from engine.tasks.state_positions import understood
from engine.values import Motion, Positions, Topic
from tests.scripted import script


@pytest.mark.parametrize(
    ("typed", "pro", "con"),
    [
        *(
            (wording, "We should ban whaling", "We should not ban whaling")
            for wording in (
                "THW ban whaling",
                "thw Ban whaling.",
                "THW ban whaling - Round 3",
                "THW ban whaling. (round 12)",
                "Round 2: THW ban whaling",
                "This House would ban whaling",
                "THIS HOUSE WOULD BAN WHALING",
                "TH W ban whaling",
                "That we should ban whaling",
                "Resolved: We should ban whaling",
                "THBT we should ban whaling",
                "Should we ban whaling?",
                "ban whaling",
                "THW Would Ban Whaling",
                "This House Would Ban Whaling",
                "HBT we should ban whaling",
            )
        ),
        ("THW not hunt", "We should not hunt", "We should hunt"),
        ("THS tolls", "We should support tolls", "We should oppose tolls"),
        ("THB in tolls", "We should support tolls", "We should oppose tolls"),
        ("THS the United Nations", "We should support the United Nations", "We should oppose the United Nations"),
        ("TH, which is China, would join", "As China, we should join", "As China, we should not join"),
        ("THO tolls", "We should oppose tolls", "We should support tolls"),
        ("That we regret tolls", "We should regret tolls", "We should welcome tolls"),
        ("TH, as the EU, would fund it", "As the EU, we should fund it", "As the EU, we should not fund it"),
        ("TH (as a nurse) W strike", "As a nurse, we should strike", "As a nurse, we should not strike"),
        ("That, as India, we would join", "As India, we should join", "As India, we should not join"),
        ("In war, THBT states should lie", "In war, states should lie", "In war, states should not lie"),
        ("In war, THBT Japan should lie", "In war, Japan should lie", "In war, Japan should not lie"),
        ("A cure exists. THW share it", "A cure exists. We should share it", "A cure exists. We should not share it"),
        ("THP a world at peace", "We should prefer a world at peace",
         "We should prefer the world as it is to a world at peace"),
        ("People who are rich should pay", "People who are rich should pay", "People who are rich should not pay"),
        ("Should whaling be banned?", "Whaling should be banned", "Whaling should not be banned"),
        ("No child should work", "No child should work", "It is wrong to say that no child should work"),
        ("Men should take no part", "Men should take no part", "It is wrong to say that men should take no part"),
        ("Iran remains a threat", "Iran remains a threat", "It is wrong to say that Iran remains a threat"),
        ("cycle lanes", "We should support cycle lanes", "We should oppose cycle lanes"),
    ],
)  # fmt: skip
def test_positions_without_a_language_model(typed, pro, con):
    assert plain_positions(typed) == Positions(pro, con)
    assert plain_positions(pro).pro == pro


def test_a_question_that_no_rule_covers_is_quoted_and_not_scrambled():
    question = "Should fast food ads target children?"
    assert plain_positions(question).pro == f'The answer to the question "{question}" is yes'


@pytest.mark.parametrize(
    ("question", "pro"),
    [
        ("Should fast food ads target children?", "Fast food ads should target children"),
        ("Should AI rule the world?", "AI should rule the world"),
        ("Are electric cars the future?", "Electric cars are the future"),
        ("Is social media bad for teenagers?", "Social media is bad for teenagers"),
        ("why should museums hand them back?", "Museums should not hand them back"),
        ("why would we ban that", "We should not ban that"),
    ],
)
def test_a_question_becomes_a_sentence(models, question, pro):
    assert positions_of(understood(models, Motion(question))).pro == pro


def test_the_language_model_denies_what_no_rule_can(writing_models):
    work = positions_of(understood(writing_models, Motion("No child should work")))
    assert "child" in work.con.lower() and not work.con.startswith(("It is wrong", "No "))


@pytest.mark.parametrize("answer", ["Denial: Golf is really boring.", "I cannot help with that request.", ""])
def test_a_written_opposite_that_does_not_deny_the_motion_is_dropped(models, monkeypatch, answer):
    script(monkeypatch, models, answer, answer)
    motion = understood(models, Motion(f"THBT golf is boring{'.' * len(answer)}"))
    assert positions_of(motion).con == "It is wrong to say that golf is boring"


@pytest.mark.parametrize(
    ("typed", "answer", "pro", "con"),
    [
        ("THP tea to jam", "Denial: We should prefer jam to tea.", "We should prefer tea to jam",
         "We should prefer jam to tea"),
        ("In war, THBT lying is fair", "Denial: Lying is not fair.", "In war, lying is fair",
         "In war, lying is not fair"),
        ("THW Leave The United Nations", "Statement: We should leave the United Nations.",
         "We should leave the United Nations", "We should not leave the United Nations"),
        ("This wouse would ban ferries", "Statement: We should ban ferries.", "We should ban ferries",
         "We should not ban ferries"),
    ],
)  # fmt: skip
def test_one_line_of_the_model_settles_what_the_rules_leave(models, monkeypatch, typed, answer, pro, con):
    script(monkeypatch, models, answer)
    assert positions_of(understood(models, Motion(typed))) == Positions(pro, con)


def test_a_short_claim_is_not_taken_for_a_subject():
    topic = Topic("ghosts-exist", "Ghosts exist", "Ghosts do not exist", theme="religion")
    assert positions_of(Motion(topic.motion, topic)) == Positions(topic.motion, topic.opposite)
    assert plain_positions("THBT ghosts exist").pro == "Ghosts exist"


def test_long_motions_get_short_distinct_ids():
    first, second = (imported.topic_id("We should " + "really " * 20 + verb) for verb in ("stay", "go"))
    assert first != second
    assert len(first) <= 100
    assert imported.topic_id(first) == first
