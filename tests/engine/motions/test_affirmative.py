import pytest

from engine.motions.affirmative import affirmative


@pytest.mark.parametrize(
    ("position", "said"),
    [
        ("We should not ban night flights", "We should allow night flights"),
        ("As the EU, we should not abolish farm subsidies", "As the EU, we should keep farm subsidies"),
        ("Boxing should not be banned", "Boxing should be allowed"),
    ],
)
def test_a_double_negative_goes(position, said):
    assert affirmative(position) == said


@pytest.mark.parametrize(
    "position",
    [
        "We should ban night flights",
        "We should not fund night flights",
        "We should not banish night flights",
        "We should not ban prisoners from voting",
        "We should not abolish the Senate and elect a new chamber",
    ],
)
def test_any_other_position_stays(position):
    assert affirmative(position) == position
