import json
import signal
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bot.terminal.pool import app
from engine import library
from engine.errors import Refusal

FILE = """topic;stance;text
We should build cycle lanes;1;Protected lanes keep children safe on the way to school.
We should ban leaf blowers;-1;Gardeners with bad backs cannot rake all day.
"""
# Dies inside the transaction, once the first of the two topics has been written.
KILLED_IMPORT = """
import os, signal, sys
from bot.terminal.pool import app
from storage import units

add = units.add
def add_and_die(connection, owner, *rest, **options):
    add(connection, owner, *rest, **options)
    if owner == units.OPERATOR:
        os.kill(os.getpid(), signal.SIGKILL)
units.add = add_and_die
app(["import", sys.argv[1]])
"""


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def imported():
    return {topic["id"]: topic["own"] for topic in json.loads(run("topics", "--json").stdout)["topics"] if topic["own"]}


@pytest.fixture
def file(tmp_path):
    (tmp_path / "club.csv").write_text(FILE)
    return tmp_path / "club.csv"


def test_a_killed_import_leaves_nothing_and_the_next_one_works(file, tmp_path):
    killed = subprocess.run([sys.executable, "-c", KILLED_IMPORT, file], capture_output=True)
    assert killed.returncode == -signal.SIGKILL
    assert imported() == {}

    result = run("import", file)
    assert result.stdout.startswith("Took 2 of 2 rows")
    assert "Importing" in result.stderr
    assert imported() == {"we-should-build-cycle-lanes": 2, "we-should-ban-leaf-blowers": 2}
    run("export", tmp_path / "out.csv", "--imported")
    lines = (tmp_path / "out.csv").read_text().splitlines()
    assert lines[0].startswith("topic,stance,text,role,source,quality")
    assert lines[2].startswith("We should ban leaf blowers,con,Gardeners with bad backs cannot rake all day.,point,")


def test_topics_lists_the_library():
    assert {line.split()[0] for line in run("topics").stdout.splitlines()[1:]} == set(library.topics())
    assert [line.split()[0] for line in run("topics", "zoo", "--theme", "Animals").stdout.splitlines()[1:]] == [
        "ban-zoos"
    ]


@pytest.mark.parametrize(
    ("command", "name", "message"),
    [
        ("import", "missing.csv", "cannot be read"),
        ("import", ".", "cannot be read"),
        ("export", "missing/pool.csv", "cannot be written"),
        ("export", "pool.xlsx", "must end in"),
    ],
)
def test_a_bad_path_is_refused(tmp_path, command, name, message):
    with pytest.raises(Refusal, match=message):
        run(command, tmp_path / name)
