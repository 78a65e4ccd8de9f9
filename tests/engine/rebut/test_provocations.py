import pytest

from engine import library
from engine.rebut.provocations import likeness, provocations_of


@pytest.mark.parametrize("topic", library.topics())
def test_provocations_belong_to_points_of_both_sides(topic):
    points = {unit.key for unit in library.units(topic) if unit.role == "point"}
    said = library.provocations(topic)
    assert set(said) <= points
    assert all(isinstance(texts, list) and len(texts) >= 3 and all(texts) for texts in said.values())
    pro = provocations_of(topic).pro
    assert min(pro.sum(), (~pro).sum()) >= 24


def test_no_file_lacks_its_motion():
    assert {path.stem for path in (library.ASSETS / "provocations").glob("*.toml")} == set(library.topics())


def test_an_imported_topic_has_none_and_needs_no_embedding(models):
    assert likeness(models, "island-ferry", "it costs too much", None).size == 0
