import pytest
from typer.testing import CliRunner

from bot.terminal.framesets import app
from engine.errors import Refusal
from engine.frames import setfile

SET = b'name = "city-council"\n[[frames]]\nid = "parking"\ndescription = "Where cars can be left"\n'


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output


def test_import_then_export_loses_nothing(tmp_path):
    (tmp_path / "in.toml").write_bytes(SET)
    assert "Imported the set city-council with 1 frame" in run("import", tmp_path / "in.toml")
    assert "nothing changed" in run("import", tmp_path / "in.toml")
    run("export", "City Council", tmp_path / "out.toml")
    assert setfile.parse((tmp_path / "out.toml").read_bytes()) == setfile.parse(SET)


def test_bad_paths_and_names_are_refused(tmp_path):
    with pytest.raises(Refusal, match="cannot be read"):
        run("import", tmp_path / "missing.toml")
    with pytest.raises(Refusal, match="Did you mean general"):
        run("export", "genral", tmp_path / "out.toml")
    with pytest.raises(Refusal, match="cannot be written"):
        run("export", "general", tmp_path)
