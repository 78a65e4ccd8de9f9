import re
from pathlib import Path

import pytest

from bot.config import load_settings
from bot.context import open_context
from bot.services.assist import argue
from bot.services.messages import ArgueRequest, Caller
from bot.services.pool import editing, exports, imports
from bot.services.pool.drafts import MotionMissing, SideMissing
from engine.errors import Refusal
from storage import units
from tests.scripted import script

MOTION = "Cities should ban cars from their centres"
TAG = "Car fumes harm children's health"
CARD = "Fumes from cars harm the health of children in city centres, and cause 4,000 cases of asthma a year."
FILES = Path(__file__).parents[2] / "engine" / "importers" / "files"
CASE = f"# {MOTION}\n## {TAG}\nSmith 16 https://example.org/air\n\n{CARD}\n"
THEIRS = "Banning cars from city centres harms local shops"
REPLY = "Car-free city centres bring more customers to local shops, because people enjoy walking there."


@pytest.fixture
def context(models):
    opened = open_context(load_settings(), models)
    yield opened
    opened.database.close()


def points(context):
    with context.database.read() as connection:
        return {unit.text: unit for unit in units.owned(connection, None) if unit.role == "point"}


def test_a_card_develops_its_tag_with_no_language_model_and_goes_with_it(context, monkeypatch):
    model = script(monkeypatch, context.models)
    imports.run(context, Caller(), CASE.encode(), "cars-aff.md")
    tag, card = points(context).values()
    assert (tag.text, card.develops, card.part, card.quote) == (f"{TAG}.", tag.key, "evidence", CARD)
    assert card.credit == "Smith 16, https://example.org/air" and not model.prompts
    assert imports.run(context, Caller(), exports.run(context, Caller()).data, "pool.csv").taken == 0
    editing.remove(context, Caller(), tag.key)
    assert not points(context)


def test_two_arguments_may_rest_on_one_card(context):
    imports.run(context, Caller(), f"{CASE}\n## Asthma fills our hospitals\nSmith 16\n\n{CARD}".encode(), "aff.md")
    with context.database.read() as connection:
        assert len({unit.develops for unit in units.owned(connection, None) if unit.text == CARD}) == 2


def test_a_rebuttal_sheets_headings_are_the_other_sides(context):
    imports.run(context, Caller(), f"1. {THEIRS}\n  1. {REPLY}".encode(), "rebuttals.md", MOTION, "pro")
    theirs, reply = points(context)[f"{THEIRS}."], points(context)[REPLY]
    assert (theirs.side, reply.side, reply.answers) == ("con", "pro", (theirs.key,))


@pytest.mark.parametrize(
    ("name", "sides"),
    [
        ("counterplan.docx", [["con", "con"]]),
        ("two-motions.md", [["pro", "con"]] * 2),
        ("two-blocks.csv", [["pro", "con"]] * 2),
        ("topic-resolution.csv", [["pro"]] * 2),
        ("sheets.xlsx", [["pro", "con"]]),
        ("rule-first.md", [["pro", "con"]]),
    ],
)
def test_each_unit_is_under_its_own_motion_and_side(context, name, sides):
    reading = imports.read(context, Caller(), (FILES / name).read_bytes(), name)
    reading.finish()
    by_motion = {}
    for entry in reading.draft.accepted():
        by_motion.setdefault(entry.motion or entry.topic, []).append(entry.side)
    assert list(by_motion.values()) == sides
    assert len(imports.run(context, Caller(), (FILES / name).read_bytes(), name).placements) == len(sides)


PUBLIC = ["State ownership keeps essential services affordable", "Nationalized industries protect workers' jobs"]
PRIVATE = ["Private companies run industries more efficiently", "State-owned firms waste taxpayers' money"]


@pytest.mark.parametrize(
    ("first", "second", "motion", "side"),
    [
        ("For Nationalization", "For Privatization", "We should nationalize major industries", "pro"),
        ("For Nationalization", "For Privatization", "We should privatize state industries", "con"),
        ("Positive economic arguments", "Negative economic arguments", "We should nationalize major industries", "pro"),
        ("The case for state ownership", "The case against state ownership", "We should end state ownership", "con"),
    ],
)
def test_headings_that_name_a_subject_give_both_sides(context, first, second, motion, side):
    lines = []
    for heading, claims in ((first, PUBLIC), (second, PRIVATE)):
        lines += [
            f"## {heading}",
            *(f"- **{claim}**\n  - It has been so in {len(claim)} countries." for claim in claims),
        ]
    reading = imports.read(context, Caller(), "\n".join(lines).encode(), "matter.md", motion)
    reading.finish()
    assert [(entry.side == side, entry.part) for entry in reading.draft.accepted()] == [
        *[(True, ""), (True, "why")] * 2,
        *[(False, ""), (False, "why")] * 2,
    ]


