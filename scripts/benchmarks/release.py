"""Another release's answers to a benchmark's requests, by way of its `rostrum batch`."""

import json
from pathlib import Path
from typing import Any

from scripts import corpora


def answers(folder: Path, command: str, requests: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Writes requests.jsonl, and gives the results in release.jsonl, if the folder has one."""
    lines = (json.dumps({"command": command, "seed": 0} | request) for request in requests)
    (folder / "requests.jsonl").write_text("".join(f"{line}\n" for line in lines), "utf-8")
    results = folder / "release.jsonl"
    return corpora.json_lines(results)[: len(requests)] if results.exists() else []
