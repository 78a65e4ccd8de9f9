import html
import io
from dataclasses import replace

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import library
from engine.importers import files, formats, prep_sheet
from engine.importers.maps import argdown, kialo
from engine.importers.maps.entries import from_map
from engine.importers.records import from_record
from engine.text.normalise import tidy
from engine.values import Unit

MOTION, POSITIONS = "We should ban zoos", {"pro": "We should ban zoos", "con": "We should keep zoos"}
BRIEFS = {"md": prep_sheet.markdown, "docx": prep_sheet.word, "txt": kialo.write, "argdown": argdown.write}
SEEDED = settings(deadline=None, database=None, derandomize=True, max_examples=12)
MARKS = st.text("a1 .\\*_`[]<>(){}#@/!-+:&;|~\"'=", max_size=8)
FIGURES = st.from_regex(r"[-+−<>~#$]?[1-9][0-9]{0,2}([.,*/-][0-9]{1,3})?%?", fullmatch=True)


def read(data, name):
    found = formats.opened(data if isinstance(data, bytes) else data.encode(), name)
    if hasattr(found, "records"):
        return [from_record(record, "") for record in found.records]
    if hasattr(found, "stretches"):
        return [entry for stretch in found.stretches for entry in stretch.entries]
    return from_map(found, MOTION, "pro")


def exported(units, suffix):
    if suffix in BRIEFS:
        return BRIEFS[suffix](MOTION, POSITIONS, units)
    placed = {"topic": MOTION, "motion": MOTION}
    return files.write([vars(unit) | placed | {"stance": unit.side} for unit in units], suffix)


def shape(units):
    texts = {unit.key: unit.text for unit in units}
    return sorted(
        (
            *(unit.text, unit.side, unit.role, unit.part, unit.label, unit.quote, unit.citation, unit.link),
            *(texts.get(unit.develops, ""), sorted(map(texts.get, unit.answers)), "" if unit.part else unit.question),
        )
        for unit in units
    )


@st.composite
def arguments(draw):
    units = []

    def words(optional=False):
        return "" if optional and draw(st.booleans()) else tidy(f"{draw(MARKS)} zoos {len(units)} {draw(MARKS)}")

    for _ in range(draw(st.integers(1, 3))):
        side = draw(st.sampled_from(["pro", "con"]))
        opposed = [unit.key for unit in units if unit.side != side][-1:] if draw(st.booleans()) else []
        point = Unit(f"k{len(units)}", "zoos", side, "point", words(), source="club.docx", answers=tuple(opposed))
        units.append(replace(point, label=words(True), question=words(True), citation=words(True)))
        for part in draw(st.lists(st.sampled_from(["why", "evidence", "example", "matters", "reading"]), max_size=3)):
            link = draw(st.sampled_from(["", "https://example.org/a_(b)?c=1&d=%20#e"]))
            cited = {
                "quote": words(True),
                "citation": draw(st.sampled_from(["", "Smith (2016)", words()])),
                "link": link,
            }
            units.append(
                replace(point, key=f"k{len(units)}", text=words(), develops=point.key, part=part, answers=(), **cited)
            )
    return units


@pytest.mark.parametrize("suffix", [*files.FORMATS, *BRIEFS])
@SEEDED
@given(arguments())
def test_export_and_import_give_the_same_units(suffix, units):
    assert shape(read(exported(units, suffix), f"a.{suffix}")) == shape(units)


@pytest.mark.parametrize("suffix", [*files.FORMATS, *BRIEFS])
def test_the_librarys_arguments_come_back_whole(suffix):
    units = next(units for units in map(library.units, library.topics()) if any(unit.part for unit in units))
    assert shape(read(exported(units, suffix), f"a.{suffix}")) == shape(units)


def as_word(text):
    document = docx.Document()
    document.add_paragraph(text, "List Bullet")
    document.save(data := io.BytesIO())
    return data.getvalue()


TYPED = {
    "aff.md": lambda text: f"- {text}",
    "aff.txt": lambda text: f"1. {text}",
    "aff.html": lambda text: f"<meta charset=utf-8><ul><li>{html.escape(text)}",
    "aff.docx": as_word,
    "kialo.txt": lambda text: f"1. Ban zoos.\n1.1. Pro: {text}",
    "a.argdown": lambda text: f"[T]: Ban zoos.\n  + {text}",
    "a.csv": lambda text: f'topic,stance,text\nzoos,pro,"{text}"',
}


@pytest.mark.parametrize("name", TYPED)
@SEEDED
@given(FIGURES, FIGURES, FIGURES)
def test_numbers_and_signs_never_change(name, first, second, third):
    text = f"{first} of the zoos lost {second} and then {third}."
    assert [entry.text for entry in read(TYPED[name](text), name)] == [text]
