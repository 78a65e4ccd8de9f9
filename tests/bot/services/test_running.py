from types import SimpleNamespace

import pytest

from bot.worker import allocators, running


@pytest.mark.parametrize(("long_job", "times"), [(0, 1), (3600, 0)])
def test_freed_memory_is_given_back_after_a_long_job_only(monkeypatch, long_job, times):
    events, give_back = [], allocators.give_back_freed
    monkeypatch.setitem(running.JOBS, "trial", SimpleNamespace(perform=lambda *_: events.append("ran")))
    monkeypatch.setattr(running, "LONG_JOB", long_job)
    monkeypatch.setattr(allocators, "give_back_freed", lambda: events.append("gave back") or give_back())
    answer = running.perform(None, "trial", {"caller": {}, "arguments": {}}, print, lambda: False)
    assert answer["ok"] and events == ["ran", *["gave back"] * times]
