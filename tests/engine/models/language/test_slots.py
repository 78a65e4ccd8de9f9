import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine import ticket
from engine.models.language import slots
from engine.models.language.interface import Prompt
from engine.models.language.slots import Slots
from engine.ticket import Stage, Stopped, Ticket

PREAMBLE = ({"role": "system", "content": "Argue. " * 2000},)


def asking(*texts, max_tokens=100):
    messages = (*PREAMBLE, *({"role": "user", "content": text} for text in texts))
    return Prompt(messages, max_tokens=max_tokens, preamble=PREAMBLE)


SHORT, LONG, QUESTION = asking("Ban zoos."), asking("Ban zoos. " * 900), asking("Is it rude?", max_tokens=4)


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(slots, "BETWEEN_CALLS", 3600)


def slot_for(shared, job, prompt=SHORT):
    """The claim that is served at once, or None."""
    checks = []

    def give_up_after_one_try():
        if checks:
            raise Stopped
        checks.append(1)

    try:
        with shared.taken(job, prompt, give_up_after_one_try) as claim:
            return claim
    except Stopped:
        return None


def order_served(calls):
    """The calls join the line one after another while the only slot is taken."""
    shared, served = Slots(1), []

    def call(name, job, prompt):
        with shared.taken(job, prompt, job.check):
            served.append(name)

    with ThreadPoolExecutor(len(calls)) as threads, shared.taken(Ticket(), SHORT, lambda: None):
        for name, prompt in calls.items():
            threads.submit(call, name, job := Ticket(), prompt)
            while job.stage < Stage.WAITING_FOR_WRITER:
                time.sleep(0.005)
    return served


def test_a_short_request_waits_for_one_call_of_all_the_long_jobs():
    calls = {"flow": LONG, "speech": LONG, "import": LONG, "reframe": SHORT, "rebut": SHORT, "guard": QUESTION}
    assert order_served(calls) == ["guard", "flow", "reframe", "rebut", "speech", "import"]


def test_long_jobs_leave_slots_free_for_short_ones():
    shared = Slots(4)
    with shared.taken(Ticket(), LONG, lambda: None):
        assert not slot_for(shared, Ticket(), LONG) and slot_for(shared, Ticket())


def test_a_job_keeps_its_slot_between_calls_until_it_ends():
    shared, older, first = Slots(1), Ticket(), Ticket()
    with ticket.held(first):
        assert slot_for(shared, first) and not slot_for(shared, older) and slot_for(shared, first)
    assert slot_for(shared, older)


def test_a_job_of_many_calls_becomes_long_and_keeps_no_slot():
    shared = Slots(1)
    with ticket.held(speech := Ticket()):
        kept = [not slot_for(shared, speech, asking("Develop.", max_tokens=400)).is_long for _ in range(5)]
        assert kept == [True] * 3 + [False] * 2 and slot_for(shared, Ticket())


def test_a_job_that_stays_away_loses_its_slot(monkeypatch):
    monkeypatch.setattr(slots, "BETWEEN_CALLS", 0)
    shared = Slots(1)
    with ticket.held(first := Ticket()):
        assert slot_for(shared, first) and slot_for(shared, Ticket())


def test_a_call_that_extends_another_returns_to_its_slot():
    shared, text = Slots(4), "Zoos keep animals that could never live in the wild."
    first = slot_for(shared, Ticket(), asking(text))
    other = slot_for(shared, Ticket(), asking("Sugar should be taxed, since it makes people ill."))
    again = slot_for(shared, Ticket(), asking(text, "Go on."))
    assert again.slot is first.slot is not other.slot and again.is_returning and not other.is_returning
