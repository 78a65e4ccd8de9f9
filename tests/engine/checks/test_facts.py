import math

import pytest

from engine.checks.facts import A_NAME, invented, new_facts

SOURCE = 'My bill rose 40 percent, to $1,200, and France\'s minister called it "a passing squall". Americans pay less.'


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Germany cut its energy bills that way.", ["Germany"]),
        ("Bills would fall. Sweden did it.", ["Sweden"]),
        ("Zyxcorp would profit.", ["Zyxcorp"]),
        ("it worked in Turkey", ["Turkey"]),
        ("WHO backs it.", ["WHO"]),
        ("It saves 4% a year.", ["4%"]),
        ("It would save millions.", ["millions"]),
        ("Studies have clearly shown that it works.", ["Studies have clearly shown"]),
        ('He called it "a disaster".', ['"a disaster"']),
    ],
)
def test_what_no_source_holds_is_found(text, found):
    assert invented(text, SOURCE) == found


@pytest.mark.parametrize(
    "text",
    [
        "Families can't pay, and I don't think they should. Nobody's bill is fair.",
        "France let bills rise 40%, to 1200.",
        "An American pays less.",
        "It was no “passing squall”.",
        "Students who study at night say they are tired.",
        "",
    ],
)
def test_plain_words_and_the_sources_facts_pass(text):
    assert invented(text, "", SOURCE) == []


def test_any_one_source_is_enough():
    assert invented("Research shows that Germany gained.", "Germany did it.", "research shows gains") == []


def test_the_initials_of_a_sources_name_are_no_new_name():
    assert invented("Then the ICC and the UN would act.", "The International Criminal Court should act") == ["UN"]


def test_a_sources_name_may_lose_its_dots():
    assert invented("The CIA spies on the US and the EU.", "We need the C.I.A. in the U.S") == ["EU"]


def test_an_everyday_abbreviation_is_no_name():
    assert invented("AI would check IDs on TV, as the BBC does.", "Computers can do it") == ["BBC"]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Millions of farmers would lose their markets.", None),
        ("Farmers would lose their markets to China.", A_NAME),
        ('Farmers would lose in a "race to the bottom".', A_NAME),
        ('Their leader said "we will lose every one of our markets".', math.inf),
        ("Farmers would lose 40% of their markets to China.", math.inf),
        ("Farmers would lose their markets to Zorblaxia.", math.inf),
        ("Farmers would lose, as https://example.org says.", math.inf),
    ],
)
def test_a_case_may_use_a_familiar_name_if_no_other_try_is_better(text, doubt):
    flaw = new_facts(text, "India should join the pact", may_name=True)
    assert (flaw and flaw.doubt) == doubt
    assert new_facts(text, "India should join the pact").doubt == math.inf


@pytest.mark.parametrize(
    ("people", "place", "is_new"),
    [
        ("Syrian", "Syria", False),
        ("Cubans", "Cuba", False),
        ("European", "Europe", False),
        ("Israeli", "Israel", False),
        ("Canadians", "Canada", False),
        ("Japanese", "Japan", False),
        ("Iraqi", "Iran", True),
        ("Australian", "Austria", True),
        ("Nigerian", "Syria", True),
    ],
)
def test_the_people_of_a_place_that_was_named_are_no_new_fact(people, place, is_new):
    assert bool(new_facts(f"It would hurt the {people} most.", f"We should leave {place} alone")) == is_new
