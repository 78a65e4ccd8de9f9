import pytest

from engine.motions import statements


@pytest.mark.parametrize(
    ("typed", "pro", "con"),
    [
        ("We should ban whaling", "We should ban whaling.", "We should not ban whaling."),
        ("THW ban whaling", "We should ban whaling.", "We should not ban whaling."),
        ("ban-whaling", "We should ban whaling.", "We should not ban whaling."),
        ("Should whaling be banned?", "Whaling should be banned.", "Whaling should not be banned."),
        ("This House believes that we shouldn't hunt.", "We shouldn't hunt.", "We should hunt."),
        ("Is golf boring?", "Golf is boring.", "Golf is not boring."),
        ("Golf does more harm than good", "Golf does more harm than good.", "Golf does more good than harm."),
        ("No child should work", "No child should work.", "It is wrong to say that no child should work."),
        ("cycle lanes", "We should support cycle lanes.", "We should oppose cycle lanes."),
        ("Tax cuts", 'We should support the motion "Tax cuts".', 'We should oppose the motion "Tax cuts".'),
    ],
)
def test_each_side_gets_a_thesis(typed, pro, con):
    motion = statements.statement(typed)
    assert (statements.thesis(motion, "pro"), statements.thesis(motion, "con")) == (pro, con)
    assert statements.statement(motion) == motion


def test_long_motions_get_short_distinct_ids():
    first, second = (statements.topic_id("We should " + "really " * 20 + verb) for verb in ("stay", "go"))
    assert first != second
    assert len(first) <= 100
    assert statements.topic_id(first) == first
