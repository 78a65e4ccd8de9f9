import pytest

from engine import library
from engine.importers import cleaning
from engine.importers.entries import Entry
from engine.text.dictionary import has_slip

MOTION = "We should ban whaling"


def objection(text, **fields):
    return cleaning.objection(Entry(MOTION, "pro", text, **fields))


@pytest.mark.parametrize(
    "text",
    [
        "Whaling is cruel.",
        "it hurts coastal tourism & jobs",
        "I think whales matter more than profit",
        "=50% of the catch is never eaten 🐋",
        "Tradition is not something worth killing for",
        "Why should a few fleets empty the sea?",
    ],
)
def test_a_members_own_row_is_kept_however_it_is_typed(text):
    assert objection(text) == ""


def test_the_whole_library_would_be_kept():
    units = [unit for topic in library.topics() for unit in library.units(topic)]
    assert [unit.text for unit in units if objection(unit.text, role=unit.role, question=unit.question)] == []


@pytest.mark.parametrize(
    ("text", "fields", "reason"),
    [
        ("too cruel", {}, cleaning.FRAGMENT),
        ("because it is", {}, cleaning.FRAGMENT),
        ("Whales suffer greatly because of the", {}, cleaning.FRAGMENT),
        ("If you like whaling, kill yourself.", {}, cleaning.ABUSE),
        ("Китобойный промысел жесток и не нужен.", {}, cleaning.NOT_ENGLISH),
        ("Whaling is cruel.", {"quality": 0.2}, cleaning.LOW_QUALITY),
    ],
)
def test_what_nobody_could_use_is_dropped(text, fields, reason):
    assert objection(text, **fields) == reason


@pytest.mark.parametrize(
    ("text", "fields", "reason"),
    [
        ("whaling drives rare species towards extinction", {}, ""),
        ("it is cruel to kill an animal so slowly", {}, ""),
        ("whaling drives rare species towards extinction", {"quality": 0.6}, cleaning.LOW_QUALITY),
        ("whaling drives rare species towards extinction", {"agreement": 0.6}, cleaning.DOUBTFUL),
        ("we should not ban whaling because islanders live on it", {}, cleaning.DOUBTFUL),
        ("we should ban whaling because we should", {}, cleaning.FRAGMENT),
        ("`whaling drives rare species towards extinction", {}, cleaning.GARBLED),
        ("whaling drives drives rare species towards extinction", {}, cleaning.GARBLED),
        ("WHALING DRIVES RARE SPECIES TOWARDS EXTINCTION", {}, cleaning.GARBLED),
        ("they are driven towards extinction by the fleets", {}, cleaning.DEPENDENT),
    ],
)
def test_crowd_text_is_held_to_more(text, fields, reason):
    assert objection(text, crowd=True, **fields) == reason


def test_a_slip_is_told_from_a_rare_word():
    assert has_slip("the enviornment comes first", MOTION)
    assert not has_slip("lenders' scams stigmatise unsubsidised naturopathy", MOTION)
