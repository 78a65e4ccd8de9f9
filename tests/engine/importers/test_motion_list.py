import io
from pathlib import Path

import docx
import openpyxl
import pytest

from engine.errors import Refusal
from engine.importers import motion_list
from scripts.corpora import DATA

CARS, ZOOS = "THW ban cars, even electric ones", "THR the rise of zoos"
SLIDE = "A zoo keeps animals on show."


def read(text, name="list.csv"):
    rows = motion_list.read(text if isinstance(text, bytes) else text.encode(), name).motions
    return [row.line if row.fault else (row.text, row.slide) for row in rows if not row.doubt]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", f'Motion,Info slide\n"{CARS}",\n{ZOOS},{SLIDE}\n'),
        (
            "a.csv",
            f"\ufeffMotions\r\n\r\nINFO (IF ANY);MOTION;Topic\r\n;· {CARS};Cars\r\n;;\r\nINFO: {SLIDE};2. {ZOOS};\r\n",
        ),
        ("a.tsv", f"round\ttext\tinfo_slide\nR1\tMotion: {CARS}\t\nR2\t{ZOOS}\t(Info Slide: {SLIDE})\n"),
        ("a.md", f"# Spring\n\nRound one:\n- {CARS}\n\nInfo slide: {SLIDE}\n- {ZOOS}\n"),
        ("a.txt", f"Motions\n1) {CARS}\n\n2) {ZOOS}\nInfo: {SLIDE}"),
        ("a.txt", f"{CARS}\n{ZOOS}\nInfo: {SLIDE}"),
        ("a.jsonl", motion_list.write([(CARS, ""), (ZOOS, SLIDE)]).decode()),
    ],
)
def test_a_list_reads_the_same_however_it_is_kept(name, text):
    assert read(text, name) == [(CARS, ""), (ZOOS, SLIDE)]


def test_excel_word_and_windows_files_read_alike():
    book, document, saved = openpyxl.Workbook(), docx.Document(), (io.BytesIO(), io.BytesIO())
    book.active.append(["Who brings the biscuits"])
    sheet = book.create_sheet()
    for row in (["Motions"], ["Round", "Motion", "Info slide"], [1, CARS], [2, ZOOS, SLIDE]):
        sheet.append(row)
    for heading, paragraphs in (("Round 1", [CARS]), ("The final", [f"Info slide: {SLIDE}", ZOOS])):
        document.add_heading(heading)
        for text in paragraphs:
            document.add_paragraph(text)
    book.save(saved[0])
    document.save(saved[1])
    for file in saved:
        assert read(file.getvalue(), "a") == [(CARS, ""), (ZOOS, SLIDE)]
    for encoding in ("cp1252", "utf-16"):
        assert motion_list.read("THW ban cafés".encode(encoding), "a.txt").motions[0].text == "THW ban cafés"


def test_a_row_that_cannot_be_used_is_named_by_its_line():
    rows = f'Slide,Motion\n"Two\nlines",{ZOOS}\n,{CARS}\n{SLIDE},\n,Zoos\n,{"word " * 130}\n'
    assert read(rows) == [(ZOOS, "Two\nlines"), 4, 5, 7]
    assert read(f"{CARS}\nInfo: {SLIDE}\n{ZOOS}", "a.txt") == [(CARS, ""), (ZOOS, ""), 2]
    assert read(f'"{CARS}"\n{ZOOS}\n') == [(CARS, ""), (ZOOS, "")]


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"", "holds no motion"),
        (b"THW ban zoos, and farms\n", "no column is headed Motion"),
        (b"R1;Zoos\nR2;Cars\n", "no column is headed Motion"),
        (b"Motion,Motion\nTHW ban zoos,THW ban cars\n", "two columns"),
        (b'Round,Motion\nR1,"THW ban zoos\n', "Line 2"),
        (b"%PDF-1.7", "that kind of file"),
        (b"THW ban zoos\n" * 5001, "more than 5,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(data, told):
    with pytest.raises(Refusal, match=told):
        motion_list.read(data, "list.csv")


@pytest.mark.parametrize(("name", "motions", "slides"), [("motion-list.csv", 237, 46), ("tabbycat-motions.csv", 14, 0)])
def test_real_lists_are_read_whole(name, motions, slides):
    if not (path := DATA / "club-files" / name).exists():
        pytest.skip(f"The clubs' files are not in {DATA}")
    rows = motion_list.read(path.read_bytes(), name).motions
    assert (len(rows), sum(bool(row.slide) for row in rows)) == (motions, slides)
    assert all(row.text[0].isupper() and not row.text.startswith("Motion") for row in rows)


WETHOUSE = "THW open a wethouse in every city"
AMATEURS = "For the purposes of this debate, professionalisation means the change from volunteer clubs to businesses."
AS_KEPT = {
    "m-table.docx": [("THW ban zoos", SLIDE), ("THW tax meat", "Meat means red meat.")],
    "m-heading.docx": [("THW ban zoos", SLIDE), ("THW tax meat", "")],
    "m-hdr.csv": [("THW ban zoos", SLIDE), ("THW tax sugar", "Sugar means added sugar.")],
    "m-sheets.xlsx": [("THW ban zoos", ""), ("THW tax meat", ""), ("THW abolish the monarchy", "")],
    "m-rounds.txt": [
        ("THW ban zoos", ""),
        (WETHOUSE, "A wethouse is a hostel for alcoholics.\nResidents may drink on the premises."),
    ],
    "indented-slide.txt": [("THW ban zoos", ""), ("THR the professionalisation of sports", AMATEURS)],
    "html-slide.csv": [(WETHOUSE, "A wethouse lets residents drink indoors.\nIt offers beds & meals.")],
}


@pytest.mark.parametrize("name", AS_KEPT)
def test_titles_labels_and_slides_are_no_motions(name):
    assert read((Path(__file__).parent / "files" / name).read_bytes(), name) == AS_KEPT[name]
