import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import Refusal
from engine.importers import files, formats
from engine.importers.entries import Unusable
from engine.importers.records import from_record
from engine.text.normalise import tidy

TEXT = "Whales are rare, and they breed slowly."
EXPECTED = [("Ban whaling", "pro", TEXT)]


def entries(content, name="pool.csv"):
    data = content if isinstance(content, bytes) else content.encode()
    return [from_record(record, name) for record in formats.opened(data, name).records]


def one(**cells):
    return entries(json.dumps({"topic": "Ban whaling", "stance": "pro", "text": TEXT} | cells), "pool.jsonl")[0]


@pytest.mark.parametrize(
    "content",
    [
        f'topic,stance,text\nBan whaling,pro,"{TEXT}"',
        f"topic;stance;text\r\nBan whaling;for;{TEXT}\r\n",
        f"\ufeffTopic\tSTANCE\t Text \rBan whaling\t1\t{TEXT}\r",
        f"sep=;\nOur motions, spring term;;\n;;\ntopic;stance;text;\n;;\nBan whaling;PRO;{TEXT};\n\n",
        f'notes, text, side, motion\nx, "{TEXT}", +1, Ban whaling',
        f'topic,stance,text\ntopic,stance,text\nBan whaling,1.0,"{TEXT.replace(" and", chr(10) + "and")}"',
        f'\ufeff\n{{"Topic": "Ban whaling", "Stance": 1, "Text": "{TEXT}", "role": null}}\r\n\r\n',
    ],
)
def test_spreadsheet_variants_read_alike(content):
    assert [(entry.topic, entry.side, entry.text) for entry in entries(content)] == EXPECTED


@pytest.mark.parametrize("stance", ["con", "Against", "-1", "−1", "-1,0", "ｃｏｎ", -1])
def test_spellings_of_con(stance):
    assert one(stance=stance).side == "con"


@pytest.mark.parametrize("quality", [0.8, "0,8", "80%"])
def test_spellings_of_quality(quality):
    assert one(quality=quality).quality == 0.8


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ({"stance": "0"}, "stance"),
        ({"stance": "maybe"}, "stance"),
        ({"text": " "}, "no text"),
        ({"topic": "?"}, "no topic"),
        ({"role": "joke"}, "role"),
        ({"quality": "high"}, "quality"),
        ({"text": "x" * 501}, "text is too long.* 500"),
        ({"text": ["a"]}, "a list"),
    ],
)
def test_a_faulty_row_says_why(cells, reason):
    with pytest.raises(Unusable, match=reason):
        one(**cells)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        ("topic,stance,text\n", "no rows"),
        ("topic,stance,notes\nzoos,pro,Zoos are cruel.", "no column for: text"),
        ("topic,stance,text,Text\nzoos,pro,a,b", "two text columns"),
        ('topic,stance,text\nzoos,pro,"never closed\nzoos,con,swallowed', "Line 2"),
        ("topic,stance,text,quality\nzoos,pro,Zoos are cruel.,4", "from 0 to 1"),
    ],
)
def test_a_faulty_file_is_refused(content, message):
    with pytest.raises(Refusal, match=message):
        entries(content)


def test_an_unquoted_comma_does_not_cut_a_text_short():
    with pytest.raises(Unusable, match="more cells than headers"):
        entries(f"topic,stance,text\nBan whaling,pro,{TEXT}")


def test_plain_tsv_keeps_its_quotation_marks():
    assert entries('topic\tstance\ttext\nzoos\tpro\t"Care" is no excuse.')[0].text == '"Care" is no excuse.'


def test_only_a_web_address_is_a_link():
    assert one(source="https://example.org/a").link == "https://example.org/a"
    assert one(link="www.example.org").link == "https://www.example.org"
    assert one(link="javascript:alert(1)").link == ""


def test_characters_that_no_database_takes_are_dropped():
    assert one(text="Whales\0 are \ud800\x1b[32mrare.").text == "Whales are rare."


@settings(deadline=None, database=None, derandomize=True)
@given(st.text("'=+-@\",;\t\n a1\u2028＝", max_size=8).map(tidy), st.sampled_from(files.FORMATS))
def test_any_cell_survives_a_round_trip_and_none_is_a_formula(text, file_format):
    row = dict.fromkeys(files.COLUMNS, text) | {"topic": "zoos"}
    data = files.write([row], file_format)
    (record,) = files.read(data.decode(), f"pool.{file_format}").records
    assert record.cells == row
    if file_format != "jsonl":
        table = csv.reader(io.StringIO(data.decode()), delimiter="," if file_format == "csv" else "\t")
        assert not any(cell.startswith(tuple("=+-@＝\t\r")) for line in table for cell in line)
