import json
import sys

import pytest

from bot import context
from bot.terminal import flow, main

SPEECHES = [
    {"speaker": "Ann", "side": "pro", "text": "Zoos keep animals in cramped cages [/], because city land is dear."},
    {"speaker": "Bo", "side": "con", "text": "Ann says the cages are cramped, but modern enclosures cover acres."},
]


@pytest.fixture
def rostrum_flow(models, monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(flow, "open_context", lambda settings: context.open_context(settings, models))

    def run(text, *options):
        file = tmp_path / "round.jsonl"
        if text:
            file.write_text(text)
        monkeypatch.setattr(sys, "argv", ["rostrum", "flow", str(file), "--topic", "ban-zoos", *options])
        with pytest.raises(SystemExit) as ended:
            main.main()
        return ended.value.code or 0, *capsys.readouterr()

    return run


def test_a_transcript_is_flowed(rostrum_flow):
    text = "\n\n".join(map(json.dumps, SPEECHES))
    code, out, _ = rostrum_flow(text, "--json")
    result = json.loads(out)
    assert code == 0
    assert [(point["id"], point["message"], point["answers"], point["state"]) for point in result["points"]] == [
        ("F1", 1, [], "answered"),
        ("A1", 3, ["F1"], "open"),
    ]
    assert [point["quote"] for point in result["points"]] == [speech["text"] for speech in SPEECHES]
    assert "modern enclosures cover acres" in result["feedback"]["Ann"][0]
    shown = rostrum_flow(text)[1]
    assert "enclosures cover acres. [answers F1, open]" in shown and "cages [/]" in shown
    assert "This flow is rough" in result["notes"][0]


def test_refusals(rostrum_flow):
    code, out, err = rostrum_flow("")
    assert (code, out) == (2, "") and "cannot be read" in err
    code, out, _ = rostrum_flow(json.dumps(SPEECHES[0]) + "\nBo: no", "--json")
    assert code == 2 and json.loads(out)["error"].startswith("Line 2 is not JSON")
    german = SPEECHES[0] | {"text": "Die Tiere leiden in den engen Käfigen, und deshalb müssen wir die Zoos schließen."}
    assert "English" in rostrum_flow(json.dumps(german))[2]
