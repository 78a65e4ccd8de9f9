import random
import textwrap

import pytest

from engine.flow.follow import follow
from engine.flow.sheet import Sheet
from engine.flow.values import Speech
from engine.models.language.interface import WriterDown
from engine.values import Positions
from tests.scripted import script

ZOOS = Positions("We should ban zoos", "We should keep zoos")
CAGES = "First, space. Zoos keep elephants in cramped cages. A cramped cage gives an elephant arthritis."
PRIVACY = (
    "And finally, privacy. To check tickets by face, the zoo has to scan and film everybody. That is a privacy "
    "nightmare. Set them free!"
)
CASE = f"Thank you, Chair. Good evening.\n\n{CAGES}\n\n{PRIVACY}\n\nI beg to propose."
CLAIMS = ("Cramped cages make elephants ill.", "Scanning every visitor's face invades their privacy.")
NOTES = "\n".join(f"Point: {claim}" for claim in CLAIMS)
ACRES = "Ann says the cages are cramped, but modern elephant enclosures cover acres."
RANGERS = "Zoos fund rangers who protect rare species in the wild."


def flowed(models, *texts, replies_to=None):
    points = []
    for number, text in enumerate(texts, 1):
        speaker, side = ("Ann", "pro") if number % 2 else ("Bo", "con")
        reply = replies_to if number == len(texts) else None
        points += follow(models, ZOOS, Speech(number, speaker, side, text, reply), points)
    return points


def test_each_claim_gets_the_sentences_that_make_it(models, monkeypatch):
    script(monkeypatch, models, NOTES)
    cages, privacy = flowed(models, CASE)
    assert (cages.id, cages.claim, privacy.id, privacy.claim) == ("1.1", CLAIMS[0], "1.2", CLAIMS[1])
    assert cages.quote in CAGES and "cramped cages. A cramped" in cages.quote
    assert privacy.quote == PRIVACY and not privacy.is_rough


def test_a_heading_and_its_explanation_are_one_point(models, monkeypatch):
    text = "Third, the collective action problem. No single zoo will stop while its rivals carry on. Only a law can."
    script(monkeypatch, models, "Point: A collective action problem stops any one zoo from acting alone.")
    assert [point.quote for point in flowed(models, text)] == [text]


@pytest.mark.parametrize(
    "claim",
    [
        "Gift shops overcharge families for toys.",
        "Cramped cages kill 40% of elephants.",
        "Cramped cages make elephants sick.",
    ],
)
def test_a_claim_that_is_unsaid_invented_or_repeated_is_left_out(models, monkeypatch, claim):
    script(monkeypatch, models, f"{NOTES}\nPoint: {claim}")
    assert tuple(point.claim for point in flowed(models, CASE)) == CLAIMS


def test_nothing_is_added_to_a_short_point(models, monkeypatch):
    text = "That study was of adults, so it tells us nothing about children."
    script(monkeypatch, models, "Point: The study of adults reveals nothing about children's grooming.")
    assert [point.claim for point in flowed(models, text)] == [text]


@pytest.mark.parametrize(
    ("verdict", "answers"),
    [(1, ("1.1",)), (2, ()), (0, ()), (7, ())],
)
def test_a_link_needs_both_closeness_and_the_models_word(models, monkeypatch, verdict, answers):
    notes = "Point: Modern enclosures are not cramped.\nPoint: Zoos fund rangers in the wild."
    script(monkeypatch, models, NOTES, notes, f"Number: {verdict}")
    acres, rangers = flowed(models, CASE, f"{ACRES} {RANGERS}")[2:]
    assert (acres.answers, acres.concedes, rangers.answers) == (answers, (), ())


@pytest.mark.parametrize("draft", [WriterDown("down"), "What a fine speech!"])
def test_a_failed_model_gives_a_rough_flow(models, monkeypatch, draft):
    script(monkeypatch, models, draft)
    points = flowed(models, CASE)
    assert points and all(point.is_rough and point.claim in CASE for point in points)


def test_rough_answered_conceded_and_open(models):
    sheet = Sheet(
        flowed(
            models,
            "First, zoos keep animals in cramped cages. Second, zoos teach children nothing about wildlife.",
            "Ann says the cages are cramped, but modern enclosures cover acres. "
            "I accept that children learn little at zoos.",
        )
    )
    assert [sheet.state(point) for point in sheet.points] == ["answered", "conceded", "open", "conceded"]


def test_a_view_raised_to_be_rejected_is_no_claim_and_a_pleasantry_no_concession(models):
    rejected, rangers = flowed(
        models,
        "Opposition may say that zoos care about their reputation. That's why neglect is unlikely to happen, "
        "et cetera. But I don't think this is likely, because visitors never see the back pens.",
        f"Thank you. Good evening. I have been introduced as a former zoo director. That is absolutely true. {RANGERS}",
    )
    assert rejected.claim.endswith("visitors never see the back pens.")
    assert (rangers.claim, rangers.concedes) == (RANGERS, ())


def test_a_wrapped_claim_is_whole(models):
    said = "My opponent has given you no reason at all to believe that closing zoos will make elephants any healthier."
    assert [point.claim for point in flowed(models, CASE, textwrap.fill(said, 60)) if point.speech == 2] == [said]


@pytest.mark.parametrize("drafts", [[], [NOTES]])
def test_the_chairs_words_are_in_no_point(models, monkeypatch, drafts):
    writer = script(monkeypatch, models, *drafts) if drafts else None
    points = flowed(models, CASE.replace("cages. A", "cages.\n\n[applause]\n\nThe CHAIR: Order in the gallery.\n\nA"))
    assert points and not any("gallery" in point.quote for point in points)
    assert not writer or "gallery" not in str(writer.prompts)


def test_a_reply_is_linked_to_the_message_that_it_replies_to(models):
    said = ["Zoos keep animals in cramped cages.", RANGERS, "Zoo tickets cost families far too much."]
    answer = "No, the cages in modern zoos are huge and roomy."
    assert flowed(models, *said, answer)[-1].answers == ("1.1",)
    assert flowed(models, *said, answer, replies_to=3)[-1].answers == ("3.1",)


@pytest.mark.parametrize("text", ["Thanks everyone, good debate!", "lol", "🎉", "https://example.org/a", "...", "But"])
def test_small_talk_has_no_points(models, text):
    assert flowed(models, text) == []


@pytest.mark.parametrize("drafts", [[], [NOTES] * 3])
def test_quotes_are_exact_and_in_order_however_the_speech_is_mangled(models, monkeypatch, drafts):
    if drafts:
        script(monkeypatch, models, *drafts)
    chance = random.Random(3)
    noise = ["\r\n", " 🙂 ", " <@123456789012345678> ", " **", ": ", " - ", "İß", "\n> ", " `x` ", "_", "\u200b", ", "]
    for _ in range(3):
        text, end = "".join(word + chance.choice([" "] * 60 + noise) for word in CASE.split()), 0
        points = flowed(models, text)
        assert points
        for point in points:
            end = text.index(point.quote, end) + len(point.quote)
            assert point.claim.strip() and "<@" not in point.claim