def test_prose_gives_the_sentences_that_the_model_names_and_reports_the_rest(context, monkeypatch):
    other = "Banning cars from city centres makes the air cleaner and saves lives."
    model = script(monkeypatch, context.models, "Sentence: 9\nSide: for\nSentence: 1\nSide: against")
    report = imports.run(context, Caller(), f"However, {THEIRS}. {other}".encode(), "a.txt", MOTION)
    assert [(unit.text, unit.side, unit.quote) for unit in points(context).values()] == [
        (f"{THEIRS}.", "con", f"However, {THEIRS}.")
    ]
    assert [each.text for each in report.left_out] == [other] and len(model.prompts) == 1


def test_a_map_on_a_reversed_motion_changes_sides_without_a_language_model(context, monkeypatch):
    model = script(monkeypatch, context.models)
    kialo = f"1. {MOTION}.\n1.1. Pro: {CARD}\n1.2. Con: {THEIRS}.".encode()
    reading = imports.read(context, Caller(), kialo, "map.txt", "Cities should not ban cars from their centres")
    reading.finish()
    assert {entry.text: entry.side for entry in reading.draft.entries} == {CARD: "con", f"{THEIRS}.": "pro"}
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
        (CASE, MOTION, SideMissing, "--side"),
        ("Penguins lay their eggs in the depths of winter.", MOTION, Refusal, "no argument"),
        ("Die Autos machen unsere Städte laut und die Luft schmutzig.", MOTION, Refusal, "not in English"),
        ("THW ban cars\nTHBT zoos are cruel", "", Refusal, "list of motions"),
    ],
)
def test_what_cannot_be_settled_is_asked_or_refused(context, text, topic, error, words):
    with pytest.raises(error, match=words):
        imports.run(context, Caller(), text.encode(), "notes.txt", topic)
    assert not points(context)


def test_a_speech_says_the_clubs_claim_then_its_card_and_impact_and_the_library_fills_the_time(context):
    card, matters = "Captive elephants die at 17, and wild ones at 56.", "We take most of a life to fill an afternoon."
    case = f"## Captivity kills elephants early\nMarlow, 10-24-2018 - zoologist\n\n{card}\n\nImpact: {matters}"
    imports.run(context, Caller(), case.encode(), "aff.md", "We should ban zoos")
    speech = argue.run(
        context, Caller(), ArgueRequest(topic="We should ban zoos", stance="pro", strategy="logos", minutes=3, seed=1)
    )
    places = [speech.text.find(words) for words in ("kills elephants early", "Marlow 2018", f'"{card}"', matters)]
    assert places[0] > 0 and places == sorted(places)
    assert 360 <= len(speech.text.split()) <= 540 and "model-written" in {unit.source for unit in speech.units}


def test_a_tag_that_claims_nothing_is_a_signpost_and_a_speech_with_no_close_ends_on_its_position(context):
    card = "Gardeners who carry the machines all day lose their hearing at twice the rate of other outdoor workers."
    case, motion = f"## Harm to gardeners\nMarlow, 10-24-2018 - doctor\n\n{card}", "We should ban leaf blowers"
    imports.run(context, Caller(), case.encode(), "aff.md", motion, "pro")
    text = argue.run(context, Caller(), ArgueRequest(topic=motion, stance="pro", strategy="logos", minutes=1)).text
    assert re.search(r"(with|about|First,) harm to gardeners\.", text)
    assert text.endswith(" we should ban leaf blowers.")


def test_the_pros_of_a_thing_are_not_taken_for_the_motion_to_end_it(context, monkeypatch):
    motion, prose = "We should end state ownership", f"{PUBLIC[0]}. Nobody doubts that. So it goes."
    with pytest.raises(MotionMissing, match="opposite motion"):
        listed = f"# Pros\n- {PUBLIC[0]}\n- {PUBLIC[1]}\n# Cons\n- {PRIVATE[0]}\n- {PRIVATE[1]}"
        imports.run(context, Caller(), listed.encode(), "a.md", motion)
    script(monkeypatch, context.models, *["Sentence: 1\nSide: against"] * 2)
    reading = imports.read(
        context, Caller(), f"# Pros\n{prose}\n# Cons\nThere are few. None. No.".encode(), "a.md", motion
    )
    reading.finish()
    assert [(entry.text, entry.side) for entry in reading.draft.accepted()] == [(f"{PUBLIC[0]}.", "con")]
