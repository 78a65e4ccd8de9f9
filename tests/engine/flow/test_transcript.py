import json

import pytest

from engine.errors import Refusal
from engine.flow.transcript import read_transcript
from engine.flow.values import Speech


def line(**changes):
    return json.dumps({"speaker": "Ann", "side": "pro", "text": "Zoos are cruel."} | changes, ensure_ascii=False)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_as_people_save_it(ending):
    second = '{"Speaker": " ann ", "SIDE": "Affirmative", "text ": "One.\u2028Two.", "time": 3}'
    speeches = read_transcript(ending.join(["\ufeff" + line(), " ", second, ""]).encode())
    assert speeches == [Speech(1, "Ann", "pro", "Zoos are cruel."), Speech(3, "Ann", "pro", "One.\u2028Two.")]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("Ann: zoos are cruel", "Line 2 is not JSON"),
        ("[" * 100_000, "Line 2 is not JSON"),
        ("[1]", "Line 2 is not a JSON object"),
        (line(side=None), 'Line 2 has no "side"'),
        (line(side="maybe"), 'line 2, "side" is "maybe"'),
        (line(speaker=[]), 'line 2, "speaker"'),
        (line(text=" "), 'line 2, "text"'),
        (line(text="x" * 16_001), "line 2 has 16,001 characters"),
        (line().replace("cruel", "\\ud800"), "half of a Unicode character"),
        ("\n".join([line()] * 300), "301 speeches"),
        (" " * 2_000_000, "larger than 2 MB"),
    ],
    ids=range(11),
)
def test_a_bad_line_is_named(bad, cause):
    with pytest.raises(Refusal, match=cause):
        read_transcript(f"{line()}\n{bad}".encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\n", "no speeches"), (b"[\n{}]", "outer list"), (line(text="é").encode("cp1252"), "not UTF-8")],
)
def test_a_bad_file_is_named(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_transcript(data)


@pytest.mark.parametrize("side", ["moderator", "Chair"])
def test_the_chairs_lines_are_left_out_and_still_counted(side):
    chair = json.dumps({"speaker": "Cy", "side": side, "text": "Our first speaker is Ann."})
    speech = json.dumps({"speaker": "Ann", "side": "pro", "text": "Cages are cramped."})
    assert read_transcript(f"{chair}\n{speech}".encode()) == [Speech(2, "Ann", "pro", "Cages are cramped.")]
    with pytest.raises(Refusal, match="only the chair's words"):
        read_transcript(chair.encode())
