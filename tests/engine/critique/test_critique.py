import pytest

from engine.critique.critique import critique
from engine.errors import Refusal
from engine.models.language.interface import WriterDown
from engine.values import Motion, Pool, Positions, Topic, Unit
from tests.scripted import script

POSITIONS = Positions("We should ban zoos", "We should keep zoos")
ZOOS = Motion(POSITIONS.pro)
CAGES = "Small cages make   elephants ill."
TEXT = f"{CAGES} Cramped elephants pace and sway all day.\nTicket prices fleece ordinary working families."
SAY = "Standing on concrete all day rots their feet, so they die young."
WHY = "You claim that small cages make elephants ill, but never explain how."
PRICES = "You never explain why costly tickets matter more to working families than a day out does."
POORER = "A family that is overcharged at the gate has less left for food that week."
HAS_GAPS, SAID = "Verdict: No", "My new sentence:"
FIRST, SECOND, NONE = f"Gap: {WHY}\n{SAID} {SAY}", f"Gap: {PRICES}\n{SAID} {POORER}", "Gap: None."


def test_each_finding_quotes_its_own_sentence_exactly(models, monkeypatch):
    script(monkeypatch, models, HAS_GAPS, FIRST, SECOND)
    made = critique(models, TEXT, ZOOS, POSITIONS, None)
    assert [(one.quote, one.missing, one.problem, one.advice) for one in made.findings] == [
        (CAGES, "a step", WHY, SAY),
        ("Ticket prices fleece ordinary working families.", "an answer", PRICES, POORER),
    ]
    assert not made.is_rough


def test_a_view_that_is_only_reported_is_never_faulted(models, monkeypatch):
    writer = script(monkeypatch, models, HAS_GAPS, FIRST, SECOND)
    theirs = "They said that small cages make elephants ill, but never explain how."
    assert critique(models, f"{theirs} {TEXT}", ZOOS, POSITIONS, None).findings[0].quote == CAGES
    assert f"The other side: {theirs}\nI wrote: Small" in writer.prompts[0].messages[-1]["content"]


def test_a_consequence_that_the_member_draws_is_their_own(models, monkeypatch):
    script(monkeypatch, models, HAS_GAPS, FIRST, SECOND)
    own = "This means that small cages make elephants ill."
    assert critique(models, f"{own} Tickets cost too much.", ZOOS, POSITIONS, None).findings[0].quote == own


def test_advice_with_an_invented_fact_is_asked_for_again(models, monkeypatch):
    invented = FIRST.replace(SAY, "Oxford found that 80% of them die young.")
    script(monkeypatch, models, HAS_GAPS, invented, f"{SAID} {SAY}", SECOND)
    assert critique(models, TEXT, ZOOS, POSITIONS, None).findings[0].advice == SAY


@pytest.mark.parametrize(
    ("drafts", "missing"),
    [((NONE, SECOND), "an answer"), ((FIRST, FIRST.replace(WHY, "How do tiny cages sicken elephants?")), "a step")],
)
def test_a_gap_that_is_not_found_or_is_named_again_is_left_out(models, monkeypatch, drafts, missing):
    script(monkeypatch, models, HAS_GAPS, *drafts)
    assert [finding.missing for finding in critique(models, TEXT, ZOOS, POSITIONS, None).findings] == [missing]


def test_a_sound_argument_has_no_finding(models, monkeypatch):
    script(monkeypatch, models, "Verdict: Yes")
    made = critique(models, TEXT, ZOOS, POSITIONS, "pro")
    assert (made.findings, made.is_rough) == ((), False)


@pytest.mark.parametrize("drafts", [[WriterDown("down")], [HAS_GAPS, *["Nice work!"] * 6], ["Nice work!"]])
def test_a_failed_model_gives_a_rough_critique_and_never_praise(models, monkeypatch, drafts):
    script(monkeypatch, models, *drafts)
    made = critique(models, TEXT, ZOOS, POSITIONS, None)
    assert made.is_rough and made.findings[0].quote == "Ticket prices fleece ordinary working families."


@pytest.mark.parametrize("is_reversed", [False, True])
def test_their_first_point_that_the_text_does_not_touch_is_named(models, is_reversed):
    units = (
        Unit("space", "zoos", "con", "point", "Modern enclosures give elephants room to stay healthy."),
        Unit("science", "zoos", "con", "point", "Researchers learn from captive breeding how to save rare frogs."),
        Unit("field", "zoos", "pro", "point", "Field stations do that work better.", answers=("science",)),
    )
    topic = Topic("zoos", POSITIONS.pro)
    pool = Pool(topic, units, models.encoder.embed([unit.text for unit in units]))
    positions, side = (Positions(POSITIONS.con, POSITIONS.pro), "con") if is_reversed else (POSITIONS, "pro")
    unmet = critique(models, TEXT, Motion(positions.pro, topic, is_reversed), positions, side, pool).unmet
    assert (unmet.text, unmet.answer) == (units[1].text, units[2].text)


@pytest.mark.parametrize("text", ["lol", "[applause]", "https://example.org/a"])
def test_a_text_with_no_argument_is_refused(models, text):
    with pytest.raises(Refusal, match="no argument"):
        critique(models, text, ZOOS, POSITIONS, "pro")
