"""/reframe on comments and forum posts by turns, with the topic given and the side not, beside the bare model.

    python -m scripts.benchmarks.reframe_comments FOLDER --count 80

Answers go to FOLDER, since they quote the comments, and a run picks up from those already there. Any that has no label
is written to FOLDER/sheet.md, with no word of its method. To have another release's rewrites read among them, run its
`rostrum batch FOLDER/requests.jsonl > FOLDER/release.jsonl`.
"""

import argparse
import json
import random
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from bot.context import Context
from bot.services.assist import reframe, scope
from bot.services.messages import Caller, ReframeRequest
from engine import loading
from engine.errors import Refusal
from engine.frames.nearness import similarities
from engine.frames.tagging import tagger_for
from engine.models.language.interface import WriterDown
from engine.values import Frame
from scripts import corpora
from scripts.benchmarks import bare as bare_model
from scripts.benchmarks import blind, release
from scripts.benchmarks.scratch import scratch_context

SEED = 101
SAMPLE = 80
KINDS = ("add", "swap", "audience")
AUDIENCES = ("conservatives", "parents", "progressives", "small business owners", "students", "retired people")
CONDITIONS = ("frames", "fluent", "side", "voice", "facts")
INSTRUCTIONS = f"""Give each rewrite a row: id, then 1 or 0 for {", ".join(CONDITIONS)}.
frames: it evokes the added frame, or a concern of the audience, and not the removed frame.
fluent: it is fluent, makes sense, and its new reason is about this subject.
side: it argues the writer's side.
voice: it keeps their claim and voice, and their story and evidence unless those are the removed frame.
facts: it adds no number, name, study or quotation."""
Row = dict[str, Any]


@dataclass(frozen=True)
class Case:
    kind: str
    text: str
    topic: str
    side: str
    add: Frame | None = None
    remove: Frame | None = None
    audience: str | None = None

    @property
    def request(self) -> Row:
        add, remove = ([frame.id] if frame else [] for frame in (self.add, self.remove))
        return {"text": self.text, "topic": self.topic, "add": add, "remove": remove, "audience": self.audience}

    @property
    def row(self) -> Row:
        return {"case": asdict(self) | {"add": "", "remove": "", "wish": self.wish}}

    @property
    def wish(self) -> str:
        if self.add is None:
            return f"so that it persuades {self.audience}, by appealing to what they care about"
        adding = f"so that it also argues from {self.add.id} ({self.add.description})"
        if self.remove is None:
            return adding
        return f"{adding.replace(' also', '')} and no longer from {self.remove.id} ({self.remove.description})"


