import json
import random

import pytest

from engine.config import ModelSettings
from engine.flow.follow import follow
from engine.flow.sheet import Sheet
from engine.flow.values import Speech
from engine.models.language.interface import LanguageModel, WriterDown
from engine.models.language.writer import Writer
from engine.models.registry import Models
from engine.values import Motion
from scripts.benchmarks.blind import LABELS

ZOOS = Motion("We should ban zoos")
CASE = (
    "Thank you, Chair. I have three points. First, zoos keep animals in cramped cages, because land in cities is dear. "
    "Second, children learn nothing about wildlife from a bored lion. "
    "Third, zoos waste donations on gift shops and car parks. I beg to propose."
)
LEANING = "On breeding programmes. They have rescued the condor and the oryx from extinction."


def flowed(models, *texts, replies_to=None):
    points = []
    for number, text in enumerate(texts, 1):
        speaker, side = ("Ann Lee", "pro") if number % 2 else ("Bo", "con")
        reply = replies_to if number == len(texts) else None
        points += follow(models, ZOOS, Speech(number, speaker, side, text, reply), points)
    return points


def with_writer(models, draft):
    class Scripted(LanguageModel):
        def finish(self, prompts):
            if draft is None:
                raise WriterDown("down")
            return [draft for _ in prompts]

        def odds(self, prompts):
            raise AssertionError("The flow asks for no odds")

    writing = Models(ModelSettings(profile="small"))
    writing._loaded, writing.writer = models._loaded, Writer(None, Scripted)
    return writing


def test_a_speech_is_cut_at_its_signposts_and_loses_its_courtesies(models):
    points = flowed(models, CASE)
    assert [point.id for point in points] == ["1.1", "1.2", "1.3"]
    assert points[1].claim == "Children learn nothing about wildlife from a bored lion."
    assert points[2].quote == "Third, zoos waste donations on gift shops and car parks."


@pytest.mark.parametrize("report", ["Ann says", "My opponents told you that", "We heard that", "She also claimed"])
def test_the_other_sides_view_finds_the_link_and_is_never_the_claim(models, report):
    answer = flowed(models, CASE, f"{report} the cages are too small, but modern enclosures cover many acres.")[-1]
    assert (answer.claim, answer.answers) == ("Modern enclosures cover many acres.", ("1.1",))


@pytest.mark.parametrize("quoting", ['"{}" ', "“{}”\n\n", "> {}\n"])
def test_an_opening_quotation_is_the_view_being_answered(models, quoting):
    text = quoting.format("Zoos keep animals in cramped cages.") + "Modern enclosures cover many acres of grassland."
    [answer] = flowed(models, CASE, text)[3:]
    assert (answer.claim, answer.answers) == ("Modern enclosures cover many acres of grassland.", ("1.1",))


def test_answered_conceded_and_open(models):
    reply = (
        "I accept that too much is spent on gift shops. On education, pupils who visit remember more about wildlife."
        "\n\nMy first argument is that breeding programmes have saved the condor from extinction."
    )
    sheet = Sheet(flowed(models, CASE, reply))
    states = [sheet.state(point) for point in sheet.points]
    assert states == ["open", "answered", "conceded", "conceded", "open", "open"]
    assert sheet.points[-1].answers == ()


@pytest.mark.parametrize("opening", ["I don't accept that", "We do not agree that", "I never said I agree that"])
def test_a_denied_concession_is_none(models, opening):
    assert flowed(models, CASE, f"{opening} zoos waste donations on gift shops.")[-1].concedes == ()


def test_a_reply_is_linked_to_the_message_that_it_replies_to(models):
    said = ["Zoos keep animals in cramped cages.", "Zoos save species.", "Zoo tickets cost families far too much."]
    answer = "No, the cages in modern zoos are huge."
    assert flowed(models, *said, answer)[-1].answers == ("1.1",)
    assert flowed(models, *said, answer, replies_to=3)[-1].answers == ("3.1",)


@pytest.mark.parametrize("text", ["Thanks everyone, good debate!", "lol", "🎉", "https://example.org/a", "...", "But"])
def test_small_talk_has_no_points(models, text):
    assert [point for point in flowed(models, CASE, text) if point.speech == 2] == []


def test_a_bare_assertion_is_told_from_a_reasoned_one(models):
    assert not flowed(models, "Zoos are simply wrong.")[0].reasoned
    assert flowed(models, "Zoos are wrong because animals suffer.")[0].reasoned


@pytest.mark.parametrize(
    ("draft", "kept"),
    [
        (" Breeding programmes have rescued the condor and the oryx.", True),
        (" Breeding programmes have not rescued the condor.", False),
        (" Breeding programmes have rescued 40 species.", False),
        (" Breeding programmes have rescued the", False),
        (None, False),
    ],
)
def test_a_reworded_claim_must_follow_from_the_speakers_words(models, draft, kept):
    [point] = follow(with_writer(models, draft), ZOOS, Speech(1, "Bo", "con", LEANING), [])
    assert point.claim == (draft.strip() if kept else "They have rescued the condor and the oryx from extinction.")
    assert point.quote == LEANING


def test_quotes_are_exact_and_in_order_however_the_speech_is_mangled(models):
    chance = random.Random(3)
    texts = [json.loads(line)["text"] for line in (LABELS / "flow-tune.jsonl").read_text("utf-8").splitlines()]
    noise = ["\r\n", " 🙂 ", " <@123456789012345678> ", " **", ": ", " - ", "İß", "\n> ", " `x` ", "_", "\u200b", ", "]
    earlier = flowed(models, CASE)
    for text in chance.sample(texts, 4):
        text = "".join(word + chance.choice([" "] * 60 + noise) for word in text.split()[:60])
        end = 0
        points = follow(models, ZOOS, Speech(2, "Bo", "con", text), earlier)
        assert points
        for point in points:
            end = text.index(point.quote, end) + len(point.quote)
            assert point.claim.strip() and "<@" not in point.claim
