import io
import textwrap
import zipfile

import docx
import openpyxl
import pypdf
import pytest
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from engine.errors import Refusal
from engine.importers import formats, word_brief
from engine.importers.documents.citations import Cite, cite_line, cited_within
from engine.importers.entries import from_record
from engine.importers.spoken import spoken, stands_alone
from engine.values import Unit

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
    assert found.motion == MOTION
    assert [(each.quote, each.side, each.cite, each.is_tag) for each in found.passages] == [
        (TAG, "pro", Cite(), True),
        (CARD, "pro", Cite("Smith 16", LINK), False),
        (COMMENT, "pro", Cite(), False),
        (COST, "con", Cite(), False),
    ]


def test_an_exported_brief_reads_back():
    units = [
        Unit("a", "cars", "pro", "point", f"{TAG}.", quote=CARD, citation="Smith 16", link=LINK),
        Unit("b", "cars", "con", "point", COST, answers=("a",)),
    ]
    found = formats.opened(word_brief.write(MOTION, {"pro": MOTION, "con": "Cars should stay."}, units), "brief.docx")
    assert found.motion == MOTION
    assert [(each.quote, each.side, each.cite.citation) for each in found.passages] == [
        (f"{TAG}.", "pro", ""),
        (CARD, "pro", "Smith 16"),
        (COST, "con", ""),
    ]


def test_a_documents_table_may_have_a_column_for_each_side():
    document = docx.Document()
    for cell, text in zip(document.add_table(2, 2)._cells, ["Pros", "Cons", CARD, COST], strict=True):
        cell.text = text
    for data, name in [(saved(document), "a.docx"), (f"Pros|Cons\n-|-\n{CARD}|{COST}".encode(), "a.md")]:
        assert [(each.quote, each.side) for each in formats.opened(data, name).passages] == [
            (CARD, "pro"),
            (COST, "con"),
        ]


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
        ("Ito et al. ’19 (professor of law, “Roads”, May 2019)", "Ito et al. 19"),
        ("World Bank, 2020 – Annual report", "World Bank 2020"),
        ("Contention 10", ""),
        ("Proposition 19 would close a loophole.", ""),
        ("In 2019, fares rose.", ""),
        ("Since 1990, fares have risen.", ""),
        ("By 2030, Oslo will have no cars.", ""),
    ],
)
def test_what_a_citation_is(line, citation):
    assert cite_line(line).citation == citation


def test_a_sentence_may_name_its_own_source():
    assert cited_within("According to the Daily Planet in 2019, Oslo is quiet.") == "Daily Planet 2019"
    assert cited_within("Oslo is quiet (Berg, 2019).") == "Berg 2019"


def test_a_sentence_is_said_without_what_ties_it_to_the_page():
    assert spoken("However, in fact, trams are quiet [3] (Berg 2019)") == "Trams are quiet."
    assert stands_alone("It is wrong to poison those who walk.")
    assert stands_alone("Drivers lose their evenings.") and not stands_alone("All of their evenings are lost.")
    assert not any(map(stands_alone, ["It makes people ill.", "Cars cause these deaths.", "My bus is late."]))
