import pytest

from engine import library
from engine.argument.answered_points import answered_points_of, likeness


@pytest.mark.parametrize("topic", library.topics())
def test_answered_points_belong_to_points_of_both_sides(topic):
    points = {unit.key for unit in library.units(topic) if unit.role == "point"}
    said = library.answered_points(topic)
    assert set(said) <= points
    assert all(isinstance(texts, list) and len(texts) >= 3 and all(texts) for texts in said.values())
    pro = answered_points_of(topic).pro
    assert min(pro.sum(), (~pro).sum()) >= 24


def test_no_file_lacks_its_motion():
    assert {path.stem for path in (library.ASSETS / "answered-points").glob("*.toml")} == set(library.topics())


def test_an_imported_topic_has_none_and_needs_no_embedding(models):
    assert likeness(models, "island-ferry", "it costs too much", None).size == 0
