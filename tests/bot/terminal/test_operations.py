import base64
import subprocess
import sys
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.config import load_settings
from bot.terminal.main import main
from storage import sessions
from storage.database import Database
from storage.schema import sessions as table
from tests import endpoints

ROW = {"command": "frames", "request": {}, "state": {}}
TOKEN = base64.b64encode(b"1234567890123456789").decode().rstrip("=") + ".abcdef.hunter2"


@pytest.fixture
def rostrum(monkeypatch, capsys):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)

    def run(*arguments, **settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"ROSTRUM_{name.upper()}", value)
        monkeypatch.setattr(sys, "argv", ["rostrum", *map(str, arguments)])
        with pytest.raises(SystemExit) as exited:
            main()
        return exited.value.code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def database():
    """The configured database, with one session."""
    database = Database(load_settings().database_url)
    with database.write() as connection:
        sessions.add(connection, **ROW)
    return database


@pytest.fixture
def endpoint():
    def answer(body):
        verdict = "Yes" if "vermin" in body["messages"][-1]["content"] else "No"
        texts = {"scribe": f"**Answer:** {verdict}", "mute": "", "vague": "It depends.", "meek": "No"}
        return endpoints.saying(texts[body["model"]]) if body["model"] in texts else endpoints.Refused(404)

    with endpoints.serving(answer) as server:
        yield server.url


def stored(url):
    with Database(url).read() as connection:
        return connection.scalars(select(table.c.id)).all()


def test_help_lists_the_commands_and_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "bot", "--help"]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True, check=True)
    assert all(name in done.stdout for name in ("doctor", "backup", "worker", "database"))
    assert not {"torch", "sqlalchemy", "celery"} & {line.split("|")[-1].strip() for line in done.stderr.splitlines()}


def test_doctor_passes_a_new_installation_and_leaves_it_as_it_was(rostrum, home, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "models"))
    status, said = rostrum("doctor")
    assert status == 0 and "There is no token" in said and "will be downloaded on first use" in said
    assert not home.exists() and not (tmp_path / "models").exists()


def test_doctor_reads_the_invite_link_from_the_token_or_the_setting(rostrum):
    status, said = rostrum("doctor", token=TOKEN)
    assert status == 0 and "client_id=1234567890123456789&" in said and "hunter2" not in said
    status, said = rostrum("doctor", token="a client secret", discord__application_id="42")
    assert status == 0 and "not shaped like a bot token" in said and "client_id=42&" in said


def test_doctor_goes_on_past_failures_and_shows_no_password(rostrum, closed_port):
    place = f"ann:hunter2@127.0.0.1:{closed_port}"
    urls = {"database__url": f"postgresql://{place}/club", "celery__url": f"redis://{place}/0"}
    status, said = rostrum("doctor", **urls, endpoint__url=f"http://{place}/v1", paper__model="no such/folder/here")
    assert status == 2 and "(models, database, endpoint, celery)" in said and "hunter2" not in said
    assert rostrum("doctor", log__format="xml")[1].startswith("FAIL config")


def test_doctor_finds_a_damaged_file(rostrum, database):
    database.close()
    database.path.write_bytes(database.path.read_bytes()[:8192] + b"\xff" * 100_000)
    status, said = rostrum("doctor")
    assert status == 2 and "FAIL database" in said


@pytest.mark.parametrize(
    ("model", "expected", "words"),
    [
        ("scribe", 0, "answers a trial task rightly"),
        ("meek", 0, "but wrongly"),
        ("mute", 2, "its answer was empty"),
        ("vague", 2, "could not be read"),
        ("other", 2, "It lists: scribe"),
    ],
)
def test_doctor_gives_the_endpoint_a_task(rostrum, endpoint, model, expected, words):
    status, said = rostrum("doctor", endpoint__url=endpoint, endpoint__model=model, models__profile="default")
    assert status == expected and words in said and "granite" not in said


def test_a_backup_in_the_middle_of_a_write_holds_what_was_committed(rostrum, database, tmp_path):
    copy = tmp_path / "it's a copy.db"
    with database.write() as connection:
        sessions.add(connection, **ROW)
        assert rostrum("backup", copy)[0] == 0
    assert sorted(tmp_path.iterdir()) == [tmp_path / "home", copy] and not copy.stat().st_mode & 0o077
    assert stored(f"sqlite:///{copy}") == [1]


def test_a_backup_overwrites_and_invents_nothing(rostrum, database, tmp_path, closed_port):
    copy = tmp_path / "copy.db"
    assert "exists already" in rostrum("backup", database.path)[1]
    assert "cannot be copied" in rostrum("backup", tmp_path / "nowhere" / "copy.db")[1]
    assert "no database" in rostrum("backup", copy, database__url=f"sqlite:///{tmp_path / 'typo.db'}")[1]
    assert "pg_dump" in rostrum("backup", copy, database__url=f"postgresql://127.0.0.1:{closed_port}/club")[1]
    assert list(tmp_path.iterdir()) == [tmp_path / "home"]


def test_the_data_moves_once(rostrum, database, database_url):
    assert rostrum("database", "move", database_url)[0] == 0
    assert rostrum("database", "move", database_url)[0] == 2
    assert stored(database_url) == [1]
    assert "is up to date" in rostrum("doctor", database__url=database_url)[1]


def test_a_worker_without_redis_says_so(rostrum, closed_port, monkeypatch):
    monkeypatch.setattr("bot.ops.logs.configure", lambda _: None)  # it would take over pytest's logging
    assert "set celery.url" in rostrum("worker")[1]
    assert "should start with redis://" in rostrum("worker", celery__url="localhost")[1]
    status, said = rostrum("worker", celery__url=f"redis://127.0.0.1:{closed_port}/0")
    assert status == 2 and said.startswith("Redis cannot be used") and said.count("\n") == 1
