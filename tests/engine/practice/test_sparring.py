from dataclasses import replace

import pytest

from engine.argument.reader import read
from engine.practice.listening import hear
from engine.practice.sparring import spar
from engine.practice.values import ROUNDS, Match, Point
from engine.rebut.values import Debate
from engine.values import Motion
from tests.scripted import script

VOTING = Debate(Motion("Voting should be compulsory"))
STRESS = Point("Forcing people to vote puts stress on those who have no interest in politics.")
FINES = Point("Fines for staying at home would fall on the poorest.", source="Smith 16", quote="The poor pay most.")
JURY = "the stress is ten minutes every five years, less than jury duty"
TURNOUT = "Australia has high turnout so governments there represent everyone"
ANSWERS, DUCKS = "The reply: answers the point", "The reply: changes the subject"
REPLY = "A small burden is still a burden, and a free country lets people stay at home."
WRITTEN = f"Reply: {REPLY}\nQuestion: Why punish that?"
FRESH = "Uninformed voters would pick names at random, which makes results worse."


def heard(models, match, reply):
    return hear(models, VOTING.motion.text, match, read(models, reply, VOTING.motion, None, "pro"))


@pytest.mark.parametrize(
    ("reply", "act"),
    [
        *((reply, "asks for a source") for reply in ("source??", "got any proof", "says who")),
        ("Fair point.", "gives in"),
        ("That's not true.", "only denies it"),
        ("they can hand in a blank ballot if they dont care", "answers the point"),
        ("The evidence shows that turnout rises.", "changes the subject"),
    ],
)
def test_what_a_reply_does_is_heard_with_no_language_model(models, reply, act):
    assert heard(models, Match((STRESS,)), reply)[0] == act


def test_the_model_is_told_who_said_what(models, monkeypatch):
    writer = script(monkeypatch, models, ANSWERS, WRITTEN)
    move = spar(models, VOTING, "pro", Match((STRESS,)), JURY)
    assert writer.prompts[-1].messages[-1]["content"].splitlines()[:4] == [
        f"I said: {STRESS.text}",
        f"My opponent wrote: {JURY}",
        "They think: Voting should be compulsory",
        "I think: Voting should not be compulsory",
    ]
    assert move.text == REPLY and [point.answer for point in move.match.answered] == [JURY]


def test_an_unrelated_reply_is_not_credited_even_if_the_model_would(models, monkeypatch):
    script(monkeypatch, models, ANSWERS, WRITTEN)
    match = spar(models, VOTING, "pro", Match((FINES, STRESS)), TURNOUT).match
    assert not match.answered and len(match.dropped) == 2


def test_an_earlier_point_can_be_answered_later(models):
    reply = "The poorest could have their fines waived."
    assert heard(models, Match((FINES, STRESS)), reply)[1].answered == [replace(FINES, answered=True, answer=reply)]


@pytest.mark.parametrize(("level", "presses"), [("easy", False), ("even", True), ("hard", True)])
def test_a_ducked_point_is_pressed(models, monkeypatch, level, presses):
    script(monkeypatch, models, DUCKS, WRITTEN)
    move = spar(models, VOTING, "pro", Match((STRESS,), level=level), TURNOUT)
    assert move.text.startswith(REPLY) and (STRESS.text in move.text) == presses == move.match.points[0].pressed


def test_what_is_pressed_is_the_reason_and_not_the_stand_before_it(models, monkeypatch):
    script(monkeypatch, models, DUCKS, WRITTEN)
    point = replace(STRESS, text=f"{VOTING.positions.con}. {STRESS.text}")
    assert f"“{STRESS.text}”" in spar(models, VOTING, "pro", Match((point,)), TURNOUT).text


def test_a_hard_match_adds_a_point_in_the_same_round(models, monkeypatch):
    script(monkeypatch, models, ANSWERS, WRITTEN, f"Reason against: {FRESH}")
    move = spar(models, VOTING, "pro", Match((STRESS,), level="hard"), JURY)
    assert [point.text for point in move.match.points[1:]] == [REPLY, FRESH] and FRESH in move.text
    assert (move.match.round, move.match.dropped) == (2, [])


def test_a_cited_point_gives_its_quotation_once_and_asking_costs_no_round(models):
    move = spar(models, VOTING, "pro", Match((FINES,)), "What's your evidence for that?")
    assert FINES.source in move.text and FINES.quote in move.text
    again = spar(models, VOTING, "pro", move.match, "What's your evidence for that?")
    assert FINES.quote not in again.text and again.match.round == 1


def test_a_long_argument_is_never_taken_for_a_concession(models, monkeypatch):
    script(monkeypatch, models, "The reply: gives in", WRITTEN)
    move = spar(models, VOTING, "pro", Match((STRESS,)), f"Fair point, but {JURY}. {TURNOUT}.")
    assert move.text.startswith(REPLY) and not move.match.conceded


def test_with_no_answer_it_says_so_and_raises_another_point(models, monkeypatch):
    script(monkeypatch, models, DUCKS, "", "", "", f"Reason against: {FRESH}")
    move = spar(models, VOTING, "pro", Match((STRESS,)), TURNOUT)
    assert "the point is yours" in move.text and FRESH in move.text and move.match.admitted[0] in TURNOUT


def test_the_last_round_ends_in_advice_on_the_members_own_words(models):
    match = spar(models, VOTING, "pro", Match((STRESS,) * ROUNDS, arguments=(TURNOUT,)), JURY).match
    assert match.over and match.advice.quote in f"{TURNOUT} {JURY}" and len(match.answered) <= 1
