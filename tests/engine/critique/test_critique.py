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
GAP = "Verdict: has gaps\nSentence: {}\nMissing: a step\nQuestion: How do small cages make elephants ill?\nSay: {}"


def test_a_finding_quotes_the_text_exactly(models, monkeypatch):
    script(monkeypatch, models, GAP.format(1, SAY))
    made = critique(models, TEXT, ZOOS, POSITIONS, "pro")
    [finding] = made.findings
    assert (finding.quote, finding.missing, finding.advice, made.is_rough) == (CAGES, "a step", SAY, False)
    assert finding.problem.endswith("How do small cages make elephants ill?")


def test_a_miscounted_sentence_is_found_by_its_question(models, monkeypatch):
    script(monkeypatch, models, GAP.format(3, SAY))
    assert critique(models, TEXT, ZOOS, POSITIONS, "pro").findings[0].quote == CAGES


def test_a_view_that_is_only_reported_is_never_faulted(models, monkeypatch):
    script(monkeypatch, models, GAP.format(1, SAY), GAP.format(2, SAY).removeprefix("Verdict: has gaps\n"))
    text = f"They said that small cages make elephants ill only rarely. {TEXT}"
    assert [finding.quote for finding in critique(models, text, ZOOS, POSITIONS, None).findings] == [CAGES]


def test_a_consequence_that_the_member_draws_is_their_own(models, monkeypatch):
    script(monkeypatch, models, GAP.format(1, SAY))
    own = "This means that small cages make elephants ill."
    assert critique(models, f"{own} Tickets cost too much.", ZOOS, POSITIONS, None).findings[0].quote == own


def test_advice_with_an_invented_fact_is_asked_for_again(models, monkeypatch):
    script(monkeypatch, models, GAP.format(1, "Oxford found that 80% of them die young."), f"Say: {SAY}")
    assert critique(models, TEXT, ZOOS, POSITIONS, "pro").findings[0].advice == SAY


def test_a_question_about_another_text_is_asked_for_again(models, monkeypatch):
    right = "How do small cages make elephants ill?"
    astray = GAP.format(1, SAY).replace(right, "How does the argument that shops will close relate to keeping cars?")
    script(monkeypatch, models, astray, f"Question: {right}\nSay: {SAY}")
    assert critique(models, TEXT, ZOOS, POSITIONS, "pro").findings[0].problem.endswith(right)


def test_a_sound_argument_has_no_finding(models, monkeypatch):
    script(monkeypatch, models, "Verdict: sound")
    made = critique(models, TEXT, ZOOS, POSITIONS, "pro")
    assert (made.findings, made.is_rough) == ((), False)


@pytest.mark.parametrize("drafts", [[WriterDown("down")], ["Verdict: has gaps"], ["Nice work!"] * 4])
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
