import pytest

from engine import ticket
from engine.models.language import slots
from engine.ticket import Stopped, Ticket


@pytest.fixture
def shared(monkeypatch):
    monkeypatch.setattr(slots, "BETWEEN_CALLS", 3600)
    monkeypatch.setattr(slots, "CHECK_SECONDS", 0)
    return slots.Slots(1, keeps_places=True)


def gets_a_slot(shared, job, **options):
    checks = []

    def give_up_after_one_try():
        if checks:
            raise Stopped
        checks.append(1)

    try:
        with shared.taken(job, give_up_after_one_try, **options):
            return True
    except Stopped:
        return False


def test_a_job_keeps_its_place_between_calls_until_it_ends(shared):
    older, first = Ticket(), Ticket()
    with ticket.held(first):
        assert gets_a_slot(shared, first) and not gets_a_slot(shared, older)
        assert gets_a_slot(shared, older, is_question=True, is_brief=True) and gets_a_slot(shared, first)
    assert gets_a_slot(shared, older)


def test_a_job_that_stays_away_loses_its_place(shared, monkeypatch):
    monkeypatch.setattr(slots, "BETWEEN_CALLS", 0)
    with ticket.held(first := Ticket()):
        assert gets_a_slot(shared, first) and gets_a_slot(shared, Ticket())


def test_neither_a_brief_question_nor_a_call_outside_a_job_keeps_a_place(shared):
    with ticket.held(first := Ticket()):
        assert gets_a_slot(shared, first, is_question=True, is_brief=True)
        assert gets_a_slot(shared, Ticket()) and gets_a_slot(shared, Ticket())
