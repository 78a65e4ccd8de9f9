"""Blind reading: a shuffled sheet of outputs for a reader, and the labels that come back.

A label is kept under a digest of what was read, so a changed output simply has no label.
"""

import csv
import hashlib
from collections.abc import Iterable
from pathlib import Path

LABELS = Path(__file__).parent / "data"


def digest(shown: str) -> str:
    return hashlib.sha256(shown.encode()).hexdigest()[:8]


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def labels_for(shown: Iterable[str], labels: Path, sheet: Path, instructions: str) -> dict[str, dict[str, str]] | None:
    """Each output's labels. If any has none, write those to the sheet, in an order that says nothing, and give None."""
    known = {row["id"]: row for row in read_rows(labels)} if labels.exists() else {}
    outputs = {digest(text): text for text in shown}
    unread = sorted(outputs.keys() - known.keys())
    if not unread:
        return {text: known[key] for key, text in outputs.items()}
    items = "".join(f"\n## {key}\n{outputs[key]}\n" for key in unread)
    sheet.write_text(f"{instructions}\n{items}", "utf-8")
    print(f"{len(unread)} of {len(outputs)} outputs have no label. Have {sheet} read, and add the rows to {labels}.")
    return None


def rate(name: str, hits: list[bool]) -> str:
    return f"{name} {sum(hits)}/{len(hits)} ({sum(hits) / max(1, len(hits)):.0%})"
