"""The parts of docs/library.md's standard that a program can hold."""

import re
from collections import Counter

import pytest

from engine import library
from engine.reframe.units import lifted_clause

SIDES = [(topic, side) for topic in library.topics() for side in ("pro", "con")]


def test_there_are_thirty_motions():
    assert len(library.topics()) >= 30


@pytest.mark.parametrize(("topic", "side"), SIDES)
def test_a_side_has_enough_to_argue_and_to_answer_with(topic, side):
    by_key = {unit.key: unit for unit in library.units(topic)}
    assert len(by_key) == len(library.units(topic))
    units = [unit for unit in by_key.values() if unit.side == side]
    roles = Counter(unit.role for unit in units)
    assert roles["thesis"] >= 4
    assert roles["point"] >= 14
    links = [(unit, by_key[key]) for unit in units for key in unit.answers]
    assert all(answered.side != side and unit.key not in answered.answers for unit, answered in links)
    for appeal in ("logos", "pathos"):
        assert sum(unit.appeal == appeal for unit in units) >= len(units) / 3
        assert sum(unit.appeal == appeal for unit, _ in links) >= 3


@pytest.mark.parametrize("topic", library.topics())
def test_units_are_whole_sentences_in_a_known_frame_with_no_statistic_or_quotation(topic):
    frameset = library.framesets()[library.topics()[topic].frameset]
    for unit in library.units(topic):
        assert re.fullmatch(r'[A-Z][^"%:;—]+\.', unit.text), unit.key
        assert not set(re.findall(r"\d+", unit.text)) - {"16", "17", "18"}, unit.key
        assert unit.frame in frameset.ids, unit.key
        if unit.role == "point":
            assert unit.question.endswith("?"), unit.key
            assert lifted_clause(unit.text), unit.key
