import pytest

from engine.practice.listening import hear
from engine.practice.script import NO_EVIDENCE, SCRIPT
from engine.practice.sparring import spar
from engine.practice.values import ROUNDS, Match, Point
from engine.rebut.values import Debate
from engine.values import Motion
from tests.scripted import script

DOGS = Debate(Motion("Beaches should be open to dogs"))
CARD = Point("Dog beaches stay clean.", source="Smith 16", quote="We found no more litter on dog beaches.")


@pytest.mark.parametrize(
    "reply",
    ["source??", "got any proof", "and where's that from", "What is your evidence that zoos save species?", "says who"],
)
def test_a_demand_for_a_source_is_heard(models, reply):
    heard = hear(models, reply)
    assert heard.asks_for_source and not heard.argument


@pytest.mark.parametrize(
    "reply",
    [
        "The evidence shows that zoos save species.",
        "That's not true.",
        "You're wrong.",
        "I don't agree with you.",
        "Who pays for all of that?",
        "Is coal a cleaner source of power?",
        "You're right that it costs money, but lives matter more.",
    ],
)
def test_an_argument_is_neither_a_demand_nor_a_concession(models, reply):
    heard = hear(models, reply)
    assert (heard.asks_for_source, heard.concession, heard.argument) == (False, "", reply)


def test_a_cited_point_gives_its_quotation_once(models, monkeypatch):
    move = spar(models, DOGS, "con", Match((CARD,)), "What's your evidence for that?")
    assert CARD.source in move.text and CARD.quote in move.text and len(move.match.points) == 1
    script(monkeypatch, models, " running on open sand gives city dogs the exercise that they need.")
    again = spar(models, DOGS, "con", move.match, "What's your evidence for that?")
    assert CARD.quote not in again.text and "exercise" in again.text


def test_with_no_answer_it_says_so_and_raises_another_point(models, monkeypatch):
    script(monkeypatch, models, "", "", "", " running on open sand gives city dogs the exercise that they need.")
    move = spar(models, DOGS, "con", Match((CARD,)), "Keep them off, because dogs chase shore birds off their nests.")
    assert "the point is yours" in move.text and "exercise" in move.text
    assert "shore birds" in move.match.admitted[0] and not move.match.over


def test_a_question_is_answered_with_the_last_point_in_view(models, monkeypatch):
    writer = script(monkeypatch, models, " it costs money.", " dog licences cover the cleaning.", " explain that?")
    move = spar(models, DOGS, "con", Match((CARD,)), "Who pays for that?")
    assert "dog licences" in move.text and not move.match.assertions
    assert CARD.text in writer.prompts[-1].messages[-1]["content"]


def test_there_are_enough_wordings_for_a_match_to_repeat_none():
    assert all(len(set(wordings)) >= ROUNDS - 1 for wordings in SCRIPT["said"].values())
    assert len(SCRIPT["angles"]) == len(set(NO_EVIDENCE)) == ROUNDS
