import pytest

from engine import library
from engine.argument import abridging, placing
from engine.argument.own_claim import own_motion
from engine.argument.reader import read
from engine.argument.side import side_of
from engine.errors import SideUnclear
from engine.models.language.interface import WriterDown
from engine.values import Motion
from tests.scripted import script

STORY = [
    "My dad worked at the same warehouse for 19 years and never made enough to save.",
    "When my mom got sick he took a second job and I barely saw him for a year.",
]
WAGE = " ".join([*STORY, "That's why the minimum wage needs to go up."])
LIBRARY_HOURS = (
    "Hear, hear! <@123> I worked at the branch on Mill Road until 2019. Closing libraries in the evening shuts out "
    "exactly the people who work all day and have nowhere quiet to study. Children without a computer at home fall "
    "behind with their homework.\nLibraries should stay open late. Is anyone listening? 🙄"
)
LATE = Motion("Libraries should open late")
TOPICS = list(library.topics().values())


@pytest.fixture
def unsure(monkeypatch):
    monkeypatch.setattr("engine.argument.side.quick_odds", lambda *_: 0.0)
    monkeypatch.setattr("engine.argument.side.stance_odds", lambda *_: [0.0])


def test_a_short_texts_reasons_leave_out_its_claim(models):
    reading = read(models, "We should ban fireworks because they terrify pets.", Motion("Ban fireworks"), None, "pro")
    [reason] = reading.reasons
    assert reading.argues and reason.text.endswith("terrify pets") and "ban" not in reason.text


def test_a_long_messy_text_gives_exact_spans_and_its_main_reason_first(models):
    reading = read(models, LIBRARY_HOURS, LATE, None, "pro")
    assert all(LIBRARY_HOURS[one.start : one.end] == one.text for one in (*reading.sentences, *reading.reasons))
    assert "Libraries should stay open late." not in [reason.text for reason in reading.reasons]
    assert reading.reasons[0].text.startswith("Closing libraries")


@pytest.mark.parametrize("text", ["lol", "🙄", "a. " * 200, "zoos" + " ," * 200])
def test_odd_texts_are_read_without_a_fault(models, text):
    assert read(models, text, LATE, None, may_ask=False).side in ("pro", "con")


def test_the_language_model_is_not_asked_when_the_classifier_is_sure_or_the_side_given(models, monkeypatch):
    scripted = script(monkeypatch, models)
    assert read(models, "Zoos should be banned because cages are cruel.", Motion("We should ban zoos"), None).sure
    assert read(models, LIBRARY_HOURS, LATE, None, "con").side == "con"
    assert scripted.prompts == []


def opinion(view, position):
    return f"The writer believes: {view}\nSo the writer agrees with: {position}"


@pytest.mark.parametrize(("position", "side"), [(LATE.text, "pro"), ("libraries should not open late.", "con")])
def test_the_language_models_position_settles_the_side_in_one_call(models, monkeypatch, unsure, position, side):
    scripted = script(monkeypatch, models, opinion("opening hours matter.", position))
    reading = read(models, LIBRARY_HOURS, LATE, None)
    assert (reading.side, reading.view, len(scripted.prompts)) == (side, "Opening hours matter", 1)


def test_the_language_model_sees_all_of_a_long_text_and_can_overrule_the_classifier(models, monkeypatch):
    monkeypatch.setattr("engine.argument.side.first_impression", lambda *_: -1.4)
    text = " ".join(f"On day {day} the doors were shut when I came." for day in range(60))
    scripted = script(monkeypatch, models, opinion("Libraries should open late.", LATE.text))
    assert side_of(models, text, LATE, None).side == "pro"
    assert text in scripted.prompts[0].messages[-1]["content"]


def test_a_view_that_invents_is_asked_for_again(models, monkeypatch, unsure):
    script(monkeypatch, models, opinion("Denmark has 40 of them.", LATE.text), opinion("Hours matter.", LATE.text))
    assert side_of(models, LIBRARY_HOURS, LATE, None).view == "Hours matter"


def test_a_toss_up_is_asked_about_with_its_motion(models, monkeypatch, unsure):
    script(monkeypatch, models, *[opinion("It depends.", "Neither")] * 2)
    with pytest.raises(SideUnclear) as unclear:
        side_of(models, "it depends", LATE, None)
    assert unclear.value.motion is LATE
    assert not side_of(models, "it depends", LATE, None, may_ask=False).sure


def test_the_side_is_asked_for_when_the_language_model_is_down(models, monkeypatch, unsure):
    script(monkeypatch, models, WriterDown("down"))
    with pytest.raises(SideUnclear):
        side_of(models, "it depends", LATE, None)


def test_a_motion_in_other_words_than_the_texts_is_understood(writing_models):
    text = "scrap the clock change, it ruins everyone's sleep"
    assert read(writing_models, text, Motion("Daylight saving time should end"), None).side == "pro"


def test_a_very_long_text_is_abridged_to_its_ends_and_its_point(models):
    filler = " ".join(f"The weather on day {day} of our holiday was mild and dry." for day in range(20))
    text = f"Hello all. {filler} Libraries should stay open late. {filler.replace('mild', 'cold')} Thanks."
    short = abridging.abridged(models, text, LATE.text)
    assert len(short) <= abridging.LONGEST and short.startswith("Hello all.") and short.endswith("Thanks.")
    assert "Libraries should stay open late." in short


def test_a_texts_own_claim_is_its_motion(models, monkeypatch):
    assert own_motion(models, WAGE) == Motion("The minimum wage needs to go up", claimed=True)
    assert own_motion(models, LIBRARY_HOURS).text == "Libraries should stay open late"
    script(monkeypatch, models, "Libraries should open in the evening", *["Denmark has 40 better libraries"] * 2)
    assert own_motion(models, LIBRARY_HOURS).text == "Libraries should open in the evening"
    assert own_motion(models, LIBRARY_HOURS).text == "Libraries should stay open late"  # the second draft invents


@pytest.mark.parametrize(
    ("text", "continues"),
    [
        ("We need to take in more refugees", False),
        ("It is time to let refugees work", False),
        ("Referees get far too much abuse from parents", False),
        ("no, that costs too much", True),
        ("Drivers circle the block for ages looking for a space", True),
    ],
)
def test_an_earlier_topic_is_carried_over_only_if_the_text_continues_it(models, text, continues):
    parking = Motion("Parking in the town centre should be free")
    assert placing.continues(models, TOPICS, parking, text, is_shared=False) is continues
