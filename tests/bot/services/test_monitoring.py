import json
import logging
import socket

import httpx
import pytest

from bot import app
from bot.ops import logs
from bot.services.messages import Caller
from bot.worker import jobs
from engine.errors import Refusal


@pytest.mark.parametrize("formatter", [logs.TextFormatter(), logs.JsonFormatter()])
def test_a_librarys_traceback_is_logged_without_the_exceptions_words(formatter, caplog):
    words = "what a member wrote"
    try:
        raise ValueError(words)
    except ValueError as error:
        logging.getLogger("asyncio").exception("Task exception was never retrieved\nfuture: %r", error)
    line = formatter.format(caplog.records[0])
    assert words not in line and "ValueError" in line and "test_monitoring.py" in line


async def test_a_job_is_logged_and_counted(monkeypatch, caplog):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setenv("ROSTRUM_METRICS__PORT", str(port))
        with pytest.raises(Refusal, match="change metrics.port"), app.observed(app.create_bot()):
            pass
    caplog.set_level(logging.INFO, "bot")
    bot = app.create_bot()
    with app.observed(bot):
        with pytest.raises(Refusal):
            await bot.worker.submit(jobs.DEBATE_START, Caller(user_id=1), {"motion": ""})
        logging.getLogger("bot").error("A fault")
        async with httpx.AsyncClient(trust_env=False) as client:
            page = (await client.get(f"http://127.0.0.1:{port}/metrics")).text.splitlines()
    assert 'rostrum_job_seconds_count{job="debate-start",outcome="refused"} 1.0' in page
    assert {"rostrum_jobs_waiting 0.0", "rostrum_errors_total 1.0"} <= set(page)
    entry = json.loads(logs.JsonFormatter().format(caplog.records[0]))
    assert (entry["level"], entry["job"], entry["outcome"]) == ("info", "debate-start", "refused")
