import io
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.importers import formats
from engine.importers.maps.entries import from_map
from scripts.corpora import DATA

FILES = Path(__file__).parent / "files"
TAG, OTHER_TAG = "Cages make animals ill.", "Zoos kill healthy animals."
CARD, OTHER_CARD = "Captive elephants die at half the age of wild ones.", "Some 3,000 animals are culled each year."
A, B = "https://example.org/a", "https://example.org/b"


OPENINGS = ["# ", "#### ", "- ", "  - ", "> ", "", "\n"]
PIECES = ["", "", "For", "Ito 19", A, f"**{TAG}**", CARD, "Impact:", "Contention 1:", "AT:", "Source:", "…", ":"]


def entries(content, name="aff.md"):
    found = formats.opened(content if isinstance(content, bytes) else content.encode(), name)
    if not hasattr(found, "stretches"):
        return from_map(found, "", "pro")
    return [entry for stretch in found.stretches for entry in stretch.entries]


def kept(content, name="aff.md"):
    return [entry for entry in entries(content, name) if not entry.left_out]


def of_file(name):
    return kept((FILES / name).read_bytes(), name)


def saved(document):
    document.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        f"{TAG}\nIto ’19 {A}\n{CARD}\n\n{OTHER_TAG}\nWB 21 {B}\n{OTHER_CARD}",
        f"{TAG}\nIto ’19\n{CARD}\n{A}\n{OTHER_TAG}\nWB 21\n{OTHER_CARD} {B}",
        f"## {TAG}\n> {CARD}\n\n— Ito ’19, {A}\n## {OTHER_TAG}\n> {OTHER_CARD}\n\nSource: WB 21 {B}",
        f"- **{TAG}**\n  - Ito ’19: {CARD} {A}\n- **{OTHER_TAG}**\n  - (WB 21) {OTHER_CARD} {B}",
        f"1. **{TAG}**\n  - Ito ’19 {A}\n    - {CARD}\n2. **{OTHER_TAG}**\n  - WB 21 {B}\n  - {OTHER_CARD}",
        f"**{TAG}** {CARD}[^1]\n\n**{OTHER_TAG}** {OTHER_CARD}[^2]\n\n[^1]: Ito ’19 {A}\n[^2]: WB 21 {B}",
        f"Contention 1: {TAG}\n{CARD}\nIto ’19 {A}\nContention 2: {OTHER_TAG}\n{OTHER_CARD}\nWB 21 {B}",
    ],
    ids=["above", "link below", "signed", "opening", "listed", "footnotes", "below"],
)
def test_a_citation_goes_to_its_own_card_wherever_it_stands(text):
    found = kept(text, "aff.txt")
    assert [(each.part, each.text, each.citation, each.link) for each in found] == [
        ("", TAG, "", ""),
        ("evidence", CARD, "Ito ’19", A),
        ("", OTHER_TAG, "", ""),
        ("evidence", OTHER_CARD, "WB 21", B),
    ]
    assert [each.develops for each in found[1::2]] == [each.key for each in found[::2]]


def test_a_citation_is_kept_as_written():
    assert [each.citation.partition(" - ")[0] for each in of_file("cite-full-date.docx") if each.part] == [
        "Marlow and Reed, 10-24-2018",
        "Okafor, 5-14-2019",
        "Lind 18",
    ]
    first, second = (each for each in of_file("cite-two-blocks.docx") if each.part)
    assert first.citation.startswith("Marlow 19 – Dana Marlow is") and first.link == "https://example.org/elephants"
    assert (second.citation[:21], second.link, second.quote[:21]) == (
        "Okafor 21 (Sam Okafor",
        "",
        "Zoos should be closed",
    )


def test_labels_name_the_parts_and_a_bare_title_is_a_label():
    text = f"## Contention 1: Health\n{TAG}\n\nSubpoint A: They pace.\n\nImpact: They die young.\n\nExample: {CARD}"
    assert [(each.part, each.label, each.text) for each in kept(text)] == [
        ("", "health", TAG),
        ("why", "", "They pace."),
        ("matters", "", "They die young."),
        ("example", "", CARD),
    ]