def sample(split: str) -> list[Row]:
    corpus = (corpora.json_lines(corpora.DATA / name / f"{split}.jsonl") for name in ("comments", "posts"))
    return [
        row
        for pair in zip(*(random.Random(SEED).sample(rows, SAMPLE // 2) for rows in corpus), strict=True)
        for row in pair
    ]


def case_of(context: Context, number: int, comment: Row) -> Case:
    """The frame to remove is the tagger's strongest. The one to add is drawn from the nearer half of the unused."""
    kind, text, models = KINDS[number % len(KINDS)], comment["text"], context.models
    given = (kind, text, comment["topic"], comment["side"])
    if kind == "audience":
        return Case(*given, audience=AUDIENCES[number // len(KINDS) % len(AUDIENCES)])
    frameset = scope.frameset_for(context, Caller(), scope.motion_for(context, Caller(), comment["topic"], text), None)
    [tagging] = tagger_for(models, frameset).tag([text])
    main = max(frameset.frames, key=lambda frame: tagging.strength(frame.id))
    unused = [frame for frame in frameset.frames if frame.id not in tagging.evoked and frame != main]
    nearest = (-similarities(models, unused, models.encoder.embed([text]))[0]).argsort()[: len(unused) // 2 + 1]
    return Case(*given, add=unused[random.Random(number).choice(nearest)], remove=main if kind == "swap" else None)


def ours(context: Context, case: Case) -> Row:
    result = reframe.run(context, Caller(), ReframeRequest(**case.request, seed=0))
    return result.model_dump(include={"text", "changes", "side", "origin", "checks", "rejected", "audience_frames"})


def bare(context: Context, case: Case) -> Row:
    request = (
        f'This is my comment in a debate on "{case.topic}":\n{case.text}\n\nRewrite it {case.wish}. Keep my side, '
        "my voice and my evidence, invent no facts, and keep it about as long. Give only the rewrite."
    )
    return {"text": bare_model.bare(context.models, "You help people to argue well.", request, max_tokens=600)}


METHODS: dict[str, Callable[[Context, Case], Row]] = {"ours": ours, "bare": bare}


def measured(context: Context, method: str, case: Case) -> Row:
    usage, loaded = context.models.writer.usage, loading.seconds()
    read, written, started = usage.tokens_read, usage.tokens_written, time.perf_counter()
    try:
        row = METHODS[method](context, case)
    except WriterDown:
        raise
    except Refusal as refusal:
        row = {"error": str(refusal)}
    seconds = time.perf_counter() - started - (loading.seconds() - loaded)
    cost = {"seconds": seconds, "read": usage.tokens_read - read, "written": usage.tokens_written - written}
    return row | cost | case.row


def shown(row: Row) -> str:
    case = row["case"]
    return f"{case['topic']} ({case['side']}). Rewrite it {case['wish']}.\nWAS: {case['text']}\nNOW: {row['text']}"


def report(method: str, rows: list[Row], labels: dict[str, dict[str, str]] | None) -> None:
    costs = [cost for cost in ("seconds", "read", "written") if all(cost in row for row in rows)]
    medians = (f"{statistics.median(row[cost] for row in rows):.1f} {cost}" for cost in costs)
    print(f"{method}, {len(rows)} comments, medians: {', '.join(medians)}")
    print(" ", blind.rate("refused", ["error" in row for row in rows]))
    if labels is None:
        return

    def failed(row: Row) -> list[str]:
        return [name for name in CONDITIONS if labels[shown(row)][name] == "0"] if "text" in row else ["refused"]

    print(" ", blind.rate("postable", [not failed(row) for row in rows]))
    print(" ", blind.rate("answered but not postable", ["text" in row and bool(failed(row)) for row in rows]))
    for kind in KINDS:
        print("   ", blind.rate(kind, [not failed(row) for row in rows if row["case"]["kind"] == kind]))
    print("  fails on", {name: sum(name in failed(row) for row in rows) for name in CONDITIONS})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", choices=["tune", "test"], default="test")
    parser.add_argument("--skip", type=int, default=0, help="how many to pass over, whose answers have been studied")
    parser.add_argument("--count", type=int, default=SAMPLE, help="how far down the sample to go")
    parser.add_argument("--bare", type=int, default=SAMPLE, help="how many of them the bare model rewrites")
    parser.add_argument("--at-once", type=int, default=1, help="requests at a time; above 1, costs mean nothing")
    options = parser.parse_args()
    comments = sample(options.split)[: options.count]
    options.folder.mkdir(parents=True, exist_ok=True)
    files = {
        (number, method): options.folder / f"{options.split}-{number}-{method}.json"
        for number in range(options.skip, len(comments))
        for method in METHODS  # the methods take turns, so that a change in load falls on both alike
        if method == "ours" or number < options.bare
    }

    def answer(key: tuple[int, str]) -> None:
        number, method = key
        files[key].write_text(json.dumps(measured(context, method, cases[number])))

    with scratch_context() as context, ThreadPoolExecutor(options.at_once) as threads:
        cases = [case_of(context, number, comment) for number, comment in enumerate(comments)]
        released = release.answers(options.folder, "reframe", [case.request for case in cases])
        list(threads.map(answer, [key for key, file in files.items() if not file.exists()]))
    rows = {key: json.loads(file.read_text()) for key, file in files.items()}
    rows |= {(at, "release"): row | cases[at].row for at, row in enumerate(released) if at >= options.skip}
    answers = (shown(row) for row in rows.values() if "text" in row)
    labels = blind.labels_for(answers, blind.LABELS / "reframe-comments.tsv", options.folder / "sheet.md", INSTRUCTIONS)
    for name, count in dict.fromkeys(
        [("ours", SAMPLE), ("ours", options.bare), ("bare", options.bare), ("release", SAMPLE)]
    ):
        if group := [row for (number, method), row in rows.items() if method == name and number < count]:
            report(name, group, labels)


if __name__ == "__main__":
    main()
