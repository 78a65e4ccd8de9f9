"""How well each check tells good first drafts from bad ones, on comments of the tuning split with their side given.

    python -m scripts.benchmarks.reframe_drafts FOLDER --count 30

Drafts go to FOLDER, and a run picks up from those already there. Those with no label are written to FOLDER/sheet.md.
"""

import argparse
import json
import random
from dataclasses import replace
from pathlib import Path

from bot.context import Context
from bot.services.assist import scope
from bot.services.messages import Caller
from engine.models.language.prompts import prompt
from engine.names import parse_side
from engine.reframe import frame_choice, reframer, writing
from engine.reframe.comment import CommentEditor
from engine.tasks.state_positions import understood
from scripts import corpora
from scripts.benchmarks import blind
from scripts.benchmarks.reframe_comments import Case, Row, case_of
from scripts.benchmarks.scratch import scratch_context

INSTRUCTIONS = "Give each a row: id, then 1 or 0 for sound (sensible, and for the position), and for frame."
# Each score, the label that it should foretell, and the thresholds to try. Higher scores are better.
SCORES = {
    "sense": ("sound", (-4, -2, 0, 2, 4, 6)),
    "unopposed": ("sound", (0.02, 0.1, 0.3, 0.5, 0.7)),
    "grammar": ("sound", (0.3, 0.5, 0.7)),
    "tagger": ("frame", (0.02, 0.05, 0.1, 0.3)),
}


def first_draft(context: Context, case: Case) -> Row:
    models = context.models
    motion = understood(models, scope.motion_for(context, Caller(), case.topic, case.text))
    frameset = scope.frameset_for(context, Caller(), motion, None)
    options = reframer.Options(side=parse_side(case.side), remove=(case.remove.id,) if case.remove else ())
    task, reading = reframer.prepared(models, case.text, motion, frameset, None, options)
    concerns = {case.add.id: ""} if case.add else frame_choice.for_audience(models, task, case.audience or "")
    frame, concern = next(iter(concerns.items()))
    gist = CommentEditor(models, task, reading).gist
    said = writing.sentence(models, replace(task, concern=concern), frame, None, 0).text
    return {
        "shown": f"{task.position} [{frame}]\n{gist}\nNEW: {said}",
        "concerns": concerns,
        "sense": models.writer.odds([prompt("sound-reason", position=task.position, reason=said)])[0],
        "unopposed": 1 - float(models.classifiers.stances([(said, task.position)])[0, 0]),
        "grammar": float(models.classifiers.grammar([f"{said.rstrip('.')}."])[0]),
        "tagger": task.tagger.tag([said])[0].strength(frame),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=30)
    options = parser.parse_args()
    comments = random.Random(11).sample(corpora.comments("tune"), 60)[: options.count]
    options.folder.mkdir(parents=True, exist_ok=True)
    files = [options.folder / f"draft-{number}.json" for number in range(len(comments))]
    with scratch_context() as context:
        for number, (comment, file) in enumerate(zip(comments, files, strict=True)):
            if not file.exists():
                file.write_text(json.dumps(first_draft(context, case_of(context, number, comment))))
    rows = [json.loads(file.read_text()) for file in files]
    shown = (row["shown"] for row in rows)
    labels = blind.labels_for(shown, blind.LABELS / "reframe-drafts.tsv", options.folder / "sheet.md", INSTRUCTIONS)
    for score, (label, thresholds) in SCORES.items() if labels else ():
        for threshold in thresholds:
            good, bad = (
                [row[score] >= threshold for row in rows if labels and labels[row["shown"]][label] == mark]
                for mark in "10"
            )
            print(f"{score} from {threshold}: passes {blind.rate('good', good)}, {blind.rate('bad', bad)}")


if __name__ == "__main__":
    main()
