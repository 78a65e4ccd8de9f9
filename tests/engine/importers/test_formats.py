import io
import textwrap
import zipfile

import docx
import openpyxl
import pypdf
import pytest
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from engine.errors import Refusal
from engine.importers import formats
from engine.importers.documents.blocks import Block
from engine.importers.documents.citations import cite_line, cited_within
from engine.importers.documents.spoken import spoken, stands_alone
from engine.importers.records import from_record

MOTION = "Cities should ban cars from their centres."
TAG = "Traffic fumes make children ill"
CARD = "Children who live beside busy roads develop asthma twice as often as those who don’t, a long study found."
COMMENT = "Our opponents have no answer to the harm that is done to children."
COST = "Shops lose a fifth of their trade when drivers cannot park anywhere near the high street."
LINK = "https://example.org/air"
LINES = [f"Resolved: {MOTION}", "Arguments for", TAG, f"Smith 16 {LINK}", CARD, COMMENT, "Arguments against", COST]
MARKDOWN = f"# {LINES[0]}\n## {LINES[1]}\n**{TAG}**\n{LINES[3]}\n> {CARD}\n\n{COMMENT}\n## {LINES[6]}\n- {COST}"
PAGE = (
    f"<html><head><title>Club</title><script>var a = 'A script is no argument at all.'</script></head><body>"
    f"<nav>Home page of the club</nav><h1>{LINES[0]}</h1><h2>{LINES[1]}</h2><h4>{TAG}</h4><p>{LINES[3]}<p>{CARD}"
    f"<p>{COMMENT}<p hidden>Nobody sees this sentence.<h2>{LINES[6]}</h2><ul><li>{COST}</ul>"
)


def saved(document):
    data = io.BytesIO()
    (document.write if isinstance(document, pypdf.PdfWriter) else document.save)(data)
    return data.getvalue()


def word():
    document = docx.Document()
    for line, style in zip(
        LINES, ["Title", "Heading 1", "Heading 4", *[None] * 3, "Heading 1", "List Bullet"], strict=True
    ):
        document.add_paragraph(line, style)
    return saved(document)


def pdf(lines, password=""):
    writer = pypdf.PdfWriter()
    page = writer.add_blank_page(600, 800)
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Courier", "/Encoding": "/WinAnsiEncoding"}
    font = DictionaryObject({NameObject(name): NameObject(value) for name, value in font.items()})
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): DictionaryObject({NameObject("/F"): font})})
    stream = DecodedStreamObject()
    stream.set_data(f"BT /F 10 Tf 12 TL 50 750 Td {''.join(f'({line}) Tj T* ' for line in lines)}ET".encode("cp1252"))
    page.replace_contents(stream)
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    return saved(writer)


def zipped(name, size):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, b" " * size)
    return data.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


WRAPPED = [part for line in LINES for part in textwrap.wrap(line, 56)]
DOCUMENTS = {
    "case.docx": word,
    "case.pdf": lambda: pdf([*WRAPPED, "", "1"]),
    "case.md": MARKDOWN.encode,
    "pasted.md": lambda: MARKDOWN.replace(" ", "\xa0").encode(),
    "windows.md": lambda: MARKDOWN.replace("\n", "\r\n").encode("utf-8-sig"),
    "case.html": PAGE.encode,
    "case.txt": "\n".join(LINES).encode,
    "wrapped.txt": "\n".join(WRAPPED).encode,
    "ansi.txt": lambda: "\r\n\r\n".join(LINES).encode("cp1252"),
    "unicode.txt": lambda: "\r\n".join(LINES).encode("utf-16"),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_every_format_reads_alike_and_a_comment_is_not_credited_to_the_card(name):
    found = formats.opened(DOCUMENTS[name](), name)
    assert {stretch.motion for stretch in found.stretches} == {MOTION}
    assert said(found) == [
        ("pro", "", f"{TAG}.", "", ""),
        ("pro", "evidence", CARD, "Smith 16", LINK),
        ("pro", "why", COMMENT, "", ""),
        ("con", "", COST, "", ""),
    ]


def said(found):
    return [
        (stretch.camp.side, entry.part, entry.text, entry.citation, entry.link)
        for stretch in found.stretches
        for entry in stretch.entries
    ]


def test_a_pdf_that_is_only_protected_against_copying_is_read():
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf(WRAPPED)))
    writer.encrypt("", "owner", algorithm="AES-128")
    assert len(said(formats.opened(saved(writer), "a.pdf"))) == 4


