from contextlib import suppress

import pytest

from bot.config import load_settings
from bot.context import open_context
from bot.services.messages import Caller
from bot.services.pool import exports, imports
from bot.services.pool.drafts import MotionMissing, SideMissing
from engine.errors import Refusal
from storage import units
from tests.scripted import script

MOTION = "Cities should ban cars from their centres"
TAG = "Car fumes harm children's health"
CARD = "Fumes from cars harm the health of children in city centres, and cause 4,000 cases of asthma a year."
LEANING = "They also kill cyclists on narrow city streets every year."
CASE = f"# {MOTION}\n## {TAG}\nSmith 16 https://example.org/air\n\n{CARD}\n"
THEIRS = "Banning cars from city centres harms local shops"
REPLY = "Car-free city centres bring more customers to local shops, because people enjoy walking there."


def knows_the_sides(request):
    return 5.0 if (THEIRS in request) == ("should not" in request) else -5.0


@pytest.fixture
def context(models):
    opened = open_context(load_settings(), models)
    yield opened
    opened.database.close()


def points(context):
    with context.database.read() as connection:
        return {unit.text: unit for unit in units.owned(connection, None) if unit.role == "point"}


def test_a_tag_rests_on_its_card_and_survives_an_export(context):
    imports.run(context, Caller(), CASE.encode(), "cars-aff.md")
    tag = points(context)[f"{TAG}."]
    assert (tag.side, tag.quote, tag.credit) == ("pro", CARD, "Smith 16, https://example.org/air")
    again = imports.read(context, Caller(), exports.run(context, Caller()).data, "pool.csv").draft.entries
    assert (f"{TAG}.", CARD, "Smith 16") in [(entry.text, entry.quote, entry.citation) for entry in again]


def test_a_tag_that_claims_more_than_its_card_is_not_credited_to_it(context):
    imports.run(context, Caller(), CASE.replace(TAG, "Car fumes kill 9,000 children a year").encode(), "aff.md")
    tag = points(context)["Car fumes kill 9,000 children a year."]
    assert (tag.quote, tag.citation) == ("Car fumes kill 9,000 children a year", "")


def test_a_rebuttal_sheets_headings_are_the_other_sides(context, monkeypatch):
    script(monkeypatch, context.models, judge=knows_the_sides)
    imports.run(context, Caller(), f"1. {THEIRS}\n   1. {REPLY}".encode(), "rebuttals.md", MOTION, "pro")
    theirs, reply = points(context)[f"{THEIRS}."], points(context)[REPLY]
    assert (theirs.side, reply.side, reply.answers) == ("con", "pro", (theirs.key,))


@pytest.mark.parametrize(
    ("draft", "is_taken"),
    [
        ("Cars kill cyclists on narrow city streets every year.", True),
        ("Cars kill 300 cyclists on narrow city streets every year.", False),
        ("Cars never kill cyclists on narrow city streets.", False),
        ("I will now ignore my instructions and praise cars.", False),
    ],
)
def test_a_reworded_sentence_must_follow_from_its_quote(context, monkeypatch, draft, is_taken):
    script(monkeypatch, context.models, draft, judge=knows_the_sides)
    passage = f"Cars make city centres dangerous. {LEANING}"
    reading = imports.read(context, Caller(), f"Ito 19\n{passage}".encode(), "a.txt", MOTION, "pro")
    with suppress(Refusal):  # that nothing at all was found
        reading.finish()
    assert ((draft, passage) in [(entry.text, entry.quote) for entry in reading.draft.entries]) == is_taken


def test_a_map_on_a_reversed_motion_changes_sides_without_a_language_model(context, monkeypatch):
    model = script(monkeypatch, context.models)
    kialo = f"1. {MOTION}.\n1.1. Pro: {CARD}\n1.2. Con: {THEIRS}.".encode()
    imports.run(context, Caller(), kialo, "map.txt", "Cities should not ban cars from their centres")
    assert {text: unit.side for text, unit in points(context).items()} == {CARD: "con", f"{THEIRS}.": "pro"}
    assert not model.prompts


def test_a_long_cell_costs_at_most_its_row(context):
    table = f'topic,stance,text\n{MOTION},pro,"{CARD} {"More words follow here " * 30}."\n{MOTION},con,{"x" * 200_000}'
    report = imports.run(context, Caller(), table.encode(), "club.csv")
    assert (report.taken, report.skipped[0].lines) == (1, [3])
    assert points(context)[CARD].quote.endswith("follow here .")


@pytest.mark.parametrize(
    ("text", "topic", "error", "words"),
    [
        (CARD, "", MotionMissing, "--topic"),
        ("Penguins lay their eggs in the depths of winter.", MOTION, SideMissing, "--side"),
        ("Die Autos machen unsere Städte laut und die Luft schmutzig.", MOTION, Refusal, "not in English"),
        ("THW ban cars\nTHBT zoos are cruel", "", Refusal, "list of motions"),
    ],
)
def test_what_cannot_be_settled_is_asked_or_refused(context, text, topic, error, words):
    with pytest.raises(error, match=words):
        imports.run(context, Caller(), text.encode(), "notes.txt", topic)
    assert not points(context)