def test_the_sentences_marked_to_be_read_are_said_and_the_whole_card_is_kept():
    card = f"<u>Captive elephants</u> die young. Nobody knows why. <u>{OTHER_CARD}</u>"
    found = kept(f"## {TAG}\nIto 19\n\n{card}")[1]
    assert found.text == f"Captive elephants die young. … {OTHER_CARD}"
    assert found.quote == f"Captive elephants die young. Nobody knows why. {OTHER_CARD}"


def test_word_is_read_as_its_author_sees_it():
    assert [each.text for each in of_file("struck.docx")] == ["Cycle lanes keep children safe on the way to school."]
    document = docx.Document()
    document.styles.add_style("Tagline", 1).base_style = document.styles["Heading 4"]
    document.styles.add_style("Cut", 2).font.hidden = True
    document.add_paragraph(TAG, "Tagline").add_run(" Never.", "Cut")
    cite = document.add_paragraph()._p
    for part in ("begin", f'<w:instrText> HYPERLINK "{A}" </w:instrText>', "separate", "<w:t>Ito 19</w:t>", "end"):
        inner = part if "<" in part else f'<w:fldChar w:fldCharType="{part}"/>'
        cite.append(parse_xml(f"<w:r {nsdecls('w')}>{inner}</w:r>"))
    card = document.add_paragraph("Vets see 10")
    card.add_run("3").font.superscript = True
    card.add_run(" cases a year.")
    assert [(each.text, each.citation, each.link) for each in kept(saved(document), "aff.docx")] == [
        (TAG, "", ""),
        ("Vets see 10³ cases a year.", "Ito 19", A),
    ]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("minus.txt", ["-20 degrees"]),
        ("kialo-paren.txt", ["Mexico. (But only for one year.)", "2*3 pence or 4*5"]),
        ("number-one.argdown", ["the #1 cause", "<5%", "{see above}"]),
    ],
)
def test_a_maps_words_are_kept_as_written(name, words):
    found = of_file(name)
    assert all(any(each in entry.text for entry in found) for each in words)
    assert not any(entry.citation for entry in found)


def test_an_argdown_claims_second_paragraph_is_not_the_motion():
    data = (FILES / "second-paragraph.argdown").read_bytes()
    assert formats.opened(data, "a.argdown").thesis.text == "We should ban zoos."
    assert [bool(each.left_out) for each in entries(data, "a.argdown")] == [False, True, True, True]


def test_a_real_case_keeps_every_card_under_its_contention_with_its_link():
    if not (path := DATA / "club-files" / "embargo-case-aff.docx").exists():
        pytest.skip(f"The clubs' files are not in {DATA}")
    found = kept(path.read_bytes(), path.name)
    labels = {each.key: each.label for each in found}
    assert [
        (labels[each.develops], each.citation, each.link.partition(".org")[0][:16]) for each in found if each.citation
    ] == [
        ("health", "Gustin 15", "http://fpif"),
        ("health", "Drain 15", "https://www.ncbi"),
        ("health", "Rosenblum 02", "https://www.wola"),
        ("ineffectiveness", "Griswald 2000", "https://www.cato"),
        ("ineffectiveness", "Labbot & Roth 15", ""),
    ]


def test_a_table_of_claims_is_read_by_row_and_a_reply_is_not_taken_for_a_reason():
    rows = f"#|Claim|Side|Evidence|Rebuttal\n-|-|-|-|-\n1|{TAG}|For|{CARD}|Pens are large.\n2|Zoos save.|Against"
    found = formats.opened(rows.encode(), "a.md")
    assert [
        (each.camp.side, [(one.part, one.text) for one in each.entries if not one.left_out]) for each in found.stretches
    ] == [
        ("pro", [("", TAG), ("evidence", CARD)]),
        ("con", [("", "Zoos save.")]),
    ]


@settings(deadline=None, database=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(OPENINGS), st.sampled_from(PIECES), st.sampled_from(PIECES)), max_size=8))
def test_in_any_outline_a_part_develops_a_point_that_is_there(lines):
    found = entries("Notes\n" + "\n".join(f"{opening}{first} {second}" for opening, first, second in lines))
    keys = [each.key for each in found]
    assert len(keys) == len(set(keys)) and {each.develops for each in found} <= {"", *keys}
