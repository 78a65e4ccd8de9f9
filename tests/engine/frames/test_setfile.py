from dataclasses import replace

import pytest

from engine import library
from engine.errors import Refusal
from engine.frames.setfile import MAX_BYTES, dump, parse, validate
from engine.values import Frame, FrameSet

FILE = """name = "City Council"

[[frames]]
id = "Car Parking"
description = "Where cars can be left"
examples = ["The café loses forty spaces.", " "]
"""
PARKING = Frame("car-parking", "Where cars can be left", ("The café loses forty spaces.",))


@pytest.mark.parametrize("data", [FILE.encode(), FILE.encode("utf-8-sig"), FILE.replace("\n", "\r\n").encode()])
def test_a_file_is_read_as_editors_save_it(data):
    assert parse(data) == FrameSet("city-council", (PARKING,))


def test_export_then_import_loses_nothing():
    awkward = Frame("noise", 'Say "quiet"\\ [[frames]]\nplease 🔇')
    for frameset in (FrameSet("town", (PARKING, awkward), frozenset({"noise"})), *library.framesets().values()):
        assert parse(dump(frameset).encode()) == frameset


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (FILE.replace('left"', "left"), "line 5"),
        (FILE.replace('" "]', ""), "line 6"),
        (FILE.replace("description", "descripton"), 'Frame 1 has the unknown key "descripton"'),
        (FILE.replace('description = "Where cars can be left"', ""), 'no "description"'),
        (FILE.replace('"Car Parking"', "7"), 'text in quotes under "id"'),
        (FILE.replace('" "', "3"), '"examples"'),
        (FILE.replace("[[frames]]", "[frames]"), r"\[\[frames\]\]"),
        (FILE + FILE.partition("\n")[2], "Frames 1 and 2 have the same id"),
        ('name = "empty"', 'no "frames"'),
        ("", 'no "name"'),
        ("name = " + "[" * 5000, "too deeply"),
        ("#" * (MAX_BYTES + 1), "1 MB"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_fault_names_its_line_or_key(text, fault):
    with pytest.raises(Refusal, match=fault):
        parse(text.encode())


def test_another_encoding_is_refused_with_its_line():
    with pytest.raises(Refusal, match="Line 6 .* UTF-8"):
        parse(FILE.encode("cp1252"))


def test_the_limits_are_exact():
    full = tuple(Frame(f"frame-{number}", "Something", ("An example.",) * 50) for number in range(25))
    validate(FrameSet("full", full))
    with pytest.raises(Refusal, match="26 frames and the limit is 25"):
        validate(FrameSet("full", (*full, PARKING)))
    with pytest.raises(Refusal, match="51 examples and the limit is 50"):
        validate(FrameSet("full", (replace(PARKING, examples=("An example.",) * 51),)))
