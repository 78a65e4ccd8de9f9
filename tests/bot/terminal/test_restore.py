import shutil
import sqlite3

import pytest

from bot.config import load_settings
from bot.context import open_context
from bot.services import privacy
from bot.services.messages import Caller
from storage import sessions
from tests.bot.terminal.test_operations import rostrum, stored  # noqa: F401

ANN, BOB = 1456074443980800022, 1456074443980800023


def say(context, user_id, text):
    with context.database.write() as connection:
        return sessions.add(connection, user_id=user_id, command="frames", request={"text": text}, state={})


def files_in(home):
    return b"".join(file.read_bytes() for file in home.iterdir())


@pytest.fixture
def backup(rostrum, models, tmp_path):  # noqa: F811
    """Taken before Ann erased her data, and Bob asked again."""
    context = open_context(load_settings(), models)
    say(context, ANN, "marmalade")
    say(context, BOB, "gooseberry")
    rostrum("backup", tmp_path / "backup.db")
    privacy.erase(context, Caller(user_id=ANN))
    say(context, BOB, "later")
    context.database.close()
    return tmp_path / "backup.db"


@pytest.mark.parametrize("mishap", ["none", "database lost", "database damaged", "record lost"])
def test_a_restore_applies_the_later_erasures_again(rostrum, backup, home, mishap):  # noqa: F811
    if mishap == "database damaged":
        (home / "rostrum.db").write_bytes(b"rubbish" * 1000)
    elif mishap != "none":
        (home / ("rostrum.db" if mishap == "database lost" else "erasures.log")).unlink()
    before = backup.read_bytes()
    status, said = rostrum("restore", backup)
    assert status == 0 and "applied again: 1" in said
    assert b"gooseberry" in files_in(home) and stored(load_settings().database_url) == [2]
    assert not any(gone in files_in(home) for gone in (b"marmalade", b"later", str(ANN).encode()))
    assert backup.read_bytes() == before and not (home / "rostrum.db").stat().st_mode & 0o077


def test_no_id_is_given_twice_and_no_erasure_is_applied_twice(rostrum, backup, models):  # noqa: F811
    rostrum("restore", backup)
    context = open_context(load_settings(), models)
    assert say(context, ANN, "I am back") == 4
    assert privacy.erase_again(context.database) == 0 and sorted(stored(load_settings().database_url)) == [2, 4]


def test_a_backup_that_was_copied_back_by_hand_is_mended_too(backup, home, models):
    shutil.copy(backup, home / "rostrum.db")
    assert privacy.erase_again(open_context(load_settings(), models).database) == 1
    assert b"marmalade" not in files_in(home)


@pytest.mark.parametrize("content", [None, b"", b"not a database" * 100, "half"])
def test_a_bad_file_changes_nothing(rostrum, backup, tmp_path, content):  # noqa: F811
    if content is not None:
        (tmp_path / "bad.db").write_bytes(backup.read_bytes()[:20000] if content == "half" else content)
    status, said = rostrum("restore", tmp_path / "bad.db")
    assert status == 2 and "bad.db" in said and sorted(stored(load_settings().database_url)) == [2, 3]


def test_an_old_sqlite_is_refused_in_a_sentence(rostrum, monkeypatch):  # noqa: F811
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    status, said = rostrum("pool", "topics")
    assert status == 2 and "needs 3.35" in said


@pytest.mark.parametrize(
    "command",
    [
        ("brief", "ban-zoos", "--export", "a.md"),
        ("pool", "export", "a.csv"),
        ("frameset", "export", "general", "a.toml"),
    ],
)
def test_an_export_never_replaces_a_file(rostrum, tmp_path, command):  # noqa: F811
    (file := tmp_path / command[-1]).write_text("my notes")
    status, said = rostrum(*command[:-1], file)
    assert status == 2 and "exists already" in said and file.read_text() == "my notes"