def test_a_documents_table_may_have_a_column_for_each_side():
    document = docx.Document()
    for cell, text in zip(document.add_table(2, 2)._cells, ["Pros", "Cons", CARD, COST], strict=True):
        cell.text = text
    for data, name in [(saved(document), "a.docx"), (f"Pros|Cons\n-|-\n{CARD}|{COST}".encode(), "a.md")]:
        assert said(formats.opened(data, name)) == [("pro", "", CARD, "", ""), ("con", "", COST, "", "")]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", f'Motion,Side,Point\n{MOTION},Gov,"{CARD}"\n{MOTION},OPP,{COST}'.encode("cp1252")),
        ("a.txt", f"Resolution\tAff\tNeg\n{MOTION}\t{CARD}\t\n\t\t{COST}".encode("utf-16")),
        ("a.csv", f"{MOTION};\nArguments for;Arguments against\n{CARD};{COST}".encode()),
        ("a.xlsx", workbook(Points=[["topic", "stance", "argument"], [MOTION, 1, CARD], [], [None, -1, COST]])),
        ("a.xlsx", workbook(Prop=[["motion", "point"], [MOTION, CARD]], Opp=[["motion", "point"], [MOTION, COST]])),
    ],
    ids=range(5),
)
def test_tables_as_clubs_keep_them(name, data):
    entries = [from_record(record, name) for record in formats.opened(data, name).records]
    assert [(each.topic, each.side, each.text) for each in entries] == [(MOTION, "pro", CARD), (MOTION, "con", COST)]


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", lambda: pdf([]), "scanned"),
        ("a.pdf", lambda: pdf(WRAPPED, "secret"), "encrypted"),
        ("a.pdf", lambda: pdf(WRAPPED)[:300], "corrupt"),
        ("a.pdf", lambda: pdf(["a"] * 250_000), "too large"),
        ("a.docx", lambda: word()[:2000], "corrupt"),
        ("a.docx", lambda: b"some words", "not a Word file"),
        ("a.docx", lambda: formats.OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.doc", lambda: formats.OLD_OFFICE, "Save it as .docx"),
        ("a.docx", lambda: zipped("word/document.xml", 21 * 2**20), "zip bomb"),
        ("a.xlsx", lambda: zipped("xl/workbook.xml", 10), "corrupt"),
        ("a.zip", lambda: zipped("a.txt", 10), "Unzip"),
        ("a.png", lambda: b"\x89PNG\r\n\x1a\n\0\0\0\r", "not text"),
        ("a.txt", lambda: b"word " * 60_001, "60,000 words"),
        ("a.csv", lambda: b"Round,Motion\n1,THW ban cars", "list of motions"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_by_its_cause(name, make, cause):
    with pytest.raises(Refusal, match=cause):
        formats.opened(make(), name)


@pytest.mark.parametrize(
    ("line", "citation"),
    [
        ("Lee & Roth 2015", "Lee & Roth 2015"),
        (
            "Ito et al. ’19 (professor of law, “Roads”, May 2019)",
            "Ito et al. ’19 (professor of law, “Roads”, May 2019)",
        ),
        ("Doorenspleet ’19", "Doorenspleet ’19"),
        ("WB 21", "WB 21"),
        ("Smith 16 explains:", "Smith 16"),
        ("Source: The Lancet, https://example.org/a", "The Lancet"),
        ("After 2008, banks lent less.", ""),
        ("Teuscher, 31, had bought them.", ""),
        ("Okafor 16, professor of law.", "Okafor 16, professor of law."),
        ("World Bank, 2020 – Annual report", "World Bank, 2020 – Annual report"),
        ("Contention 10", ""),
        ("Proposition 19 would close a loophole.", ""),
        ("In 2019, fares rose.", ""),
        ("Since 1990, fares have risen.", ""),
        ("By 2030, Oslo will have no cars.", ""),
    ],
)
def test_what_a_citation_is(line, citation):
    assert cite_line(Block(line)).citation == citation


def test_a_sentence_may_name_its_own_source():
    assert cited_within("According to the Daily Planet in 2019, Oslo is quiet.") == "Daily Planet in 2019"
    assert cited_within("Oslo is quiet (Berg, 2019).") == "Berg, 2019"


def test_a_workbook_is_read_as_its_author_sees_it_and_says_what_it_skipped():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Rota=[["Who brings biscuits"]], Old=[["text"], [COST]])))
    for row in (["topic", "stance", "text", "link"], [MOTION, "pro", CARD, "the study"], [MOTION, "con", COST]):
        book.active.append(row)
    book.active["D2"].hyperlink, book.active.row_dimensions[3].hidden, book["Old"].sheet_state = LINK, True, "hidden"
    table = formats.opened(saved(book), "a.xlsx")
    assert [(record.cells["text"], record.cells["link"]) for record in table.records] == [(CARD, LINK)]
    assert [word in note for word, note in zip(("Hidden rows", '"Old"', '"Rota"'), table.notes, strict=True)] == [
        True
    ] * 3


def test_too_many_rows_are_refused_before_the_sheet_is_parsed():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b"<row><c><v>1</v></c></row>" * 200_002)
    with pytest.raises(Refusal, match="more than 200,000 rows"):
        formats.opened(data.getvalue(), "a.xlsx")


@pytest.mark.parametrize("name", ["a.csv", "a.md", "pasted text"])
def test_a_table_in_a_fence_has_no_stray_row(name):
    table = formats.opened(f"Here you are:\n```csv\ntopic,stance,text\n{MOTION},con,{COST}\n```\n".encode(), name)
    assert [record.cells["text"] for record in table.records] == [COST]


def test_a_sentence_is_said_without_what_ties_it_to_the_page():
    assert spoken("However, in fact, trams are quiet [3] (Berg 2019)") == "Trams are quiet."
    assert spoken("-20 is cold") == "-20 is cold."
    assert stands_alone("It is wrong to poison those who walk.")
    assert stands_alone("Drivers lose their evenings.") and not stands_alone("All of their evenings are lost.")
    assert not any(map(stands_alone, ["It makes people ill.", "Cars cause these deaths.", "My bus is late."]))
