import json
import subprocess
import sys

import pytest

from bot import context
from bot.terminal import main, requests
from tests.drafting import MOTION, PRO, install

COSTLY = "Nuclear power is far too expensive to build."


@pytest.fixture
def rostrum(models, monkeypatch, capsys):
    monkeypatch.setattr(requests, "open_context", lambda settings: context.open_context(settings, models))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["rostrum", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main.main()
        return ended.value.code or 0, *capsys.readouterr()

    return run


@pytest.mark.parametrize("arguments", [["--help"], ["reframe", "--help"], ["reframe", "x" * 1501]])
def test_help_and_oversized_text_need_no_torch(arguments):
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "bot", *arguments], capture_output=True, text=True)
    assert done.returncode == (0 if "--help" in arguments else 2)
    assert "typer" in done.stderr
    assert " torch\n" not in done.stderr


def test_the_rewrite_alone_goes_to_standard_output(rostrum):
    status, out, err = rostrum("reframe", COSTLY, "--remove", "costs", "--add", "waste", "--seed", 1)
    assert (status, len(out.splitlines())) == (0, 1)
    assert "waste" in out
    assert "model-written" in err


def test_a_refusal_exits_2_as_json_or_as_a_sentence(rostrum):
    status, out, _ = rostrum("argue", "nuclear-energy", "sideways", "logos", "--json")
    assert (status, json.loads(out)["ok"]) == (2, False)
    assert rostrum("argue", "nuclear-energy", "sideways", "logos") == (2, "", json.loads(out)["error"] + "\n")


def test_a_batch_answers_every_line_and_goes_on_past_broken_ones(rostrum, tmp_path):
    lines = [
        {"command": "frames", "text": f"😀 {COSTLY}"},
        "{broken",
        [1],
        {"command": "argue", "topic": "Nuclear Energy", "stance": "AGAINST", "strategy": "pathos", "seed": 3},
        {"command": "dance"},
        {"command": "reframe", "txet": COSTLY},
        {"command": "reframe", "text": COSTLY, "add": "waste"},
        {"command": "rebut", "text": COSTLY},
    ]
    file = tmp_path / "batch.jsonl"
    file.write_text("\r\n\r\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines), "utf-8-sig")
    status, out, _ = rostrum("batch", file)
    frames, broken, listed, case, dance, typo, unlisted, rebuttal = map(json.loads, out.splitlines())
    assert status == 0
    assert "expensive" in f"😀 {COSTLY}"[frames["spans"][0]["start"] : frames["spans"][0]["end"]]
    assert sorted(unit["role"] for unit in case["units"]) == ["con", "pro", "pro", "pro", "thesis"]
    assert "Line 3 is not JSON" in broken["error"]
    assert "not a JSON object" in listed["error"]
    assert "Choose from: reframe" in dance["error"]
    assert "Did you mean text" in typo["error"]
    assert '"add"' in unlisted["error"]
    assert rebuttal["side"] == "pro"


def test_a_missing_batch_file_is_named(rostrum, tmp_path):
    status, _, err = rostrum("batch", tmp_path / "none.jsonl")
    assert status == 2
    assert "none.jsonl cannot be read" in err


def test_a_drafted_case_grows_on_standard_error(rostrum, models, monkeypatch):
    install(monkeypatch, models)
    status, out, err = rostrum("argue", MOTION, "pro", "logos")
    assert status == 0 and err.count(f"… {PRO[0]}") == 1 and "…" not in out
