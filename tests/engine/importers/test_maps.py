import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import Refusal
from engine.importers.maps import argdown, kialo
from engine.importers.maps.entries import from_map
from engine.text.normalise import tidy
from engine.values import Unit

KIALO = r"""Discussion Title: Should zoos close?

1. Zoos should be banned.
1.1. Pro: Cages make animals [ill](https://example.org/ill) \(often\).
1.1.1. Con: Modern enclosures are large.
1.1.1.1. Con: No enclosure is as large as a savannah.
1.1.1.2. Pro: -> See 1.2.
1.2. Con:
Zoos breed rare species. [1]
1.2.1. Con: -> See 1.1.

Sources:
[1] A report https://example.org/rare
"""
ARGDOWN = """===
title: Zoos
===
/* a comment
   - that is no relation */
# Heading

[Ban]: Zoos should be banned.
  + <Cages>: Cages make animals
  ill. #pro // why
    - <Large>: Modern enclosures are large. {source: "Ito 19"}
      <_ No enclosure is as large as a savannah.

<Breeding>

(1) Zoos breed rare species.
--
Modus ponens
--
(2) Zoos prevent extinctions.
  -> [Ban]

[Aside]: Lions are cats.
  + Lions purr.
"""
POSITIONS = {"pro": "Zoos should be banned.", "con": "Zoos should not be banned."}
UNITS = [
    Unit("a", "zoos", "pro", "point", "Cages make animals ill.", citation="Ito 19", link="https://example.org/a_b"),
    Unit("b", "zoos", "con", "point", "Enclosures are large.", answers=("a", "c"), source="club.csv"),
    Unit("c", "zoos", "pro", "point", "No pen is a savannah.", answers=("b",)),
]


def shape(found):
    texts = {claim.id: claim.text for claim in found.claims}
    return {claim.text: (claim.side, [texts[other] for other in claim.answers]) for claim in found.claims}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_kialo_sides_follow_the_parent(newline):
    found = kialo.read(KIALO.replace("\n", newline))
    assert (found.title, found.thesis.text) == ("Should zoos close?", "Zoos should be banned.")
    assert shape(found) == {
        "Cages make animals ill (often).": ("pro", ["Zoos breed rare species."]),
        "Modern enclosures are large.": ("con", ["Cages make animals ill (often)."]),
        "No enclosure is as large as a savannah.": ("pro", ["Modern enclosures are large."]),
        "Zoos breed rare species.": ("con", []),
    }
    assert [claim.link for claim in found.claims] == ["https://example.org/ill", "", "", "https://example.org/rare"]
    assert found.claims[-1].citation == "A report"


def test_argdown_sides_follow_relations_in_both_directions():
    found = argdown.read(ARGDOWN)
    assert (found.title, found.thesis.text) == ("Zoos", "Zoos should be banned.")
    assert shape(found) == {
        "Cages make animals ill.": ("pro", []),
        "Modern enclosures are large.": ("con", ["Cages make animals ill."]),
        "No enclosure is as large as a savannah.": ("pro", ["Modern enclosures are large."]),
        "Breeding": ("con", []),
        "Zoos breed rare species.": ("con", []),
        "Zoos prevent extinctions.": ("con", []),
    }
    assert found.claims[1].citation == "Ito 19"
    assert [node.text for node in found.unplaced] == ["Lions are cats.", "Lions purr."]


@pytest.mark.parametrize("form", [kialo, argdown])
def test_a_written_map_reads_back(form):
    found = form.read(form.write("Ban zoos", POSITIONS, UNITS))
    assert (found.title, found.thesis.text) == ("Ban zoos", POSITIONS["pro"])
    assert shape(found) == {
        "Cages make animals ill.": ("pro", []),
        "Enclosures are large.": ("con", ["Cages make animals ill.", "No pen is a savannah."]),
        "No pen is a savannah.": ("pro", ["Enclosures are large."]),
    }
    assert [(claim.citation, claim.link) for claim in found.claims] == [
        ("Ito 19", "https://example.org/a_b"),
        ("", ""),
        ("model-written", ""),
    ]


@settings(deadline=None, database=None, derandomize=True)
@given(st.text("a1 .\n\\*_[]<>(){}#@/!-+:&;", max_size=12), st.sampled_from([kialo, argdown]))
def test_a_members_words_are_never_markup(words, form):
    unit = Unit("a", "zoos", "con", "point", f"Zoos {words} help.", source="")
    assert shape(form.read(form.write(words, POSITIONS, [unit]))) == {tidy(unit.text): ("con", [])}


@pytest.mark.parametrize(
    ("form", "text", "cause"),
    [
        (kialo, "1.1. Pro: Cages harm.", "no thesis"),
        (kialo, KIALO.replace("1.2.1.", "1.1."), "repeats"),
        (argdown, "[A]: b", "no relations"),
    ],
)
def test_a_broken_map_is_refused(form, text, cause):
    with pytest.raises(Refusal, match=cause):
        form.read(text)


def test_a_supporting_claim_and_the_end_of_a_long_one_develop_their_point():
    long = "Elephants walk many miles a day in the wild. " * 11 + "No zoo can give them that."
    found = kialo.read(f"1. Ban zoos.\n1.1. Pro: {long}\n1.1.1. Pro: This rots their feet.\n1.1.1.1. Pro: Vets agree.")
    point, *parts = from_map(found, "Ban zoos.", "pro")
    assert f"{point.text} {parts[0].text}" == long
    assert [(part.part, part.develops) for part in parts] == [("why", point.key)] * 3


def test_argdown_needs_no_space_after_a_relation_and_its_front_matter_is_no_claim():
    front = "// ours\n=== \ntitle: Sugar\nauthors:\n  - Ann\n  - Bob\n===\n"
    found = argdown.read(f"{front}\n[T]: Tax sugar.\n  + <A>: Teeth rot at\n  -20 too.\n  -<B>: The poor pay.")
    assert shape(found) == {"Teeth rot at -20 too.": ("pro", []), "The poor pay.": ("con", [])}
    assert not found.unplaced


def test_argdown_data_holds_no_brace_that_would_end_it():
    line = argdown.write("Zoos", POSITIONS, [Unit("a", "zoos", "pro", "point", "Cages harm.", quote="x {a} y")])
    assert (line.count("{"), line.count("}")) == (1, 1)
